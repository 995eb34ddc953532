#include "core/learners/series/elastic_learners.h"

#include "core/learners/series/holdout.h"
#include "core/learners/series/leave_one_out.h"
#include "core/learners/series/neighbours.h"
#include "core/learners/series/series_learners.h"
#include "core/learners/storage/model_reader.h"
#include "core/learners/storage/model_writer.h"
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

/// Series at the length that they are compared at, and their slopes.
struct Views {
    Views(MatrixView series, int channels, int length)
        : points(eachChannel(series, channels, [length](MatrixView each) { return shortened(each, length); })),
          slopes(eachChannel(points, channels, slopesOf))
    {
    }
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
    LeaveOneOutResults trials;

    ElasticMeasure chosen() const { return settings[trials.best()]; }
};

/// Its trials are of the sample's rows. `series` is a view of those of `train`.
Tuning tryOnSample(std::vector<ElasticMeasure> settings, MatrixView series, const SeriesSet& train, Seed seed,
                   const std::stop_token& stop)
{
    for (ElasticMeasure& measure : settings)
        measure.channels = train.channels;
    const std::vector<int> rows = tuningRows(train.size(), seed);
    const RowFacts facts = train.facts.withRows(rows);
    LeaveOneOutResults trials(pickLabels(train.labels, rows), facts);
    for (const std::vector<int>& nearest : nearestOthers(settings, pickRows(series, rows), facts, stop))
        trials.add(nearest);
    return {.settings = std::move(settings), .trials = std::move(trials)};
}

/// Its trials are of all rows. With too many to tune on, its only setting is the best on a sample.
Tuning tune(const std::vector<ElasticMeasure>& settings, MatrixView series, const SeriesSet& train, Seed seed,
            const std::stop_token& stop)
{
    Tuning tuning = tryOnSample(settings, series, train, seed, stop);
    if (train.size() <= MostTuningRows)
        return tuning;
    Tuning whole{.settings = {tuning.chosen()}, .trials = LeaveOneOutResults(train.labels, train.facts)};
    whole.trials.add(nearestOthers(tuning.chosen(), series, train.facts, stop));
    return whole;
}

class ElasticModel final : public SeriesModel {
public:
    /// `shape` has the length of the views.
    ElasticModel(Views train, std::vector<int> labels, SeriesShape shape, std::vector<Voter> voters)
        : m_train(std::move(train)), m_labels(std::move(labels)), m_shape(shape), m_voters(std::move(voters))
    {
    }

    Matrix votes(MatrixView series, const std::stop_token& stop) const override
    {
        const Views queries(series, m_shape.channels, m_shape.length);
        Matrix votes(series.rows(), m_shape.classes);
        for (const auto& [measure, onSlopes, weight] : m_voters) {
            const std::vector<int> nearest = nearestRows(measure, m_train.of(onSlopes), queries.of(onSlopes), stop);
            for (int row = 0; row < series.rows(); ++row)
                votes(row, m_labels[std::max(nearest[row], 0)]) += weight;
        }
        return votes;
    }

    QMap<QString, QString> chosen() const override
    {
        if (m_voters.size() > 1)
            return {};
        return {{"window", roundedNumber(double(m_voters.front().measure.band) / m_shape.length, 2)}};
    }

    void write(ModelWriter& out) const override
    {
        out.kind("elastic");
        out.integer(m_shape.length);
        out.integers(m_labels);
        out.matrix(m_train.points);
        out.count(m_voters.size());
        for (const auto& [measure, onSlopes, weight] : m_voters) {
            out.integer(measure.kind);
            out.integer(measure.band);
            out.real(measure.value);
            out.real(measure.stiffness);
            out.flag(onSlopes);
            out.real(weight);
        }
    }

private:
    Views m_train;
    std::vector<int> m_labels;
    SeriesShape m_shape;
    std::vector<Voter> m_voters;
};

/// So that no distance overflows, with room for rounding.
bool isScaled(float value)
{
    return std::abs(value) <= 2 * FarthestPoint;
}

Voter readVoter(ModelReader& in, SeriesShape shape)
{
    const ElasticMeasure measure{.kind = Kind(in.integer(Kind::Dtw, Kind::Twe)),
                                 .band = in.integer(0, shape.length),
                                 .value = in.single(),
                                 .stiffness = in.single(),
                                 .channels = shape.channels};
    ModelReader::require(isScaled(measure.value) && isScaled(measure.stiffness));
    return {.measure = measure, .onSlopes = in.flag(), .weight = in.single()};
}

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
        const Tuning tuning = tune(settings, views.of(onSlopes), train, seed, stop);
        const LeaveOneOutResults& trials = tuning.trials;
        voters.push_back({tuning.chosen(), onSlopes, sayOf(trials.accuracy(trials.best()))});
        for (int row = 0; row < train.size(); ++row) {
            const int setting = trials.best(row);
            trials.vote(setting, row, sayOf(trials.accuracy(setting, row)), heldOut.row(row));
        }
    }
    SeriesShape shape = train.shape();
    shape.length = views.points.cols() / train.channels;
    return {std::make_shared<ElasticModel>(std::move(views), train.labels, shape, std::move(voters)),
            std::move(heldOut)};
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
        return fitVoters({{settings}}, Views(train.series, train.channels, train.length()), train, seed, stop);
    }

    bool m_tunes;
    double m_window;
};

class ElasticEnsembleLearner final : public SeriesLearner {
public:
    explicit ElasticEnsembleLearner(const Params& params) : SeriesLearner(params), m_cells(params.real("work") * 1e9) {}

    Cost cost(const Shape& shape) const override
    {
        return elasticCost(shape, affordableLength(shape.rows, int(shape.features), 1), 18);
    }

private:
    int affordableLength(double rows, int length, int channels) const
    {
        return int(std::min<double>(length, std::max(std::sqrt(m_cells / channels / pairsMeasured(rows)), 64.0)));
    }

    SeriesFit fitSeries(const SeriesSet& train, Seed seed, const std::stop_token& stop) const override
    {
        const int length = affordableLength(train.size(), train.length(), train.channels);
        Views views(train.series, train.channels, length);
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

SeriesModelPtr readElastic(ModelReader& in, SeriesShape shape)
{
    constexpr int MostVoters = 11;
    shape.length = in.integer(1, shape.length);
    std::vector<int> labels = in.integers(0, shape.classes - 1);
    const Matrix points = in.matrix(int(labels.size()), shape.channels * shape.length);
    ModelReader::require(!labels.empty() && std::ranges::all_of(points.values(), isScaled));
    std::vector<Voter> voters(in.integer(1, MostVoters));
    std::ranges::generate(voters, [&] { return readVoter(in, shape); });
    return std::make_shared<ElasticModel>(Views(points, shape.channels, shape.length), std::move(labels), shape,
                                          std::move(voters));
}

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
    return tryOnSample(settingsOf(Kind::Dtw, train.length(), 1), train.series, train, seed, stop).chosen();
}

} // namespace cawpe
