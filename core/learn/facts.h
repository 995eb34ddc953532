#pragma once

#include <QMap>
#include <QStringList>

#include <vector>

namespace cawpe::lessons {

/// Something that a demonstration found or was set to, for a lesson's text to quote and to test.
struct Fact {
    /// NaN for a word.
    double value;
    QString text;
    /// What a condition calls a choice: "knn".
    QString id;

    static Fact count(int value);
    static Fact number(double value, int decimals);
    static Fact share(double fraction, int decimals = 1);
    /// A difference of two fractions, written in percentage points with its sign.
    static Fact points(double difference);
    static Fact word(const QString& text, const QString& id = {});
};

using Facts = QMap<QString, Fact>;

/// Comparisons joined by "and": `gain > 1% and learner = knn`. With none it always holds.
class Condition {
public:
    Condition() = default;
    /// Throws InputError if it is malformed, or names anything but `facts` and, after = or !=, one of `words`.
    Condition(const QString& text, const QStringList& facts, const QStringList& words);

    /// False while a fact that it needs is unknown.
    bool holds(const Facts& facts) const;
    bool isKnown(const Facts& facts) const;
    /// The first comparison that does not hold, in words. Empty if all do.
    QString failure(const Facts& facts) const;

private:
    struct Comparison {
        QString fact;
        QString relation;
        QString other;

        bool holds(const Facts& facts) const;
    };

    std::vector<Comparison> m_comparisons;
};

/// Throws InputError if `markdown` quotes a {name} that is not among `facts`.
void checkQuotes(const QString& markdown, const QStringList& facts);
/// Replaces each {name} with that fact as literal text, or with an ellipsis while it is unknown.
QString quoteFacts(const QString& markdown, const Facts& facts);

} // namespace cawpe::lessons
