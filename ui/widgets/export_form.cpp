#include "ui/widgets/export_form.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/layout.h"

#include <QCheckBox>
#include <QFontComboBox>
#include <QFormLayout>
#include <QScopedValueRollback>
#include <QSettings>
#include <QSpinBox>

namespace cawpe {
namespace {

template <typename Box>
Box* spinBox(const QString& name, double min, double max)
{
    auto* box = new Box;
    box->setAccessibleName(name);
    box->setRange(min, max);
    box->setKeyboardTracking(false);
    return box;
}

ExportSettings remembered()
{
    const QSettings stored;
    ExportSettings settings;
    settings.millimetres = stored.value("export/size", settings.millimetres).toSizeF();
    settings.dpi = stored.value("export/dpi", settings.dpi).toInt();
    settings.fontPoints = stored.value("export/points", settings.fontPoints).toDouble();
    settings.style.fontFamily = stored.value("export/font", settings.style.fontFamily).toString();
    settings.style.scheme = ChartStyle::Scheme(std::clamp(stored.value("export/scheme").toInt(), 0, 3));
    settings.isForPaper = stored.value("export/paper", true).toBool();
    return settings;
}

} // namespace

ExportForm::ExportForm()
    : m_form(new QFormLayout(this)), m_width(spinBox<QDoubleSpinBox>(tr("Width"), 20, 10000)),
      m_height(spinBox<QDoubleSpinBox>(tr("Height"), 20, 10000)), m_dpi(spinBox<QSpinBox>(tr("DPI"), 50, 2400)),
      m_font(new QFontComboBox), m_points(spinBox<QDoubleSpinBox>(tr("Text size"), 4, 72)),
      m_paper(new QCheckBox(tr("For a paper: a caption, no title")))
{
    QStringList presets;
    for (const ExportPreset& preset : exportPresets())
        presets << preset.name;
    m_format = comboBox(tr("Format"), {tr("PNG picture"), tr("SVG vectors"), tr("PDF vectors"), tr("CSV numbers")},
                        [this](int) { emit changed(); });
    m_format->setCurrentIndex(std::max(0, int(exportFormats().indexOf(QSettings().value("export/format").toString()))));
    m_preset = comboBox(tr("Size preset"), presets, [this](int index) { applyPreset(index); });
    m_preset->setPlaceholderText(tr("Custom"));
    m_unit = comboBox(tr("Unit"), {tr("mm"), tr("px")}, [this](int) { showSettings(m_settings); });
    m_unit->setMinimumContentsLength(2);
    m_scheme = comboBox(tr("Colours"), {tr("Light"), tr("Dark"), tr("Transparent"), tr("Greyscale-safe")},
                        [this](int) { edited(); });
    m_font->setAccessibleName(tr("Font"));
    m_font->setFixedWidth(150);
    m_points->setDecimals(1);
    m_points->setSingleStep(0.5);
    m_points->setSuffix(tr(" pt"));
    m_form->setContentsMargins({});
    m_form->addRow(tr("Format"), m_format);
    m_form->addRow(tr("Fit for"), m_preset);
    m_form->addRow(tr("Size"), row({{m_width, 1}, label("×"), {m_height, 1}, m_unit}, 4));
    m_form->addRow(tr("DPI"), m_dpi);
    m_form->addRow(tr("Font"), row({m_font, {m_points, 1}}, 4));
    m_form->addRow(tr("Colours"), m_scheme);
    m_form->addRow(tr("Style"), m_paper);
    showSettings(remembered());
    connect(m_paper, &QCheckBox::clicked, this, &ExportForm::edited);
    for (QDoubleSpinBox* box : {m_width, m_height, m_points})
        connect(box, &QDoubleSpinBox::valueChanged, this, &ExportForm::edited);
    connect(m_dpi, &QSpinBox::valueChanged, this, &ExportForm::edited);
    connect(m_font, &QFontComboBox::currentFontChanged, this, &ExportForm::edited);
}

ExportSettings ExportForm::settings() const
{
    return m_settings;
}

QString ExportForm::format() const
{
    return exportFormats()[m_format->currentIndex()];
}

void ExportForm::setSize(QSizeF millimetres)
{
    ExportSettings settings = m_settings;
    settings.millimetres = millimetres;
    showSettings(settings);
}

bool ExportForm::inPixels() const
{
    return m_unit->currentIndex() == 1;
}

void ExportForm::remember() const
{
    QSettings stored;
    stored.setValue("export/format", format());
    stored.setValue("export/size", m_settings.millimetres);
    stored.setValue("export/paper", m_settings.isForPaper);
    stored.setValue("export/dpi", m_settings.dpi);
    stored.setValue("export/points", m_settings.fontPoints);
    stored.setValue("export/font", m_settings.style.fontFamily);
    stored.setValue("export/scheme", int(m_settings.style.scheme));
}

void ExportForm::showSettings(const ExportSettings& settings)
{
    const QScopedValueRollback showing(m_showing, true);
    m_settings = settings;
    const QSizeF size = inPixels() ? QSizeF(settings.pixels()) : settings.millimetres;
    for (const auto& [box, value] : {std::pair{m_width, size.width()}, {m_height, size.height()}}) {
        box->setDecimals(inPixels() ? 0 : 1);
        box->setValue(value);
    }
    m_dpi->setValue(settings.dpi);
    m_paper->setChecked(settings.isForPaper);
    m_points->setValue(settings.fontPoints);
    m_font->setCurrentFont(QFont(settings.style.fontFamily));
    m_scheme->setCurrentIndex(int(settings.style.scheme));
    const auto preset = std::ranges::find_if(exportPresets(), [&](const ExportPreset& each) {
        const QSizeF gap = each.millimetres - settings.millimetres;
        return std::abs(gap.width()) + std::abs(gap.height()) < 0.2;
    });
    m_preset->setCurrentIndex(preset == exportPresets().end() ? -1 : int(preset - exportPresets().begin()));
    emit changed();
}

void ExportForm::applyPreset(int index)
{
    const ExportPreset& preset = exportPresets()[index];
    showSettings({preset.millimetres, preset.dpi, preset.fontPoints, m_settings.style, preset.isForPaper});
}

void ExportForm::edited()
{
    if (m_showing)
        return;
    const QSizeF size(m_width->value(), m_height->value());
    showSettings({inPixels() ? size * MillimetresPerInch / m_dpi->value() : size,
                  m_dpi->value(),
                  m_points->value(),
                  {ChartStyle::Scheme(m_scheme->currentIndex()), m_font->currentFont().family()},
                  m_paper->isChecked()});
}

} // namespace cawpe
