#include "core/learners/series/series_learner.h"

#include "core/data/present_classes.h"
#include "core/data/splitter.h"
#include "core/learners/series/series_learners.h"
#include "core/learners/storage/model_reader.h"
#include "core/learners/storage/model_writer.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

/// In the order of Levels.
const QStringList& levelsNames()
{
    static const QStringList names{"auto", "on", "off"};
    return names;
}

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
    void write(ModelWriter&) const override {}
};

class ModelOfRows final : public Model, public DescribedModel {
public:
    ModelOfRows(SeriesReader reader, SeriesFit fit, PresentClasses present)
        : m_reader(std::move(reader)), m_fit(std::move(fit)), m_present(std::move(present))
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

    ModelDescription describe(const DescriptionRequest&) const override
    {
        ModelDescription description{.chosen = m_fit.model->chosen()};
        description.chosen["levels"] = levelsNames()[int(m_reader.keepsLevels() ? Levels::Kept : Levels::Removed)];
        return description;
    }

    void write(ModelWriter& out) const override
    {
        out.kind("series");
        m_reader.write(out);
        out.presentClasses(m_present);
        m_fit.model->write(out);
    }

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
    spec.params.push_back(
        Param::choice("levels", tr("Keep levels"), levelsNames(),
                      tr("On scales all series alike, so that their height and spread count. Off z-normalises each, so "
                         "that only its shape does. Auto keeps levels if they differ between the classes.")));
    return spec;
}

SeriesLearner::SeriesLearner(const Params& params) : m_levels(Levels(levelsNames().indexOf(params.text("levels")))) {}

ModelPtr SeriesLearner::fit(const Rows& train, Seed seed, const std::stop_token& stop) const
{
    SeriesReader reader(train, m_levels, stop);
    const SeriesSet set = readSeriesSet(train, reader, stop);
    SeriesFit fitted = set.classes > 1 ? fitSeries(set, seed, stop) : SeriesFit{.model = std::make_shared<OnlyClass>()};
    const bool isOneGroup = set.facts.groups.empty() && !train.data().facts.groups.empty();
    if (set.classes == 1 || isOneGroup)
        fitted.heldOut = Matrix(set.size(), set.classes, 1);
    return std::make_shared<ModelOfRows>(std::move(reader), std::move(fitted), PresentClasses(train));
}

ModelPtr readSeriesModel(ModelReader& in, const Dataset& data)
{
    SeriesReader reader(in, data);
    ModelReader::require(reader.length() <= MostSeriesPoints);
    PresentClasses present = in.presentClasses(data.classCount());
    const SeriesShape shape{.length = reader.length(), .channels = reader.channels(), .classes = present.count()};
    SeriesFit fitted{.model = shape.classes > 1 ? readSeriesKind(in, shape) : std::make_shared<const OnlyClass>(),
                     .heldOut = Matrix(0, shape.classes)};
    return std::make_shared<ModelOfRows>(std::move(reader), std::move(fitted), std::move(present));
}

SeriesSet readSeriesSet(const Rows& rows, const SeriesReader& reader, const std::stop_token& stop)
{
    if (reader.length() > MostSeriesPoints)
        throw InputError(fill(tr("These series have %1 points, and the series learners take at most %2. Shorten them "
                                 "by averaging neighbouring points."),
                              groupedNumber(reader.length()), groupedNumber(MostSeriesPoints)));
    const PresentClasses present(rows);
    SeriesSet set{.series = Matrix(rows.size(), reader.channels() * reader.length()),
                  .labels = present.placesOf(rows),
                  .classes = present.count(),
                  .channels = reader.channels(),
                  .facts = factsOf(rows)};
    if (positionsByGroup(set.facts, set.size()).size() < 2)
        set.facts.groups.clear();
    forEachRun(rows, stop, [&](int first, const Rows& run) { set.series.setRows(first, reader.read(run)); });
    return set;
}

} // namespace cawpe
