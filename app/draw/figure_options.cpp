#include "app/draw/figure_options.h"

#include "core/support/error.h"
#include "core/support/text.h"

#include <QRegularExpression>

namespace cawpe {
namespace {

QSizeF parseSize(const QString& text, int dpi)
{
    static const QRegularExpression form(R"(^(\d+\.?\d*)x(\d+\.?\d*)(mm|px)$)");
    const QRegularExpressionMatch match = form.match(text);
    const QSizeF size = QSizeF(match.captured(1).toDouble(), match.captured(2).toDouble()) *
                        (match.captured(3) == "px" ? MillimetresPerInch / dpi : 1);
    if (std::min(size.width(), size.height()) < 10 || std::max(size.width(), size.height()) > 10000)
        throw InputError(fill(tr("--size must be one-column, two-columns, slide, or a size from 10 mm to 10 m such as "
                                 "120x80mm or 1600x900px, not \"%1\"."),
                              text));
    return size;
}

} // namespace

QList<QCommandLineOption> figureOptions()
{
    return {{"size", tr("one-column, two-columns, slide, WxHmm or WxHpx. The default is 170x105mm."), "SIZE"},
            {"style", tr("paper, with a caption and no title, or titled. The column sizes default to paper."), "NAME"},
            {"dpi", tr("The resolution of a PNG."), "N"},
            {"font", tr("A font family."), "NAME"},
            {"font-size", tr("The size of body text, in points."), "PT"},
            {"colours", tr("light (the default), dark, transparent or greyscale."), "NAME"}};
}

ExportSettings exportSettingsFrom(const Arguments& arguments)
{
    ExportSettings settings;
    const auto preset = std::ranges::find(exportPresets(), arguments.text("size"), &ExportPreset::id);
    if (preset != exportPresets().end())
        settings = {preset->millimetres, preset->dpi, preset->fontPoints, {}, preset->isForPaper};
    if (arguments.has("style")) {
        settings.isForPaper = arguments.text("style") == "paper";
        if (!settings.isForPaper && arguments.text("style") != "titled")
            throw InputError(fill(tr("--style must be paper or titled, not \"%1\"."), arguments.text("style")));
    }
    settings.dpi = arguments.integer("dpi", settings.dpi, 50, 2400);
    if (arguments.has("size") && preset == exportPresets().end())
        settings.millimetres = parseSize(arguments.text("size"), settings.dpi);
    if (arguments.has("font-size"))
        settings.fontPoints = arguments.text("font-size").toDouble();
    if (!(settings.fontPoints >= 4 && settings.fontPoints <= 72))
        throw InputError(fill(tr("--font-size must be from 4 to 72, not \"%1\"."), arguments.text("font-size")));
    if (arguments.has("font"))
        settings.style.fontFamily = arguments.text("font");
    if (arguments.has("colours")) {
        const auto scheme = QStringList{"light", "dark", "transparent", "greyscale"}.indexOf(arguments.text("colours"));
        if (scheme < 0)
            throw InputError(fill(tr("--colours must be light, dark, transparent or greyscale, not \"%1\"."),
                                  arguments.text("colours")));
        settings.style.scheme = ChartStyle::Scheme(scheme);
    }
    return settings;
}

} // namespace cawpe
