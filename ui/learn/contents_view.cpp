#include "ui/learn/contents_view.h"

#include "core/learn/course.h"
#include "core/learn/covers.h"
#include "core/support/files.h"
#include "core/support/text.h"
#include "ui/learn/prose.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/chart_view.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/layout.h"

#include <QScrollArea>
#include <QSettings>

namespace cawpe::lessons {
namespace {

constexpr int Columns = 6;
constexpr auto DoneKey = "learn/done";

/// By the step's title, so that progress survives a step being added before it.
QString taskId(const Lesson& lesson, const Step& step, int task)
{
    return fill("%1/%2/%3", lesson.id, step.title, task);
}

QString lessonFilter()
{
    return tr("Lessons (*.md)");
}

QLabel* blurb(const QString& text)
{
    QLabel* words = wrappedLabel(text, "quiet");
    words->setAlignment(Qt::AlignTop);
    return words;
}

} // namespace

ContentsView::ContentsView(JobPool& pool) : m_runner(pool), m_banner(new Banner)
{
    std::vector<QWidget*> cards;
    for (const Lesson& lesson : course()) {
        const int index = int(cards.size());
        cards.push_back(card(lesson.id, fill("%1. %2", index + 1, lesson.title), lesson.question,
                             [this, index] { emit lessonChosen(index); }));
    }
    cards.push_back(card("sandbox", tr("Sandbox"),
                         tr("Paint your own points, and watch the members and the ensemble follow."),
                         [this] { emit sandboxChosen(); }));
    cards.push_back(teacherCard());

    auto* grid = new QGridLayout;
    grid->setSpacing(CardGap);
    for (int place = 0; place < std::ssize(cards); ++place) {
        cards[place]->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        grid->addWidget(cards[place], place / Columns, place % Columns);
        grid->setColumnStretch(place % Columns, 1);
        grid->setRowStretch(place / Columns, 1);
    }
    QLayout* heading =
        row({label(tr("How ensembles work"), "title"),
             {new ElidedLabel(tr("Predict, then try it. Every picture is computed as you watch."), "quiet"), 1}},
            14);
    setLayout(column({scrolling(frame(column({heading, m_banner, {grid, 1}}, CardGap, {14, 10, 14, 12})))}));
    showProgress();
}

QWidget* ContentsView::card(const QString& id, const QString& title, const QString& text,
                            const std::function<void()>& onClick)
{
    auto* cover = m_covers.emplace_back(new ChartView);
    cover->setMinimumSize(60, 60);
    cover->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_ticks[id] = label({}, "heading");
    m_ticks[id]->setObjectName(id + "-progress");
    QLabel* words = blurb(text);
    words->setFixedHeight(3 * words->fontMetrics().lineSpacing());
    auto* made =
        new PanelButton(column({{cover, 1}, Space{4}, row({{wrappedLabel(title, "heading"), 1}, m_ticks[id]}), words},
                               3, {13, 12, 13, 4}),
                        onClick);
    made->setObjectName(id);
    made->setAccessibleName(title);
    made->setAccessibleDescription(text);
    return withRole(made, "tile");
}

QWidget* ContentsView::teacherCard()
{
    QPushButton* open = button(tr("Open…"), [this] {
        if (const QString path =
                askFileToOpen(this, tr("Open a lesson or a sandbox"), tr("Lessons and sandboxes (*.md *.sandbox)"));
            !path.isEmpty())
            emit fileChosen(path);
    });
    return frame(column({label(tr("Your own lesson"), "heading"),
                         {blurb(tr("A lesson is a Markdown file that names these same controls and charts. Start from "
                                   "an example, and open it here. A saved sandbox opens here too.")),
                          1},
                         button(tr("Save an example…"), [this] { saveExample(); }),
                         open},
                        6, {13, 12, 13, 12}),
                 "card");
}

void ContentsView::saveExample()
{
    const QString path = askFileToSave(this, tr("Save an example lesson"), "my-lesson.md", lessonFilter());
    if (path.isEmpty())
        return;
    try {
        saveAtomically(path, readWholeFile(":/lessons/01-committee.md"));
        m_banner->setMessage(
            Banner::Tone::Info,
            fill(tr("Saved %1. Edit it in any text editor; the manual's page on lessons has the format."), path),
            {{tr("Open it"), [this, path] { emit fileChosen(path); }}});
    } catch (const Error& error) {
        m_banner->setMessage(Banner::Tone::Problem, error.message());
    }
}

void ContentsView::markDone(const Lesson& lesson, int step, int task)
{
    QStringList done = QSettings().value(DoneKey).toStringList() << taskId(lesson, lesson.steps[step], task);
    done.removeDuplicates();
    QSettings().setValue(DoneKey, done);
    showProgress();
}

void ContentsView::showProgress()
{
    const QStringList done = QSettings().value(DoneKey).toStringList();
    for (const Lesson& lesson : course()) {
        int tasks = 0;
        int tasksDone = 0;
        for (const Step& step : lesson.steps) {
            for (int task = 0; task < std::ssize(step.tasks); ++task, ++tasks)
                tasksDone += int(done.contains(taskId(lesson, step, task)));
        }
        QLabel* tick = m_ticks[lesson.id];
        tick->setText(tasksDone == tasks ? tr("✓") : tasksDone > 0 ? fill("%1/%2", tasksDone, tasks) : QString());
        tick->setAccessibleName(fill(tr("%1 of %2 tasks done"), tasksDone, tasks));
    }
}

void ContentsView::drawCover(int index)
{
    m_coversDrawn = index;
    if (index == std::ssize(m_covers))
        return;
    m_runner.start(
        Priority::Interactive,
        [index](const Progress& progress) {
            return index < std::ssize(course()) ? coverOf(course()[index], progress.stopToken())
                                                : sandboxCover(progress.stopToken());
        },
        [this, index](Chart cover) {
            m_covers[index]->setChart(std::move(cover));
            drawCover(index + 1);
        },
        [this](const std::exception_ptr& failure) { m_banner->setMessage(Banner::Tone::Problem, describe(failure)); });
}

void ContentsView::showEvent(QShowEvent*)
{
    drawCover(m_coversDrawn);
}

void ContentsView::hideEvent(QHideEvent*)
{
    m_runner.cancel();
}

} // namespace cawpe::lessons
