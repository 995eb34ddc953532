#include "core/learners/ensembles/xgboost_booster.h"

#include "core/support/error.h"
#include "core/support/text.h"

#include <QLibrary>
#include <QSysInfo>

#include <xgboost/c_api.h>

#include <future>

namespace cawpe {
namespace {

using Handle = std::shared_ptr<void>;

/// The library is loaded on first use. Linking it would nearly double the start-up time of every command.
QFunctionPointer resolve(const char* name)
{
    QLibrary library("xgboost", 0);
    const QFunctionPointer function = library.resolve(name);
    if (!function)
        throw Error(fill(tr("The XGBoost library could not be loaded: %1"), library.errorString()));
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
    decltype(&XGBoosterPredictFromDense) predict = CAWPE_XGBOOST_FUNCTION(XGBoosterPredictFromDense);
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

Handle matrixOf(const XgboostTask& task)
{
    DMatrixHandle created = nullptr;
    check(api().createMatrix(task.cells.data(), task.cells.rows(), task.cells.cols(),
                             std::numeric_limits<float>::quiet_NaN(), &created));
    Handle matrix(created, api().freeMatrix);
    check(api().setNumbers(created, "label", task.labels.data(), task.labels.size()));
    std::vector<const char*> types;
    for (const bool isCategorical : task.isCategorical)
        types.push_back(isCategorical ? "c" : "q");
    check(api().setTexts(created, "feature_type", types.data(), types.size()));
    return matrix;
}

Handle boost(XgboostTask task, const std::stop_token& stop)
{
    const Handle matrix = matrixOf(task);
    task.cells = {};
    const DMatrixHandle cached = matrix.get();
    BoosterHandle created = nullptr;
    check(api().createBooster(&cached, 1, &created));
    Handle booster(created, api().freeBooster);
    task.settings.insert({{"nthread", "1"}, {"verbosity", "0"}});
    for (auto setting = task.settings.cbegin(); setting != task.settings.cend(); ++setting)
        check(api().setParam(created, qUtf8Printable(setting.key()), qUtf8Printable(setting.value())));
    for (int round = 0; round < task.rounds; ++round) {
        throwIfStopped(stop);
        check(api().boost(created, round, cached));
    }
    return booster;
}

/// Lets a stopped fit finish its round unwatched. The process waits for it only on exit.
void abandon(std::future<Handle> fit)
{
    static std::mutex mutex;
    static std::vector<std::future<Handle>> fits;
    const std::scoped_lock lock(mutex);
    std::erase_if(fits,
                  [](const auto& old) { return old.wait_for(std::chrono::seconds(0)) == std::future_status::ready; });
    fits.push_back(std::move(fit));
}

} // namespace

XgboostBooster XgboostBooster::train(XgboostTask task, const std::stop_token& stop)
{
    // A round cannot be interrupted and takes seconds on large data, so the fit has a thread that can be left behind.
    std::future<Handle> fit = std::async(std::launch::async, boost, std::move(task), stop);
    while (fit.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
        if (stop.stop_requested()) {
            abandon(std::move(fit));
            throw Cancelled();
        }
    }
    return XgboostBooster(fit.get());
}

Matrix XgboostBooster::predict(MatrixView cells) const
{
    const QString array =
        fill(R"({"data": [%1, true], "shape": [%2, %3], "typestr": "%4f4", "version": 3})", quintptr(cells.data()),
             cells.rows(), cells.cols(), QSysInfo::ByteOrder == QSysInfo::LittleEndian ? "<" : ">");
    const char* request = R"({"type": 0, "training": false, "iteration_begin": 0, "iteration_end": 0,
                              "strict_shape": true, "missing": NaN, "cache_id": 0})";
    const bst_ulong* shape = nullptr;
    bst_ulong dimensions = 0;
    const float* values = nullptr;
    check(api().predict(m_handle.get(), qUtf8Printable(array), request, nullptr, &shape, &dimensions, &values));
    Matrix outputs(cells.rows(), int(shape[1]));
    outputs.setRows(0, {values, outputs.rows(), outputs.cols()});
    return outputs;
}

} // namespace cawpe
