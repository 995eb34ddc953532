#include "core/data/guesses/retyped_words.h"

#include "core/data/spellings.h"

#include <QMap>

namespace cawpe {
namespace {

/// A column with more is free text or an identifier.
constexpr int MostValuesToMerge = 200;
/// Anything shorter, but for "no", may be a symbol or a genotype.
constexpr int ShortestRetypedWord = 3;

/// All in capitals, or with capitals only where a word begins.
bool hasOrdinaryCase(const QString& text)
{
    const auto isOddCapital = [](QChar before, QChar letter) { return before.isLetterOrNumber() && letter.isUpper(); };
    return text == text.toUpper() || std::ranges::adjacent_find(text, isOddCapital) == text.end();
}

} // namespace

QStringList retypedWords(const Column& column)
{
    if (column.categories().size() > MostValuesToMerge)
        return {};
    QMap<QString, QStringList> spellingsOf;
    for (const QString& value : column.categories())
        spellingsOf[lookAlikeKey(value)] << value;
    QStringList retyped;
    for (const auto& [word, spellings] : spellingsOf.asKeyValueRange()) {
        if (spellings.size() == 1)
            continue;
        if ((word.size() < ShortestRetypedWord && word != "no") || !std::ranges::all_of(spellings, hasOrdinaryCase))
            return {};
        retyped << spellings;
    }
    return retyped;
}

} // namespace cawpe
