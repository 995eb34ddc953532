#include "core/metrics/metrics.h"

#include "core/support/text.h"

#include <cmath>

namespace cawpe {
namespace {

struct Names {
    const char* id;
    QString name;
    QString noun;
    QString help;
};

const Names& namesOf(Metric metric)
{
    static const std::vector<Names> names{
        {"accuracy", tr("Accuracy"), tr("accuracy"), tr("The share of held-out rows that were classified correctly.")},
        {"balanced_accuracy", tr("Balanced accuracy"), tr("balanced accuracy"),
         tr("The mean of the classes' recalls, so that a rare class counts as much as a common one.")},
        {"auc", tr("AUC"), tr("AUC"),
         tr("The chance that a row of a class gets a higher probability of that class than a row of another.")},
        {"nll", tr("NLL (bits)"), tr("NLL"),
         tr("The mean of −log₂ of the true class's probability, which is floored at 0.01. Lower is better.")},
        {"f1", tr("F1"), tr("F1"),
         tr("The harmonic mean of the positive class's precision and recall. With more than two classes, the mean of "
            "every class's.")},
        {"cost", tr("Cost per row"), tr("cost per row"),
         tr("What the mistakes cost, divided by the number of rows. Lower is better.")},
        {"mcc", tr("MCC"), tr("MCC"),
         tr("Matthews' correlation between the answers and the truth: 0 for guessing, and 1 for no mistakes.")},
        {"sensitivity", tr("Sensitivity"), tr("sensitivity"),
         tr("The share of the positive class's rows that were found. It is that class's recall.")},
        {"specificity", tr("Specificity"), tr("specificity"),
         tr("The share of the other rows that were not taken for the positive class.")},
        {"precision", tr("Precision"), tr("precision"), tr("The share of the rows called positive that truly are.")}};
    return names[std::size_t(metric)];
}

constexpr int DecimalsOfPlainScores = 3;

} // namespace

std::vector<Metric> summaryMetrics(const Goal& goal)
{
    std::vector<Metric> metrics{goal.metric};
    std::ranges::remove_copy(PaperMetrics, std::back_inserter(metrics), goal.metric);
    return metrics;
}

QString metricId(Metric metric)
{
    return namesOf(metric).id;
}

QString metricName(Metric metric)
{
    return namesOf(metric).name;
}

QString metricNoun(Metric metric)
{
    return namesOf(metric).noun;
}

QString metricHelp(Metric metric)
{
    return namesOf(metric).help;
}

bool isProportion(Metric metric)
{
    return higherIsBetter(metric) && metric != Metric::Mcc;
}

bool isPercentage(Metric metric)
{
    return isProportion(metric) && metric != Metric::Auc;
}

QString formatShare(double share, int decimals)
{
    constexpr double RoundingError = 1e-12;
    const double step = std::pow(10, -2 - decimals);
    const bool isBetween = share > RoundingError && share < 1 - RoundingError;
    return percent(isBetween ? std::clamp(share, step, 1 - step) : share, decimals);
}

QString formatScore(Metric metric, double value)
{
    return isPercentage(metric) ? formatShare(value) : fixedNumber(value, DecimalsOfPlainScores);
}

QString formatDifference(Metric metric, double difference)
{
    return isPercentage(metric) ? signedPoints(difference) : signedPoints(difference / 100, DecimalsOfPlainScores);
}

} // namespace cawpe
