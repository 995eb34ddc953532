#pragma once

#include "ui/explore/session/document.h"

#include <QWidget>

namespace cawpe {

class Banner;
class DataBanner;

/// What needs the user's attention on every page, each with the control that mends it.
class ExploreBanners : public QWidget {
public:
    explicit ExploreBanners(Document& document);

private:
    void refresh();
    void showProblem();
    void showTarget();
    void showMembers();
    void showSearch();
    void offerRecovery();

    Document& m_document;
    Banner* m_recovery;
    Banner* m_problem;
    Banner* m_target;
    DataBanner* m_data;
    Banner* m_members;
    Banner* m_search;
    QString m_dismissedDoubt;
};

} // namespace cawpe
