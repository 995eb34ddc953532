#include "core/data/split_choice.h"

#include "core/support/error.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

QStringList kindNames()
{
    return {"auto", "random", "group", "time"};
}

} // namespace

SplitChoice SplitChoice::fromText(const QString& text)
{
    const auto index = kindNames().indexOf(text.section(':', 0, 0));
    const SplitChoice choice{.kind = Kind(std::max<qsizetype>(index, 0)), .column = text.section(':', 1)};
    if (index < 0 || (choice.kind != Kind::Time && choice.column.isEmpty() == (choice.kind == Kind::Group)))
        throw InputError(
            fill(tr("The split must be auto, random, group:COLUMN, time or time:COLUMN, not \"%1\"."), text));
    return choice;
}

QString SplitChoice::toText() const
{
    return kindNames()[int(kind)] + (column.isEmpty() ? QString() : ':' + column);
}

} // namespace cawpe
