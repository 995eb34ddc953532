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

enum Choice { CrossValidation, Resamples, TestFile };

} // namespace

ProtocolControl::ProtocolControl(Document& document)
    : m_document(document), m_countName(label({}, "quiet")), m_count(new QSpinBox), m_seed(new QSpinBox),
      m_note(wrappedLabel({}, "quiet"))
{
    m_kind = comboBox(tr("How to test"), {tr("Cross-validation"), tr("50/50 resamples"), tr("Test file…")},
                      [this](int index) { chooseKind(index); });
    m_seed->setRange(0, INT_MAX);
    m_seed->setAccessibleName(tr("Seed"));
    m_seed->setToolTip(tr("Chooses the splits and every other random draw"));
    m_count->setObjectName("splits");
    for (QSpinBox* box : {m_count, m_seed}) {
        box->setKeyboardTracking(false);
        box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        connect(box, &QSpinBox::valueChanged, this, [this] {
            m_document.session().setProtocol({present().kind, m_count->value()}, m_seed->value());
        });
    }
    QLabel* heading = label(tr("TEST"), "section");
    heading->setFixedWidth(62);
    m_countName->setFixedWidth(62);
    setLayout(column({row({heading, {m_kind, 1}}),
                      row({m_countName, {m_count, 1}, label(tr("Seed"), "quiet"), {m_seed, 1}}), m_note},
                     6));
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
        next.experiment.protocol = {index == Resamples ? Protocol::Kind::Resamples : Protocol::Kind::CrossValidation,
                                    10};
        if (session.spec().test.table || next.experiment.protocol->kind != present().kind)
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
    const QSignalBlocker countBlocker(m_count);
    const QSignalBlocker seedBlocker(m_seed);
    m_kind->setCurrentIndex(settings.test.table ? TestFile : folds ? CrossValidation : Resamples);
    m_countName->setText(folds ? tr("Folds") : tr("Splits"));
    m_count->setAccessibleName(m_countName->text());
    if (m_count->minimum() != (folds ? 2 : 1))
        m_count->setRange(folds ? 2 : 1, folds ? MostFolds : MostResamples);
    // Setting an equal value would wipe what is being typed.
    if (m_count->value() != protocol.count)
        m_count->setValue(protocol.count);
    if (m_seed->value() != int(settings.experiment.seed))
        m_seed->setValue(int(settings.experiment.seed));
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
