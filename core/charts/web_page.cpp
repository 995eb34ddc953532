#include "core/charts/web_page.h"

#include <QRegularExpression>

namespace cawpe {

QString literalMarkdown(const QString& text)
{
    static const QRegularExpression markup(R"(([!-$&-+\-/:-@\[-`{-~]))");
    return text.simplified().replace(markup, R"(\\1)");
}

} // namespace cawpe
