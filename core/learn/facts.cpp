#include "core/learn/facts.h"

#include "core/charts/web_page.h"
#include "core/support/error.h"
#include "core/support/text.h"

#include <QRegularExpression>

#include <cmath>
#include <optional>

namespace cawpe::lessons {
namespace {

constexpr double RoundingError = 1e-9;

const QRegularExpression Quote(R"(\{([a-z][a-z0-9_]*)\})");

std::optional<double> numberIn(const QString& text)
{
    const bool isPercent = text.endsWith('%');
    bool isNumber = false;
    const double number = text.chopped(isPercent).toDouble(&isNumber);
    return isNumber ? std::optional(isPercent ? number / 100 : number) : std::nullopt;
}

void requireFact(const QString& name, const QStringList& facts)
{
    if (!facts.contains(name))
        throw InputError(fill(tr("This step has no fact \"%1\". It has %2."), name, listed(facts, 40)));
}

} // namespace

Fact Fact::count(int value)
{
    return {double(value), groupedNumber(value)};
}

Fact Fact::number(double value, int decimals)
{
    return {value, fixedNumber(value, decimals).replace('-', u'−')};
}

Fact Fact::share(double fraction, int decimals)
{
    return {fraction, percent(fraction, decimals)};
}

Fact Fact::points(double difference)
{
    return {difference, signedPoints(difference)};
}

Fact Fact::word(const QString& text, const QString& id)
{
    return {NAN, text, id};
}

Condition::Condition(const QString& text, const QStringList& facts, const QStringList& words)
{
    static const QRegularExpression form(R"(^(\w+) ?(<=|>=|!=|<|>|=) ?([\w.%+-]+)$)");
    for (const QString& part : text.simplified().split(" and ")) {
        const QRegularExpressionMatch match = form.match(part);
        if (!match.hasMatch())
            throw InputError(fill(tr("\"%1\" is not a comparison such as \"gain > 0.01\"."), part));
        const Comparison comparison{match.captured(1), match.captured(2), match.captured(3)};
        requireFact(comparison.fact, facts);
        const bool isWord = QStringList{"=", "!="}.contains(comparison.relation) && words.contains(comparison.other);
        if (!isWord && !numberIn(comparison.other))
            requireFact(comparison.other, facts);
        m_comparisons.push_back(comparison);
    }
}

bool Condition::holds(const Facts& facts) const
{
    return std::ranges::all_of(m_comparisons, [&](const Comparison& comparison) { return comparison.holds(facts); });
}

bool Condition::isKnown(const Facts& facts) const
{
    return std::ranges::all_of(m_comparisons,
                               [&](const Comparison& comparison) { return facts.contains(comparison.fact); });
}

QString Condition::failure(const Facts& facts) const
{
    for (const Comparison& comparison : m_comparisons) {
        if (!comparison.holds(facts))
            return fill(tr("%1 is %2, which is not %3 %4"), comparison.fact, facts.value(comparison.fact).text,
                        comparison.relation, comparison.other);
    }
    return {};
}

bool Condition::Comparison::holds(const Facts& facts) const
{
    if (!facts.contains(fact))
        return false;
    const Fact left = facts[fact];
    if (!left.id.isEmpty())
        return (left.id == other) == (relation == "=");
    const double right = numberIn(other).value_or(facts.value(other, {NAN}).value);
    if (std::isnan(left.value) || std::isnan(right))
        return false;
    if (left.value == right || std::abs(left.value - right) < RoundingError)
        return QStringList{"=", "<=", ">="}.contains(relation);
    return (left.value < right ? QStringList{"<", "<=", "!="} : QStringList{">", ">=", "!="}).contains(relation);
}

void checkQuotes(const QString& markdown, const QStringList& facts)
{
    for (const QRegularExpressionMatch& quote : Quote.globalMatch(markdown))
        requireFact(quote.captured(1), facts);
}

QString quoteFacts(const QString& markdown, const Facts& facts)
{
    QString result;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& quote : Quote.globalMatch(markdown)) {
        result += markdown.sliced(done, quote.capturedStart() - done);
        result += literalMarkdown(facts.value(quote.captured(1), Fact::word(QStringLiteral("…"))).text);
        done = quote.capturedEnd();
    }
    return result + markdown.sliced(done);
}

} // namespace cawpe::lessons
