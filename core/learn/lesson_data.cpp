#include "core/learn/lesson_data.h"

#include "core/data/prepare.h"
#include "core/data/sampling.h"
#include "core/io/read_table.h"
#include "core/learners/registry.h"
#include "core/support/error.h"
#include "core/support/text.h"

namespace cawpe::lessons {
namespace {

struct LessonDataset {
    Option option;
    /// A bundled file's name, or else a shape to generate.
    std::variant<QString, ShapeOptions> source;
};

std::vector<LessonDataset> lessonDatasets()
{
    return {{{"wine", tr("Wine")}, "wine.csv"},
            {{"sonar", tr("Sonar")}, "sonar.csv"},
            {{"glass", tr("Glass")}, "glass.csv"},
            {{"vehicle", tr("Vehicles")}, "vehicle.csv"},
            {{"breast-cancer", tr("Breast cancer")}, "breast-cancer.csv"},
            {{"credit", tr("Credit")}, "credit-g.arff"},
            {{"spirals", tr("Spirals")}, ShapeOptions{"spirals", 220, 0.15}},
            {{"circles", tr("Circles")}, ShapeOptions{"circles", 300, 0.45}},
            {{"blobs", tr("Blobs")}, ShapeOptions{"blobs", 300, 0.15}},
            {{"overlap", tr("Overlapping classes")}, ShapeOptions{"diagonal", 300, 0.9}}};
}

} // namespace

Control dataControl(const QString& initial)
{
    std::vector<Option> options;
    for (const LessonDataset& dataset : lessonDatasets())
        options.push_back(dataset.option);
    Control control = Control::choice("data", tr("Data"), options, tr("The rows to train and test on."));
    control.param.initial = initial;
    return control;
}

DatasetPtr lessonData(const QString& id, Seed seed)
{
    const std::vector<LessonDataset> all = lessonDatasets();
    const LessonDataset& chosen = *std::ranges::find(all, id, [](const LessonDataset& one) { return one.option.id; });
    const auto* shape = std::get_if<ShapeOptions>(&chosen.source);
    Dataset data = shape ? planeDataset(generateSpots(*shape, seed), {})
                         : *prepare(*readTable(":/datasets/" + std::get<QString>(chosen.source))).dataset;
    data.name = chosen.option.label;
    return lessonSized(data);
}

DatasetPtr readLessonData(const QString& path, const QString& target)
{
    const Prepared prepared = prepare(*readTable(path), {.target = target});
    if (!prepared.dataset)
        throw InputError(prepared.refusal);
    return lessonSized(*prepared.dataset);
}

void checkLessonMembers(const std::vector<Recipe>& members, int fewest)
{
    if (std::ssize(members) < fewest || std::ssize(members) > MostLessonMembers)
        throw InputError(fill(tr("There can be %1 to %2 members."), fewest, MostLessonMembers));
    std::ranges::for_each(members, createLearner);
}

DatasetPtr lessonSized(const Dataset& data)
{
    Dataset sized = data;
    sized.givenTrainRows = 0;
    if (data.rowCount() > MostLessonRows) {
        const std::vector<int> rows = stratifiedSample(Rows(data), MostLessonRows, Seed{}.named("lesson"));
        sized = data.withRows(rows);
        sized.name = fill(tr("%1 (%2 of its %3 rows)"), data.name, rows.size(), groupedNumber(data.rowCount()));
    }
    return std::make_shared<const Dataset>(std::move(sized));
}

Control bagSizeControl()
{
    return Control::share("share", tr("Bag size"), 1, evenSteps(0.1, 1, 0.1),
                          tr("The number of draws, as a share of the training rows. A row can be drawn twice."));
}

Control rowShareControl()
{
    return Control::share("share", tr("Rows that each sees"), 0.5, evenSteps(0.1, 1, 0.1),
                          tr("The share of the training rows that each member sees. None is drawn twice."))
        .withoutRefit();
}

Control shapeControl(const QString& initial)
{
    Control control = Control::choice("shape", tr("Shape"), shapes(), tr("How the classes lie on the plane."));
    control.param.initial = initial;
    return control;
}

Control noiseControl(double initial)
{
    return Control::share("noise", tr("Noise"), initial, evenSteps(0, 1, 0.05),
                          tr("How far each point is jolted from its true place."));
}

} // namespace cawpe::lessons
