#include "core/evaluation/attempt.h"

#include "core/evaluation/options/run_options.h"
#include "core/support/text.h"

#include <QCryptographicHash>

namespace cawpe {
namespace {

QString casesHash(const Plan& plan)
{
    QCryptographicHash hash(QCryptographicHash::Md5);
    std::vector<int> lines;
    for (const int row : plan.caseRows())
        lines.push_back(plan.data().line(row));
    for (const std::vector<int>* values : {&std::as_const(lines), &plan.caseLabels()})
        hash.addData(
            QByteArrayView(reinterpret_cast<const char*>(values->data()), qsizetype(values->size() * sizeof(int))));
    hash.addData(plan.data().classes.join('\n').toUtf8());
    return hash.result().toHex();
}

QStringList memberChanges(const Experiment& before, const Experiment& after)
{
    const auto onlyIn = [](const Experiment& one, const Experiment& other) {
        const std::vector<Member> others = other.tickedMembers();
        QStringList names;
        for (const Member& member : one.tickedMembers()) {
            if (std::ranges::count(others, member.key(), &Member::key) == 0)
                names << (member.recipe.settings.size() == 1 ? member.recipe.toText() : member.name);
        }
        return names;
    };
    if (const QStringList added = onlyIn(after, before); !added.isEmpty())
        return {fill(onlyIn(before, after).isEmpty() ? tr("with %1") : tr("changed to %1"), listed(added, 3))};
    const QStringList dropped = onlyIn(before, after);
    return dropped.isEmpty() ? QStringList() : QStringList{fill(tr("without %1"), listed(dropped, 3))};
}

QString describeChange(const RunSpec& before, const RunSpec& after)
{
    QStringList changes = memberChanges(before.experiment, after.experiment);
    if (after.experiment.combiner != before.experiment.combiner)
        changes << after.experiment.combinerChoice().name();
    if (after.experiment.alpha != before.experiment.alpha)
        changes << fill(tr("alpha %1"), alphaText(after.experiment.alpha));
    for (const RunOption& option : runOptions()) {
        if (const QStringList values = option.values(after); values != option.values(before)) {
            const QString name = QString(option.name).replace('-', ' ');
            changes << (values.isEmpty() ? fill(tr("default %1"), name) : (name + ' ' + values.join(", ")).trimmed());
        }
    }
    QString text = changes.isEmpty() ? tr("Other members") : changes.join("; ");
    text[0] = text[0].toUpper();
    return text;
}

bool onlySlides(const Attempt& before, const Attempt& after)
{
    Experiment slid = before.experiment;
    slid.alpha = after.experiment.alpha;
    slid.goal.threshold = after.experiment.goal.threshold;
    return after.hasChoicesOf({.roles = before.roles, .experiment = slid});
}

} // namespace

RunSpec Attempt::restoredIn(RunSpec spec) const
{
    const bool tunedOnTest = spec.experiment.tunedOnTest;
    spec.roles = roles;
    spec.experiment = experiment;
    spec.experiment.tunedOnTest = tunedOnTest;
    return spec;
}

bool Attempt::hasChoicesOf(const RunSpec& spec) const
{
    return restoredIn(spec) == spec;
}

Attempts withAttempt(Attempts attempts, const RunSpec& spec, const Outcome& outcome)
{
    if (std::ranges::any_of(attempts, [&](const auto& earlier) { return earlier->hasChoicesOf(spec); }))
        return attempts;
    const Goal& goal = outcome.set.goal;
    Attempt made{.name = tr("First result"),
                 .roles = spec.roles,
                 .experiment = spec.experiment,
                 .metric = goal.metric,
                 .score = Scorer(outcome.plan(), goal).score(goal.metric, outcome.answers()),
                 .casesHash = casesHash(outcome.plan()),
                 .probabilities = outcome.cases,
                 .decided = outcome.decided};
    if (std::isnan(made.score))
        return attempts;
    if (attempts.size() > 1 && onlySlides(*attempts.back(), made) && onlySlides(*attempts[attempts.size() - 2], made))
        attempts.pop_back();
    if (!attempts.empty())
        made.name = describeChange(attempts.back()->restoredIn(spec), spec);
    attempts.push_back(std::make_shared<const Attempt>(std::move(made)));
    if (attempts.size() > MostAttempts)
        attempts.erase(attempts.begin() + 1);
    return attempts;
}

std::optional<CaseAnswers> answersOn(const Plan& plan, const Attempt& attempt)
{
    const bool isWhole =
        attempt.probabilities.rows() == plan.caseCount() && attempt.probabilities.cols() == plan.data().classCount();
    if (!isWhole || attempt.casesHash != casesHash(plan))
        return {};
    return CaseAnswers{attempt.probabilities, attempt.decided};
}

} // namespace cawpe
