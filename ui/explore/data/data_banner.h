#pragma once

#include "ui/explore/session/document.h"
#include "ui/widgets/banner.h"

namespace cawpe {

/// The one thing about the data that must be seen on every page: a column that may make the scores meaningless, or
/// else a test file beside the open one.
class DataBanner : public Banner {
public:
    explicit DataBanner(Document& document);
    void refresh();

private:
    Document& m_document;
    QString m_path;
    QString m_testPath;
    QStringList m_dismissed;
};

} // namespace cawpe
