#include "ui/charts/text_log.h"

namespace cawpe {

QStringList TextLog::spoiled(const QRectF& page) const
{
    QStringList texts = m_lost;
    std::vector<QRectF> bounds;
    for (const Written& written : m_written) {
        const QRectF bound = written.outline.boundingRect();
        bool isSpoiled = !page.contains(bound);
        for (std::size_t earlier = 0; earlier < bounds.size() && !isSpoiled; ++earlier)
            isSpoiled = bounds[earlier].intersects(bound) && m_written[earlier].outline.intersects(written.outline);
        if (isSpoiled)
            texts << written.text;
        bounds.push_back(bound);
    }
    return texts;
}

} // namespace cawpe
