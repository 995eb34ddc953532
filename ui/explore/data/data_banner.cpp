#include "ui/explore/data/data_banner.h"

#include "core/support/text.h"
#include "ui/explore/data/notice_list.h"

#include <QFileInfo>

namespace cawpe {

DataBanner::DataBanner(Document& document) : m_document(document)
{
    setObjectName("data-banner");
    connect(&document, &Document::opened, this, [this] { m_dismissed.clear(); });
}

void DataBanner::refresh()
{
    Session& session = m_document.session();
    const RunSpec& settings = session.spec();
    if (std::exchange(m_path, settings.source.path) != settings.source.path)
        m_testPath = matchingTestFile(m_path);
    const auto offer = [this](Tone tone, const QString& text, const std::vector<Action>& actions) {
        setMessage(tone, m_dismissed.contains(text) ? QString() : text, actions, [this, text] {
            m_dismissed << text;
            emit m_document.changed();
        });
    };
    const std::vector<Notice>& notices = session.prepared().notices;
    if (const int leak = leakAmong(notices); leak >= 0)
        offer(Tone::Warning, notices[leak].text, fixActions(session, notices[leak]));
    else
        setMessage(Tone::Info, {});
    const auto alike = std::ranges::find(notices, Notice::Fix::Merge, &Notice::fix);
    if (text().isEmpty() && alike != notices.end() && alike->columns.contains(session.prepared().target))
        offer(Tone::Warning, alike->text, fixActions(session, *alike));
    if (text().isEmpty() && !m_testPath.isEmpty() && !settings.test.table)
        offer(Tone::Info, fill(tr("%1 lies beside this file."), QFileInfo(m_testPath).fileName()),
              {{tr("Test on it"), [this] { m_document.setTestFile(m_testPath); }}});
}

} // namespace cawpe
