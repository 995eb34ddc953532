#include "core/study/running/job_files.h"

#include "core/support/error.h"
#include "core/support/files.h"
#include "core/support/text.h"

#include <QDir>
#include <QRegularExpression>

namespace cawpe {
namespace {

constexpr auto KeptFolder = "/kept/";
constexpr int FingerprintDigitsInAName = 12;

} // namespace

JobRecord StoredResult::record() const
{
    return {.state = JobState::Done,
            .seconds = seconds,
            .otherVersion = stamp.version == version() ? QString() : stamp.version};
}

JobFiles::JobFiles(const StudyMember& member, QString dataset, int resample)
    : m_member(member), m_dataset(std::move(dataset)), m_resample(resample),
      m_folder(predictionFolder(member.folder, m_dataset))
{
}

std::vector<StoredResult> JobFiles::results() const
{
    QStringList folders{m_folder};
    for (const QString& name : QDir(m_folder + KeptFolder).entryList(QDir::Dirs | QDir::NoDotAndDotDot))
        folders << m_folder + KeptFolder + name;
    std::vector<StoredResult> results;
    for (const QString& folder : std::as_const(folders)) {
        const PredictionHeader test =
            glanceAtPredictionFile(folder + '/' + predictionFileName(Part::Test, m_resample)).header;
        if (const auto stamp = parseStamp(test.parameters); stamp && !find(Part::Train, *stamp).isEmpty())
            results.push_back({*stamp, test.fitSeconds + test.estimateSeconds});
    }
    return results;
}

JobRecord JobFiles::failure(const JobStamp& stamp) const
{
    QFile file(failurePath());
    if (!file.open(QIODevice::ReadOnly))
        return {};
    const std::optional<JobStamp> found = parseStamp(QString::fromUtf8(file.readLine().trimmed()));
    if (!found || !found->isSameRun(stamp))
        return {};
    return {.state = JobState::Failed, .cause = QString::fromUtf8(file.readAll().trimmed())};
}

bool JobFiles::areForeign() const
{
    return std::ranges::any_of(std::array{Part::Train, Part::Test}, [this](Part part) {
        return glanceAtPredictionFile(path(part)).kind == PredictionGlance::Kind::Foreign;
    });
}

void JobFiles::write(const JobStamp& stamp, const Plan& plan, const Predictions& predictions, double fitSeconds) const
{
    makeFolder(m_folder);
    const auto writePart = [&](Part part, const Rows& rows, const Matrix& probabilities) {
        const PredictionHeader header{.dataset = m_dataset,
                                      .classifier = m_member.id,
                                      .part = part,
                                      .resample = m_resample,
                                      .parameters = stampText(stamp),
                                      .fitSeconds = fitSeconds,
                                      .estimateSeconds = predictions.seconds - fitSeconds};
        keepAside(part, stamp);
        writePredictionFile(path(part), {header, rows.labels(), probabilities, rows.indices()});
    };
    writePart(Part::Train, plan.scoredTrainRows(0), predictions.train.front());
    writePart(Part::Test, plan.testRows(0), predictions.test);
    QFile::remove(failurePath());
}

void JobFiles::writeFailure(const JobStamp& stamp, const QString& cause) const
{
    makeFolder(m_folder);
    saveAtomically(failurePath(), fill("%1\n%2\n", stampText(stamp), cause).toUtf8());
}

FilePair JobFiles::read(const JobStamp& stamp) const
{
    if (m_member.isImported())
        return readFilePair(m_member.folder, m_dataset, m_resample);
    const auto readPart = [&](Part part) {
        const QString found = find(part, stamp);
        if (found.isEmpty())
            throw InputError(fill(tr("%1 is missing, or is from other data or settings."), path(part)));
        return readPredictionFile(found);
    };
    return {m_member.id, readPart(Part::Train), readPart(Part::Test)};
}

QString JobFiles::stampText(const JobStamp& stamp) const
{
    return fill("learner=%1 seed=%2 resample=%3 data=%4 source=%5 version=%6", m_member.recipe.toText(), stamp.seed,
                m_resample, stamp.data, stamp.source, stamp.version);
}

std::optional<JobStamp> JobFiles::parseStamp(const QString& text) const
{
    static const QRegularExpression form(
        R"(^learner=(.*) seed=(\d+) resample=(\d+) data=(\w+)(?: source=(\w*))? version=([\w.+~-]+)$)");
    const QRegularExpressionMatch match = form.match(text);
    if (!match.hasMatch() || match.captured(1) != m_member.recipe.toText() || match.captured(3).toInt() != m_resample)
        return {};
    return JobStamp{.seed = match.captured(2).toInt(),
                    .data = match.captured(4),
                    .source = match.captured(5),
                    .version = match.captured(6)};
}

QString JobFiles::find(Part part, const JobStamp& stamp) const
{
    for (const QString& candidate : {path(part), keptPath(part, stamp)}) {
        const auto found = parseStamp(glanceAtPredictionFile(candidate).header.parameters);
        if (found && found->isSameRun(stamp))
            return candidate;
    }
    return {};
}

void JobFiles::keepAside(Part part, const JobStamp& coming) const
{
    const auto present = parseStamp(glanceAtPredictionFile(path(part)).header.parameters);
    if (!present || present->isSameRun(coming))
        return;
    // A copy, so that the result is never absent, and so that two workers can both make it.
    const QByteArray content = readWholeFile(path(part));
    const auto copied = parseStamp(QString::fromUtf8(content.split('\n').value(1)));
    if (!copied || !copied->isSameRun(*present))
        return; // Another worker has just kept it and written its own.
    makeFolder(QFileInfo(keptPath(part, *present)).path());
    saveAtomically(keptPath(part, *present), content, FileKind::Predictions);
}

QString JobFiles::path(Part part) const
{
    return m_folder + '/' + predictionFileName(part, m_resample);
}

QString JobFiles::keptPath(Part part, const JobStamp& stamp) const
{
    return m_folder + KeptFolder +
           fill("seed-%1_data-%2_version-%3/%4", stamp.seed, stamp.data.left(FingerprintDigitsInAName), stamp.version,
                predictionFileName(part, m_resample));
}

QString JobFiles::failurePath() const
{
    return fill("%1/failedResample%2.txt", m_folder, m_resample);
}

} // namespace cawpe
