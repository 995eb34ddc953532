#include "core/io/cells/text_column.h"

#include "core/data/spellings.h"

#include <QHash>

namespace cawpe {
namespace {

/// Nobody looks through more categories than this, and sorting them would be most of the time spent reading.
constexpr int MostSortedCategories = 20000;

struct Categorised {
    QStringList categories;
    /// For each text, its index into `categories`, or Missing if it is empty.
    std::vector<double> codes;
};

/// The distinct texts: those of `first` in that order, then the others in natural order.
Categorised categorise(const QStringList& texts, const QStringList& first)
{
    Categorised result{first + texts};
    QStringList& categories = result.categories;
    categories.removeAll(QString());
    categories.removeDuplicates();
    if (categories.size() <= MostSortedCategories)
        std::sort(categories.begin() + std::min(first.size(), categories.size()), categories.end(), naturallyBefore);
    QHash<QStringView, int> codeOf;
    for (const QString& category : std::as_const(categories))
        codeOf.insert(category, int(codeOf.size()));
    for (const QString& text : texts)
        result.codes.push_back(text.isEmpty() ? Missing : codeOf.value(text));
    return result;
}

/// For texts that are known to be distinct. It needs no table of them, which for millions of names is most of the cost.
Categorised inGivenOrder(QStringList texts)
{
    std::vector<double> codes(texts.size());
    double next = 0;
    std::ranges::transform(std::as_const(texts), codes.begin(),
                           [&](const QString& text) { return text.isEmpty() ? Missing : next++; });
    texts.removeAll(QString());
    return {std::move(texts), std::move(codes)};
}

/// Spreadsheets, R and Python each write truth values in a case of their own.
void unifyTruthValues(QStringList& texts)
{
    for (const QStringView truth : {u"true", u"false"}) {
        const auto isIt = [truth](const QString& text) {
            return text.size() == truth.size() && text.compare(truth, Qt::CaseInsensitive) == 0;
        };
        if (const auto first = std::ranges::find_if(texts, isIt); first != texts.end())
            std::ranges::replace_if(texts, isIt, QString(*first));
    }
}

} // namespace

ColumnPtr textColumn(const ColumnSpec& spec, RawColumn& raw)
{
    raw.finishAsText();
    const Gap leastGap = spec.marks.isDeclared ? Gap::Usually : Gap::Always;
    const std::vector<int> counts = raw.counts();
    QStringList texts(raw.spellingCount());
    bool areDistinct = true;
    for (int code = 0; code < raw.spellingCount(); ++code) {
        const std::string_view spelling = raw.spelling(code);
        QString text = cleanText(spelling);
        areDistinct = areDistinct && (std::size_t(text.size()) == spelling.size() || text.toStdString() == spelling);
        if (counts[code] > 0 && ((gapOf(text) < leastGap && text != spec.gapWord) || spec.categories.contains(text)))
            texts[code] = std::move(text);
    }
    const bool keepsOrder = areDistinct && texts.size() > MostSortedCategories && spec.categories.isEmpty();
    if (!keepsOrder)
        unifyTruthValues(texts);
    Categorised categorised = keepsOrder ? inGivenOrder(std::move(texts)) : categorise(texts, spec.categories);
    return Column::make(spec.name, {ColumnKind::Categorical, std::move(categorised.categories)},
                        raw.take(std::move(categorised.codes)));
}

} // namespace cawpe
