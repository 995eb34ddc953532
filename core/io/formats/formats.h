#pragma once

#include "core/io/formats/table_builder.h"
#include "core/io/formats/text_stream.h"

class QFile;

namespace cawpe {

// Each reader throws InputError with a cause that reads well after the file's name and a colon.

/// Also Orange's .tab, if the builder's layout already says so.
Table readDelimited(TextStream& text, TableBuilder& builder);
Table readArff(TextStream& text, TableBuilder& builder);
Table readLibsvm(TextStream& text, TableBuilder& builder);
Table readTs(TextStream& text, TableBuilder& builder);
Table readWorkbook(QIODevice& device, TableBuilder& builder, const Progress& progress);
/// Nothing if the file is none of SPSS, Stata or SAS.
std::optional<Table> readStatisticsFile(QFile& file, TableBuilder& builder, const Progress& progress);

bool isLibsvmLine(std::string_view line);

} // namespace cawpe
