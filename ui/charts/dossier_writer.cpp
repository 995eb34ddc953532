#include "ui/charts/dossier_writer.h"

#include "core/support/files.h"
#include "ui/charts/report_writer.h"

namespace cawpe {
namespace {

void writeTable(const TextTable& table, const QString& stem)
{
    saveAtomically(stem + ".csv", table.toCsv().toUtf8());
    saveAtomically(stem + ".md", table.toMarkdown().toUtf8());
    saveAtomically(stem + ".tex", table.toLatex().toUtf8());
}

} // namespace

void writeDossier(const Dossier& dossier, const QString& folder, const FigureLook& look,
                  const std::function<void(double)>& step)
{
    const QString tables = folder + "/tables/";
    makeFolder(tables);
    for (const auto& [name, table] : dossier.scores.asKeyValueRange())
        saveAtomically(tables + name + ".csv", table.toCsv().toUtf8());
    Exhibits exhibits;
    for (const Dossier::Section& section : dossier.sections)
        exhibits.insert(exhibits.end(), section.exhibits.begin(), section.exhibits.end());
    for (std::size_t i = 0; i < exhibits.size(); ++i) {
        step(double(i) / double(exhibits.size()));
        const Exhibit& exhibit = exhibits[i];
        if (exhibit.table)
            writeTable(*exhibit.table, tables + exhibit.id);
        if (!exhibit.chart || exhibit.chart->panels.empty())
            continue;
        ExportSettings settings = look.settings;
        if (!look.keepsHeight)
            settings.millimetres.setHeight(settings.millimetres.width() * (exhibit.height + 0.06));
        exportChart(*exhibit.chart, folder + "/figures", exhibit.id, {look.format, "csv"}, settings);
    }
    writeReport(dossier.toReport(), folder + "/report.pdf");
}

} // namespace cawpe
