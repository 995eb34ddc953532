#pragma once

#include "core/charts/chart.h"
#include "core/support/text_table.h"

namespace cawpe {

struct NamedChart {
    /// The name offered for its file.
    QString id;
    Chart chart;
};

/// A document as a value, for writeReport(). All of its text is literal.
struct Report {
    struct Heading {
        QString text;
    };
    struct Paragraph {
        QString text;
        bool monospaced = false;
    };
    struct Figure {
        Chart chart;
        /// As a share of the page's text width.
        double height = 0.46;
    };
    using Block = std::variant<Heading, Paragraph, TextTable, Figure>;

    QString title;
    std::vector<Block> blocks;
};

} // namespace cawpe
