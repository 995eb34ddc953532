#include "core/study/analysis/ranked_sets.h"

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

int addClassifier(Analysis& analysis, Classifier classifier)
{
    analysis.classifiers.push_back(std::move(classifier));
    return int(analysis.classifiers.size()) - 1;
}

AnalysedEnsemble addEnsemble(Analysis& analysis, const StudyEnsemble& ensemble, double alpha)
{
    AnalysedEnsemble added{int(analysis.classifiers.size())};
    for (const std::vector<Recipe>& combiners :
         {analysis.declared.combiners, Recipe::parseList(AblationCombiners), Recipe::parseList(TunedAlphaCombiners)}) {
        for (const Recipe& combiner : combiners) {
            if (added.byCombiner.contains(combiner.toText()))
                continue;
            const QString name =
                added.byCombiner.isEmpty() ? ensemble.name : fill("%1: %2", ensemble.name, combinerName(combiner));
            added.byCombiner[combiner.toText()] =
                addClassifier(analysis, {name, {}, ensemble.members, combiner, alpha});
        }
    }
    for (const double power : StudyAlphas)
        added.byAlpha.push_back(addClassifier(analysis, {ensemble.name, {}, ensemble.members, {"cawpe"}, power, true}));
    return added;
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

std::vector<int> withScores(const Analysis& analysis, std::vector<int> classifiers)
{
    std::erase_if(classifiers, [&](int classifier) { return !analysis.hasScores(classifier); });
    return classifiers;
}

std::vector<int> headlinesAnd(const Analysis& analysis, std::vector<int> members)
{
    for (auto ensemble = analysis.ensembles.rbegin(); ensemble != analysis.ensembles.rend(); ++ensemble)
        members.insert(members.begin(), ensemble->headline);
    return withScores(analysis, distinct(members));
}

RankedSet combinerSet(const Analysis& analysis, int ensemble, const QString& id, const QString& title,
                      const std::vector<Recipe>& combiners)
{
    RankedSet set{fill("%1-%2", id, ensemble + 1), fill(title, analysis.declared.ensembles[ensemble].name)};
    for (const Recipe& combiner : combiners) {
        set.classifiers.push_back(analysis.ensembles[ensemble].byCombiner[combiner.toText()]);
        set.names << combinerName(combiner);
    }
    return set;
}

} // namespace

void listClassifiers(Analysis& analysis, const Study& study)
{
    const StudyClassifiers& declared = analysis.declared;
    for (int m = 0; m < declared.memberCount(); ++m)
        addClassifier(analysis, {declared.members[m].name, Ink::member(declared.members[m].colour()), {m}});
    for (const StudyEnsemble& ensemble : declared.ensembles)
        analysis.ensembles.push_back(addEnsemble(analysis, ensemble, study.alpha));
    const Seed seed = Seed{std::uint64_t(study.seed)}.named("subsets");
    for (const std::vector<int>& subset : drawSubsets(declared.memberCount(), study.subsetSize, study.subsets, seed)) {
        QStringList names;
        for (const int member : subset)
            names << declared.members[member].name;
        analysis.subsets.push_back(addClassifier(analysis, {listed(names), {}, subset, {"cawpe"}, study.alpha}));
    }
}

ScoreTable RankedSet::table(const Analysis& analysis, Metric metric) const
{
    ScoreTable table = analysis.table(classifiers, metric);
    table.title = title;
    for (int k = 0; k < names.size(); ++k) {
        table.columns[k].name = names[k];
        table.columns[k].ink = {analysis.classifiers[classifiers[k]].combiner.id == "cawpe" ? Ink::Accent
                                                                                            : Ink::Strong};
    }
    return table;
}

RankedSet RankedSet::including(int classifier) const
{
    RankedSet larger{.id = id, .title = title, .classifiers = classifiers};
    if (std::ranges::count(classifiers, classifier) == 0)
        larger.classifiers.push_back(classifier);
    return larger;
}

std::vector<RankedSet> mainSets(const Analysis& analysis)
{
    const StudyClassifiers& declared = analysis.declared;
    std::vector<RankedSet> sets;
    const auto add = [&sets](RankedSet set) {
        const auto isSame = [&](const RankedSet& other) {
            return std::ranges::is_permutation(set.classifiers, other.classifiers);
        };
        if (set.classifiers.size() > 1 && std::ranges::none_of(sets, isSame))
            sets.push_back(std::move(set));
    };
    if (!declared.rivals.empty())
        add({"rivals", tr("Ensembles and rivals"), headlinesAnd(analysis, declared.rivals)});
    for (const int e : scoredEnsembles(analysis)) {
        std::vector<int> classifiers = distinct(declared.ensembles[e].members);
        classifiers.insert(classifiers.begin(), analysis.ensembles[e].headline);
        add({fill("members-%1", e + 1), fill(tr("%1 and its members"), declared.ensembles[e].name), classifiers});
        add(combinerSet(analysis, e, "combiners", tr("Combiners on %1"), declared.combiners));
    }
    add({"all", tr("All ensembles and members"), headlineClassifiers(analysis)});
    return sets;
}

std::vector<int> scoredEnsembles(const Analysis& analysis)
{
    std::vector<int> scored = indices(int(analysis.ensembles.size()));
    std::erase_if(scored, [&](int e) { return !analysis.hasScores(analysis.ensembles[e].headline); });
    return scored;
}

RankedSet ablationSet(const Analysis& analysis, int ensemble)
{
    return combinerSet(analysis, ensemble, "ablation", tr("Ablation of %1"), Recipe::parseList(AblationCombiners));
}

RankedSet tunedAlphaSet(const Analysis& analysis, int ensemble)
{
    return combinerSet(analysis, ensemble, "tuned-alpha", tr("Fixed and tuned alpha on %1"),
                       Recipe::parseList(TunedAlphaCombiners));
}

std::vector<int> headlineClassifiers(const Analysis& analysis)
{
    return headlinesAnd(analysis, indices(analysis.declared.memberCount()));
}

std::vector<int> namedClassifiers(const Analysis& analysis)
{
    std::vector<int> named;
    for (const AnalysedEnsemble& ensemble : analysis.ensembles)
        named.insert(named.end(), ensemble.byCombiner.begin(), ensemble.byCombiner.end());
    std::ranges::sort(named);
    std::ranges::copy(indices(analysis.declared.memberCount()), std::back_inserter(named));
    return withScores(analysis, named);
}

int classifierNamed(const Analysis& analysis, const QString& name)
{
    QStringList names;
    for (const int classifier : namedClassifiers(analysis)) {
        const Classifier& one = analysis.classifiers[classifier];
        const bool isMember = classifier < analysis.declared.memberCount();
        if (one.name == name || (isMember && analysis.declared.members[classifier].id == name))
            return classifier;
        names << one.name;
    }
    throw InputError(fill(tr("The study has no scores for \"%1\". It has them for %2."), name, listed(names, 40)));
}

RankedSet chosenSet(const Analysis& analysis, const QStringList& names)
{
    RankedSet set{.id = "chosen", .title = tr("Chosen classifiers")};
    for (const QString& name : names)
        set.classifiers.push_back(classifierNamed(analysis, name));
    set.classifiers = distinct(set.classifiers);
    if (set.classifiers.size() < 2)
        throw InputError(tr("Choose at least two classifiers to compare."));
    return set;
}

} // namespace cawpe
