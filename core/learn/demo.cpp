#include "core/learn/demo.h"

#include "core/learn/demos/all.h"
#include "core/support/error.h"
#include "core/support/text.h"

namespace cawpe::lessons {

void SceneChart::hideWhatFollows()
{
    beforeAnswer = chart;
    for (Panel& panel : beforeAnswer->panels) {
        const auto middle = [](const Axis& axis) {
            return axis.categories.isEmpty() ? (axis.min + axis.max) / 2 : double(axis.categories.size() - 1) / 2;
        };
        if (const Note note{middle(panel.x), middle(panel.y), tr("Predict first"), {Ink::Accent}, Qt::AlignBottom};
            !std::isnan(note.x + note.y))
            panel.marks.emplace_back(note);
    }
}

const Control& Demo::control(const QString& key) const
{
    QStringList keys;
    for (const Control& control : controls) {
        if (control.param.key == key)
            return control;
        keys << control.param.key;
    }
    throw InputError(fill(tr("%1 has no control \"%2\". It has %3."), id, key, listed(keys, 20)));
}

ControlValues Demo::complete(const ControlValues& settings) const
{
    std::vector<Param> declared;
    for (const Control& control : controls)
        declared.push_back(control.param);
    const Params params({id, settings}, declared);
    ControlValues all;
    for (const Param& param : declared)
        all[param.key] = params.text(param.key);
    return all;
}

Facts Demo::factsOf(const ControlValues& complete) const
{
    Facts known;
    for (const Control& control : controls)
        known[control.param.key] = control.fact(complete[control.param.key]);
    return known;
}

bool Demo::hasControl(const QString& key) const
{
    return std::ranges::any_of(controls, [&](const Control& control) { return control.param.key == key; });
}

const std::vector<Demo>& demos()
{
    static const std::vector<Demo> all{
        juryDemo(),        targetsDemo(),   biasVarianceDemo(),  bootstrapDemo(),     bagRegionsDemo(),
        bagCurvesDemo(),   stabilityDemo(), disagreementDemo(),  voteEntropyDemo(),   ambiguityDemo(),
        memberViewsDemo(), neighbourDemo(), subspacesDemo(),     randomTreeDemo(),    outOfBagDemo(),
        importanceDemo(),  adaBoostDemo(),  adaBoostTableDemo(), residualsDemo(),     learningRateDemo(),
        fiveMethodsDemo(), regionsDemo(),   sevenDemo(),         workedExampleDemo(), alphaDemo(),
        alphaCasesDemo(),  foldsDemo(),     memoriserDemo(),     tunedOnTestDemo(),   stackingDemo(),
        randomSvmsDemo(),  portfolioDemo(), rareClassDemo(),     subjectsDemo(),      driftDemo(),
        copiesDemo(),      structureDemo()};
    return all;
}

const Demo& noDemo()
{
    static const Demo none{.id = "text", .play = [](DemoContext&) { return Scene(); }, .isRandom = false};
    return none;
}

const Demo& findDemo(const QString& id)
{
    QStringList ids;
    for (const Demo& demo : demos()) {
        if (demo.id == id)
            return demo;
        ids << demo.id;
    }
    throw InputError(fill(tr("There is no demonstration \"%1\". There are %2."), id, listed(ids, 40)));
}

} // namespace cawpe::lessons
