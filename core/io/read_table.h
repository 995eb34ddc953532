#pragma once

#include "core/data/table.h"
#include "core/support/progress.h"

#include <map>
#include <optional>

namespace cawpe {

/// How a training file was written. New rows are read in the same way, unless their own cells rule it out.
struct Conventions {
    char separator = 0;
    /// For each column of numbers or times, by name.
    std::map<QString, Notation> notations;

    bool operator==(const Conventions&) const = default;
};

/// The user's overrides. What is not set is decided from the file.
struct ReadOptions {
    /// A space stands for any run of spaces and tabs.
    char separator = 0;
    /// A point or a comma.
    char decimal = 0;
    /// Needed only for text that is not Unicode.
    QString encoding;
    std::optional<bool> header;
    /// Above 0, the line on which the table starts.
    int firstLine = 0;
    QString sheet;
    /// Whether 01/02/2024 is in February.
    std::optional<bool> dayFirst;
    /// Whether each sample is a column of the file, not a row.
    std::optional<bool> transposed;
    /// Lines with too few or too many fields are left out, not refused.
    bool skipsRaggedLines = false;
    /// An ARFF file's unequal row weights are dropped, not refused.
    bool ignoresWeights = false;
    /// Keeps every cell for Table::writtenText(), which takes more time and memory. It is not stored.
    bool keepsSpellings = false;
    /// Set by following(). It is not stored.
    Conventions conventions;

    bool operator==(const ReadOptions&) const = default;
};

/// For rows that go with those of `trained`, if there is such a table: numbers and dates that could be
/// read in two ways are read as there.
ReadOptions following(const Table* trained, ReadOptions options);

/// The file is not text in the encoding that was tried. The user has to choose another.
class EncodingError : public InputError {
public:
    EncodingError(const QString& message, QByteArray sample) : InputError(message), m_sample(std::move(sample)) {}
    const QByteArray& sample() const { return m_sample; }
    /// Some lines around the fault, as `encoding` reads them.
    QString preview(const QString& encoding) const;

private:
    QByteArray m_sample;
};

/// A line has too few or too many fields. Another separator or ReadOptions::skipsRaggedLines gets past it.
class RaggedLineError : public InputError {
public:
    using InputError::InputError;
};

/// The rows have unequal weights, which no member can use. ReadOptions::ignoresWeights gets past it.
class RowWeightsError : public InputError {
public:
    using InputError::InputError;
};

struct EncodingChoice {
    QString name;
    /// The languages that it is used for.
    QString usedFor;
};

/// The encodings to offer after an EncodingError, commonest first.
std::vector<EncodingChoice> commonEncodings();

/// Reads a file or a bundled resource in any supported format. Throws InputError with the file, line and cause.
TablePtr readTable(const QString& path, const ReadOptions& options = {}, const Progress& progress = {});
/// Reads cells copied from a spreadsheet, or the text of any supported format.
TablePtr readPastedTable(const QString& text, const ReadOptions& options = {}, const Progress& progress = {});
/// The path of NAME_TEST beside NAME_TRAIN, or nothing if there is no such file.
QString matchingTestFile(const QString& path);
/// The patterns of the files that readTable() reads, for a file dialog: "*.csv *.tsv ...".
QString dataFilePatterns();

} // namespace cawpe
