#pragma once

#include "ui/explore/pages/page.h"

class QComboBox;

namespace cawpe {

/// Which features matter, and how the probability moves with each.
class FeaturesPage : public Page {
public:
    explicit FeaturesPage(Document& document);

private:
    ChartCard* choosingCard(const QString& id);
    void refresh(const View& view) override;

    QComboBox* m_feature;
    QComboBox* m_class;
    DatasetPtr m_listedFor;
};

} // namespace cawpe
