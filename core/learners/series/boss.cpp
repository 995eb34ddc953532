#include "core/learners/series/leave_one_out.h"
#include "core/learners/series/series_learner.h"
#include "core/learners/series/series_learners.h"
#include "core/learners/series/word_bags.h"
#include "core/learners/storage/model_reader.h"
#include "core/learners/storage/model_writer.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

constexpr std::array WordLengths{16, 14, 12, 10, 8};
/// A member stays if its accuracy is at least this share of the best one's.
constexpr double KeptShare = 0.92;
constexpr std::size_t MostMembers = 500;

/// A nearest-neighbour classifier on the words of one channel and one window length.
struct BossMember {
    int channel;
    Speller speller;
    WordBags bags;
    double accuracy;
};

class BossModel final : public SeriesModel {
public:
    BossModel(std::vector<BossMember> members, std::vector<int> labels, SeriesShape shape)
        : m_members(std::move(members)), m_labels(std::move(labels)), m_shape(shape)
    {
    }

    Matrix votes(MatrixView series, const std::stop_token& stop) const override
    {
        Matrix votes(series.rows(), m_shape.classes);
        for (const BossMember& member : m_members) {
            for (int row = 0; row < series.rows(); ++row) {
                throwIfStopped(stop);
                const auto points =
                    series.row(row).subspan(std::size_t(member.channel) * m_shape.length, m_shape.length);
                ++votes(row, m_labels[member.bags.nearest(member.speller.words(points))]);
            }
        }
        return votes;
    }

    void write(ModelWriter& out) const override
    {
        out.kind("boss");
        out.integers(m_labels);
        out.count(m_members.size());
        for (const BossMember& member : m_members) {
            out.integer(member.channel);
            member.speller.write(out);
            member.bags.write(out);
        }
    }

private:
    std::vector<BossMember> m_members;
    std::vector<int> m_labels;
    SeriesShape m_shape;
};

/// The member with the best word length. `trials` receives every length.
BossMember fitMember(const SeriesSet& train, int channel, int window, bool centred, LeaveOneOutResults& trials,
                     const std::stop_token& stop)
{
    const Matrix series = channelOf(train.series, train.channels, channel);
    const Speller speller(series, window, centred, stop);
    const std::vector<Occurrence> occurrences = sortedOccurrences(speller, series, stop);
    std::vector<WordBags> bags;
    for (const int letters : WordLengths)
        trials.add(bags.emplace_back(occurrences, train.size(), letters).nearestOthers(train.facts, stop));
    return {.channel = channel,
            .speller = speller,
            .bags = std::move(bags[trials.best()]),
            .accuracy = trials.accuracy(trials.best())};
}

void dropWeakMembers(std::vector<BossMember>& members)
{
    std::ranges::stable_sort(members, std::greater(), &BossMember::accuracy);
    while (members.size() > MostMembers || members.back().accuracy < KeptShare * members.front().accuracy)
        members.pop_back();
}

/// Each row is answered by the members and word lengths that the other rows' results select.
Matrix heldOutVotes(const std::vector<LeaveOneOutResults>& members, const SeriesSet& train, const std::stop_token& stop)
{
    Matrix votes(train.size(), train.classes);
    for (int row = 0; row < train.size(); ++row) {
        throwIfStopped(stop);
        double top = 0;
        for (const LeaveOneOutResults& trials : members)
            top = std::max(top, trials.accuracy(trials.best(row), row));
        for (const LeaveOneOutResults& trials : members) {
            const int length = trials.best(row);
            if (trials.accuracy(length, row) >= KeptShare * top)
                trials.vote(length, row, 1, votes.row(row));
        }
    }
    return votes;
}

class BossLearner final : public SeriesLearner {
public:
    explicit BossLearner(const Params& params) : SeriesLearner(params), m_points(params.real("work") * 1e6) {}

    Cost cost(const Shape& shape) const override
    {
        const double members = 2.0 * windowCount(shape.rows, int(shape.features));
        const double points = members * shape.rows * shape.features;
        return {points * 6e-8 + members * shape.rows * shape.rows * 4e-9, 8 * points};
    }

private:
    int windowCount(double rows, int length) const
    {
        return int(std::min(std::max(m_points / (rows * length), 8.0), std::max(length / 4.0, 2.0)));
    }

    std::vector<int> windows(const SeriesSet& train) const
    {
        const int longest = train.length();
        const int shortest = std::clamp(longest / 2, 1, 10);
        const int count = windowCount(double(train.size()) * train.channels, longest);
        std::vector<int> windows;
        for (int i = 0; i < count; ++i)
            windows.push_back(shortest + i * (longest - shortest) / (count - 1));
        return windows;
    }

    SeriesFit fitSeries(const SeriesSet& train, Seed, const std::stop_token& stop) const override
    {
        std::vector<BossMember> members;
        std::vector<LeaveOneOutResults> trials;
        for (const int window : windows(train)) {
            for (int channel = 0; channel < train.channels; ++channel) {
                for (const bool centred : {true, false}) {
                    members.push_back(fitMember(train, channel, window, centred,
                                                trials.emplace_back(train.labels, train.facts), stop));
                    dropWeakMembers(members);
                }
            }
        }
        return {std::make_shared<BossModel>(std::move(members), train.labels, train.shape()),
                heldOutVotes(trials, train, stop)};
    }

    double m_points;
};

} // namespace

SeriesModelPtr readBoss(ModelReader& in, SeriesShape shape)
{
    std::vector<int> labels = in.integers(0, shape.classes - 1);
    ModelReader::require(!labels.empty());
    std::vector<BossMember> members;
    for (int left = in.integer(1, MostMembers); left > 0; --left)
        members.push_back({.channel = in.index(shape.channels),
                           .speller = Speller(in, shape.length),
                           .bags = WordBags(in, int(labels.size()), shape.length),
                           .accuracy = 0});
    return std::make_shared<BossModel>(std::move(members), std::move(labels), shape);
}

LearnerSpec bossSpec()
{
    return SeriesLearner::describe({
        .id = "boss",
        .name = tr("BOSS"),
        .help = tr("Spells the windows of a series as words, and finds the series that uses them most alike."),
        .params = {Param::real("work", tr("Work"), 10, 0.01, 1e4,
                               tr("Millions of training points to spell. Data that needs more gets fewer window "
                                  "lengths, but at least 8."))},
        .create = construct<BossLearner>,
    });
}

} // namespace cawpe
