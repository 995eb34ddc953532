#include "ui/shell/mode_list.h"

#include "core/support/text.h"
#include "ui/explore/explore_mode.h"
#include "ui/learn/learn_mode.h"
#include "ui/study/study_mode.h"

namespace cawpe {
namespace {

template <typename T>
Mode* create(Document& document)
{
    return new T(document);
}

} // namespace

std::vector<ModeSpec> modeSpecs()
{
    return {
        {"explore", tr("Explore"), create<ExploreMode>},
        {"study", tr("Study"), create<StudyMode>, {QString("*") + StudySuffix}},
        {"learn", tr("Learn"), create<lessons::LearnMode>, {"*.md", "*.sandbox"}},
    };
}

} // namespace cawpe
