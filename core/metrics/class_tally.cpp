#include "core/metrics/class_tally.h"

#include <cmath>

namespace cawpe {
namespace {

double sum(const std::vector<double>& values)
{
    return std::accumulate(values.begin(), values.end(), 0.0);
}

double dot(const std::vector<double>& a, const std::vector<double>& b)
{
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

/// Counts are whole numbers but for the nudges of gradient(), which must not make a class appear.
bool occurs(double rows)
{
    return rows > 0.5;
}

double ratio(double part, double whole)
{
    return occurs(whole) ? part / whole : NAN;
}

/// Over the classes for which `ofClass` is defined.
double meanOverClasses(const ClassTally& tally, const auto& ofClass)
{
    double total = 0;
    int defined = 0;
    for (int label = 0; label < tally.classCount(); ++label) {
        if (const double value = ofClass(label); !std::isnan(value)) {
            total += value;
            ++defined;
        }
    }
    return ratio(total, defined);
}

double matthews(const ClassTally& tally)
{
    const auto variety = [](const std::vector<double>& counts) { return std::ranges::count_if(counts, occurs); };
    if (variety(tally.actual) < 2 || variety(tally.called) < 2)
        return 0;
    const double rows = tally.rowCount();
    return (sum(tally.right) * rows - dot(tally.actual, tally.called)) /
           std::sqrt((rows * rows - dot(tally.called, tally.called)) * (rows * rows - dot(tally.actual, tally.actual)));
}

double meanCost(const ClassTally& tally, const Goal& goal)
{
    double cost = 0;
    for (int label = 0; label < tally.classCount(); ++label)
        cost += goal.cost(label) * (tally.actual[label] - tally.right[label]);
    return ratio(cost, tally.rowCount());
}

} // namespace

void ClassTally::add(const Scored& scored)
{
    for (int row = 0; row < std::ssize(scored.labels); ++row)
        add(scored.labels[row], scored.decided.empty() ? argMax(scored.probabilities.row(row)) : scored.decided[row]);
}

double ClassTally::rowCount() const
{
    return sum(actual);
}

double ClassTally::score(Metric metric, const Goal& goal) const
{
    const auto recall = [this](int label) { return ratio(right[label], actual[label]); };
    const auto f1 = [this](int label) { return ratio(2 * right[label], actual[label] + called[label]); };
    const int positive = goal.positive;
    switch (metric) {
    case Metric::Accuracy:
        return ratio(sum(right), rowCount());
    case Metric::BalancedAccuracy:
        return meanOverClasses(*this, recall);
    case Metric::F1:
        return classCount() == 2 ? f1(positive) : meanOverClasses(*this, f1);
    case Metric::Cost:
        return meanCost(*this, goal);
    case Metric::Mcc:
        return matthews(*this);
    case Metric::Sensitivity:
        return recall(positive);
    case Metric::Specificity:
        return 1 - ratio(called[positive] - right[positive], rowCount() - actual[positive]);
    case Metric::Precision:
        return ratio(right[positive], called[positive]);
    case Metric::Auc:
    case Metric::Nll:
        break;
    }
    return NAN;
}

ClassTally ClassTally::gradient(Metric metric, const Goal& goal) const
{
    constexpr double Nudge = 1.0 / 1024;
    ClassTally slopes(classCount());
    ClassTally nudged = *this;
    for (const auto counts : {&ClassTally::actual, &ClassTally::called, &ClassTally::right}) {
        for (int label = 0; label < classCount(); ++label) {
            double& count = (nudged.*counts)[label];
            count += Nudge;
            const double above = nudged.score(metric, goal);
            count -= 2 * Nudge;
            (slopes.*counts)[label] = (above - nudged.score(metric, goal)) / (2 * Nudge);
            count += Nudge;
        }
    }
    return slopes;
}

} // namespace cawpe
