#include "core/data/guesses/name_words.h"

#include <QRegularExpression>

namespace cawpe {

QStringList wordsOfName(const QString& name)
{
    static const QRegularExpression breaks(R"([^\p{L}#]+|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{L})(?=#))");
    return name.split(breaks, Qt::SkipEmptyParts).join(' ').toLower().split(' ', Qt::SkipEmptyParts);
}

bool isLabelWord(const QString& word)
{
    static const QStringList words{"id", "ids", "identifier", "uid",  "uuid", "guid", "number", "num",
                                   "no", "nr",  "nbr",        "code", "key",  "ref",  "serial", "#"};
    return words.contains(word);
}

} // namespace cawpe
