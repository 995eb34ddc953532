#pragma once

#include "core/io/formats/grid_layout.h"

#include <span>

namespace cawpe {

struct Conventions;

/// Thrown on finding that each column of a file is a sample, so that the file is read again, transposed.
struct SamplesInColumns {};

/// True if the first column holds a name for each row and nearly all the rest are numbers, as when genes are in rows.
bool isLabelledMatrix(std::span<const GridRow> sample);
/// True for a row of such a matrix that gives each column's class.
bool isRowOfClasses(std::span<const std::string_view> cells, std::span<const std::string> header);
/// True if the first column holds the names of a training file's columns.
bool namesColumnsOf(const Conventions& training, std::span<const GridRow> sample);
/// A record for each column of `records`, whose number is its line. They are equally wide, but the first may lack its
/// corner.
std::vector<GridRow> transposed(std::vector<GridRow> records);

} // namespace cawpe
