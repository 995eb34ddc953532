#pragma once

#include "core/data/table.h"

namespace cawpe {

/// The cells in the codes of `categories`, followed by any that are new.
ColumnPtr inCodesOf(QStringList categories, const ColumnPtr& cells, std::vector<Notice>& notices);
/// `given`, from the file `fileName`, in the type, codes and unit of `feature`.
/// Throws InputError if it holds another kind of thing, or has another unit.
ColumnPtr matchCells(const Column& feature, const ColumnPtr& given, const QString& fileName,
                     std::vector<Notice>& notices);
/// Names `feature` if its matched cells are all missing, or some lie far outside its range.
void noteUnlikeCells(const Column& feature, const Column& matched, const QString& fileName,
                     std::vector<Notice>& notices);

} // namespace cawpe
