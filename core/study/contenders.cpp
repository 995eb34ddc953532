#include "core/study/contenders.h"

#include "core/combiners/combiners.h"
#include "core/support/text.h"

#include <set>

namespace cawpe {
namespace {

constexpr auto AblationCombiners = "cawpe,wmc,mc,ewmv,wmv,mv";
constexpr auto TunedAlphaCombiners = "cawpe,cawpe-contie,cawpe-randtie,pick-best";

QString combinerName(const Recipe& recipe)
{
    return recipe.settings.isEmpty() ? combinerSpec(recipe.id).name : recipe.toText();
}

int enlist(Analysis& analysis, Contender contender)
{
    analysis.contenders.push_back(std::move(contender));
    return int(analysis.contenders.size()) - 1;
}

AnalysedEnsemble enlistEnsemble(Analysis& analysis, const StudyEnsemble& ensemble, double alpha)
{
    AnalysedEnsemble enlisted{int(analysis.contenders.size())};
    for (const std::vector<Recipe>& combiners : {analysis.classifiers.combiners, Recipe::parseList(AblationCombiners),
                                                 Recipe::parseList(TunedAlphaCombiners)}) {
        for (const Recipe& combiner : combiners) {
            if (enlisted.byCombiner.contains(combiner.toText()))
                continue;
            const QString name =
                enlisted.byCombiner.isEmpty() ? ensemble.name : fill("%1: %2", ensemble.name, combinerName(combiner));
            enlisted.byCombiner[combiner.toText()] = enlist(analysis, {name, {}, ensemble.members, combiner, alpha});
        }
    }
    for (const double power : StudyAlphas)
        enlisted.byAlpha.push_back(enlist(analysis, {ensemble.name, {}, ensemble.members, {"cawpe"}, power, true}));
    return enlisted;
}

/// Distinct subsets, each smaller than the whole. There may be fewer than `count` to draw.
std::set<std::vector<int>> drawSubsets(int members, int size, int count, Seed seed)
{
    size = std::min(size, members - 1);
    std::set<std::vector<int>> subsets;
    Rng rng(seed);
    for (int draw = 0; size >= 2 && draw < 50 * count && std::ssize(subsets) < count; ++draw) {
        std::vector<int> subset = indices(members);
        rng.shuffle(subset);
        subset.resize(size);
        std::ranges::sort(subset);
        subsets.insert(subset);
    }
    return subsets;
}

std::vector<int> distinct(const std::vector<int>& values)
{
    std::vector<int> kept;
    for (const int value : values) {
        if (std::ranges::count(kept, value) == 0)
            kept.push_back(value);
    }
    return kept;
}

std::vector<int> headlinesAnd(const Analysis& analysis, std::vector<int> members)
{
    for (auto ensemble = analysis.ensembles.rbegin(); ensemble != analysis.ensembles.rend(); ++ensemble)
        members.insert(members.begin(), ensemble->headline);
    return distinct(members);
}

Group combinerGroup(const Analysis& analysis, int ensemble, const QString& id, const QString& title,
                    const std::vector<Recipe>& combiners)
{
    Group group{fill("%1-%2", id, ensemble + 1), fill(title, analysis.classifiers.ensembles[ensemble].name)};
    for (const Recipe& combiner : combiners) {
        group.contenders.push_back(analysis.ensembles[ensemble].byCombiner[combiner.toText()]);
        group.names << combinerName(combiner);
    }
    return group;
}

} // namespace

void enlistContenders(Analysis& analysis, const Study& study)
{
    const StudyClassifiers& classifiers = analysis.classifiers;
    for (int m = 0; m < classifiers.memberCount(); ++m)
        enlist(analysis, {classifiers.members[m].name, Ink::member(m), {m}});
    for (const StudyEnsemble& ensemble : classifiers.ensembles)
        analysis.ensembles.push_back(enlistEnsemble(analysis, ensemble, study.alpha));
    const Seed seed = Seed{std::uint64_t(study.seed)}.named("subsets");
    for (const std::vector<int>& subset :
         drawSubsets(classifiers.memberCount(), study.subsetSize, study.subsets, seed)) {
        QStringList names;
        for (const int member : subset)
            names << classifiers.members[member].name;
        analysis.subsets.push_back(enlist(analysis, {listed(names), {}, subset, {"cawpe"}, study.alpha}));
    }
}

ScoreTable Group::table(const Analysis& analysis, Metric metric) const
{
    ScoreTable table = analysis.table(contenders, metric);
    table.title = title;
    for (int k = 0; k < names.size(); ++k) {
        table.columns[k].name = names[k];
        table.columns[k].ink = {analysis.contenders[contenders[k]].combiner.id == "cawpe" ? Ink::Accent : Ink::Strong};
    }
    return table;
}

std::vector<Group> mainGroups(const Analysis& analysis)
{
    const StudyClassifiers& classifiers = analysis.classifiers;
    std::vector<Group> groups;
    const auto add = [&groups](Group group) {
        const auto isSame = [&](const Group& other) {
            return std::ranges::is_permutation(group.contenders, other.contenders);
        };
        if (group.contenders.size() > 1 && std::ranges::none_of(groups, isSame))
            groups.push_back(std::move(group));
    };
    if (!classifiers.rivals.empty())
        add({"rivals", tr("Ensembles and rivals"), headlinesAnd(analysis, classifiers.rivals)});
    for (int e = 0; e < std::ssize(classifiers.ensembles); ++e) {
        std::vector<int> contenders = distinct(classifiers.ensembles[e].members);
        contenders.insert(contenders.begin(), analysis.ensembles[e].headline);
        add({fill("members-%1", e + 1), fill(tr("%1 and its members"), classifiers.ensembles[e].name), contenders});
        add(combinerGroup(analysis, e, "combiners", tr("Combiners on %1"), classifiers.combiners));
    }
    add({"all", tr("All ensembles and members"), headlineContenders(analysis)});
    return groups;
}

Group ablationGroup(const Analysis& analysis, int ensemble)
{
    return combinerGroup(analysis, ensemble, "ablation", tr("Ablation of %1"), Recipe::parseList(AblationCombiners));
}

Group tunedAlphaGroup(const Analysis& analysis, int ensemble)
{
    return combinerGroup(analysis, ensemble, "tuned-alpha", tr("Fixed and tuned alpha on %1"),
                         Recipe::parseList(TunedAlphaCombiners));
}

std::vector<int> headlineContenders(const Analysis& analysis)
{
    return headlinesAnd(analysis, indices(analysis.classifiers.memberCount()));
}

std::vector<int> namedContenders(const Analysis& analysis)
{
    std::vector<int> named;
    for (const AnalysedEnsemble& ensemble : analysis.ensembles)
        named.insert(named.end(), ensemble.byCombiner.begin(), ensemble.byCombiner.end());
    std::ranges::sort(named);
    std::ranges::copy(indices(analysis.classifiers.memberCount()), std::back_inserter(named));
    return named;
}

} // namespace cawpe
