#pragma once

#include "core/charts/chart.h"
#include "core/support/text_table.h"

namespace cawpe {

/// Text, figures and tables in the order in which they are read. A PDF, a folder of files, a page of Study and a
/// lesson's notes are each made from one.
struct Report {
    struct Heading {
        QString text;
    };
    struct Paragraph {
        /// All text is literal, but for the Markdown of a lesson.
        enum Style { Plain, Monospaced, Markdown };

        QString text;
        Style style = Plain;
    };
    struct Figure {
        /// Names its files.
        QString id;
        Chart chart;
        /// As a share of the page's text width.
        double height = 0.46;
        /// What it shows, as a table that a paper could print.
        std::optional<TextTable> numbers;
        /// What each key of the chart's marks stands for.
        QStringList keyNames;
        /// Otherwise it is only in the report's folder.
        bool isPrinted = true;
    };
    struct Table {
        TextTable cells;
        /// Names its files. With none, it gets no file.
        QString id;
        QString title;
        /// Otherwise it is only in the report's folder.
        bool isPrinted = true;
    };
    /// Lists the headings and the titles of tables that follow it, with their pages.
    struct Contents {};
    using Block = std::variant<Heading, Paragraph, Figure, Table, Contents>;

    QString title;
    std::vector<Block> blocks;

    template <typename Kind>
    std::vector<Kind> all() const
    {
        std::vector<Kind> found;
        for (const Block& block : blocks) {
            if (const Kind* one = std::get_if<Kind>(&block))
                found.push_back(*one);
        }
        return found;
    }
};

} // namespace cawpe
