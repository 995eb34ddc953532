#pragma once

#include "core/learners/description.h"
#include "core/learners/series/series_reader.h"
#include "core/learners/series/series_set.h"

namespace cawpe {

/// A fitted classifier of scaled series, over the classes of its SeriesSet.
class SeriesModel {
public:
    virtual ~SeriesModel() = default;
    /// series x classes, as non-negative scores in proportion to the probabilities.
    virtual Matrix votes(MatrixView series, const std::stop_token& stop) const = 0;
    /// The name of its kind, which readSeriesKind() knows, and then all that votes() needs.
    virtual void write(ModelWriter& out) const = 0;
    /// See ModelDescription::chosen.
    virtual QMap<QString, QString> chosen() const { return {}; }
};

using SeriesModelPtr = std::shared_ptr<const SeriesModel>;

struct SeriesFit {
    SeriesModelPtr model;
    /// Votes for each training series that owe nothing to its own label, or to its group's.
    Matrix heldOut;
};

/// Turns rows into series and the classes that occur into consecutive numbers, and back again.
class SeriesLearner : public Learner {
public:
    /// A registry entry with the setting that all series learners share.
    static LearnerSpec describe(LearnerSpec spec);

    explicit SeriesLearner(const Params& params);
    /// Throws InputError for more than MostSeriesPoints points in a channel.
    ModelPtr fit(const Rows& train, Seed seed, const std::stop_token& stop) const final;
    bool estimatesItself() const final { return true; }

private:
    virtual SeriesFit fitSeries(const SeriesSet& train, Seed seed, const std::stop_token& stop) const = 0;

    Levels m_levels;
};

/// The labels renumbered so that the classes which occur are consecutive.
SeriesSet readSeriesSet(const Rows& rows, const SeriesReader& reader, const std::stop_token& stop);

} // namespace cawpe
