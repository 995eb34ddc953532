#pragma once

#include "core/support/recipe.h"

#include <QStringList>

namespace cawpe {

/// One adjustable setting, declared once. The form, the command's help and validation all read this.
struct Param {
    enum class Kind { Integer, Real, Switch, Choice, Learner };

    Kind kind;
    QString key;
    QString label;
    QString help;
    /// For a Learner this is a whole recipe, such as "cart:depth=3".
    QString initial;
    double min = 0;
    double max = 0;
    QStringList choices;

    static Param integer(QString key, QString label, int initial, int min, int max, QString help);
    static Param real(QString key, QString label, double initial, double min, double max, QString help);
    /// Written "on" or "off".
    static Param toggle(QString key, QString label, bool initial, QString help);
    /// The first choice is the default.
    static Param choice(QString key, QString label, QStringList choices, QString help);
    static Param learner(QString key, QString label, QString initial, QString help);

    /// What a value may be, in words: "1 to 100", "gini or entropy".
    QString allowed() const;
};

/// A recipe checked against its declarations, with the defaults filled in.
class Params {
public:
    /// Throws InputError for an unknown key or a value out of bounds.
    Params(const Recipe& recipe, const std::vector<Param>& declared);

    int integer(const QString& key) const { return text(key).toInt(); }
    double real(const QString& key) const { return text(key).toDouble(); }
    bool isOn(const QString& key) const { return text(key) == "on"; }
    QString text(const QString& key) const;
    Recipe learner(const QString& key) const { return m_complete.nested(key); }
    /// The recipe without the settings that equal their defaults, so that equal learners have equal text.
    const Recipe& shortest() const { return m_shortest; }

private:
    void takeLearner(const Param& param, const Recipe& recipe);

    Recipe m_complete;
    Recipe m_shortest;
};

} // namespace cawpe
