#include "core/data/examples.h"
#include "core/support/abandoned_work.h"
#include "core/support/text.h"
#include "core/support/version.h"
#include "ui/shell/main_window.h"
#include "ui/shell/menus.h"

#include <QApplication>
#include <QCommandLineParser>

namespace {

/// Running out of memory in a handler ends that action, and not the program with the user's work in it.
class Application : public QApplication {
public:
    using QApplication::QApplication;

    std::function<void(const QString&)> onFailure;

private:
    bool notify(QObject* receiver, QEvent* event) override
    try {
        return QApplication::notify(receiver, event);
    } catch (...) {
        if (!onFailure)
            throw;
        onFailure(cawpe::describe(std::current_exception()));
        return true;
    }
};

int runWindow(int argc, char** argv)
{
    using namespace cawpe;
    Application application(argc, argv);
    QApplication::setOrganizationName("cawpe");
    QApplication::setApplicationName("cawpe-workbench");
    QApplication::setApplicationVersion(cawpe::version());
    QCommandLineParser parser;
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("file", tr("Data, a project, a study or a lesson to open."), "[FILE]");
    parser.process(application);

    applyRememberedTheme();
    JobPool pool;
    MainWindow window(pool);
    window.open(parser.positionalArguments().value(0, examples().front().path()));
    window.show();
    application.onFailure = [&document = window.document()](const QString& cause) {
        if (document.problem().text != cause) // Showing it may fail in the same way.
            document.report({cause});
    };
    const int status = QApplication::exec();
    application.onFailure = {};
    return status;
}

} // namespace

int main(int argc, char** argv)
{
    return cawpe::exitWithoutWaiting(runWindow(argc, argv));
}
