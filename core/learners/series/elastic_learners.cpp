#include "core/learners/series/elastic_learners.h"

#include "core/learners/series/holdout.h"
#include "core/learners/series/leave_one_out.h"
#include "core/learners/series/neighbours.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

using Kind = ElasticMeasure::Kind;

/// Tuning stores every pair, so beyond this it takes a sample.
constexpr int MostTuningRows = 1000;
/// Cells of the distance table that one core fills in a second, pruning included.
constexpr double CellsASecond = 2e10;

/// A nearest-neighbour classifier before tuning.
struct Candidate {
    std::vector<ElasticMeasure> settings;
    bool onSlopes = false;
};

struct Voter {
    ElasticMeasure measure;
    bool onSlopes;
    float weight;
};

/// Averages runs of neighbouring points.
Matrix shortened(MatrixView series, int length)
{
    Matrix result(series.rows(), length);
    for (int row = 0; row < series.rows(); ++row) {
        for (int t = 0; t < length; ++t) {
            const int from = t * series.cols() / length;
            const auto run = series.row(row).subspan(from, (t + 1) * series.cols() / length - from);
            result(row, t) = std::accumulate(run.begin(), run.end(), 0.0F) / float(run.size());
        }
    }
    return result;
}

/// Keogh and Pazzani's derivative. Each end repeats its neighbour's.
Matrix slopesOf(MatrixView series)
{
    const int length = series.cols();
    Matrix slopes(series.rows(), length);
    for (int row = 0; row < series.rows() && length > 2; ++row) {
        const auto x = series.row(row);
        for (int t = 0; t < length; ++t) {
            const int i = std::clamp(t, 1, length - 2);
            slopes(row, t) = (x[i] - x[i - 1] + (x[i + 1] - x[i - 1]) / 2) / 2;
        }
    }
    return slopes;
}

struct Views {
    Views(MatrixView series, int length) : points(shortened(series, length)), slopes(slopesOf(points)) {}
    MatrixView of(bool onSlopes) const { return onSlopes ? slopes : points; }

    Matrix points;
    Matrix slopes;
};

std::vector<int> tuningRows(int rows, Seed seed)
{
    std::vector<int> sample = indices(rows);
    Rng(seed).shuffle(sample);
    sample.resize(std::min(rows, MostTuningRows));
    std::ranges::sort(sample);
    return sample;
}

struct Tuning {
    std::vector<ElasticMeasure> settings;
    /// Over all rows.
    LeaveOneOutResults trials;

    ElasticMeasure chosen() const { return settings[trials.best()]; }
};

LeaveOneOutResults tryAll(std::span<const ElasticMeasure> settings, MatrixView series, std::vector<int> labels,
                          const std::stop_token& stop)
{
    LeaveOneOutResults trials(std::move(labels));
    for (const std::vector<int>& nearest : nearestOthers(settings, series, stop))
        trials.add(nearest);
    return trials;
}

ElasticMeasure bestOnSample(std::span<const ElasticMeasure> settings, MatrixView series, const std::vector<int>& labels,
                            Seed seed, const std::stop_token& stop)
{
    const std::vector<int> sample = tuningRows(series.rows(), seed);
    return settings[tryAll(settings, pickRows(series, sample), pickLabels(labels, sample), stop).best()];
}

Tuning tune(const std::vector<ElasticMeasure>& settings, MatrixView series, const std::vector<int>& labels, Seed seed,
            const std::stop_token& stop)
{
    if (series.rows() <= MostTuningRows)
        return {settings, tryAll(settings, series, labels, stop)};
    Tuning tuning{{bestOnSample(settings, series, labels, seed, stop)}, LeaveOneOutResults(labels)};
    tuning.trials.add(nearestRows(tuning.settings.front(), series, series, true, stop));
    return tuning;
}

class ElasticModel final : public SeriesModel {
public:
    ElasticModel(Views train, const SeriesSet& set, std::vector<Voter> voters)
        : m_train(std::move(train)), m_labels(set.labels), m_classes(set.classes), m_voters(std::move(voters))
    {
    }

    Matrix votes(MatrixView series, const std::stop_token& stop) const override
    {
        const Views queries(series, m_train.points.cols());
        Matrix votes(series.rows(), m_classes);
        for (const auto& [measure, onSlopes, weight] : m_voters) {
            const std::vector<int> nearest =
                nearestRows(measure, m_train.of(onSlopes), queries.of(onSlopes), false, stop);
            for (int row = 0; row < series.rows(); ++row)
                votes(row, m_labels[nearest[row]]) += weight;
        }
        return votes;
    }

private:
    Views m_train;
    std::vector<int> m_labels;
    int m_classes;
    std::vector<Voter> m_voters;
};

/// A voter's accuracy, kept above 0 so that a lone voter is always heard.
float sayOf(double accuracy)
{
    return std::max(float(accuracy), 1e-6F);
}

SeriesFit fitVoters(const std::vector<Candidate>& candidates, Views views, const SeriesSet& train, Seed seed,
                    const std::stop_token& stop)
{
    std::vector<Voter> voters;
    Matrix heldOut(train.size(), train.classes);
    for (const auto& [settings, onSlopes] : candidates) {
        const Tuning tuning = tune(settings, views.of(onSlopes), train.labels, seed, stop);
        const LeaveOneOutResults& trials = tuning.trials;
        voters.push_back({tuning.chosen(), onSlopes, sayOf(trials.accuracy(trials.best()))});
        for (int row = 0; row < train.size(); ++row) {
            const int setting = trials.best(row);
            heldOut(row, trials.answer(setting, row)) += sayOf(trials.accuracy(setting, row));
        }
    }
    return {std::make_shared<ElasticModel>(std::move(views), train, std::move(voters)), std::move(heldOut)};
}

/// Pairs measured for one tuned measure: all of them once, and each row's nearest again under every setting.
double pairsMeasured(double rows)
{
    return rows * rows / 2 + 100 * std::min<double>(rows, MostTuningRows);
}

Cost elasticCost(const Shape& shape, double length, double measures)
{
    const double tuned = std::min<double>(shape.rows, MostTuningRows);
    return {measures * pairsMeasured(shape.rows) * (length * length / CellsASecond + 1e-7),
            16 * shape.rows * shape.features + 12 * tuned * tuned + 800 * shape.rows};
}

class DtwLearner final : public SeriesLearner {
public:
    explicit DtwLearner(const Params& params)
        : SeriesLearner(params), m_tunes(params.isOn("tune")), m_window(params.real("window"))
    {
    }

    Cost cost(const Shape& shape) const override { return elasticCost(shape, shape.features, 0.5); }

private:
    SeriesFit fitSeries(const SeriesSet& train, Seed seed, const std::stop_token& stop) const override
    {
        const ElasticMeasure widest{Kind::Dtw, int(m_window * train.length() + 1e-9)};
        std::vector<ElasticMeasure> settings = m_tunes ? settingsOf(Kind::Dtw, train.length(), 1) : std::vector{widest};
        std::erase_if(settings, [&](const ElasticMeasure& measure) { return measure.band > widest.band; });
        return fitVoters({{settings}}, Views(train.series, train.length()), train, seed, stop);
    }

    bool m_tunes;
    double m_window;
};

class ElasticEnsembleLearner final : public SeriesLearner {
public:
    explicit ElasticEnsembleLearner(const Params& params) : SeriesLearner(params), m_cells(params.real("work") * 1e9) {}

    Cost cost(const Shape& shape) const override
    {
        return elasticCost(shape, affordableLength(shape.rows, int(shape.features)), 18);
    }

private:
    int affordableLength(double rows, int length) const
    {
        return int(std::min<double>(length, std::max(std::sqrt(m_cells / pairsMeasured(rows)), 64.0)));
    }

    SeriesFit fitSeries(const SeriesSet& train, Seed seed, const std::stop_token& stop) const override
    {
        const int length = affordableLength(train.size(), train.length());
        Views views(train.series, length);
        const auto points = std::as_const(views.points).values();
        const double squares = std::inner_product(points.begin(), points.end(), points.begin(), 0.0);
        const auto deviation = float(std::sqrt(squares / double(points.size()))); // Their mean is 0.
        std::vector<Candidate> candidates{{{{Kind::Dtw, 0}}}};
        for (const bool onSlopes : {false, true}) {
            candidates.push_back({{{Kind::Dtw, length}}, onSlopes});
            for (const Kind kind : {Kind::Dtw, Kind::WeightedDtw})
                candidates.push_back({settingsOf(kind, length, deviation), onSlopes});
        }
        for (const Kind kind : {Kind::Lcss, Kind::Erp, Kind::Msm, Kind::Twe})
            candidates.push_back({settingsOf(kind, length, deviation)});
        return fitVoters(candidates, std::move(views), train, seed, stop);
    }

    double m_cells;
};

} // namespace

LearnerSpec dtwSpec()
{
    return SeriesLearner::describe({
        .id = "dtw",
        .name = tr("DTW"),
        .help = tr("Gives a series the class of its nearest neighbour under dynamic time warping."),
        .params = {Param::real("window", tr("Widest window"), 1, 0, 1,
                               tr("How far time may be warped, as a share of the length. 0 is Euclidean distance.")),
                   Param::toggle("tune", tr("Choose the window"), true,
                                 tr("Tries every window up to the widest by leave-one-out."))},
        .create = construct<DtwLearner>,
    });
}

LearnerSpec elasticEnsembleSpec()
{
    return SeriesLearner::describe({
        .id = "elastic-ensemble",
        .name = tr("Elastic ensemble"),
        .help = tr("Eleven nearest-neighbour classifiers, each with its own tuned way of stretching time."),
        .params = {Param::real("work", tr("Work"), 5, 0.01, 1e6,
                               tr("Billions of point comparisons for each measure. Series that need more are "
                                  "shortened by averaging, to no fewer than 64 points."))},
        .create = construct<ElasticEnsembleLearner>,
    });
}

ElasticMeasure tuneDtw(const SeriesSet& train, Seed seed, const std::stop_token& stop)
{
    return bestOnSample(settingsOf(Kind::Dtw, train.length(), 1), train.series, train.labels, seed, stop);
}

} // namespace cawpe
