#include "core/explore/view.h"

#include "core/evaluation/member_run.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

/// The case with the closest contest, among those that the default ensemble wins if there are any.
int mostContestedCase(const PredictionSet& set)
{
    const std::vector<int> decided = Outcome::of(set, {}).decided;
    const std::vector<AssessmentPtr> members = set.assessments();
    const std::vector<int>& labels = set.plan->caseLabels();
    std::vector<float> interest(labels.size());
    for (std::size_t i = 0; i < labels.size(); ++i) {
        const auto right = std::ranges::count_if(
            members, [&](const AssessmentPtr& member) { return member->decided[i] == labels[i]; });
        interest[i] =
            (decided[i] == labels[i] ? 1.0F : 0.0F) - std::abs(float(right) / float(set.memberCount()) - 0.45F);
    }
    return argMax(interest);
}

} // namespace

int caseOnLine(const Plan& plan, int line)
{
    const auto found = std::ranges::find(plan.caseRows(), line, [&](int row) { return plan.data().line(row); });
    if (found == plan.caseRows().end())
        throw InputError(fill(tr("Line %1 is not among the held-out rows."), line));
    return int(found - plan.caseRows().begin());
}

void View::requireMembers() const
{
    if (set.members.empty())
        throw NotApplicable(emptyMessage);
}

OutcomePtr View::outcome() const
{
    if (OutcomePtr found = findOutcome(combinerChoice, {}))
        return found;
    throw Pending();
}

OutcomePtr View::findOutcome(const CombinerChoice& choice, const QString& purpose) const
{
    requireMembers();
    const double seconds = choice.weighting() ? 0 : Queries::InBackground + secondsFor(400.0 * set.plan->splitCount());
    return queries->find(
        {seconds, purpose},
        [](const Progress& progress, const PredictionSet& members, const CombinerChoice& chosen) {
            return Outcome::of(members, chosen, progress.stopToken());
        },
        set, choice.simplified());
}

OutcomePtr View::bestMember() const
{
    return findOutcome({.combiner = {"pick-best"}}, "best member");
}

ModelPtr View::findSplitModel(int member, int split) const
{
    const Member& asked = set.members[member];
    const auto model = queries->find(
        {Queries::InBackground + asked.predictions->seconds / 50, asked.id},
        [](const Progress& progress, const PlanPtr& plan, const Recipe& recipe, int part) {
            return refit(*plan, recipe, part, progress.stopToken());
        },
        set.plan, asked.recipe, split);
    return model ? *model : nullptr;
}

std::vector<ModelPtr> View::findModels() const
{
    requireModels();
    std::vector<ModelPtr> models;
    for (const Member& member : set.members) {
        const auto model = queries->find(
            {Queries::InBackground + member.predictions->seconds / 10, member.id},
            [](const Progress& progress, const PlanPtr& plan, const Recipe& recipe, const auto& finalModel) {
                return finalModel->get(*plan, recipe, progress.stopToken());
            },
            set.plan, member.recipe, member.predictions->finalModel);
        models.push_back(model ? *model : nullptr);
    }
    return models;
}

std::shared_ptr<const FittedCombiner> View::findFinalCombiner() const
{
    requireMembers();
    return queries->find(
        {combinerChoice.weighting() ? 0 : 1.0},
        [](const Progress& progress, const PredictionSet& members, const CombinerChoice& chosen) {
            return fitFinalCombiner(members, chosen, progress.stopToken());
        },
        set, combinerChoice.simplified());
}

FittedEnsemble View::fittedEnsemble() const
{
    const std::vector<ModelPtr> models = findModels();
    const auto combiner = findFinalCombiner();
    if (!combiner || std::ranges::count(models, nullptr) > 0)
        throw Pending();
    return {models, *combiner};
}

double View::secondsFor(double passes) const
{
    requireMembers();
    return passes * 1e-9 * set.plan->caseCount() * (data->classCount() * set.memberCount() + 20);
}

int View::chosenCase() const
{
    requireMembers();
    if (options.chosenCase >= 0 && options.chosenCase < set.plan->caseCount())
        return options.chosenCase;
    return *queries->get(
        {0}, [](const Progress&, const PredictionSet& members) { return mostContestedCase(members); }, set);
}

QStringList View::memberNames() const
{
    QStringList names;
    for (const Member& member : set.members)
        names << member.name;
    return names;
}

void View::requireModels() const
{
    requireMembers();
    if (std::ranges::any_of(set.members, &Member::isImported))
        throw NotApplicable(
            tr("This needs the models themselves, and these members are predictions that another tool made."));
}

} // namespace cawpe
