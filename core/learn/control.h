#pragma once

#include "core/learn/facts.h"
#include "core/support/params.h"

namespace cawpe::lessons {

/// Values of controls by key, as a recipe writes them.
using ControlValues = QMap<QString, QString>;

struct Option {
    QString id;
    QString label;
};

/// One setting of a demonstration: a slider over `stops`, a choice or a switch.
struct Control {
    enum class Format { Number, Percent, Alpha };

    Param param;
    /// Ascending. Empty unless it is a slider.
    std::vector<double> stops;
    Format format = Format::Number;
    /// For each of a choice's ids.
    QStringList labels;
    /// False if no fit depends on it, so that moving it reuses them all.
    bool refits = true;

    static Control whole(QString key, QString label, int initial, int min, int max, QString help);
    /// A slider over the given values. A lesson may also set any value between them.
    static Control among(QString key, QString label, double initial, std::vector<double> stops, QString help);
    /// A fraction, shown as a percentage.
    static Control share(QString key, QString label, double initial, std::vector<double> stops, QString help);
    static Control choice(QString key, QString label, const std::vector<Option>& options, QString help);
    static Control toggle(QString key, QString label, bool initial, QString help);
    static Control alpha(double initial);

    /// This control, marked as one that no fit depends on.
    Control withoutRefit() const;
    Fact fact(const QString& value) const;
    int nearestStop(double value) const;
};

/// From `first` to `last` inclusive, rounded so that each has a short text.
std::vector<double> evenSteps(double first, double last, double step);

} // namespace cawpe::lessons
