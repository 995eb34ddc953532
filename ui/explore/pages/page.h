#pragma once

#include "ui/explore/session/document.h"

#include <QWidget>

class QBoxLayout;
class QPushButton;

namespace cawpe {

class ChartCard;
struct ChartSpec;

/// One of Explore's tabs. While it is visible it follows the Session; while it is hidden it costs nothing.
class Page : public QWidget {
public:
    explicit Page(Document& document);

protected:
    /// A card that keeps showing the chart with this id. A costly chart gets a button that asks for it.
    ChartCard* chartCard(const QString& id);
    /// Lets a drag in the card's chart move alpha.
    void dragAlphaIn(ChartCard* card);
    /// Lets a click in the card's confusion matrix, which shows `decisions`, select that cell's rows.
    void selectCellsIn(ChartCard* card, std::vector<int> (*decisions)(const View&));
    /// Makes a row turn into a column on a narrow page. Rows of cards do so unasked.
    static QBoxLayout* stackedWhenNarrow(QBoxLayout* row);
    /// Calls refresh() and redraws the cards, if the page is visible.
    void follow();
    /// Brings the page's own controls up to date. Catch what View::outcome() throws, or use outcomeOf().
    virtual void refresh(const View& /*view*/) {}
    /// Null while there is no result.
    static OutcomePtr outcomeOf(const View& view);

    Document& document() const { return m_document; }
    Session& session() const { return m_document.session(); }

private:
    struct BoundCard {
        ChartCard* card;
        const ChartSpec* spec;
        QPushButton* askButton = nullptr;
        /// The View::planKey under which a costly chart was asked for.
        QString askedUnder;
        int legibleHeight = 0;
    };

    void makeRoom();
    void fitToWidth(int width);
    void showEvent(QShowEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

    Document& m_document;
    std::vector<BoundCard> m_cards;
    bool m_isNarrow = false;
};

} // namespace cawpe
