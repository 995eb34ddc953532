#include "core/explore/confusion.h"

#include "core/support/text.h"

namespace cawpe {
namespace {

constexpr float DarkestMistake = 0.9F;

struct Tally {
    std::vector<std::vector<int>> counts;
    std::vector<int> actual;
    std::vector<int> predicted;

    double recall(int label) const { return counts[label][label] / double(actual[label]); }
    double precision(int label) const { return counts[label][label] / double(predicted[label]); }
};

Tally tallyOf(const Plan& plan, std::span<const int> decided)
{
    const int classes = plan.data().classCount();
    Tally tally{confusionCounts(plan.caseLabels(), decided, classes), std::vector<int>(classes),
                std::vector<int>(classes)};
    for (int truth = 0; truth < classes; ++truth) {
        for (int answer = 0; answer < classes; ++answer) {
            tally.actual[truth] += tally.counts[truth][answer];
            tally.predicted[answer] += tally.counts[truth][answer];
        }
    }
    return tally;
}

std::vector<bool> selectedCells(const View& view, std::span<const int> decided)
{
    const Plan& plan = *view.set.plan;
    const int classes = view.data->classCount();
    std::vector<bool> selected(std::size_t(classes) * classes);
    for (int i = 0; i < plan.caseCount() && !view.selection->isEmpty(); ++i) {
        if (view.selection->has(plan.caseRows()[i]))
            selected[plan.caseLabels()[i] * classes + decided[i]] = true;
    }
    return selected;
}

Cells marginCells(const Tally& tally, const QStringList& names)
{
    const int classes = int(names.size());
    // Where cells may be too small for numbers, the margins are shaded.
    const auto ink = [classes](double share) {
        return Ink{Ink::Muted}.faded(classes > 10 && share > 0 ? float(0.6 * share) : 0);
    };
    // Among many classes a cell has no room for the sign.
    const auto text = [classes](double share) {
        return classes > 10 ? formatShare(share, 0).remove('%') : formatShare(share, 0);
    };
    Cells margins;
    for (int label = 0; label < classes; ++label) {
        margins.cells.push_back(
            {classes, label + 1, tally.recall(label), ink(tally.recall(label)), text(tally.recall(label))});
        margins.cells.push_back(
            {label, 0, tally.precision(label), ink(tally.precision(label)), text(tally.precision(label))});
    }
    margins.tip = [tally, names](int i) {
        return i % 2 == 0 ? fill(tr("Recall: %1 of the rows that are %2 were found"), formatShare(tally.recall(i / 2)),
                                 names[i / 2])
                          : fill(tr("Precision: %1 of the rows called %2 are that"),
                                 formatShare(tally.precision(i / 2)), names[i / 2]);
    };
    return margins;
}

} // namespace

Panel confusionPanel(const View& view, std::span<const int> decided)
{
    const QStringList& names = view.data->classes;
    const int classes = int(names.size());
    const Tally tally = tallyOf(*view.set.plan, decided);
    const std::vector<bool> selected = selectedCells(view, decided);
    Cells cells;
    std::vector<int> keys;
    for (int key = 0; key < classes * classes; ++key) {
        const int truth = key / classes;
        const int count = tally.counts[truth][key % classes];
        if (count == 0 && classes > 30)
            continue;
        const double share = count / double(std::max(1, tally.actual[truth]));
        // Mistakes are few, so a square root keeps them visible.
        const Ink ink = truth == key % classes ? Ink{Ink::Accent}.faded(float(share))
                                               : Ink{Ink::Bad}.faded(DarkestMistake * float(std::sqrt(share)));
        const bool asShare = view.options.confusionAsShares;
        const QString label = count == 0 && classes > 6 ? QString()
                              : asShare                 ? formatShare(share, 0)
                                                        : groupedNumber(count);
        cells.cells.push_back({key % classes, truth + 1, asShare ? share : count, ink, label, key, selected[key]});
        keys.push_back(key);
    }
    cells.colourBars = {
        {tr("Right, of the true class"), {Ink::Accent}, {{0, "0%"}, {0.5, "50%"}, {1, "100%"}}},
        {tr("Wrong, of the true class"), Ink{Ink::Bad}.faded(DarkestMistake), {{0, "0%"}, {0.5, "25%"}, {1, "100%"}}}};
    cells.tip = [tally, names, keys, classes](int i) {
        const int truth = keys[i] / classes;
        const int count = tally.counts[truth][keys[i] % classes];
        return fill(tr("%1\n%2 of %3 (%4)"), describeCell(names, keys[i]), groupedNumber(count),
                    groupedNumber(tally.actual[truth]), percent(count / double(tally.actual[truth])));
    };
    // The margins hold only a number, so they need less room than a large cell.
    const double reach = std::min(0.5, 0.09 * (classes + 1));
    const QString unit = classes > 10 ? " %" : "";
    return {.x = {.title = tr("Predicted class"),
                  .max = classes + reach,
                  .categories = names + QStringList{tr("Recall") + unit}},
            .y = {.title = tr("True class"), .min = -reach, .categories = QStringList{tr("Precision") + unit} + names},
            .marks = {cells, marginCells(tally, names)}};
}

std::vector<int> casesInCell(const Plan& plan, std::span<const int> decided, int key)
{
    std::vector<int> cases = indices(plan.caseCount());
    std::erase_if(cases, [&](int i) { return plan.caseLabels()[i] * plan.data().classCount() + decided[i] != key; });
    return cases;
}

QString describeCell(const QStringList& classes, int key)
{
    const auto truth = key / classes.size();
    const auto answer = key % classes.size();
    return truth == answer ? fill(tr("%1, rightly"), classes[truth])
                           : fill(tr("%1 taken for %2"), classes[truth], classes[answer]);
}

} // namespace cawpe
