#include "app/draw/drawing_commands.h"

#include <QApplication>

/// Runs the subcommands of `cawpe` that draw. It is a program of its own so that the others start without Qt Gui.
int main(int argc, char** argv)
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("QT_LOGGING_RULES", "default.warning=false"); // Such as the one about having no runtime folder.
    int programOnly = 1; // Qt would take options such as --style and --title for its own.
    const QApplication application(programOnly, argv);
    QStringList words;
    for (int i = 1; i < argc; ++i)
        words << QString::fromLocal8Bit(argv[i]);
    return cawpe::dispatch(cawpe::drawingCommands(), words);
}
