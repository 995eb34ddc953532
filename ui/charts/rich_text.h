#pragma once

#include <QString>

class QTextDocument;

namespace cawpe {

// Both read CommonMark, in which HTML stays text. A paragraph between two "$$" is a formula, where ~x~ is a subscript
// and ^x^ a superscript. A picture is a local file, and one that cannot be read is named in its place.

/// Sets it for reading in the document's font, with no picture wider than `width`. Pictures keep `pixelRatio`
/// pixels for each of the document's.
void setRichText(QTextDocument& document, const QString& markdown, int width, double pixelRatio = 1);
/// A fragment of a web page, which holds its pictures.
QString richTextHtml(const QString& markdown);

} // namespace cawpe
