#pragma once

#include <QPolygonF>
#include <QStringList>

#include <vector>

namespace cawpe {

/// What became of a chart's text while it was drawn.
class TextLog {
public:
    /// `outline` is that of its letters, on the device.
    void noteWritten(const QString& text, const QPolygonF& outline) { m_written.push_back({text, outline}); }
    /// For text that was shortened or left out.
    void noteLost(const QString& text) { m_lost << text; }
    void noteCrampedPlot() { ++m_crampedPlots; }

    /// The texts that were lost, that overlap another, or that reach beyond `page`.
    QStringList spoiled(const QRectF& page) const;
    int crampedPlots() const { return m_crampedPlots; }

private:
    struct Written {
        QString text;
        QPolygonF outline;
    };

    std::vector<Written> m_written;
    QStringList m_lost;
    int m_crampedPlots = 0;
};

} // namespace cawpe
