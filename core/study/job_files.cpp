#include "core/study/job_files.h"

#include "core/support/error.h"
#include "core/support/files.h"
#include "core/support/text.h"
#include "core/support/version.h"

#include <QFile>

namespace cawpe {

JobFiles::JobFiles(const StudyMember& member, QString dataset, const QByteArray& fingerprint, int resample, int seed)
    : m_member(member), m_dataset(std::move(dataset)), m_resample(resample),
      m_folder(predictionFolder(member.folder, m_dataset)),
      m_stamp(fill("learner=%1 seed=%2 resample=%3 data=%4 version=" + version(), member.recipe.toText(), seed,
                   resample, fingerprint))
{
}

JobRecord JobFiles::inspect() const
{
    const auto isCurrent = [this](const PredictionGlance& glance) {
        return glance.kind == PredictionGlance::Kind::Whole && glance.header.parameters == m_stamp;
    };
    const PredictionGlance test = glanceAtPredictionFile(path(Part::Test));
    if (isCurrent(test) && isCurrent(glanceAtPredictionFile(path(Part::Train))))
        return {JobState::Done, test.header.fitSeconds + test.header.estimateSeconds};
    QFile failure(failurePath());
    if (failure.open(QIODevice::ReadOnly) && QString::fromUtf8(failure.readLine().trimmed()) == m_stamp)
        return {JobState::Failed, 0, QString::fromUtf8(failure.readAll().trimmed())};
    return {};
}

bool JobFiles::areForeign() const
{
    return std::ranges::any_of(std::array{Part::Train, Part::Test}, [this](Part part) {
        return glanceAtPredictionFile(path(part)).kind == PredictionGlance::Kind::Foreign;
    });
}

void JobFiles::write(const Plan& plan, const Predictions& predictions, double fitSeconds) const
{
    makeFolder(m_folder);
    const auto writePart = [&](Part part, const Rows& rows, const Matrix& probabilities) {
        const PredictionHeader header{
            m_dataset, m_member.id, part, m_resample, m_stamp, fitSeconds, predictions.seconds - fitSeconds};
        writePredictionFile(path(part), {header, rows.labels(), probabilities, rows.indices()});
    };
    writePart(Part::Train, plan.trainRows(0), predictions.train.front());
    writePart(Part::Test, plan.testRows(0), predictions.test);
    QFile::remove(failurePath());
}

void JobFiles::writeFailure(const QString& cause) const
{
    makeFolder(m_folder);
    saveAtomically(failurePath(), fill("%1\n%2\n", m_stamp, cause).toUtf8());
}

FilePair JobFiles::read() const
{
    FilePair pair = readFilePair(m_member.folder, m_dataset, m_resample);
    if (!m_member.isImported() && (pair.train.header.parameters != m_stamp || pair.test.header.parameters != m_stamp))
        throw InputError(fill(tr("%1 is from other data or settings."), path(Part::Test)));
    return pair;
}

QString JobFiles::path(Part part) const
{
    return m_folder + '/' + predictionFileName(part, m_resample);
}

QString JobFiles::failurePath() const
{
    return fill("%1/failedResample%2.txt", m_folder, m_resample);
}

} // namespace cawpe
