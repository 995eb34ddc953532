#pragma once

#include "ui/explore/session/document.h"

#include <QWidget>

class QBoxLayout;
class QPushButton;

namespace cawpe {

class ChartCard;
class TableCard;
struct TextTable;
struct ChartSpec;

/// One of Explore's tabs. While it is visible it follows the Session; while it is hidden it costs nothing.
class Page : public QWidget {
public:
    explicit Page(Document& document);

protected:
    /// A card that keeps showing the chart with this id. A slow chart gets a button that asks for it.
    ChartCard* chartCard(const QString& id);
    /// Lets a drag in the card's chart move alpha.
    void dragAlphaIn(ChartCard* card);
    /// Lets a click in the card's confusion matrix, which shows `decisions`, select that cell's rows.
    void selectCellsIn(ChartCard* card, std::vector<int> (*decisions)(const View&));
    /// Some of a page's widgets, which are shown together.
    struct Section {
        QString caption;
        std::vector<QWidget*> widgets;
    };
    /// Chips that show one section at a time, starting with the first.
    QLayout* sectionChips(const std::vector<Section>& sections);
    /// Makes a row turn into a column on a narrow page. Rows of cards do so unasked.
    static QBoxLayout* stackedWhenNarrow(QBoxLayout* row);
    /// Calls refresh() and redraws the cards, if the page is visible.
    void follow();
    /// Brings the page's own controls up to date. What may be pending goes through answerOf().
    virtual void refresh(const View& /*view*/) {}
    /// Null while there is no result. The charts say why.
    static OutcomePtr outcomeOf(const View& view);

    /// A table that could not be made is left empty, and the banner says why if it failed.
    void showTable(TableCard* card, const Answer<TextTable>& table, const std::vector<Ink>& inks = {},
                   const QStringList& tips = {});
    /// Acts on what is shown, unless that has just gone away or is pending. A failure goes to the banner.
    void actOnView(const std::function<void(const View&)>& act);

    Document& document() const { return m_document; }
    Session& session() const { return m_document.session(); }

private:
    struct BoundCard {
        ChartCard* card;
        const ChartSpec* spec;
        QPushButton* askButton = nullptr;
        /// The plan under which a slow chart was asked for.
        PlanPtr askedUnder;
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
