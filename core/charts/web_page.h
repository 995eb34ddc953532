#pragma once

#include "core/charts/chart.h"

#include <QSize>

namespace cawpe {

/// Charts that a reader can move in a browser, as frames that are worked out beforehand. Titles, labels and the text of
/// charts are literal. What is marked as Markdown is read by setRichText().
struct WebPage {
    /// A section, for one position of its controls.
    struct Frame {
        /// What the slider reads.
        QString setting;
        /// One for each of Section::sizes.
        std::vector<Chart> charts;
        /// Markdown, above the question.
        QString text;
        /// Markdown, below the question.
        QString explanation;
        /// Markdown, below each of the section's tasks.
        QStringList feedback;
    };
    /// Until it is answered, the section shows `frame` and its slider is locked. Its text is Markdown.
    struct Question {
        QString text;
        QStringList answers;
        /// -1 if none is.
        int rightAnswer = -1;
        Frame frame;
    };
    /// Something to try, in Markdown, with a button that shows its solution.
    struct Task {
        QString text;
        Frame solution;
    };
    struct Section {
        QString title;
        /// Of each chart, in the chart's own pixels. They fill rows that are RowWidth wide.
        std::vector<QSize> sizes;
        QString sliderLabel;
        /// The slider's stops. With one there is no slider.
        std::vector<Frame> frames;
        int openingFrame = 0;
        std::optional<Question> question;
        std::vector<Task> tasks;
    };

    static constexpr int RowWidth = 800;

    QString title;
    QString subtitle;
    std::vector<Section> sections;
};

/// Markdown that reads as `text`, on one line.
QString literalMarkdown(const QString& text);

} // namespace cawpe
