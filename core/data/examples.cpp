#include "core/data/examples.h"

#include "core/support/text.h"

#include <algorithm>

namespace cawpe {

const std::vector<Example>& examples()
{
    const auto uci = [](const char* donors) {
        return fill(tr("%1; UCI Machine Learning Repository, CC BY 4.0"), donors);
    };
    static const std::vector<Example> all{
        {"vehicle.csv", tr("Vehicle silhouettes"), tr("Unequal members, so alpha matters."),
         uci("Mowforth and Shepherd, Turing Institute")},
        {"sonar.csv", tr("Sonar echoes"), tr("Few rows and many features: the members often disagree."),
         uci("Sejnowski and Gorman")},
        {"credit-g.arff", tr("German credit"), tr("Mixed columns and unequal classes: try the threshold."),
         uci("Hofmann")},
        {"penguins.csv", tr("Palmer penguins"), tr("Easy classes that make a clear map."),
         tr("Gorman and Palmer Station LTER; Horst, Hill and Gorman, CC0")},
        {"glass.csv", tr("Glass fragments"), tr("Rare classes, and members that err on different rows."),
         uci("German")},
        {"soybean.arff", tr("Soybean diseases"), tr("Nineteen classes, all features categorical."),
         uci("Michalski and Chilausky")},
        {"vote.arff", tr("Congressional votes"), tr("Members that mostly agree leave an ensemble little to add."),
         uci("Schlimmer")},
        {"breast-cancer.csv", tr("Breast tumours"), tr("Two classes and confident members: see the reliability curve."),
         uci("Wolberg, Mangasarian and Street")},
        {"wine.csv", tr("Wine cultivars"), tr("Nearly every member is right, so alpha hardly matters."),
         uci("Aeberhard and Forina")},
        {"cylinder-bell-funnel.ts", tr("Cylinder, bell, funnel"),
         tr("Time series: three shapes that move and stretch in noise."),
         tr("Generated for this program, after Saito's thesis of 1994")},
    };
    return all;
}

const Example* exampleAt(const QString& path)
{
    const auto found = std::ranges::find(examples(), path, &Example::path);
    return found == examples().end() ? nullptr : &*found;
}

} // namespace cawpe
