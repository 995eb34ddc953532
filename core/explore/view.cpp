#include "core/explore/view.h"

#include "core/evaluation/combining.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

/// The case with the closest contest, among those that the default ensemble wins if there are any.
int mostContestedCase(const PredictionSet& set)
{
    const std::vector<int> decided = decisions(blendCases(set, DefaultAlpha));
    const std::vector<int>& labels = set.plan->caseLabels();
    std::vector<float> merit(labels.size());
    for (std::size_t i = 0; i < labels.size(); ++i) {
        const auto right = std::ranges::count_if(
            set.members, [&](const Member& member) { return member.predictions->testDecisions[i] == labels[i]; });
        merit[i] = (decided[i] == labels[i] ? 1.0F : 0.0F) - std::abs(float(right) / float(set.memberCount()) - 0.45F);
    }
    return argMax(merit);
}

} // namespace

OutcomePtr View::outcome() const
{
    if (set.members.empty())
        throw Error(emptyMessage);
    return deferred.get({"outcome", outcomeKey(), combinerChoice.weighting() ? 0 : 1.0},
                        [set = set, combinerChoice = combinerChoice](const Progress& progress) {
                            return Outcome::of(set, combinerChoice, progress.stopToken());
                        });
}

QString View::membersKey() const
{
    QString key = planKey;
    for (const Member& member : set.members)
        key += fill(" %1=%2/%3", member.id, member.recipe.toText(), member.colour);
    return key;
}

QString View::outcomeKey() const
{
    return membersKey() + ' ' + combinerChoice.key();
}

double View::secondsFor(double passes) const
{
    return passes * 1e-9 * set.plan->caseCount() * (data->classCount() * set.memberCount() + 20);
}

int View::chosenCase() const
{
    if (options.chosenCase >= 0 && options.chosenCase < set.plan->caseCount())
        return options.chosenCase;
    return *deferred.get({"contested-case", membersKey(), 0},
                         [set = set](const Progress&) { return mostContestedCase(set); });
}

int View::positiveClass() const
{
    if (options.positiveClass >= 0 && options.positiveClass < data->classCount())
        return options.positiveClass;
    const std::vector<int> counts = Rows(*data).classCounts();
    if (counts.size() == 2)
        return counts[0] < counts[1] ? 0 : 1;
    return int(std::ranges::max_element(counts) - counts.begin());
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
    if (std::ranges::any_of(set.members, [](const Member& member) { return member.recipe.id.isEmpty(); }))
        throw Error(tr("This needs the models themselves, and these members are predictions that another tool made."));
}

} // namespace cawpe
