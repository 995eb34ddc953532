#include "core/learn/lesson.h"

#include "core/learn/lesson_data.h"
#include "core/support/error.h"
#include "core/support/matrix.h"
#include "core/support/text.h"

#include <QDir>
#include <QRegularExpression>
#include <QUrl>

namespace cawpe::lessons {
namespace {

constexpr int MostSteps = 30;
constexpr int MostControls = 3;

/// A heading, a directive, an answer or a paragraph, with the lines that continue it.
struct Block {
    int line;
    QString text;
};

const QRegularExpression Heading(R"(^(#{1,3})\s+(.*)$)");
const QRegularExpression Directive(R"(^@(\S*)\s*(.*)$)");
const QRegularExpression ListItem(R"(^[-*+]\s+)");

std::vector<Block> blocksOf(const QString& text)
{
    static const QRegularExpression lineEnd("\r\n|\n|\r");
    std::vector<Block> blocks;
    bool isOpen = false;
    int number = 0;
    for (const QString& line : text.split(lineEnd)) {
        ++number;
        const QString trimmed = line.trimmed();
        const bool standsAlone = Heading.match(trimmed).hasMatch() || trimmed.startsWith('@');
        if (!trimmed.isEmpty()) {
            if (isOpen && !standsAlone && !ListItem.match(trimmed).hasMatch())
                blocks.back().text += '\n' + trimmed;
            else
                blocks.push_back({number, trimmed});
        }
        isOpen = !trimmed.isEmpty() && !standsAlone;
    }
    return blocks;
}

QStringList commaSeparated(const QString& text)
{
    return text.simplified().remove(' ').split(',', Qt::SkipEmptyParts);
}

class Parser {
public:
    Parser(QString name, QString folder) : m_name(std::move(name)), m_folder(std::move(folder)) {}

    Lesson parse(const QString& text)
    {
        try {
            for (const Block& block : blocksOf(text))
                take(block);
            closeSection();
            if (m_lesson.steps.empty())
                throw InputError(tr("A lesson needs a \"# Title\" and at least one \"## Step\"."));
        } catch (const InputError& error) {
            throw InputError(fill(tr("%1, line %2: %3"), m_name, m_line, error.message()));
        }
        return m_lesson;
    }

private:
    enum class Section { Start, Question, Step, Predict, Try };

    void take(const Block& block)
    {
        const QRegularExpressionMatch heading = Heading.match(block.text);
        if (heading.hasMatch())
            closeSection();
        m_line = block.line;
        if (heading.hasMatch())
            return openSection(int(heading.capturedLength(1)), heading.captured(2));
        if (m_section == Section::Start)
            throw InputError(tr("A lesson starts with \"# Title\"."));
        if (const QRegularExpressionMatch directive = Directive.match(block.text); directive.hasMatch())
            return takeDirective(directive.captured(1), directive.captured(2));
        takeText(block.text);
    }

    void openSection(int level, const QString& title)
    {
        static const QRegularExpression activity(R"(^(Predict|Try):\s*(.+)$)");
        m_sectionLine = m_line;
        if ((level == 1) != (m_section == Section::Start))
            throw InputError(tr("A lesson has one \"# Title\", on its first line."));
        if (level == 1) {
            m_lesson.title = title;
            m_section = Section::Question;
        } else if (level == 2) {
            if (std::ssize(m_lesson.steps) == MostSteps)
                throw InputError(fill(tr("A lesson has at most %1 steps."), MostSteps));
            m_lesson.steps.push_back({title});
            m_section = Section::Step;
        } else if (const QRegularExpressionMatch match = activity.match(title); match.hasMatch()) {
            openActivity(match.captured(1) == "Try" ? Section::Try : Section::Predict, match.captured(2));
        } else {
            throw InputError(tr("A \"###\" heading starts with \"Predict:\" or \"Try:\"."));
        }
    }

    void openActivity(Section section, const QString& text)
    {
        checkQuotes(text, factNames());
        m_section = section;
        m_hasGoal = false;
        if (section == Section::Try)
            step().tasks.push_back({text});
        else if (step().prediction || !step().tasks.empty())
            throw InputError(tr("A step has one prediction at most, before its things to try."));
        else
            step().prediction = Question{text};
    }

    void closeSection()
    {
        const auto require = [&](bool isMet, const QString& message) {
            m_line = m_sectionLine;
            if (!isMet)
                throw InputError(message);
        };
        if (m_section == Section::Step)
            require(step().demo != &noDemo() || !step().text.empty(), tr("This step needs text or a \"@show\" line."));
        if (m_section == Section::Try)
            require(m_hasGoal && !step().tasks.back().solution.isEmpty(),
                    tr("A thing to try needs a \"@goal\" line and a \"@solution\" line."));
        if (m_section == Section::Predict) {
            const Passage& answers = step().prediction->answers;
            const auto plain = std::ranges::count(answers, Paragraph::When::Always, &Paragraph::when);
            require(answers.size() >= 2 && plain < std::ssize(answers),
                    tr("A prediction needs a list of answers, at least one of them marked {right} or {if ...}."));
        }
    }

    void takeDirective(const QString& name, const QString& value)
    {
        if (m_section == Section::Step && name == "show" && step().demo == &noDemo())
            return show(Recipe::parse(value));
        if (step().demo == &noDemo())
            throw InputError(fill(tr("The step's \"@show\" line must come before \"@%1\"."), name));
        if (m_section == Section::Step && name == "play")
            return choosePlayed(value);
        if (m_section == Section::Step && name == "data")
            return chooseData(value);
        if (m_section == Section::Step && name == "members")
            return chooseMembers(value);
        if (m_section == Section::Step && name == "controls")
            return chooseControls(commaSeparated(value));
        if (m_section == Section::Step && name == "figures")
            return chooseFigures(commaSeparated(value));
        if (m_section == Section::Try && name == "goal") {
            step().tasks.back().goal = condition(value);
            m_hasGoal = true;
        } else if (m_section == Section::Try && name == "solution") {
            const ControlValues solution = Recipe::parse(step().demo->id + ':' + value).settings;
            const ControlValues checked = step().demo->complete(solution);
            for (const QString& key : solution.keys())
                step().tasks.back().solution[key] = checked[key];
            step().tasks.back().solutionLine = m_line;
        } else {
            throw InputError(fill(tr("\"@%1\" cannot stand here. A step takes one @show, then @controls, @figures, "
                                     "@play, @data and @members; a thing to try takes @goal and @solution."),
                                  name));
        }
    }

    void show(const Recipe& recipe)
    {
        Step& shown = m_lesson.steps.back();
        shown.demo = &findDemo(recipe.id);
        shown.settings = shown.demo->complete(recipe.settings);
        shown.figures = indices(int(shown.demo->figures.size()) - shown.demo->extraFigures);
    }

    void choosePlayed(const QString& key)
    {
        if (step().demo->control(key).stops.empty())
            throw InputError(fill(tr("Only a slider can be played, and \"%1\" is not one."), key));
        step().played = key;
    }

    void chooseData(const QString& text)
    {
        static const QRegularExpression form(R"(^(.*?)(?::target=(.+))?$)");
        if (!step().demo->takesOwnData() || m_folder.isEmpty())
            throw InputError(fill(tr("%1 cannot take a data file here."), step().demo->id));
        const QRegularExpressionMatch match = form.match(text);
        if (!m_data.contains(text))
            m_data[text] = readLessonData(QDir(m_folder).filePath(match.captured(1)), match.captured(2));
        step().data = m_data[text];
    }

    void chooseMembers(const QString& text)
    {
        if (!step().demo->takesOwnMembers())
            throw InputError(fill(tr("%1 has no choice of members."), step().demo->id));
        step().members = Recipe::parseList(text.simplified().remove(' '));
        checkLessonMembers(step().members, 2);
    }

    /// With each picture's path made absolute, so that the text can be shown from anywhere.
    QString withPicturesFound(QString text) const
    {
        static const QRegularExpression picture(R"(!\[[^\]]*\]\((?|(<([^>]+)>)|(([^)\s]+))))");
        qsizetype from = 0;
        for (auto match = picture.match(text); match.hasMatch(); match = picture.match(text, from)) {
            const QString path =
                '<' + QDir(m_folder).absoluteFilePath(QUrl::fromPercentEncoding(match.captured(2).toUtf8())) + '>';
            text.replace(match.capturedStart(1), match.capturedLength(1), path);
            from = match.capturedStart(1) + path.size();
        }
        return text;
    }

    void chooseControls(QStringList keys)
    {
        keys.removeDuplicates();
        if (keys.size() > MostControls)
            throw InputError(fill(tr("A step shows at most %1 controls."), MostControls));
        step().controls.clear();
        for (const QString& key : keys)
            step().controls << step().demo->control(key).param.key;
    }

    void chooseFigures(QStringList names)
    {
        names.removeDuplicates();
        const Demo& demo = *step().demo;
        step().figures.clear();
        for (const QString& name : names.isEmpty() ? QStringList("") : names) {
            if (!demo.figures.contains(name))
                throw InputError(fill(tr("%1 has no figure \"%2\". It has %3."), demo.id, name, listed(demo.figures)));
            step().figures.push_back(int(demo.figures.indexOf(name)));
        }
    }

    void takeText(QString text)
    {
        if (m_section == Section::Question) {
            m_lesson.question = (m_lesson.question + ' ' + text).simplified();
        } else if (m_section == Section::Step) {
            step().text.push_back(paragraph(text));
        } else if (m_section == Section::Try) {
            step().tasks.back().feedback.push_back(paragraph(text));
        } else if (Question& prediction = *step().prediction;
                   prediction.explanation.empty() && ListItem.match(text).hasMatch()) {
            prediction.answers.push_back(paragraph(text.remove(ListItem)));
        } else {
            prediction.explanation.push_back(paragraph(text));
        }
    }

    Paragraph paragraph(const QString& text)
    {
        static const QRegularExpression mark(R"(^\{(?:if\s([^}]*)|(else)|right)\}\s*)");
        const QRegularExpressionMatch match = mark.match(text);
        Paragraph read{withPicturesFound(text.sliced(match.capturedLength()))};
        checkQuotes(read.markdown, factNames());
        if (match.hasMatch())
            read.when = match.hasCaptured(2) ? Paragraph::When::Else : Paragraph::When::If;
        if (match.hasCaptured(1))
            read.condition = condition(match.captured(1));
        return read;
    }

    Condition condition(const QString& text)
    {
        QStringList words{"own"};
        for (const Control& control : step().demo->controls)
            words << control.param.choices;
        return {text, factNames(), words};
    }

    QStringList factNames() { return step().demo->facts + step().settings.keys(); }

    Step& step()
    {
        if (m_lesson.steps.empty())
            throw InputError(tr("A \"## Step\" heading must come before this."));
        return m_lesson.steps.back();
    }

    const QString m_name;
    const QString m_folder;
    /// By the text of the "@data" line, so that steps share one reading.
    QMap<QString, DatasetPtr> m_data;
    Lesson m_lesson;
    Section m_section = Section::Start;
    int m_line = 1;
    int m_sectionLine = 1;
    bool m_hasGoal = false;
};

} // namespace

Lesson parseLesson(const QString& text, const QString& name, const QString& folder)
{
    return Parser(name, folder).parse(text);
}

} // namespace cawpe::lessons
