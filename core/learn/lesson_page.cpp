#include "core/learn/lesson_page.h"

#include "core/support/text.h"

#include <set>

namespace cawpe::lessons {
namespace {

constexpr int MostStops = 30;
/// For a control whose every stop fits the models again.
constexpr int MostRefittedStops = 10;
constexpr int RowHeight = 420;
constexpr int StackHeight = 480;

/// The first slider that solves a task alone, or else the one that is played, or else the first control on show. Null
/// if there is none.
const Control* mainControl(const Step& step)
{
    for (const Task& task : step.tasks) {
        if (task.solution.size() == 1 && !step.demo->control(task.solution.firstKey()).stops.empty())
            return &step.demo->control(task.solution.firstKey());
    }
    const QString key = step.played.isEmpty() ? step.controls.value(0) : step.played;
    return key.isEmpty() || step.fixes(key) ? nullptr : &step.demo->control(key);
}

/// Evenly spread, with the opening value and those of the solutions.
QStringList stopsOf(const Control& control, const Step& step)
{
    if (control.stops.empty())
        return control.param.choices;
    const int count = int(control.stops.size());
    const int most = control.refits && step.demo->isRandom ? MostRefittedStops : MostStops;
    std::set<double> values{control.stops.back(), step.settings[control.param.key].toDouble()};
    for (int stop = 0; stop < count; stop += (count + most - 1) / most)
        values.insert(control.stops[stop]);
    for (const Task& task : step.tasks) {
        if (task.solution.contains(control.param.key))
            values.insert(task.solution[control.param.key].toDouble());
    }
    QStringList stops;
    std::ranges::transform(values, std::back_inserter(stops), exactNumber);
    return stops;
}

std::vector<QSize> sizesOf(const Step& step, const Scene& scene)
{
    int total = 0;
    for (const int figure : step.figures)
        total += scene.figures[figure].stretch;
    std::vector<QSize> sizes;
    for (const int figure : step.figures) {
        const int stretch = scene.figures[figure].stretch;
        sizes.push_back(step.demo->isStacked && step.figures.size() > 1
                            ? QSize(WebPage::RowWidth, StackHeight * stretch / total)
                            : QSize(WebPage::RowWidth * stretch / total, RowHeight));
    }
    return sizes;
}

/// Plays one step at many settings.
class StepFrames {
public:
    StepFrames(const Step& step, std::uint64_t seed, std::stop_token stop)
        : m_step(step), m_seed(seed), m_stop(std::move(stop)), m_opening(played({}))
    {
    }

    WebPage::Section section()
    {
        WebPage::Section section{.title = m_step.title, .sizes = sizesOf(m_step, m_opening)};
        if (const Control* control = mainControl(m_step)) {
            const QString& key = control->param.key;
            section.sliderLabel = control->param.label;
            for (const QString& value : stopsOf(*control, m_step)) {
                const bool isOpening = control->fact(value).text == m_opening.facts[key].text;
                if (isOpening)
                    section.openingFrame = int(section.frames.size());
                section.frames.push_back(isOpening ? openingFrame() : frameOf(played({{key, value}})));
            }
        } else {
            section.frames = {openingFrame()};
        }
        for (const Task& task : m_step.tasks)
            section.tasks.push_back(
                {.text = quoteFacts(task.instruction, m_opening.facts), .solution = frameOf(played(task.solution))});
        if (m_step.prediction)
            section.question = questionOf(*m_step.prediction);
        return section;
    }

private:
    Scene played(const ControlValues& changes)
    {
        return play(m_step.input(m_seed, changes), m_cache, QDeadlineTimer::Forever, m_stop);
    }

    WebPage::Frame frameOf(const Scene& scene) const
    {
        const Control* control = mainControl(m_step);
        // Text that leads up to a question keeps to that question.
        WebPage::Frame frame{.setting = control ? scene.facts[control->param.key].text : QString(),
                             .charts = m_step.charts(scene, true),
                             .text = narrate(m_step.text, (m_step.prediction ? m_opening : scene).facts)};
        for (const Task& task : m_step.tasks)
            frame.feedback << (task.goal.holds(scene.facts) ? narrate(task.feedback, scene.facts) : QString());
        return frame;
    }

    WebPage::Frame openingFrame() const
    {
        WebPage::Frame frame = frameOf(m_opening);
        if (m_step.prediction)
            frame.explanation = narrate(m_step.prediction->explanation, m_opening.facts);
        return frame;
    }

    WebPage::Question questionOf(const Question& prediction) const
    {
        WebPage::Question question{.text = quoteFacts(prediction.question, m_opening.facts),
                                   .rightAnswer = prediction.rightAnswer(m_opening.facts),
                                   .frame = frameOf(m_opening)};
        question.frame.charts = m_step.charts(m_opening, false);
        for (const Paragraph& answer : prediction.answers)
            question.answers << quoteFacts(answer.markdown, m_opening.facts);
        return question;
    }

    const Step& m_step;
    const std::uint64_t m_seed;
    const std::stop_token m_stop;
    DemoCache m_cache;
    const Scene m_opening;
};

} // namespace

WebPage webPageOf(const Lesson& lesson, std::uint64_t seed, const Progress& progress)
{
    WebPage page{.title = lesson.title, .subtitle = lesson.question};
    for (const Step& step : lesson.steps) {
        progress.report(double(page.sections.size()) / double(lesson.steps.size()));
        page.sections.push_back(StepFrames(step, seed, progress.stopToken()).section());
    }
    return page;
}

} // namespace cawpe::lessons
