#include "core/learners/ensembles/xgboost_library.h"

#include "core/support/abandoned_work.h"
#include "core/support/error.h"
#include "core/support/text.h"

#include <xgboost/c_api.h>

#include <dlfcn.h>

#include <charconv>

namespace cawpe {
namespace {

using Handle = std::shared_ptr<void>;

/// Systems differ in the version that they put in the library's name. QLibrary would report only its last attempt.
void* openLibrary()
{
    QString cause = tr("it is not installed.");
    for (const char* name : {"libxgboost.so.0", "libxgboost.so", "libxgboost.so.3", "libxgboost.so.2",
                             "libxgboost.so.1", "libxgboost.dylib"}) {
        if (void* library = dlopen(name, RTLD_LAZY))
            return library;
        // A file that was found is reported by its path, and a library that it needs by that one's name.
        if (const QString failure = dlerror(); !failure.startsWith(name))
            cause = failure;
    }
    throw Error(fill(tr("The XGBoost library could not be loaded: %1"), cause));
}

/// The library is loaded on first use. Linking it would nearly double the start-up time of every command.
void* resolve(const char* name)
{
    static void* const library = openLibrary();
    void* function = dlsym(library, name);
    if (!function)
        throw Error(fill(tr("The XGBoost library is too old: it lacks %1."), name));
    return function;
}

#define CAWPE_XGBOOST_FUNCTION(name) reinterpret_cast<decltype(&name)>(resolve(#name))

struct Api {
    decltype(&XGBGetLastError) lastError = CAWPE_XGBOOST_FUNCTION(XGBGetLastError);
    decltype(&XGDMatrixCreateFromMat) createMatrix = CAWPE_XGBOOST_FUNCTION(XGDMatrixCreateFromMat);
    decltype(&XGDMatrixSetFloatInfo) setNumbers = CAWPE_XGBOOST_FUNCTION(XGDMatrixSetFloatInfo);
    decltype(&XGDMatrixSetStrFeatureInfo) setTexts = CAWPE_XGBOOST_FUNCTION(XGDMatrixSetStrFeatureInfo);
    decltype(&XGDMatrixFree) freeMatrix = CAWPE_XGBOOST_FUNCTION(XGDMatrixFree);
    decltype(&XGBoosterCreate) createBooster = CAWPE_XGBOOST_FUNCTION(XGBoosterCreate);
    decltype(&XGBoosterSetParam) setParam = CAWPE_XGBOOST_FUNCTION(XGBoosterSetParam);
    decltype(&XGBoosterUpdateOneIter) boost = CAWPE_XGBOOST_FUNCTION(XGBoosterUpdateOneIter);
    decltype(&XGBoosterDumpModelExWithFeatures) dump = CAWPE_XGBOOST_FUNCTION(XGBoosterDumpModelExWithFeatures);
    decltype(&XGBoosterFree) freeBooster = CAWPE_XGBOOST_FUNCTION(XGBoosterFree);
};

const Api& api()
{
    static const Api functions;
    return functions;
}

void check(int status)
{
    if (status != 0)
        throw Error(fill(tr("XGBoost failed: %1"), QString(api().lastError()).section('\n', 0, 0)));
}

std::vector<const char*> featureTypes(const XgboostTask& task)
{
    std::vector<const char*> types;
    for (const bool isCategorical : task.isCategorical)
        types.push_back(isCategorical ? "c" : "q");
    return types;
}

Handle matrixOf(const XgboostTask& task)
{
    DMatrixHandle created = nullptr;
    check(api().createMatrix(task.cells.data(), task.cells.rows(), task.cells.cols(),
                             std::numeric_limits<float>::quiet_NaN(), &created));
    Handle matrix(created, api().freeMatrix);
    check(api().setNumbers(created, "label", task.labels.data(), task.labels.size()));
    std::vector<const char*> types = featureTypes(task);
    check(api().setTexts(created, "feature_type", types.data(), types.size()));
    return matrix;
}

/// The numbers in a line of the library's dump, whatever stands between them.
std::vector<double> numbersIn(std::string_view line)
{
    std::vector<double> numbers;
    for (std::size_t at = 0; (at = line.find_first_of("-0123456789", at)) != std::string_view::npos;) {
        const char* end = std::from_chars(line.data() + at, line.data() + line.size(), numbers.emplace_back()).ptr;
        at = std::max<std::size_t>(at + 1, end - line.data());
    }
    return numbers;
}

/// Each line is like "3:leaf=0.25", "0:[7<2.5] yes=1,no=2,missing=1" or "0:[7:{4}] yes=2,no=1,missing=1".
XgboostTree parseTree(std::string_view dump)
{
    constexpr std::size_t NumbersInALeaf = 2;
    constexpr std::size_t NumbersInASplit = 6;
    XgboostTree tree;
    while (!dump.empty()) {
        const std::string_view line = dump.substr(0, dump.find('\n'));
        dump.remove_prefix(std::min(dump.size(), line.size() + 1));
        const std::vector<double> numbers = numbersIn(line);
        if (numbers.size() != NumbersInALeaf && numbers.size() != NumbersInASplit)
            throw Error(fill(tr("XGBoost gave a tree that could not be read: %1"),
                             QString::fromUtf8(line.data(), std::ssize(line))));
        const auto id = std::size_t(numbers[0]);
        tree.resize(std::max(tree.size(), id + 1));
        if (numbers.size() == NumbersInALeaf)
            tree[id] = {.value = float(numbers[1])};
        else
            tree[id] = {.feature = int(numbers[1]),
                        .value = float(numbers[2]),
                        .yes = int(numbers[3]),
                        .no = int(numbers[4]),
                        .missing = int(numbers[5])};
    }
    return tree;
}

std::vector<XgboostTree> treesOf(const Handle& booster, std::vector<const char*> types)
{
    std::vector<std::string> numbers(types.size());
    std::vector<const char*> names;
    for (std::string& number : numbers)
        names.push_back((number = std::to_string(names.size())).c_str());
    bst_ulong count = 0;
    const char** dumps = nullptr;
    check(api().dump(booster.get(), int(types.size()), names.data(), types.data(), 0, "text", &count, &dumps));
    std::vector<XgboostTree> trees(count);
    std::transform(dumps, dumps + count, trees.begin(), parseTree);
    return trees;
}

std::vector<XgboostTree> boost(XgboostTask task, const std::stop_token& stop)
{
    const Handle matrix = matrixOf(task);
    task.cells = {};
    const DMatrixHandle cached = matrix.get();
    BoosterHandle created = nullptr;
    check(api().createBooster(&cached, 1, &created));
    const Handle booster(created, api().freeBooster);
    task.settings.insert({{"nthread", "1"}, {"verbosity", "0"}});
    for (auto setting = task.settings.cbegin(); setting != task.settings.cend(); ++setting)
        check(api().setParam(created, qUtf8Printable(setting.key()), qUtf8Printable(setting.value())));
    for (int round = 0; round < task.rounds; ++round) {
        throwIfStopped(stop);
        check(api().boost(created, round, cached));
    }
    return treesOf(booster, featureTypes(task));
}

} // namespace

std::vector<XgboostTree> growWithXgboost(XgboostTask task, const std::stop_token& stop)
{
    // A round cannot be interrupted and takes seconds on large data, so the fit has a thread that can be left behind.
    const auto trees = std::make_shared<std::vector<XgboostTree>>();
    std::future<void> fit = std::async(
        std::launch::async, [trees, task = std::move(task), stop]() mutable { *trees = boost(std::move(task), stop); });
    while (fit.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
        if (stop.stop_requested()) {
            abandon(std::move(fit));
            throw Cancelled();
        }
    }
    fit.get();
    return std::move(*trees);
}

} // namespace cawpe
