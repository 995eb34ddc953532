#include "core/evaluation/evaluate.h"

#include "core/support/text.h"

namespace cawpe {
namespace {

constexpr double SecondsBetweenReports = 0.2;

void warn(const RunObserver& observer, const QString& text)
{
    if (observer.onWarning)
        observer.onWarning(text);
}

void announceSize(const Oversize& size, const RunObserver& observer)
{
    const QString advice =
        size.sampleRows > 0 ? fill(tr("For a stratified sample that takes minutes, add --sample %1."), size.sampleRows)
                            : tr("Fewer members, or --resamples 1, would need less.");
    if (size.isImpossible)
        throw InputError(size.text + ' ' + advice);
    warn(observer, size.text + ' ' + advice);
}

} // namespace

PlannedRun planRun(const RunSpec& spec, const PlanPtr& stored)
{
    PlannedRun planned{.plan = stored};
    if (spec.source.table)
        planned.prepared = prepare(*spec.source.table, spec.roles, spec.test.table.get());
    else if (stored)
        planned.prepared = {.target = stored->data().target, .classes = stored->data().classes};
    DatasetPtr& data = planned.prepared.dataset;
    if (stored)
        data = stored->sharedData();
    else if (data)
        planned.plan =
            Plan::make(data, spec.experiment.protocol.value_or(defaultProtocol(*data)), spec.experiment.seed);
    return planned;
}

Evaluation evaluate(const RunSpec& spec, const Results& stored, JobPool& pool, const RunObserver& observer,
                    RunOrder order)
{
    auto [prepared, plan] = planRun(spec, stored.plan);
    if (!plan)
        throw InputError(prepared.refusal);
    const std::vector<Member> members = spec.experiment.tickedMembers();
    if (members.empty())
        throw InputError(tr("No member is ticked."));
    if (observer.onPrepared)
        observer.onPrepared(prepared);

    Evaluation evaluation{.prepared = std::move(prepared)};
    Evaluator evaluator(pool, order);
    evaluator.use({plan, stored.predictions});
    evaluator.want(members);
    if (const std::optional<Oversize> size = evaluator.held()) {
        announceSize(*size, observer);
        evaluator.release(true);
        evaluator.want(members);
    }
    while (!evaluator.wait(SecondsBetweenReports)) {
        evaluation.wasStopped = observer.onActivity && !observer.onActivity(evaluator.activity());
        if (evaluation.wasStopped)
            evaluator.stop();
    }

    evaluation.set = evaluator.finished(members, goalFor(spec.experiment.goal, plan->data()));
    evaluation.results = evaluator.results(spec.experiment.namedMembers());
    for (const Member& member : members) {
        if (const FitState state = evaluator.state(member); state.stage == FitState::Stage::Failed) {
            evaluation.failures[member.id] = state.error;
            warn(observer, fill(tr("%1 failed and is left out: %2"), member.id, state.error));
        }
    }
    if (evaluation.set.members.empty() && !evaluation.wasStopped)
        throw Error(tr("Every member failed."));
    return evaluation;
}

} // namespace cawpe
