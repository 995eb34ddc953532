#include "app/cli/command.h"

#include "core/combiners/alpha.h"
#include "core/support/error.h"
#include "core/support/text.h"
#include "core/support/text_table.h"

#include <QJsonDocument>
#include <QJsonObject>

#include <cerrno>
#include <cstdio>
#include <unistd.h>

namespace cawpe {
namespace {

QString overview(const std::vector<Command>& commands)
{
    TextTable table{{tr("Command"), tr("What it does")}};
    for (const Command& command : commands)
        table.rows.push_back({"cawpe " + command.name, command.summary});
    return table.toPlainText() + tr("\nAdd --help to a command for its options.\n");
}

/// Becomes that program, so that a signal sent to `cawpe` reaches the work.
[[noreturn]] void runInDrawingProgram(const QStringList& words)
{
    const QString program = QCoreApplication::applicationDirPath() + "/cawpe-draw";
    std::vector<QByteArray> encoded{program.toLocal8Bit()};
    for (const QString& word : words)
        encoded.push_back(word.toLocal8Bit());
    std::vector<char*> argv(encoded.size() + 1);
    std::ranges::transform(encoded, argv.begin(), [](QByteArray& word) { return word.data(); });
    execv(argv.front(), argv.data());
    const QString cause = qt_error_string(errno);
    throw Error(fill(tr("%1 could not be started: %2"), program, cause));
}

int runNamedCommand(const std::vector<Command>& commands, const QStringList& words)
{
    for (const Command& command : commands) {
        const QStringList name = command.name.split(' ');
        if (words.mid(0, name.size()) != name)
            continue;
        const auto draws = [&](const QString& word) { return word.section('=', 0, 0) == "--" + command.drawingOption; };
        if (!command.run || (!command.drawingOption.isEmpty() && std::ranges::any_of(words, draws)))
            runInDrawingProgram(words);
        const QString usage = QStringList{"cawpe", command.name, command.operands}.join(' ').trimmed();
        command.run(Arguments(usage, command.summary, command.options, words.mid(name.size())));
        return 0;
    }
    if (words.contains("--help") || words.contains("-h") || words == QStringList{"help"}) {
        print(overview(commands));
        return 0;
    }
    const QString cause =
        words.isEmpty() ? tr("Name a command.") : fill(tr("There is no command \"%1\"."), words.join(' '));
    throw InputError(cause + "\n\n" + overview(commands).trimmed());
}

} // namespace

Arguments::Arguments(const QString& usage, const QString& summary, const QList<QCommandLineOption>& options,
                     const QStringList& words)
    : m_usage(usage)
{
    m_parser.addOptions(options);
    m_parser.addOption({{"h", "help"}, tr("Show this help.")});
    if (!m_parser.parse(QStringList{"cawpe"} + words))
        throw InputError(fill(tr("%1 Add --help to see the options."), m_parser.errorText()));
    if (has("help")) {
        print(fill(tr("Usage: %1 [options]\n%2\n%3"), usage, summary, m_parser.helpText().section('\n', 1)));
        std::exit(0);
    }
}

QString Arguments::required(const QString& option) const
{
    if (!has(option))
        throw InputError(fill(tr("--%1 is needed. Usage: %2"), option, m_usage));
    return text(option);
}

int Arguments::integer(const QString& option, int fallback, int min, int max) const
{
    if (!has(option))
        return fallback;
    bool parsed = false;
    const int value = text(option).toInt(&parsed);
    if (!parsed || value < min || value > max)
        throw InputError(
            fill(tr("--%1 must be a whole number from %2 to %3, not \"%4\"."), option, min, max, text(option)));
    return value;
}

double Arguments::alpha() const
{
    if (!has("alpha"))
        return DefaultAlpha;
    bool parsed = false;
    const double value = text("alpha").replace("infinity", "inf", Qt::CaseInsensitive).toDouble(&parsed);
    if (!parsed || !(value >= 0))
        throw InputError(fill(tr("--alpha must be a number from 0 up, or inf, not \"%1\"."), text("alpha")));
    return value;
}

QStringList Arguments::positionals(int count) const
{
    if (m_parser.positionalArguments().size() != count)
        throw InputError(fill(tr("Usage: %1 [options]"), m_usage));
    return m_parser.positionalArguments();
}

void Arguments::rejectTogether(const QString& option, const QString& other) const
{
    if (has(option) && has(other))
        throw InputError(fill(tr("Give --%1 or --%2, not both."), option, other));
}

QCommandLineOption threadsOption()
{
    return {"threads", tr("The default is all cores. Results do not depend on it."), "N"};
}

int dispatch(const std::vector<Command>& commands, const QStringList& words)
{
    try {
        return runNamedCommand(commands, words);
    } catch (const InputError& error) {
        warn("cawpe: " + error.message());
        return 2;
    } catch (...) {
        warn("cawpe: " + describe(std::current_exception()));
        return 1;
    }
}

void print(const QString& text)
{
    const QByteArray bytes = text.toUtf8();
    if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != std::size_t(bytes.size()) || std::fflush(stdout) != 0)
        throw Error(fill(tr("The output could not be written: %1"), qt_error_string(errno)));
}

void print(const QJsonObject& object)
{
    print(QString::fromUtf8(QJsonDocument(object).toJson()));
}

void warn(const QString& text)
{
    showProgress({});
    std::fprintf(stderr, "%s\n", qUtf8Printable(text));
}

void showProgress(const QString& text)
{
    if (isatty(STDERR_FILENO))
        std::fprintf(stderr, "\r\033[K%s", qUtf8Printable(text));
}

} // namespace cawpe
