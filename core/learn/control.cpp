#include "core/learn/control.h"

#include "core/combiners/alpha.h"
#include "core/combiners/weighting.h"
#include "core/support/text.h"

namespace cawpe::lessons {

Control Control::whole(QString key, QString label, int initial, int min, int max, QString help)
{
    return {Param::integer(std::move(key), std::move(label), initial, min, max, std::move(help)),
            evenSteps(min, max, 1)};
}

Control Control::among(QString key, QString label, double initial, std::vector<double> stops, QString help)
{
    Param param = Param::real(std::move(key), std::move(label), initial, stops.front(), stops.back(), std::move(help));
    if (stops.size() > 2 && std::ranges::all_of(stops, [](double stop) { return stop == std::trunc(stop); }))
        param.kind = Param::Kind::Integer;
    return {std::move(param), std::move(stops)};
}

Control Control::share(QString key, QString label, double initial, std::vector<double> stops, QString help)
{
    Control control = among(std::move(key), std::move(label), initial, std::move(stops), std::move(help));
    control.format = Format::Percent;
    return control;
}

Control Control::choice(QString key, QString label, const std::vector<Option>& options, QString help)
{
    QStringList ids;
    QStringList labels;
    for (const Option& option : options) {
        ids << option.id;
        labels << option.label;
    }
    return {.param = Param::choice(std::move(key), std::move(label), ids, std::move(help)), .labels = labels};
}

Control Control::toggle(QString key, QString label, bool initial, QString help)
{
    return {.param = Param::toggle(std::move(key), std::move(label), initial, std::move(help)),
            .labels = {tr("on"), tr("off")}};
}

Control Control::alpha(double initial)
{
    Control control =
        among("alpha", tr("Alpha"), initial,
              {0, 0.5, 1, 1.5, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 32, 50, 100, InfiniteAlpha},
              tr("Each member's weight is its accuracy to this power: 0 is a plain average, and ∞ picks the best."));
    control.format = Format::Alpha;
    return control.withoutRefit();
}

Control Control::withoutRefit() const
{
    Control control = *this;
    control.refits = false;
    return control;
}

Fact Control::fact(const QString& value) const
{
    if (stops.empty())
        return Fact::word(labels.value(param.choices.indexOf(value)), value);
    const double number = value.toDouble();
    if (format == Format::Percent)
        return {number, roundedNumber(100 * number) + '%'};
    return {number, format == Format::Alpha ? alphaText(number) : roundedNumber(number)};
}

int Control::nearestStop(double value) const
{
    const auto place = [&](double number) { return format == Format::Alpha ? alphaToPosition(number) : number; };
    const auto distance = [&](double stop) { return std::abs(place(stop) - place(value)); };
    return int(std::ranges::min_element(stops, {}, distance) - stops.begin());
}

std::vector<double> evenSteps(double first, double last, double step)
{
    std::vector<double> steps;
    for (int i = 0; first + i * step <= last + step / 2; ++i)
        steps.push_back(std::round((first + i * step) * 1e6) / 1e6);
    return steps;
}

} // namespace cawpe::lessons
