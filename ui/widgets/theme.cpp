#include "ui/widgets/theme.h"

#include "core/support/files.h"

#include <QApplication>
#include <QMap>
#include <QPainter>
#include <QPalette>
#include <QPixmapCache>
#include <QStyleFactory>

namespace cawpe {
namespace {

QMap<QString, QColor> coloursOf(const ChartStyle& style)
{
    const bool dark = style.scheme == ChartStyle::Scheme::Dark;
    const auto tinted = [&](Ink::Role role, float share) { return style.flattened(Ink{role}.faded(share)); };
    return {{"window", QColor(dark ? 0x14171D : 0xF3F4F7)},
            {"card", style.paper()},
            {"text", tinted(Ink::Strong, 1)},
            {"quiet", style.quietText()},
            {"faint", tinted(Ink::Muted, 0.85F)},
            {"edge", tinted(Ink::Muted, 0.42F)},
            {"border", tinted(Ink::Muted, 0.24F)},
            {"hover", tinted(Ink::Muted, 0.13F)},
            {"accent", tinted(Ink::Accent, 1)},
            {"onAccent", QColor(dark ? 0x10141C : 0xFFFFFF)},
            {"tick", QColor(dark ? 0x4A78E6 : 0x3160D0)},
            {"tint", tinted(Ink::Accent, dark ? 0.2F : 0.12F)},
            {"bad", tinted(Ink::Bad, 1)},
            {"alarm", tinted(Ink::Bad, 0.17F)},
            {"caution", QColor(dark ? 0x3B331C : 0xFCF0CF)}};
}

QPalette paletteOf(const QMap<QString, QColor>& colours)
{
    QPalette palette(colours["card"], colours["window"]);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText,
                            QPalette::HighlightedText}) {
        palette.setColor(role, colours["text"]);
        palette.setColor(QPalette::Disabled, role, colours["faint"]);
    }
    palette.setColor(QPalette::Base, colours["card"]);
    palette.setColor(QPalette::AlternateBase, colours["window"]);
    palette.setColor(QPalette::Highlight, colours["tint"]);
    palette.setColor(QPalette::PlaceholderText, colours["faint"]);
    palette.setColor(QPalette::Link, colours["accent"]);
    return palette;
}

bool isDark(const QPalette& palette)
{
    return palette.color(QPalette::Window).lightness() < 128;
}

} // namespace

void applyTheme(Theme theme)
{
    static const bool systemIsDark = [] {
        const bool dark = isDark(QApplication::palette());
        QApplication::setStyle(QStyleFactory::create("Fusion"));
        QFont font(ChartStyle::defaultFontFamily());
        font.setPixelSize(13);
        font.setHintingPreference(QFont::PreferVerticalHinting);
        QApplication::setFont(font);
        return dark;
    }();
    const bool dark = theme == Theme::Dark || (theme == Theme::System && systemIsDark);
    const QMap<QString, QColor> colours = coloursOf({dark ? ChartStyle::Scheme::Dark : ChartStyle::Scheme::Light});
    QString sheet = QString::fromUtf8(readWholeFile(":/theme/workbench.qss"));
    for (auto colour = colours.begin(); colour != colours.end(); ++colour)
        sheet.replace('@' + colour.key(), colour->name());
    QApplication::setPalette(paletteOf(colours));
    qApp->setStyleSheet(sheet);
}

ChartStyle screenStyle()
{
    return {.scheme = isDark(QApplication::palette()) ? ChartStyle::Scheme::Dark : ChartStyle::Scheme::Light,
            .isInWindow = true};
}

QIcon icon(const QString& name)
{
    return QIcon(":/icons/" + name + ".svg");
}

QPixmap swatch(Ink ink)
{
    constexpr int Side = 10;
    // A table asks again for every cell, and Qt keeps a tinted copy of each new pixmap in a selected row.
    const QColor colour = screenStyle().colour(ink);
    const QString key = QString("swatch %1 %2").arg(colour.rgba()).arg(qApp->devicePixelRatio());
    QPixmap pixmap;
    if (QPixmapCache::find(key, &pixmap))
        return pixmap;
    pixmap = QPixmap(QSize(Side, Side) * qApp->devicePixelRatio());
    pixmap.setDevicePixelRatio(qApp->devicePixelRatio());
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawEllipse(QRectF(0, 0, Side, Side));
    painter.end();
    QPixmapCache::insert(key, pixmap);
    return pixmap;
}

} // namespace cawpe
