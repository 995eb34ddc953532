#include "app/cli/commands.h"

#include "app/cli/evaluation_output.h"
#include "core/explore/explanation.h"
#include "core/explore/figures/member_charts.h"
#include "core/explore/row_story.h"
#include "core/project/project_file.h"
#include "core/support/text.h"

#include <climits>

namespace cawpe {
namespace {

void printRow(const View& view, bool asJson)
{
    const Explanation explanation = explainChosenRow(view);
    const Attribution& attribution = explanation.attribution;
    QJsonObject contributions;
    TextTable table{{tr("Feature"), tr("Points")}};
    for (const int i : explanation.strongestFirst()) {
        contributions[explanation.features[i]] = attribution.contributions[i];
        table.rows.push_back({explanation.facts[i], signedPoints(attribution.contributions[i])});
    }
    if (asJson)
        return print(QJsonObject{{"class", view.data->classes[explanation.answer]},
                                 {"probability", attribution.probability},
                                 {"base", attribution.base},
                                 {"contributions", contributions}});
    print(fill("%1. %2\n\n%3", RowStory(*view.outcome(), view.chosenCase()).heading(),
               describeExplanation(explanation, *view.data), table.toPlainText()));
}

void printMember(const View& view, bool asJson)
{
    if (std::ranges::count(view.set.members, view.options.member, &Member::id) == 0) {
        QStringList ids;
        std::ranges::transform(view.set.members, std::back_inserter(ids), &Member::id);
        throw InputError(fill(tr("--member must be one of %1, not \"%2\"."), listed(ids, 12), view.options.member));
    }
    if (asJson)
        return print(QJsonObject{{"member", view.options.member},
                                 {"chosen", choicesJson(describeShownMember(view)->chosen)},
                                 {"text", descriptionText(view)}});
    print(descriptionText(view));
}

void explain(const Arguments& arguments)
{
    if (!arguments.has("line") && !arguments.has("member"))
        throw InputError(tr("Give --line N for one row's answer, or --member ID for what a member learned."));
    const Project project = openProject(arguments.positionals(1).first());
    JobPool pool(arguments.threads());
    const PredictionSet set = evaluate(project.spec, project.results, pool, terminalObserver()).set;
    ImmediateQueries queries(pool);
    const int chosen = arguments.has("line") ? caseOnLine(*set.plan, arguments.integer("line", 0, 1, INT_MAX)) : 0;
    const View view{.queries = &queries,
                    .data = set.plan->sharedData(),
                    .set = set,
                    .combinerChoice = project.spec.experiment.combinerChoice(),
                    .options = {.member = arguments.text("member"), .chosenCase = chosen}};
    try {
        (arguments.has("member") ? printMember : printRow)(view, arguments.has("json"));
    } catch (const NotApplicable& reason) {
        throw InputError(reason.message());
    }
}

} // namespace

Command explainCommand()
{
    return {"explain",
            "PROJECT",
            tr("Say why a row got its answer, or what a member learned."),
            {{"line", tr("The held-out prediction for the row on this line of the file."), "N"},
             {"member", tr("What this member learned."), "ID"},
             threadsOption(),
             {"json", tr("Print one JSON object.")}},
            explain};
}

} // namespace cawpe
