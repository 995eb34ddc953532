#include "ui/explore/protocol_control.h"

#include "core/data/sampling.h"
#include "core/support/text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/layout.h"

#include <QComboBox>
#include <QSpinBox>

#include <climits>

namespace cawpe {
namespace {

enum Choice { CrossValidation, Resamples, TestFile, Repeated, Holdout, LeaveOneOut };

constexpr int Percent = 100;

Choice choiceOf(const Protocol& protocol)
{
    if (protocol.kind == Protocol::Kind::CrossValidation)
        return protocol.repeats > 1 ? Repeated : CrossValidation;
    return protocol.kind == Protocol::Kind::LeaveOneOut ? LeaveOneOut : protocol.testShare > 0 ? Holdout : Resamples;
}

Protocol initialProtocol(Choice choice)
{
    if (choice == CrossValidation || choice == Repeated)
        return {.repeats = choice == Repeated ? 5 : 1};
    if (choice == Holdout)
        return {.kind = Protocol::Kind::Resamples, .count = 1, .testShare = 0.25};
    return {.kind = choice == Resamples ? Protocol::Kind::Resamples : Protocol::Kind::LeaveOneOut};
}

/// Setting what the box has already would wipe what is being typed.
void showNumber(QSpinBox* box, int value, int least, int most)
{
    const QSignalBlocker blocker(box);
    if (box->minimum() != least || box->maximum() != most)
        box->setRange(least, most);
    if (box->value() != value)
        box->setValue(value);
}

} // namespace

ProtocolControl::ProtocolControl(Document& document)
    : m_document(document), m_countName(label({}, "quiet")), m_count(new QSpinBox), m_extraName(label({}, "quiet")),
      m_extra(new QSpinBox), m_seed(new QSpinBox), m_note(wrappedLabel({}, "quiet"))
{
    m_kind = comboBox(tr("How to test"),
                      {tr("Cross-validation"), tr("50/50 resamples"), tr("Test file…"), tr("Repeated folds"),
                       tr("Hold-out"), tr("Leave one out")},
                      [this](int index) { chooseKind(index); });
    m_seed->setAccessibleName(tr("Seed"));
    m_seed->setToolTip(tr("Chooses the splits and every other random draw"));
    m_count->setObjectName("splits");
    for (QSpinBox* box : {m_count, m_extra, m_seed}) {
        box->setKeyboardTracking(false);
        box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        connect(box, &QSpinBox::valueChanged, this, &ProtocolControl::takeNumbers);
    }
    QLabel* heading = label(tr("TEST"), "section");
    heading->setFixedWidth(62);
    m_countName->setFixedWidth(62);
    m_extraName->setFixedWidth(62);
    setLayout(
        column({row({heading, {m_kind, 1}}), row({m_countName, {m_count, 1}, label(tr("Seed"), "quiet"), {m_seed, 1}}),
                row({m_extraName, {m_extra, 1}}), m_note},
               6));
}

void ProtocolControl::takeNumbers()
{
    Protocol protocol = present();
    const Choice choice = choiceOf(protocol);
    if (choice != LeaveOneOut)
        protocol.count = m_count->value();
    if (choice == Repeated)
        protocol.repeats = m_extra->value();
    if (choice == Holdout && m_extra->value() != std::lround(protocol.testShare * Percent))
        protocol.testShare = double(m_extra->value()) / Percent;
    m_document.session().setProtocol(protocol, m_seed->value());
}

Protocol ProtocolControl::present() const
{
    const Session& session = m_document.session();
    const DatasetPtr& data = session.prepared().dataset;
    return session.spec().experiment.protocol.value_or(data ? defaultProtocol(*data) : Protocol());
}

void ProtocolControl::chooseKind(int index)
{
    Session& session = m_document.session();
    if (index == TestFile) {
        if (const QString path = askFileToOpen(this, tr("Choose the test file"), dataFileFilter()); !path.isEmpty())
            m_document.setTestFile(path);
    } else {
        RunSpec next = session.spec();
        next.test = {};
        next.experiment.protocol = initialProtocol(Choice(index));
        if (session.spec().test.table || index != choiceOf(present()))
            session.change(next, tr("change of test"));
    }
    refresh();
}

void ProtocolControl::refresh()
{
    const Session& session = m_document.session();
    const RunSpec& settings = session.spec();
    const Protocol protocol = present();
    const bool folds = protocol.kind == Protocol::Kind::CrossValidation;
    const Choice choice = settings.test.table ? TestFile : choiceOf(protocol);
    m_kind->setCurrentIndex(choice);
    m_countName->setText(folds ? tr("Folds") : tr("Splits"));
    m_count->setAccessibleName(m_countName->text());
    m_extraName->setText(choice == Repeated ? tr("Repeats") : tr("Tests on"));
    m_extra->setAccessibleName(m_extraName->text());
    m_extra->setSuffix(choice == Repeated ? "" : "%");
    showNumber(m_count, protocol.count, folds ? 2 : 1, folds ? MostFolds : MostResamples);
    showNumber(m_seed, int(settings.experiment.seed), 0, INT_MAX);
    if (choice == Repeated)
        showNumber(m_extra, protocol.repeats, 2, MostRepeats);
    else
        showNumber(m_extra, int(std::lround(protocol.testShare * Percent)), 1, Percent - 1);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_countName, m_count})
        widget->setVisible(choice != LeaveOneOut);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_extraName, m_extra})
        widget->setVisible(choice == Repeated || choice == Holdout);
    QString note;
    if (settings.test.table)
        note = fill(protocol.count > 1 ? tr("%1, then resamples of the same sizes.") : "%1", settings.test.table->name);
    else if (!settings.experiment.protocol && !folds)
        note = fill(tr("Above %1 rows the default is one resample."), groupedNumber(MostRowsToCrossValidate));
    m_note->setText(note);
    m_note->setVisible(!note.isEmpty());
    setVisible(!session.spec().isImported());
}

} // namespace cawpe
