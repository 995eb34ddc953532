#include "ui/explore/alpha_control.h"

#include "core/combiners/alpha.h"
#include "core/explore/figures/combiner_charts.h"
#include "core/explore/summary.h"
#include "core/support/text.h"
#include "ui/widgets/alpha_edit.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layout.h"

#include <QPushButton>
#include <QSlider>

namespace cawpe {
namespace {

constexpr int SliderSteps = 240;

} // namespace

AlphaControl::AlphaControl(Session& session)
    : m_session(session), m_slider(new QSlider(Qt::Horizontal)),
      m_number(new AlphaEdit([&session](double alpha) { session.setAlpha(alpha); })), m_note(wrappedLabel({}, "quiet"))
{
    m_slider->setObjectName("alpha");
    m_slider->setAccessibleName(tr("Alpha"));
    m_slider->setRange(0, SliderSteps);
    m_slider->setSingleStep(4);
    m_slider->setPageStep(20);
    m_number->setFixedWidth(58);
    m_number->setAlignment(Qt::AlignCenter);
    m_combinerSwitch = button(
        {},
        [this] {
            const bool isCawpe = m_session.spec().experiment.combiner.id == "cawpe";
            m_session.setCombiner({isCawpe ? "cawpe-contie" : "cawpe"});
        },
        "flat");
    QLabel* heading = label(tr("ALPHA"), "section");
    heading->setToolTip(
        literalTip(tr("Each member's weight is its cross-validated score on the goal, to this power. The higher "
                      "it is, the more the best members dominate.")));
    setLayout(column({row({heading, Stretch(), m_number}), m_slider,
                      row({label(tr("0: plain average"), "quiet"), Stretch(), label(tr("∞: best member"), "quiet")}),
                      Space{4}, m_note, row({m_combinerSwitch, Stretch()})},
                     2));
    connect(m_slider, &QSlider::valueChanged, this,
            [this](int step) { m_session.setAlpha(positionToAlpha(double(step) / SliderSteps)); });
}

void AlphaControl::refresh()
{
    const Experiment& experiment = m_session.spec().experiment;
    if (positionToAlpha(double(m_slider->value()) / SliderSteps) != experiment.alpha) {
        const QSignalBlocker blocker(m_slider);
        m_slider->setValue(int(std::lround(alphaToPosition(experiment.alpha) * SliderSteps)));
    }
    m_number->setAlpha(experiment.alpha);
    const View view = m_session.view();
    const bool isCawpe = experiment.combiner.id == "cawpe";
    QString note;
    if (experiment.combiner.id == "cawpe-contie")
        note = tr("Alpha is tuned, so the pages do not follow this slider.") + ' ' + combinerNote(view);
    else if (!isCawpe)
        note = fill(tr("The pages show %1, which does not follow this slider."),
                    CombinerChoice{experiment.combiner}.name());
    else if (experiment.tunedOnTest && !view.set.members.empty())
        note = flatteryNote(view);
    m_note->setText(note);
    m_note->setVisible(!note.isEmpty());
    m_combinerSwitch->setText(isCawpe ? tr("Tune alpha on training rows") : tr("Back to CAWPE"));
    m_combinerSwitch->setVisible(!note.isEmpty());
}

} // namespace cawpe
