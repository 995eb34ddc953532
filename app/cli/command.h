#pragma once

#include <QCommandLineParser>

#include <functional>
#include <vector>

class QJsonObject;

namespace cawpe {

/// A subcommand's parsed words. Every accessor throws InputError for a bad value.
class Arguments {
public:
    /// `words` leaves out the program and the subcommand. Prints the help and exits if asked to.
    Arguments(const QString& usage, const QString& summary, const QList<QCommandLineOption>& options,
              const QStringList& words);

    bool has(const QString& option) const { return m_parser.isSet(option); }
    /// The names of the options that were given.
    QStringList given() const { return m_parser.optionNames(); }
    QString text(const QString& option) const { return m_parser.value(option); }
    QString required(const QString& option) const;
    /// Every value of an option that may be repeated.
    QStringList texts(const QString& option) const { return m_parser.values(option); }
    int integer(const QString& option, int fallback, int min, int max) const;
    /// --alpha, which may be "inf".
    double alpha() const;
    /// --threads, or 0 for all cores.
    int threads() const { return integer("threads", 0, 1, 1024); }
    /// Exactly as many as the usage line asks for.
    QStringList positionals(int count) const;
    void rejectTogether(const QString& option, const QString& other) const;

private:
    QString m_usage;
    QCommandLineParser m_parser;
};

struct Command {
    /// One word, or two: "study run".
    QString name;
    /// What follows the name in the usage line.
    QString operands;
    QString summary;
    QList<QCommandLineOption> options;
    /// Throws to fail. None for a command that draws: `cawpe-draw` runs those, so that the rest start without Qt Gui.
    std::function<void(const Arguments&)> run;
    /// An option that makes it draw.
    QString drawingOption;
};

QCommandLineOption threadsOption();

/// Runs the command that `words` names, reports any failure, and returns the exit status.
int dispatch(const std::vector<Command>& commands, const QStringList& words);

/// To standard output.
void print(const QString& text);
void print(const QJsonObject& object);
/// One line to standard error.
void warn(const QString& text);
/// Rewrites one line of standard error, if that is a terminal. Empty text clears it.
void showProgress(const QString& text);

} // namespace cawpe
