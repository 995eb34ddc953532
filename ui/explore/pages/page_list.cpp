#include "ui/explore/pages/page_list.h"

#include "core/support/text.h"
#include "ui/explore/data/data_page.h"
#include "ui/explore/pages/combiners_page.h"
#include "ui/explore/pages/ensemble_page.h"
#include "ui/explore/pages/features_page.h"
#include "ui/explore/pages/map_page.h"
#include "ui/explore/pages/members_page.h"
#include "ui/explore/pages/predict_page.h"
#include "ui/explore/pages/quality_page.h"
#include "ui/explore/pages/rows_page.h"
#include "ui/explore/pages/series_page.h"

namespace cawpe {
namespace {

template <typename T>
Page* create(Document& document)
{
    return new T(document);
}

bool hasOwnData(const Session& session)
{
    return !session.spec().isImported();
}

bool hasSeries(const Session& session)
{
    return session.prepared().dataset && session.prepared().dataset->isSeries;
}

bool hasFeatures(const Session& session)
{
    return hasOwnData(session) && !hasSeries(session);
}

} // namespace

std::vector<PageSpec> pageSpecs()
{
    return {
        {"data", tr("Data"), create<DataPage>, hasOwnData},
        {"ensemble", tr("Ensemble"), create<EnsemblePage>},
        {"members", tr("Members"), create<MembersPage>},
        {"features", tr("Features"), create<FeaturesPage>, hasFeatures},
        {"series", tr("Series"), create<SeriesPage>, hasSeries},
        {"rows", tr("Rows"), create<RowsPage>},
        {"map", tr("Map"), create<MapPage>, hasOwnData},
        {"quality", tr("Quality"), create<QualityPage>},
        {"combiners", tr("Combiners"), create<CombinersPage>},
        {"predict", tr("Predict"), create<PredictPage>, hasOwnData},
    };
}

} // namespace cawpe
