#include "core/io/formats/formats.h"

#include "core/data/spellings.h"
#include "core/io/limits.h"
#include "core/support/matrix.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

std::string_view withoutComment(std::string_view line)
{
    return trimmed(line.substr(0, line.find('#')));
}

std::string_view takeWord(std::string_view& rest)
{
    const auto end = std::ranges::find_if(rest, [](char letter) { return letter == ' ' || letter == '\t'; });
    const std::string_view word(rest.begin(), end);
    rest = trimmed({end, rest.end()});
    return word;
}

struct Entry {
    qint64 index;
    std::string_view value;
};

std::optional<Entry> entryOf(std::string_view word)
{
    Entry entry{};
    const char* const last = word.data() + word.size();
    const auto [end, fault] = std::from_chars(word.data(), last, entry.index);
    if (fault != std::errc() || entry.index < 0 || last - end < 2 || *end != ':')
        return std::nullopt;
    entry.value = {end + 1, last};
    return entry;
}

ColumnSpec featureSpec(int index)
{
    return {.name = fill("f%1", index),
            .reading = ColumnSpec::Reading::Numbers,
            .marks = {.isDeclared = true},
            .omitted = "0"};
}

void readEntries(std::string_view rest, int line, TableBuilder& builder)
{
    qint64 previous = -1;
    while (!rest.empty()) {
        const std::string_view word = takeWord(rest);
        if (word.starts_with("qid:"))
            continue;
        const std::optional<Entry> entry = entryOf(word);
        if (!entry)
            refuseLine(line, fill(tr("has \"%1\" where LIBSVM data needs INDEX:VALUE."), fromUtf8(word).left(40)));
        if (entry->index <= previous)
            refuseLine(line, fill(tr("has the index %1 after %2, but indices must rise."), entry->index, previous));
        if (entry->index >= MostColumns)
            refuseLine(line, fill(tr("has the index %1, past the limit of %2 columns."), entry->index,
                                  groupedNumber(MostColumns)));
        while (builder.columnCount() <= entry->index + 1)
            builder.addColumn(featureSpec(builder.columnCount() - 1));
        builder.addSparse(int(entry->index) + 1, entry->value);
        previous = entry->index;
    }
}

} // namespace

bool isLibsvmLine(std::string_view line)
{
    std::string_view rest = withoutComment(line);
    if (takeWord(rest).find_first_not_of("+-.,0123456789eE") != rest.npos || rest.empty())
        return false;
    while (!rest.empty()) {
        const std::string_view word = takeWord(rest);
        const std::optional<Entry> entry = entryOf(word);
        if (!word.starts_with("qid:") && !(entry && plainNumber(entry->value)))
            return false;
    }
    return true;
}

Table readLibsvm(TextStream& text, TableBuilder& builder)
{
    builder.addColumn({.name = "class", .marks = {.isTarget = true}});
    while (const auto line = text.next()) {
        std::string_view rest = withoutComment(*line);
        if (rest.empty())
            continue;
        const std::string_view label = takeWord(rest);
        if (label.find(',') != label.npos)
            refuseLine(text.line(), tr("has several labels, and multi-label data is not supported."));
        if (!plainNumber(label))
            refuseLine(text.line(), fill(tr("starts with \"%1\" where LIBSVM data needs a number as its label."),
                                         fromUtf8(label).left(40)));
        builder.startRow(text.line());
        builder.add(0, label);
        readEntries(rest, text.line(), builder);
    }
    std::vector<int> order = indices(builder.columnCount());
    // Indices count from 1, unless some row has an index of 0.
    if (order.size() > 1 && builder.cells(1).size() == 0)
        order.erase(order.begin() + 1);
    return builder.finish(order);
}

} // namespace cawpe
