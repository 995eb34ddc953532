#include "core/data/guesses/subjects.h"

#include "core/data/guesses/copies.h"
#include "core/data/guesses/division.h"
#include "core/data/guesses/name_words.h"
#include "core/data/guesses/time_order.h"
#include "core/support/random.h"

#include <utility>

namespace cawpe {
namespace {

/// How many values make subjects, if the name says subject, if it only says id, and if it says nothing.
constexpr int FewestNamedSubjects = 4;
constexpr int FewestIds = 12;
constexpr int FewestUnnamed = 10;
/// Codes such as U-3 are enough from this many on, if they fix the class and their rows are alike.
constexpr int FewestCodes = 6;
/// Words that fix the class are subjects from this many on, even if their rows look no more alike than others.
constexpr int FewestUnlikeWords = 30;
/// With fewer values for each class, a column is the class under another name.
constexpr int FewestSubjectsAClass = 2;
/// The share of rows that must have a value in common with another, in a column that is named, and in any other.
constexpr double LeastRepeatedIfNamed = 0.05;
constexpr double LeastRepeated = 0.3;
/// Agreement on the class within values, from 0 for chance to 1.
constexpr double NearlyFixesClass = 0.85;
constexpr double WordsLeanToClass = 0.5;
constexpr double CodesLeanToClass = 0.3;
/// Leaning to a class is weak evidence. It counts only if this share of the rows repeat a value, which shared tickets
/// do not, and if numbers have more values than a rating scale.
constexpr double LeastRepeatedIfLeaning = 0.8;
constexpr int FewestLeaningNumbers = 30;
/// A measurement that decides the class changes it at a few values, and a subject's number at this share or more.
constexpr double LeastChangesOfClass = 0.25;
/// The rows of a subject are alike if they differ by less than this share of what other rows of their class do.
constexpr double MostDifferenceIfAlike = 0.75;
/// Text is an id if it has this many values for each row.
constexpr double LeastDistinctInId = 0.9;
/// Above this, different whole numbers are read as one.
constexpr double LargestExact = 0x1p53;
constexpr int MostFeaturesCompared = 64;
constexpr int MostFrontRuns = 8;

enum class Naming { None, Id, Subject };

Naming namingOf(const QString& name)
{
    static const QStringList subjects =
        QString("subject subj patient participant person individual user customer client speaker writer author student "
                "pupil employee worker player athlete respondent donor volunteer driver animal mouse rat cow dog bird "
                "machine specimen proband paciente")
            .split(' ');
    // On their own, these are as likely to be counts or kinds.
    static const QStringList subjectsIfLabelled{"sub",    "pat",     "member", "child", "household",
                                                "family", "account", "device", "engine"};
    static const QStringList wholeNames{"pid", "sid", "mrn", "usubjid", "eid"};
    static const QStringList categories =
        QString("region country state province county district city zone area island type category class group status "
                "plan tier level grade department dept channel source gender race language currency colour color")
            .split(' ');
    QStringList words = wordsOfName(name);
    if (words.size() == 1 && wholeNames.contains(words[0]))
        return Naming::Subject;
    if (words.size() == 1 && words[0].endsWith("id") && subjects.contains(words[0].chopped(2)))
        return Naming::Subject;
    const bool saysId = words.contains("id") || words.contains("uuid") || words.contains("identifier");
    const bool saysLabel = saysId || (!words.isEmpty() && (isLabelWord(words.last()) || words.last() == "name"));
    words.removeIf([](const QString& word) { return isLabelWord(word) || word == "name"; });
    const QString noun = words.isEmpty() ? QString() : words.last();
    if ((subjects.contains(noun) && (saysLabel || words.size() == 1)) ||
        (subjectsIfLabelled.contains(noun) && saysLabel))
        return Naming::Subject;
    return saysId && !categories.contains(noun) ? Naming::Id : Naming::None;
}

bool holdsCodes(const Column& column)
{
    const auto hasDigit = [](const QString& text) {
        return std::ranges::any_of(text, [](QChar letter) { return letter.isDigit(); });
    };
    return 2 * std::ranges::count_if(column.categories(), hasDigit) > column.categories().size();
}

/// Judges the ways to divide one dataset's rows into subjects.
class Judge {
public:
    explicit Judge(const Dataset& data)
        : m_data(data), m_rowsByClass(data.classCount()), m_copies(duplicateRows(data)),
          m_originals(data.rowCount() - int(m_copies.size()))
    {
        for (int row = 0; row < data.rowCount(); ++row)
            m_rowsByClass[data.labels[row]].push_back(row);
    }

    /// The shortest front parts that are subjects, or else the whole values if they are.
    std::optional<Subjects> subjectsOf(const ColumnPtr& column) const
    {
        Division division(column, 0);
        const int count = division.count();
        const std::optional<Subjects> whole = judged({.column = column}, std::move(division));
        const bool isId = count >= LeastDistinctInId * m_originals;
        // The rows of one recording may be subjects, while its front names the speaker.
        const bool hasFronts = column->isCategorical() && !isTimeLike(*column) &&
                               (whole ? namingOf(column->name()) != Naming::Subject : isId);
        for (int runs = 1; hasFronts && runs <= MostFrontRuns; ++runs) {
            const Subjects subjects{.column = column, .frontRuns = runs};
            if (std::ranges::all_of(column->categories(),
                                    [&](const QString& text) { return frontOf(text, runs).size() == text.size(); }))
                break;
            Division fronts(column, runs);
            if (fronts.count() == count)
                break;
            if (const auto front = judged(subjects, std::move(fronts));
                front && (!whole || front->agreement >= NearlyFixesClass))
                return front;
        }
        return whole;
    }

private:
    std::optional<Subjects> judged(Subjects subjects, Division division) const
    {
        const Column& column = *subjects.column;
        const int count = division.count();
        const Naming naming = subjects.frontRuns > 0 ? Naming::None : namingOf(column.name());
        // A few words under "subject" or "customer" are more likely Maths and Art, or new and returning.
        const bool isFewWords = column.isCategorical() && !holdsCodes(column) && count < FewestUnnamed;
        const bool isNamed =
            naming != Naming::None && count >= (naming == Naming::Subject ? FewestNamedSubjects : FewestIds) &&
            division.repeatedRows() / m_data.rowCount() >= LeastRepeatedIfNamed &&
            (!isFewWords || division.agreement(m_rowsByClass) >= WordsLeanToClass || areAlike(division, column));
        // Copies agree in every column, so they say nothing about this one.
        if (!isNamed && m_data.featureCount() > 1 && std::ranges::count(m_data.features, subjects.column) > 0)
            division.leaveOut(m_copies);
        subjects.agreement = division.agreement(m_rowsByClass);
        const bool isMany = count >= (holdsCodes(column) ? FewestCodes : FewestUnnamed) &&
                            division.repeatedRows() / m_originals >= LeastRepeated;
        const bool isClassItself =
            count < FewestSubjectsAClass * m_data.classCount() && subjects.agreement > NearlyFixesClass;
        if (!isClassItself && (isNamed || (isMany && showsSubjects(subjects, division))))
            return subjects;
        return {};
    }

    bool showsSubjects(const Subjects& subjects, const Division& division) const
    {
        const Column& column = *subjects.column;
        const bool fixesClass = subjects.agreement >= NearlyFixesClass;
        const int count = division.count();
        if (count < FewestUnnamed)
            return fixesClass && areAlike(division, column);
        const bool isWords = column.isCategorical() && !holdsCodes(column);
        if (fixesClass && (isWords ? count >= FewestUnlikeWords : column.isCategorical() || classesAlternate(division)))
            return true;
        const bool leans = subjects.agreement >= (isWords ? WordsLeanToClass : CodesLeanToClass) &&
                           division.repeatedRows() / m_originals >= LeastRepeatedIfLeaning &&
                           (column.isCategorical() || count >= FewestLeaningNumbers);
        const bool isHinted = fixesClass || leans || (!isWords && subjects.frontRuns > 0);
        return isHinted && areAlike(division, column);
    }

    bool classesAlternate(const Division& division) const
    {
        int changes = -1;
        int last = -1;
        for (const std::vector<int>& rows : division.rowsByValue())
            changes += !rows.empty() && std::exchange(last, m_data.labels[rows.front()]) != m_data.labels[rows.front()];
        return changes >= std::max<double>(2 * m_data.classCount(), LeastChangesOfClass * division.count());
    }

    /// True if rows of one value differ less than rows of one class and neighbouring values. That tells a subject's
    /// number from a measurement that decides the class.
    bool areAlike(const Division& division, const Column& candidate) const
    {
        using Pairs = std::vector<std::pair<int, int>>;
        Pairs within;
        Pairs between;
        std::vector<std::pair<int, int>> lastOfClass(m_data.classCount(), {-1, -1});
        Rng rng(Seed{});
        std::vector<std::vector<int>> rows = division.rowsByValue();
        for (int value = 0; value < division.count(); ++value) {
            rng.shuffle(rows[value]);
            for (const int row : rows[value]) {
                const auto [lastRow, lastValue] = std::exchange(lastOfClass[m_data.labels[row]], {row, value});
                if (lastRow >= 0)
                    (lastValue == value ? within : between).emplace_back(lastRow, row);
            }
        }
        double ratios = 0;
        int compared = 0;
        const int step = 1 + m_data.featureCount() / MostFeaturesCompared;
        for (int feature = 0; feature < m_data.featureCount(); feature += step) {
            const Column& column = *m_data.features[feature];
            const double ratio = meanDifference(column, within) / meanDifference(column, between);
            if (&column != &candidate && std::isfinite(ratio)) {
                ratios += ratio;
                ++compared;
            }
        }
        return ratios < MostDifferenceIfAlike * compared;
    }

    static double meanDifference(const Column& column, const std::vector<std::pair<int, int>>& pairs)
    {
        double sum = 0;
        double count = 0;
        for (const auto& [a, b] : pairs) {
            if (column.isMissing(a) || column.isMissing(b))
                continue;
            sum += column.isCategorical() ? double(column[a] != column[b]) : std::abs(column[a] - column[b]);
            ++count;
        }
        return sum / count;
    }

    const Dataset& m_data;
    std::vector<std::vector<int>> m_rowsByClass;
    std::vector<int> m_copies;
    int m_originals;
};

bool mayNameSubjects(const Column& column)
{
    if (column.isCategorical())
        return column.categories().size() >= FewestNamedSubjects;
    const auto isWhole = [](double value) {
        return std::isnan(value) || (value == std::floor(value) && std::abs(value) <= LargestExact);
    };
    return !column.type().isDate && column.type().unit.isEmpty() &&
           std::ranges::all_of(column.cells().values, isWhole) &&
           (namingOf(column.name()) != Naming::None || column.cells().values.size() >= FewestUnnamed);
}

} // namespace

QStringList Subjects::namesIn(const Column& cells) const
{
    QStringList names;
    for (int row = 0; row < cells.size(); ++row)
        names << frontOf(cells.text(row), frontRuns).toString();
    return names;
}

std::optional<Subjects> findSubjects(const std::vector<ColumnPtr>& columns, const Dataset& data)
{
    const auto strength = [](const Subjects& subjects) {
        return std::tuple(namingOf(subjects.column->name()), subjects.column->isCategorical(), subjects.agreement);
    };
    std::optional<Judge> judge;
    std::optional<Subjects> best;
    for (const ColumnPtr& column : columns) {
        if (!mayNameSubjects(*column))
            continue;
        if (!judge)
            judge.emplace(data);
        const std::optional<Subjects> found = judge->subjectsOf(column);
        if (found && (!best || strength(*found) > strength(*best)))
            best = found;
    }
    return best;
}

std::optional<Subjects> subjectsIn(const ColumnPtr& column, const Dataset& data)
{
    if (const auto found = Judge(data).subjectsOf(column))
        return found;
    const auto repeats = [&](int runs) { return Division(column, runs).repeatedRows() / data.rowCount(); };
    if (repeats(0) > 0)
        return Subjects{.column = column};
    for (int runs = column->isCategorical() ? MostFrontRuns : 0; runs > 0; --runs) {
        if (repeats(runs) >= LeastRepeated)
            return Subjects{.column = column, .frontRuns = runs};
    }
    return {};
}

} // namespace cawpe
