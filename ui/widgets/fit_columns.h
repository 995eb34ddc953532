#pragma once

class QTableView;

namespace cawpe {

/// Sizes the first columns to their names and first cells. It takes no longer for a huge table than for a small one.
void fitColumnsToText(QTableView* view);

} // namespace cawpe
