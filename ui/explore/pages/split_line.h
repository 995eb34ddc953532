#pragma once

#include "ui/explore/session/session.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QPushButton;

namespace cawpe {

/// The line under the headline: what is held out together, what the score then means, and the control to change it.
class SplitLine : public QWidget {
public:
    explicit SplitLine(Session& session);
    void refresh(const View& view);

private:
    void offerChoices();
    QString sentence(const View& view) const;
    QString comparison(const View& view) const;

    Session& m_session;
    QLabel* m_text;
    QPushButton* m_compare;
    QComboBox* m_choice;
    /// One for each item of `m_choice`, worked out for `m_offeredFor`.
    std::vector<SplitChoice> m_choices;
    DatasetPtr m_offeredFor;
    /// The plan under which the score of a random split was asked for.
    PlanPtr m_comparedUnder;
};

} // namespace cawpe
