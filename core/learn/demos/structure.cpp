#include "core/learn/demo_context.h"
#include "core/learn/demos/all.h"
#include "core/learn/demos/diagram.h"
#include "core/support/text.h"

namespace cawpe::lessons {
namespace {

constexpr int DrawnMembers = 3;

/// How one kind of ensemble is put together. Each list has a text for every member, or one for all with %1 for its
/// number.
struct Structure {
    Option option;
    QString subtitle;
    QStringList inputs;
    QStringList members;
    /// What each member hands to the combiner.
    QStringList outputs;
    QString combiner;
    /// What a member hands to the next, if they are fitted in turn.
    QString passedOn;
};

std::vector<Structure> structures()
{
    const QString apart = tr("The members are fitted apart, in any order");
    const QString inTurn = tr("The members are fitted in turn, each after the one before");
    const QStringList learners{tr("Logistic regression"), tr("Tree"), tr("Nearest neighbours")};
    const QStringList everything{tr("Every row,\nevery column")};
    const QStringList bag{tr("Bootstrap sample %1\nof the rows")};
    const QStringList probabilities{tr("probabilities")};
    const QString average = tr("Average");
    return {
        {.option = {"bagging", tr("Bagging")},
         .subtitle = apart,
         .inputs = bag,
         .members = {tr("Model %1\nof the same learner")},
         .outputs = probabilities,
         .combiner = average},
        {.option = {"subspaces", tr("Random subspaces")},
         .subtitle = apart,
         .inputs = {tr("Random sample %1\nof the columns")},
         .members = {tr("Model %1\nof the same learner")},
         .outputs = probabilities,
         .combiner = average},
        {.option = {"forest", tr("Random forest")},
         .subtitle = apart,
         .inputs = bag,
         .members = {tr("Tree %1: random\ncolumns at each split")},
         .outputs = probabilities,
         .combiner = average},
        {.option = {"adaboost", tr("AdaBoost")},
         .subtitle = inTurn,
         .inputs = {tr("Every row,\nequal weights"), tr("Every row,\nreweighted"), tr("Every row,\nreweighted again")},
         .members = {tr("Stump %1")},
         .outputs = {tr("vote × say")},
         .combiner = tr("Weighted vote"),
         .passedOn = tr("mistakes")},
        {.option = {"boosting", tr("Gradient boosting")},
         .subtitle = inTurn,
         .inputs = {tr("Residuals of\nthe mean"), tr("Residuals after\ntree 1"), tr("Residuals after\ntrees 1 and 2")},
         .members = {tr("Small tree %1")},
         .outputs = {tr("output × rate")},
         .combiner = tr("Add to the mean"),
         .passedOn = tr("residuals")},
        {.option = {"vote", tr("Majority vote")},
         .subtitle = apart,
         .inputs = everything,
         .members = learners,
         .outputs = {tr("one vote")},
         .combiner = tr("Count the votes")},
        {.option = {"cawpe", tr("CAWPE")},
         .subtitle = apart,
         .inputs = everything,
         .members = learners,
         .outputs = probabilities,
         .combiner = tr("Weighted average, with weights\nfrom cross-validated accuracy")},
        {.option = {"stacking", tr("Stacking")},
         .subtitle = apart,
         .inputs = everything,
         .members = learners,
         .outputs = {tr("predictions")},
         .combiner = tr("One more model, fitted to\ncross-validated predictions")}};
}

Scene playStructure(DemoContext& context)
{
    const std::vector<Structure> all = structures();
    const Structure& kind =
        *std::ranges::find(all, context.word("kind"), [](const Structure& one) { return one.option.id; });
    const Ink plain = Ink{Ink::Muted}.faded(0.2F);
    Diagram diagram;
    const auto data = diagram.add({.centre = {0.5, 0.05}, .width = 0.3, .height = 0.09}, tr("Training data"), plain);
    const auto combiner = diagram.add({.centre = {0.5, 0.765}, .width = 0.94, .height = 0.125}, kind.combiner,
                                      Ink{Ink::Accent}.faded(0.22F));
    diagram.link(combiner.bottom(),
                 diagram.add({.centre = {0.5, 0.95}, .width = 0.3, .height = 0.09}, tr("Answer"), plain).top());
    for (int j = 0; j < DrawnMembers; ++j) {
        constexpr double Width = 0.225;
        constexpr double Pitch = 0.357;
        const auto textOf = [j](const QStringList& texts) {
            return texts.value(j, texts.front()).replace("%1", QString::number(j + 1));
        };
        const double x = 0.5 + Pitch * (j - 1);
        const auto input =
            diagram.add({.centre = {x, 0.26}, .width = Width, .height = 0.125}, textOf(kind.inputs), plain);
        const auto member = diagram.add({.centre = {x, 0.48}, .width = Width, .height = 0.125}, textOf(kind.members),
                                        Ink::member(j).faded(0.35F));
        if (j == 0 || kind.passedOn.isEmpty())
            diagram.link(data.bottom(), input.top());
        diagram.link(input.bottom(), member.top());
        diagram.link(member.bottom(), {x, combiner.top().y()});
        diagram.write({x, 0.62}, textOf(kind.outputs), {Ink::Muted}, Qt::AlignRight);
        if (j + 1 < DrawnMembers && !kind.passedOn.isEmpty()) {
            const QPointF from = member.centre + QPointF(Width / 2, 0);
            diagram.link(from, input.centre + QPointF(Pitch - Width / 2, 0), {Ink::Bad});
            diagram.write(from + QPointF(0.012, 0), kind.passedOn, {Ink::Bad}, Qt::AlignRight);
        }
    }
    return {.figures = {{{.title = kind.option.label, .subtitle = kind.subtitle, .panels = {diagram.panel()}}}}};
}

} // namespace

Demo structureDemo()
{
    std::vector<Option> kinds;
    std::ranges::transform(structures(), std::back_inserter(kinds), &Structure::option);
    return {.id = "structure",
            .controls = {Control::choice("kind", tr("Ensemble"), kinds, tr("The kind of ensemble that is drawn."))},
            .figures = {"diagram"},
            .play = playStructure,
            .isRandom = false};
}

} // namespace cawpe::lessons
