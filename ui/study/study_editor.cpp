#include "ui/study/study_editor.h"

#include "core/support/text.h"
#include "ui/study/rope_box.h"
#include "ui/study/study_lists.h"
#include "ui/study/study_session.h"
#include "ui/widgets/alpha_edit.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/steady.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

#include <climits>

namespace cawpe {
namespace {

void addNumber(QFormLayout* form, const QString& name, StudySession& session, int Study::*field, int min, int max)
{
    auto* box = new Steady<QSpinBox>;
    box->setAccessibleName(name);
    box->setRange(min, max);
    box->setKeyboardTracking(false);
    box->setFocusPolicy(Qt::StrongFocus);
    QObject::connect(box, &QSpinBox::valueChanged, box,
                     [&session, field](int value) { session.edit([&](Study& study) { study.*field = value; }); });
    QObject::connect(&session, &StudySession::studyChanged, box, [&session, field, box] {
        const QSignalBlocker quiet(box);
        box->setValue(session.study().*field);
    });
    form->addRow(name, box);
}

/// A value of an option, and what the user sees of it.
struct OptionChoice {
    QString value;
    QString caption;
};

/// The first choice is the option's default. A value that only a file can set is shown as it is written.
void addOption(QFormLayout* form, const QString& name, StudySession& session, const QString& option,
               const std::vector<OptionChoice>& choices)
{
    QComboBox* box = comboBox(name, {}, [&session, option, choices](int index) {
        if (index < std::ssize(choices))
            session.edit([&](Study& study) { study.options[option] = QStringList{choices[index].value}; });
    });
    QObject::connect(&session, &StudySession::studyChanged, box, [&session, option, choices, box] {
        const QString value = session.study().options.value(option).value(0, choices.front().value);
        const auto found = std::ranges::find(choices, value, &OptionChoice::value);
        QStringList captions;
        std::ranges::transform(choices, std::back_inserter(captions), &OptionChoice::caption);
        setItems(box, captions + valueIf(found == choices.end(), value), int(found - choices.begin()));
    });
    form->addRow(name, box);
}

std::vector<OptionChoice> goalChoices()
{
    std::vector<OptionChoice> choices;
    for (const Metric metric : GoalMetrics) {
        if (metric != Metric::Cost) // Costs name each dataset's own classes, so only a file gives them.
            choices.push_back({.value = metricId(metric), .caption = metricName(metric)});
    }
    return choices;
}

QLayout* resultsRow(StudySession& session)
{
    auto* path = new QLineEdit;
    path->setReadOnly(true);
    path->setAccessibleName(tr("Results folder"));
    QObject::connect(&session, &StudySession::studyChanged, path, [&session, path] {
        path->setText(session.study().results);
        path->setToolTip(literalTip(session.study().results));
    });
    const auto choose = [&session, path] {
        if (const QString folder = askFolder(path, tr("Keep the predictions in")); !folder.isEmpty())
            session.edit([&](Study& study) { study.results = folder; });
    };
    return row({{path, 1}, button(tr("Change"), choose, "flat")}, 2);
}

} // namespace

StudyEditor::StudyEditor(StudySession& session)
{
    auto* running = new QFormLayout;
    addNumber(running, cawpe::tr("Resamples"), session, &Study::resamples, 1, MostResamples);
    addNumber(running, cawpe::tr("Seed"), session, &Study::seed, 0, INT_MAX);
    addOption(running, cawpe::tr("Split"), session, "split",
              {{"auto", cawpe::tr("As the data needs")}, {"random", cawpe::tr("Rows at random")}});
    addOption(running, cawpe::tr("Goal"), session, "goal", goalChoices());
    running->addRow(cawpe::tr("Results"), resultsRow(session));
    auto* analysing = new QFormLayout;
    auto* alpha =
        new AlphaEdit([&session](double typed) { session.edit([typed](Study& study) { study.alpha = typed; }); });
    connect(&session, &StudySession::studyChanged, alpha,
            [&session, alpha] { alpha->setAlpha(session.study().alpha); });
    analysing->addRow(cawpe::tr("Alpha"), alpha);
    QDoubleSpinBox* rope =
        ropeBox(1, [&session](double typed) { session.edit([typed](Study& study) { study.rope = typed; }); });
    connect(&session, &StudySession::studyChanged, rope, [&session, rope] {
        const QSignalBlocker quiet(rope);
        rope->setValue(session.study().rope);
    });
    analysing->addRow(rope->accessibleName(), rope);
    addNumber(analysing, cawpe::tr("Subsets"), session, &Study::subsets, 0, MostSubsets);
    addNumber(analysing, cawpe::tr("Subset size"), session, &Study::subsetSize, 2, MostInASubset);
    setLayout(column({datasetList(session), running, ensembleLists(session), rivalList(session), combinerList(session),
                      analysing, Stretch()},
                     8, {14, 0, 12, 12}));
    connect(&session, &StudySession::progressChanged, this,
            [this, &session] { setEnabled(session.activity() != StudySession::Activity::Running); });
}

} // namespace cawpe
