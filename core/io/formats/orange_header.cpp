#include "core/io/formats/orange_header.h"

#include "core/data/spellings.h"

namespace cawpe {
namespace {

using Reading = ColumnSpec::Reading;

/// Words are separated by spaces, unless a backslash comes before the space.
QStringList wordsOf(std::string_view cell)
{
    QStringList words = cleanText(cell).replace("\\ ", "\n").split(' ', Qt::SkipEmptyParts);
    return words.replaceInStrings("\n", " ");
}

bool isFreeText(std::string_view type)
{
    return type == "s" || type == "string" || type == "text";
}

std::optional<Reading> readingNamed(std::string_view type)
{
    if (type == "c" || type == "continuous" || type == "n" || type == "numeric")
        return Reading::Numbers;
    if (type == "d" || type == "discrete" || type == "categorical" || isFreeText(type))
        return Reading::Text;
    if (type == "t" || type == "time")
        return Reading::Infer;
    return std::nullopt;
}

bool applyFlag(const QString& flag, ColumnMarks& marks)
{
    const bool isClass = flag == "class" || flag == "c";
    const bool isAside = QStringList{"meta", "m", "ignore", "i", "weight", "w"}.contains(flag);
    marks.isTarget |= isClass;
    marks.isIgnored |= isAside;
    return isClass || isAside || flag.contains('=');
}

bool isTypesRow(const GridRow& record)
{
    const auto isNamed = [](const std::string& cell) { return readingNamed(cell).has_value(); };
    const auto isType = [&](const std::string& cell) {
        return cell.empty() || isNamed(cell) || wordsOf(cell).size() > 1;
    };
    return std::ranges::all_of(record.cells, isType);
}

bool isFlagsRow(const GridRow& record)
{
    ColumnMarks marks;
    return std::ranges::all_of(record.cells, [&](const std::string& cell) {
        return std::ranges::all_of(wordsOf(cell), [&](const QString& flag) { return applyFlag(flag, marks); });
    });
}

std::vector<ColumnSpec> columnsOf(const GridRow& names, const GridRow& types, const GridRow& flags)
{
    std::vector<ColumnSpec> columns;
    for (std::size_t column = 0; column < names.cells.size(); ++column) {
        ColumnSpec spec{cleanText(names.at(column))};
        const std::string_view type = types.at(column);
        if (wordsOf(type).size() > 1)
            spec.categories = wordsOf(type);
        spec.reading = readingNamed(type).value_or(spec.categories.isEmpty() ? Reading::Infer : Reading::Text);
        spec.marks.isDeclared = spec.reading != Reading::Infer;
        for (const QString& flag : wordsOf(flags.at(column)))
            applyFlag(flag, spec.marks);
        spec.marks.isIgnored |= isFreeText(type) && !spec.marks.isTarget;
        spec.gapWord = "~";
        columns.push_back(std::move(spec));
    }
    return columns;
}

/// A row of type names above the flag "class" is evidence enough in any file, also below titles.
bool areTypesAndFlags(const GridRow& types, const GridRow& flags)
{
    const auto isNamed = [](const std::string& cell) { return readingNamed(cell).has_value(); };
    const bool areTypes = isTypesRow(types) || 2 * std::ranges::count_if(types.cells, isNamed) > types.filled();
    const bool listsValues = types.filled() > 0 && isFlagsRow(flags) && flags.filled() < types.filled();
    return areTypes && (std::ranges::any_of(types.cells, isNamed) || listsValues) &&
           std::ranges::count(flags.cells, "class") > 0;
}

std::optional<OrangeHeader> threeRowHeader(const std::vector<GridRow>& sample, bool expected)
{
    constexpr int MostTitles = 4;
    for (int top = 0; top <= MostTitles && top + 2 < std::ssize(sample); ++top) {
        if (areTypesAndFlags(sample[top + 1], sample[top + 2]))
            return OrangeHeader{columnsOf(sample[top], sample[top + 1], sample[top + 2]), top + 3, top};
    }
    if (!expected || sample.size() < 2 || !isTypesRow(sample[1]))
        return std::nullopt;
    // An empty row of flags is no record.
    const bool flagsAreEmpty = sample.size() < 3 || sample[2].line > sample[1].line + 1;
    if (!flagsAreEmpty && !isFlagsRow(sample[2]))
        return std::nullopt;
    return OrangeHeader{columnsOf(sample[0], sample[1], flagsAreEmpty ? GridRow{} : sample[2]), flagsAreEmpty ? 2 : 3};
}

std::optional<OrangeHeader> oneRowHeader(const GridRow& names, bool expected)
{
    OrangeHeader header{{}, 1};
    bool marksClass = false;
    bool hasPrefix = false;
    for (const std::string& cell : names.cells) {
        const std::size_t length = cell.find_first_not_of("cmiwCDTS");
        const bool isPrefixed = length > 0 && length <= 2 && length + 1 < cell.size() && cell[length] == '#';
        ColumnSpec spec{cleanText(isPrefixed ? cell.substr(length + 1) : cell)};
        for (const char letter : cell.substr(0, isPrefixed ? length : 0)) {
            if (!applyFlag(QChar(letter), spec.marks))
                spec.reading = *readingNamed(std::string(1, char(letter - 'A' + 'a')));
        }
        spec.marks.isDeclared = spec.reading != Reading::Infer;
        spec.marks.isIgnored |= isPrefixed && cell.find('S') < length && !spec.marks.isTarget;
        spec.gapWord = "~";
        marksClass |= spec.marks.isTarget;
        hasPrefix |= isPrefixed;
        header.columns.push_back(std::move(spec));
    }
    return (expected ? hasPrefix : marksClass) ? std::optional(header) : std::nullopt;
}

} // namespace

std::optional<OrangeHeader> readOrangeHeader(const std::vector<GridRow>& sample, bool expected)
{
    if (auto header = threeRowHeader(sample, expected))
        return header;
    return oneRowHeader(sample.front(), expected);
}

} // namespace cawpe
