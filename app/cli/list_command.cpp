#include "app/cli/commands.h"

#include "core/combiners/combiners.h"
#include "core/explore/figures/chart_list.h"
#include "core/learn/course.h"
#include "core/learners/presets.h"
#include "core/learners/registry.h"
#include "core/study/study.h"
#include "core/support/text.h"
#include "core/support/text_table.h"

#include <QJsonArray>
#include <QJsonObject>

namespace cawpe {
namespace {

struct Entry {
    QString id;
    QString help;
    std::vector<Param> params;
};

struct Section {
    QString key;
    QString heading;
    std::vector<Entry> entries;
};

template <typename Spec>
std::vector<Entry> entriesOf(const std::vector<Spec>& specs)
{
    std::vector<Entry> entries;
    for (const Spec& spec : specs)
        entries.push_back({spec.id, spec.help, spec.params});
    return entries;
}

std::vector<Entry> chartEntries()
{
    std::vector<Entry> entries;
    for (const ChartSpec& spec : chartSpecs())
        entries.push_back({spec.id, spec.title});
    return entries;
}

std::vector<Entry> lessonEntries()
{
    std::vector<Entry> entries;
    for (const lessons::Lesson& lesson : lessons::course())
        entries.push_back({lesson.id, fill("%1. %2", entries.size() + 1, lesson.title)});
    return entries;
}

std::vector<Entry> studyEntries()
{
    std::vector<Entry> entries;
    for (const QString& name : bundledStudyNames())
        entries.push_back({name, bundledStudy(name, {}).title});
    return entries;
}

std::vector<Section> sections()
{
    return {{"learners", tr("Learner"), entriesOf(learnerSpecs())},
            {"presets", tr("Preset"), entriesOf(presets())},
            {"combiners", tr("Combiner"), entriesOf(combinerSpecs())},
            {"charts", tr("Chart"), chartEntries()},
            {"lessons", tr("Lesson"), lessonEntries()},
            {"studies", tr("Study"), studyEntries()}};
}

QJsonArray toJson(const std::vector<Entry>& entries)
{
    QJsonArray array;
    for (const Entry& entry : entries) {
        QJsonArray params;
        for (const Param& param : entry.params)
            params << QJsonObject{
                {"key", param.key}, {"default", param.initial}, {"allowed", param.allowed()}, {"help", param.help}};
        array << QJsonObject{{"id", entry.id}, {"help", entry.help}, {"parameters", params}};
    }
    return array;
}

TextTable toTable(const Section& section, bool withParams)
{
    TextTable table{{section.heading, tr("What it is")}};
    for (const Entry& entry : section.entries) {
        table.rows.push_back({entry.id, entry.help});
        for (const Param& param : withParams ? entry.params : std::vector<Param>())
            table.rows.push_back(
                {fill("  :%1=%2", param.key, param.initial), fill("  %1 (%2)", param.help, param.allowed())});
    }
    return table;
}

void list(const Arguments& arguments)
{
    arguments.positionals(0);
    QJsonObject json;
    QStringList tables;
    for (const Section& section : sections()) {
        json[section.key] = toJson(section.entries);
        tables << toTable(section, arguments.has("parameters")).toPlainText();
    }
    if (arguments.has("json"))
        print(json);
    else
        print(tables.join('\n'));
}

} // namespace

Command listCommand()
{
    return {"list",
            {},
            tr("Name the learners, presets, combiners, charts, lessons and studies."),
            {{"json", tr("Print one JSON object.")}, {"parameters", tr("Show each parameter with its default.")}},
            list};
}

} // namespace cawpe
