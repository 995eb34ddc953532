#pragma once

#include "core/data/table.h"
#include "ui/widgets/banner.h"

#include <QScrollArea>

class QVBoxLayout;

namespace cawpe {

class Session;

/// The index of the notice about a column that may make the scores meaningless, or -1. It is shown on every page.
int leakAmong(const std::vector<Notice>& notices);
/// The button that makes the change that a notice offers, if it offers one.
std::vector<Banner::Action> fixActions(Session& session, const Notice& notice);

/// Notices as banners, warnings first. It is as tall as they are, up to a limit, and hidden if there are none.
class NoticeList : public QScrollArea {
public:
    NoticeList(Session& session, int mostPixels);
    void setNotices(std::vector<Notice> notices);

private:
    void resizeEvent(QResizeEvent* event) override;
    void fitHeight();

    Session& m_session;
    int m_mostPixels;
    QVBoxLayout* m_column;
    std::vector<Banner*> m_banners;
};

} // namespace cawpe
