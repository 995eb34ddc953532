#include "core/learners/series/series_learner.h"

#include "core/data/present_classes.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

/// Bounds the memory of a prediction, and the time between two looks at Stop.
constexpr int RowsAtOnce = 512;

template <typename Body>
void forEachRun(const Rows& rows, const std::stop_token& stop, Body body)
{
    const std::vector<int> positions = indices(rows.size());
    inRuns(rows.size(), RowsAtOnce, stop,
           [&](int first, int count) { body(first, rows.subset(std::span(positions).subspan(first, count))); });
}

class OnlyClass final : public SeriesModel {
public:
    Matrix votes(MatrixView series, const std::stop_token&) const override { return {series.rows(), 1, 1}; }
};

class ModelOfRows final : public Model {
public:
    ModelOfRows(SeriesReader reader, SeriesFit fit, PresentClasses present)
        : m_reader(reader), m_fit(std::move(fit)), m_present(std::move(present))
    {
    }

    Matrix predict(const Rows& rows, const std::stop_token& stop) const override
    {
        Matrix all(rows.size(), rows.classCount());
        forEachRun(rows, stop, [&](int first, const Rows& run) {
            all.setRows(first, probabilities(m_fit.model->votes(m_reader.read(run), stop)));
        });
        return all;
    }

    Matrix heldOut() const override { return probabilities(m_fit.heldOut); }

private:
    Matrix probabilities(Matrix votes) const
    {
        normaliseRows(votes);
        return m_present.widened(votes);
    }

    SeriesReader m_reader;
    SeriesFit m_fit;
    PresentClasses m_present;
};

} // namespace

LearnerSpec SeriesLearner::describe(LearnerSpec spec)
{
    spec.group = tr("Time series");
    spec.params.push_back(Param::toggle("levels", tr("Keep levels"), false,
                                        tr("Scales all series alike, so that their height and spread count. Otherwise "
                                           "each is z-normalised and only its shape counts.")));
    return spec;
}

ModelPtr SeriesLearner::fit(const Rows& train, Seed seed, const std::stop_token& stop) const
{
    const SeriesReader reader = m_keepsLevels ? SeriesReader(train) : SeriesReader();
    const SeriesSet set = readSeriesSet(train, reader, stop);
    SeriesFit fitted = set.classes > 1 ? fitSeries(set, seed, stop)
                                       : SeriesFit{std::make_shared<OnlyClass>(), Matrix(set.size(), 1, 1)};
    return std::make_shared<ModelOfRows>(reader, std::move(fitted), PresentClasses(train));
}

SeriesSet readSeriesSet(const Rows& rows, const SeriesReader& reader, const std::stop_token& stop)
{
    if (rows.featureCount() > MostSeriesPoints)
        throw InputError(fill(tr("These series have %1 points, and the series learners take at most %2. Shorten them "
                                 "by averaging neighbouring points."),
                              groupedNumber(rows.featureCount()), groupedNumber(MostSeriesPoints)));
    const PresentClasses present(rows);
    SeriesSet set{Matrix(rows.size(), std::max(rows.featureCount(), 1)), present.placesOf(rows), present.count()};
    forEachRun(rows, stop, [&](int first, const Rows& run) { set.series.setRows(first, reader.read(run)); });
    return set;
}

} // namespace cawpe
