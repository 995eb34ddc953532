#include "core/data/examples.h"
#include "core/support/text.h"
#include "ui/window/main_window.h"
#include "ui/window/menus.h"

#include <QApplication>
#include <QCommandLineParser>

int main(int argc, char** argv)
{
    using namespace cawpe;
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("cawpe");
    QApplication::setApplicationName("cawpe-workbench");
    QApplication::setApplicationVersion(CAWPE_VERSION);
    QCommandLineParser parser;
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("file", tr("Data or a project to open."), "[FILE]");
    parser.process(application);

    applyRememberedTheme();
    JobPool pool;
    MainWindow window(pool);
    window.document().open(parser.positionalArguments().value(0, examples().front().path()));
    window.show();
    return QApplication::exec();
}
