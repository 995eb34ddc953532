#include "core/project/project.h"

#include "core/support/text.h"

#include <QFileInfo>

namespace cawpe {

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

} // namespace cawpe
