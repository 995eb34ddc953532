#include "ui/explore/data/notice_list.h"

#include "core/support/text.h"
#include "ui/explore/session/session.h"
#include "ui/widgets/layout.h"

namespace cawpe {
namespace {

QString captionOf(const Notice& notice)
{
    const bool isOne = notice.columns.size() == 1;
    switch (notice.fix) {
    case Notice::Fix::Ignore:
        return isOne ? tr("Leave it out") : tr("Leave them out");
    case Notice::Fix::Use:
        return isOne ? tr("Use it") : tr("Use them");
    case Notice::Fix::AsCategorical:
        return tr("Keep as written");
    case Notice::Fix::Merge:
        return tr("Merge them");
    case Notice::Fix::AsNumeric:
        return tr("Use only the date");
    case Notice::Fix::SetMissing:
        return notice.codes.isEmpty() ? tr("Keep the values") : tr("Count as missing");
    case Notice::Fix::None:
        break;
    }
    return {};
}

} // namespace

int leakAmong(const std::vector<Notice>& notices)
{
    // A column that gives the class away is found after one that only looks like an identifier.
    return int(notices.rend() -
               std::ranges::find(notices.rbegin(), notices.rend(), Notice::Fix::Ignore, &Notice::fix)) -
           1;
}

std::vector<Banner::Action> fixActions(Session& session, const Notice& notice)
{
    if (notice.fix == Notice::Fix::None)
        return {};
    return {{captionOf(notice), [&session, notice] { session.setRoles(withFix(session.spec().roles, notice)); }}};
}

NoticeList::NoticeList(Session& session, int mostPixels)
    : m_session(session), m_mostPixels(mostPixels), m_column(column({}, 4))
{
    setObjectName("notices");
    setAccessibleName(tr("Notices"));
    setWidget(frame(m_column));
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    hide();
}

void NoticeList::setNotices(std::vector<Notice> notices)
{
    constexpr std::size_t MostBanners = 50;
    std::ranges::stable_sort(notices, std::greater(), [](const Notice& notice) {
        return std::pair(notice.level, notice.fix != Notice::Fix::None);
    });
    while (m_banners.size() < std::min(notices.size(), MostBanners)) {
        m_column->addWidget(m_banners.emplace_back(new Banner));
        m_banners.back()->layout()->setContentsMargins(12, 3, 4, 3);
        m_banners.back()->setMinimumHeight(28);
    }
    for (; m_banners.size() > notices.size(); m_banners.pop_back()) {
        m_banners.back()->hide();
        m_banners.back()->deleteLater(); // Its own button may have led here.
    }
    setVisible(!notices.empty());
    for (std::size_t i = 0; i < m_banners.size(); ++i) {
        const bool warns = notices[i].level == Notice::Level::Warning;
        m_banners[i]->setMessage(warns ? Banner::Tone::Warning : Banner::Tone::Info, notices[i].text,
                                 fixActions(m_session, notices[i]));
    }
    fitHeight();
}

void NoticeList::resizeEvent(QResizeEvent* event)
{
    QScrollArea::resizeEvent(event);
    fitHeight();
}

void NoticeList::fitHeight()
{
    m_column->invalidate();
    const int wanted = m_column->heightForWidth(width());
    setFixedHeight(std::clamp(wanted, 0, m_mostPixels));
    setFocusPolicy(wanted > m_mostPixels ? Qt::StrongFocus : Qt::NoFocus);
}

} // namespace cawpe
