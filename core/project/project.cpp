#include "core/project/project.h"

#include "core/support/text.h"

#include <QFileInfo>

namespace cawpe {
namespace {

QString columnList(QStringList names)
{
    return names.replaceInStrings("\\", "\\\\").replaceInStrings(",", "\\,").join(',');
}

QString separatorWord(char separator)
{
    return separator == '\t' ? "tab" : separator == ' ' ? "space" : QString(QChar(separator));
}

} // namespace

TablePtr rereadTable(const Source& source, const ReadOptions& options, const Progress& progress)
{
    if (source.table && !source.table->pastedText.isEmpty())
        return readPastedTable(source.table->pastedText, options, progress);
    if (source.path.isEmpty())
        throw InputError(tr("This data was generated, so there is no file to read in another way."));
    if (!QFileInfo::exists(source.path))
        throw InputError(fill(tr("Reading the data in another way needs the original file, and %1 is no longer there. "
                                 "The data is kept as it was."),
                              source.path));
    return readTable(source.path, options, progress);
}

QStringList commandWords(const ReadOptions& options, const Roles& roles)
{
    QStringList words;
    const auto add = [&words](const QString& option, const QString& value) {
        if (!value.isEmpty())
            words << option << value;
    };
    add("--target", roles.target);
    add("--ignore", columnList(roles.ignore));
    add("--use", columnList(roles.use));
    add("--numeric", columnList(roles.kinds.keys(ColumnKind::Numeric)));
    add("--categorical", columnList(roles.kinds.keys(ColumnKind::Categorical)));
    add("--merge-case", columnList(roles.merge));
    if (roles.dropDuplicates)
        words << "--drop-duplicates";
    if (roles.sampleRows > 0)
        add("--sample", QString::number(roles.sampleRows));
    if (roles.series)
        words << "--series";
    if (options.separator)
        add("--separator", separatorWord(options.separator));
    if (options.decimal)
        add("--decimal", QChar(options.decimal));
    add("--encoding", options.encoding);
    if (options.header)
        words << (*options.header ? "--header" : "--no-header");
    if (options.firstLine > 0)
        add("--first-line", QString::number(options.firstLine));
    add("--sheet", options.sheet);
    if (options.dayFirst)
        add("--dates", *options.dayFirst ? "day-first" : "month-first");
    return words;
}

} // namespace cawpe
