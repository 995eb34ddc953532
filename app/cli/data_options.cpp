#include "app/cli/data_options.h"

#include <QJsonObject>

namespace cawpe {

QList<QCommandLineOption> dataOptions()
{
    return {};
}

Source readSource(const QString& path, const Arguments&)
{
    return {path, {}, readTable(path)};
}

Roles rolesFrom(const Arguments&)
{
    return {};
}

QJsonObject dataJson(const Prepared& prepared)
{
    return {{"rows", prepared.dataset->rowCount()}, {"target", prepared.target}};
}

} // namespace cawpe
