#include "ui/charts/chart_style.h"

#include <array>
#include <span>

namespace cawpe {
namespace {

// Members follow Okabe and Ito's palette and classes Paul Tol's muted one, both made for colour-blind readers.
constexpr std::array<QRgb, 8> MembersOnLight{0x0072B2, 0xE69F00, 0x009E73, 0xCC79A7,
                                             0x56B4E9, 0xD55E00, 0x7A5CB8, 0xB5A800};
constexpr std::array<QRgb, 8> MembersOnDark{0x2F8FD6, 0xEDAE2B, 0x1DB88D, 0xDA8DB8,
                                            0x8CD0F5, 0xEB7429, 0x9F85DB, 0xE0D54A};
constexpr std::array<QRgb, 9> ClassesOnLight{0x5548B0, 0xD9A62E, 0x3AA595, 0xCC5F73, 0x74BEE6,
                                             0x117733, 0x882255, 0x999933, 0xB555A5};
constexpr std::array<QRgb, 9> ClassesOnDark{0x8A7FE6, 0xE6BC52, 0x4CBFAE, 0xE07C8E, 0x9AD4F2,
                                            0x37A05C, 0xB84479, 0xB3B34D, 0xCE78C0};
constexpr std::array<QRgb, 5> Greys{0x303030, 0xB0B0B0, 0x707070, 0xD2D2D2, 0x909090};

QColor fromPalette(std::span<const QRgb> palette, int index, bool dark)
{
    if (index < std::ssize(palette))
        return palette[index];
    // Past the palette, hues a golden angle apart at three lightnesses.
    return QColor::fromHsl(index * 137 % 360, 135, (dark ? 125 : 90) + 32 * (index % 3));
}

bool isIndexed(Ink ink)
{
    return ink.role == Ink::Member || ink.role == Ink::Class;
}

QColor solid(Ink ink, ChartStyle::Scheme scheme)
{
    const bool dark = scheme == ChartStyle::Scheme::Dark;
    if (ink.role == Ink::Chosen)
        return QRgb(ink.index);
    if (scheme == ChartStyle::Scheme::Greyscale)
        return isIndexed(ink) ? Greys[ink.index % Greys.size()]
                              : std::array<QRgb, 5>{0, 0x808080, 0x383838, 0xB0B0B0, 0x484848}[ink.role];
    if (ink.role == Ink::Member)
        return fromPalette(dark ? MembersOnDark : MembersOnLight, ink.index, dark);
    if (ink.role == Ink::Class)
        return fromPalette(dark ? ClassesOnDark : ClassesOnLight, ink.index, dark);
    constexpr std::array<QRgb, 5> OnLight{0x1B2130, 0x8891A2, 0x3160D0, 0x14906F, 0xD6502E};
    constexpr std::array<QRgb, 5> OnDark{0xE8EBF1, 0x7F899C, 0x6F9BFF, 0x35BD98, 0xF2784F};
    return (dark ? OnDark : OnLight)[ink.role];
}

} // namespace

QString ChartStyle::defaultFontFamily()
{
    return "Inter";
}

QColor ChartStyle::paper() const
{
    return scheme == Scheme::Dark ? QColor(0x1D212A) : QColor(Qt::white);
}

QColor ChartStyle::gridColour() const
{
    return flattened(Ink{Ink::Muted}.faded(0.2F));
}

QColor ChartStyle::quietText() const
{
    return flattened(Ink{Ink::Strong}.faded(0.7F));
}

QColor ChartStyle::colour(Ink ink) const
{
    QColor colour = solid(ink, scheme);
    colour.setAlphaF(std::clamp(ink.opacity, 0.0F, 1.0F));
    return colour;
}

QColor ChartStyle::flattened(Ink ink) const
{
    const QColor over = colour(ink);
    const QColor under = paper();
    const auto mix = [&](float a, float b) { return std::lerp(a, b, over.alphaF()); };
    return QColor::fromRgbF(mix(under.redF(), over.redF()), mix(under.greenF(), over.greenF()),
                            mix(under.blueF(), over.blueF()));
}

QColor ChartStyle::textOn(Ink ink) const
{
    const QColor ground = flattened(ink);
    const double brightness = 0.299 * ground.redF() + 0.587 * ground.greenF() + 0.114 * ground.blueF();
    return brightness > 0.56 ? QColor(0x12161F) : QColor(Qt::white);
}

QPen ChartStyle::pen(Ink ink, double width, bool dashed) const
{
    QPen pen(colour(ink), width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin);
    if (scheme == Scheme::Greyscale && isIndexed(ink)) {
        static const std::array<QList<qreal>, 6> patterns{
            {{6, 3}, {1, 3}, {8, 3, 1, 3}, {6, 2.5, 0.5, 2.5, 0.5, 2.5}, {12, 4}, {1, 2, 1, 6}}};
        pen.setColor(colour({ink.role, (ink.index + ink.index / int(patterns.size())) % 2 * 2, ink.opacity}));
        pen.setDashPattern(patterns[ink.index % patterns.size()]);
    } else if (dashed) {
        pen.setDashPattern({3.5, 3.5});
    }
    return pen;
}

int ChartStyle::pointShape(Ink ink) const
{
    if (scheme != Scheme::Greyscale)
        return 0;
    constexpr std::array ShapesOfRoles{0, 0, 3, 2, 1, 0, 0, 0};
    return isIndexed(ink) ? ink.index % 4 : ShapesOfRoles[ink.role];
}

int ChartStyle::hatching(Ink ink) const
{
    const bool repeatsAGrey = scheme == Scheme::Greyscale && isIndexed(ink) && ink.index >= std::ssize(Greys);
    return repeatsAGrey ? 1 + ink.index % 3 : 0;
}

QFont ChartStyle::font(Text text) const
{
    QFont font(fontFamily);
    font.setStyleHint(QFont::SansSerif);
    font.setPixelSize(std::array{14, 12, 12, 11, 8}[int(text)]);
    font.setWeight(text == Text::Title || text == Text::PanelTitle ? QFont::DemiBold : QFont::Normal);
    font.setHintingPreference(QFont::PreferNoHinting); // So that text takes the same room at every scale.
    return font;
}

} // namespace cawpe
