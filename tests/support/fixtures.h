#pragma once

#include "core/data/dataset.h"
#include "core/evaluation/prediction_set.h"
#include "core/learners/learner.h"

#include <QJsonObject>
#include <QTemporaryDir>

namespace cawpe::test {

struct BlobOptions {
    int rows = 90;
    int classes = 3;
    int features = 4;
    /// The distance between neighbouring classes' centres, in standard deviations. At 0 the labels are random.
    double separation = 4;
    std::uint64_t seed = 1;
};

/// Gaussian classes. Row i has the class i % classes.
Dataset blobs(const BlobOptions& options = {});
/// Each row of blobs(subjects) is a subject, who has so many nearly equal rows. The facts group them.
Dataset visits(const BlobOptions& subjects, int each);
/// Three classes by every sort of feature: numbers, numbers with blanks, a few categories and very many.
Dataset mixedColumns();
/// Numeric features, and classes that are named by their labels.
Dataset fromColumns(const std::vector<std::vector<double>>& columns, std::vector<int> labels);
DatasetPtr shared(Dataset data);
Matrix matrixOf(const std::vector<std::vector<float>>& rows);
ModelPtr fit(const QString& recipe, const Rows& train, std::uint64_t seed = 1);
ModelPtr fit(const QString& recipe, const Dataset& train, std::uint64_t seed = 1);
double accuracyOn(const Model& model, const Dataset& test);
/// Runs the comma-separated members on the calling thread.
PredictionSet evaluate(const DatasetPtr& data, const QString& members, Protocol protocol = {}, std::uint64_t seed = 0);
inline bool near(double actual, double expected, double tolerance = 1e-6)
{
    return std::abs(actual - expected) <= tolerance;
}
bool nearAll(std::span<const float> actual, const std::vector<double>& expected, double tolerance = 1e-6);

/// A file of the checkout, such as "tests/files/first.cawpe".
QString sourcePath(const QString& relative);

/// Writes as another program would, so also over a file that this one has read.
void writeFile(const QString& path, const QByteArray& content);

/// A folder that is removed with its files.
class Scratch {
public:
    QString path(const QString& name) const { return m_folder.filePath(name); }
    /// Returns the file's path. If CAWPE_KEEP_FILES names a folder, a copy goes there, to seed the fuzzers.
    QString write(const QString& name, const QByteArray& content) const;
    QString writeCsv(const QString& name, const Dataset& data) const;

private:
    QTemporaryDir m_folder;
};

struct CommandResult {
    int status;
    QString out;
    QString err;

    QJsonObject json() const;
};

QString programPath();
/// Runs the built `cawpe`. `inChild` runs in its process just before it starts.
CommandResult runCawpe(const QStringList& words, const std::function<void()>& inChild = {});

} // namespace cawpe::test
