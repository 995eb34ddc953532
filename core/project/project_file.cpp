#include "core/project/project_file.h"

#include "core/io/zip.h"
#include "core/project/project_check.h"
#include "core/project/project_glance.h"
#include "core/support/files.h"
#include "core/support/text.h"
#include "core/support/version.h"

#include <QDir>
#include <QJsonDocument>

namespace cawpe {
namespace {

constexpr int FormatVersion = 2;
constexpr auto FormatName = "cawpe-project";
constexpr auto ArraysPart = "arrays.bin";

bool isOnDisk(const QString& path)
{
    return !path.isEmpty() && !path.startsWith(':');
}

StoredProject stored(const Project& project, const QDir& folder)
{
    StoredProject result{.spec = project.spec,
                         .predictions = project.results.predictions,
                         .attempts = project.attempts,
                         .figures = project.figures};
    if (project.results.plan)
        result.plan = {project.results.plan->data(), project.results.plan->protocol(), project.results.plan->splits()};
    // A folder that is moved with its data and its project keeps working.
    for (Source* source : {&result.spec.source, &result.spec.test}) {
        if (isOnDisk(source->path))
            source->path = folder.relativeFilePath(QFileInfo(source->path).absoluteFilePath());
    }
    return result;
}

void writeParts(QIODevice& device, const EncodedProject& encoded, const Progress& progress)
{
    ZipWriter zip(device);
    const QByteArray json = QJsonDocument(encoded.json).toJson(QJsonDocument::Compact);
    zip.start(ProjectJsonPart, json.size());
    zip.write(json);
    qint64 total = 0;
    for (const QByteArrayView array : encoded.arrays)
        total += array.size();
    zip.start(ArraysPart, total);
    qint64 done = 0;
    for (const QByteArrayView array : encoded.arrays) {
        progress.report(double(done) / double(std::max<qint64>(total, 1)));
        zip.write(array);
        done += array.size();
    }
    zip.finish();
}

QByteArray readPart(QIODevice& file, const QString& name, const Progress& progress)
{
    ZipEntry entry(file, name, progress);
    QByteArray bytes;
    bytes.reserve(std::min(entry.unpackedSize(), file.size()));
    for (QByteArray block = entry.read(1 << 20); !block.isEmpty(); block = entry.read(1 << 20))
        bytes += block;
    entry.verify();
    return bytes;
}

/// Spells out what format 1 took for granted, so that its projects keep their numbers.
void migrateFormat1(StoredProject& project)
{
    project.spec.experiment.goal.metric = Metric::Accuracy;
    project.spec.roles.split = {.kind = SplitChoice::Kind::Random};
}

StoredProject readParts(QIODevice& file, const Progress& progress)
{
    if (file.peek(2) != "PK" || !zipContents(file).contains(ProjectJsonPart))
        throw InputError(tr("it is not a CAWPE project, or it is damaged."));
    const QJsonObject json = QJsonDocument::fromJson(readPart(file, ProjectJsonPart, progress)).object();
    if (json["format"] != FormatName || json["version"].toInt() < 1)
        throw InputError(tr("it is not a CAWPE project, or it is damaged."));
    if (json["version"].toInt() > FormatVersion)
        throw InputError(
            fill(tr("it was saved by a newer CAWPE Workbench (%1, format %2). This one reads format %3, so update it."),
                 json["written_by"].toString(), json["version"].toInt(), FormatVersion));
    StoredProject project = decode(json, readPart(file, ArraysPart, progress));
    if (json["version"].toInt() == 1)
        migrateFormat1(project);
    return project;
}

/// Spells out the roles if today's defaults would choose other columns than those of the stored dataset.
void keepResolvedRoles(Project& project)
{
    const Dataset& data = project.results.plan->data();
    const Prepared today = prepare(*project.spec.source.table, project.spec.roles);
    QStringList features;
    for (const ColumnPtr& feature : data.features) {
        if (feature->type().datePart == DatePart::None)
            features << feature->name();
    }
    if (today.target == data.target && today.namesWith(Role::Feature) == features)
        return;
    project.spec.roles = withRole(project.spec.roles, data.target, Role::Target);
    for (const PreparedColumn& column : today.columns) {
        const QString& name = column.cells->name();
        const Role role = features.contains(name) ? Role::Feature : Role::Ignored;
        if (name != data.target && role != column.role)
            project.spec.roles = withRole(project.spec.roles, name, role);
    }
}

Project opened(StoredProject stored, const QDir& folder)
{
    checkProject(stored);
    Project project{.spec = stored.spec, .attempts = stored.attempts, .figures = stored.figures};
    for (Source* source : {&project.spec.source, &project.spec.test}) {
        if (isOnDisk(source->path))
            source->path = QDir::cleanPath(folder.absoluteFilePath(source->path));
        protectInput(source->path);
    }
    if (!stored.plan)
        return project;
    project.results.plan = std::make_shared<const Plan>(std::make_shared<const Dataset>(std::move(stored.plan->data)),
                                                        stored.plan->protocol, std::move(stored.plan->splits));
    project.results.predictions = std::move(stored.predictions);
    return project;
}

} // namespace

void saveProject(const QString& path, const Project& project, const Progress& progress)
{
    const StoredProject document = stored(project, QFileInfo(path).absoluteDir());
    try {
        checkProject(document); // A file that would not open again must not replace one that does.
    } catch (const InputError& error) {
        throw Error(fill(tr("%1 was not written, because %2"), path, error.message()));
    }
    EncodedProject encoded = encode(document);
    encoded.json["format"] = FormatName;
    encoded.json["version"] = FormatVersion;
    encoded.json["written_by"] = version();
    const auto write = [&](QIODevice& device) {
        try {
            writeParts(device, encoded, progress);
        } catch (const Error& error) {
            throw Error(fill(tr("%1 could not be written: %2"), path, error.message()));
        }
    };
    saveAtomically(path, write, FileKind::Project);
}

Project readProject(const QString& path, const Progress& progress)
{
    QFile file(path);
    openToRead(file, FileKind::Project);
    try {
        return opened(readParts(file, progress), QFileInfo(path).absoluteDir());
    } catch (const InputError& error) {
        throw InputError(fill("%1: %2", QFileInfo(path).fileName(), error.message()));
    }
}

Project openProject(const QString& path, const Progress& progress)
{
    Project project = readProject(path, progress);
    if (project.results.plan)
        keepResolvedRoles(project);
    return project;
}

} // namespace cawpe
