#include "app/cli/commands.h"
#include "core/kernels/kernels.h"
#include "core/support/abandoned_work.h"
#include "core/support/version.h"

#include <QCoreApplication>

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    const QStringList words = QCoreApplication::arguments().mid(1);
    if (words == QStringList{"--version"}) {
        cawpe::print(QString("cawpe %1 (%2 kernels)\n").arg(cawpe::version(), cawpe::kernels::vectorPath()));
        return 0;
    }
    return cawpe::exitWithoutWaiting(cawpe::dispatch(cawpe::allCommands(), words));
}
