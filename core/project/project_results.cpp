#include "core/project/project_results.h"

#include "core/evaluation/line_up.h"
#include "core/evaluation/member_run.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

PlanPtr freshPlan(const Project& project)
{
    const Prepared prepared = prepare(*project.source.table, project.roles, project.test.table.get());
    if (!prepared.dataset)
        throw InputError(prepared.refusal);
    const Experiment& experiment = project.experiment;
    return Plan::make(prepared.dataset, experiment.protocol.value_or(defaultProtocol(*prepared.dataset)),
                      experiment.seed);
}

} // namespace

PredictionSet predictionsOf(const Project& project)
{
    const Experiment& experiment = project.experiment;
    PredictionSet set{project.plan ? project.plan : freshPlan(project)};
    for (Member& member : membersOf(experiment)) {
        if (!experiment.members[member.colour].ticked)
            continue;
        const auto stored = project.predictions.find(member.recipe.toText());
        member.predictions = stored != project.predictions.end() ? stored->second : runMember(set.plan, member.recipe);
        set.members.push_back(member);
    }
    if (set.members.empty())
        throw InputError(tr("The project has no ticked member."));
    return set;
}

} // namespace cawpe
