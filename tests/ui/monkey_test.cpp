#include "core/evaluation/line_up.h"
#include "core/evaluation/member_run.h"
#include "core/figures/summary.h"
#include "tests/ui/support/workbench.h"

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QSlider>
#include <QTabBar>
#include <QTest>

using namespace cawpe;
using namespace cawpe::test;

namespace {

/// Does at random what a user could do in Explore.
class Monkey {
public:
    Monkey(Workbench& bench, QStringList files, Seed seed) : m_bench(bench), m_files(std::move(files)), m_rng(seed)
    {
        m_dismisser.callOnTimeout([] {
            for (QWidget* window : {QApplication::activePopupWidget(), QApplication::activeModalWidget()}) {
                if (window)
                    window->close();
            }
        });
        m_dismisser.start(1);
    }

    void act()
    {
        const int choice = m_rng.below(100);
        if (choice < 30)
            withRandom<QAbstractButton>([](QAbstractButton* button) { button->click(); });
        else if (choice < 50)
            withRandom<ChartView>([this](ChartView* view) { scribble(view); });
        else if (choice < 62)
            withRandom<QSlider>([this](QSlider* slider) { slider->setValue(m_rng.below(slider->maximum() + 1)); });
        else if (choice < 74)
            withRandom<QComboBox>([this](QComboBox* box) { choose(box); });
        else if (choice < 86)
            withRandom<QTabBar>([this](QTabBar* tabs) {
                QTest::mouseClick(tabs, Qt::LeftButton, {}, tabs->tabRect(m_rng.below(tabs->count())).center());
            });
        else
            changeSettings();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        QCoreApplication::processEvents();
    }

private:
    template <typename Widget>
    void withRandom(const std::function<void(Widget*)>& action)
    {
        QList<Widget*> widgets = m_bench.named("explore")->findChildren<Widget*>();
        widgets.removeIf([](Widget* widget) { return !widget->isVisible() || !widget->isEnabled(); });
        if (!widgets.isEmpty())
            action(widgets[m_rng.below(int(widgets.size()))]);
    }

    void choose(QComboBox* box)
    {
        // The other presets are slow, and add nothing that changeSettings() does not.
        if (box->count() == 0 || box->accessibleName() == "Preset")
            return;
        box->setCurrentIndex(m_rng.below(box->count()));
        emit box->activated(box->currentIndex());
    }

    void scribble(ChartView* view)
    {
        const auto anywhere = [&] {
            return QPoint(1 + m_rng.below(view->width() - 1), 1 + m_rng.below(view->height() - 1));
        };
        QTest::mousePress(view, Qt::LeftButton, {}, anywhere());
        for (int moves = m_rng.below(5); moves > 0; --moves)
            QTest::mouseMove(view, anywhere());
        QTest::mouseRelease(view, Qt::LeftButton, {}, anywhere());
    }

    void changeSettings()
    {
        Session& session = m_bench.session();
        const QStringList lineUps{"c45,knn,naive-bayes", "stump", "logistic,cart,knn:k=1,knn:k=7,svm-linear", ""};
        switch (m_rng.below(8)) {
        case 0:
            return m_bench.document().open(m_files[m_rng.below(int(m_files.size()))]);
        case 1:
            return session.setMembers(choicesOf(Recipe::parseList(lineUps[m_rng.below(4)])));
        case 2:
            return session.setProtocol({Protocol::Kind(m_rng.below(2)), 2 + m_rng.below(5)}, m_rng.below(3));
        case 3:
            return session.setCombiner({QStringList{"cawpe", "cawpe", "mv", "nbc"}[m_rng.below(4)]});
        case 4:
            return session.undoStack().undo();
        case 5:
            return session.undoStack().redo();
        case 6:
            return session.stop();
        default:
            return session.resume();
        }
    }

    Workbench& m_bench;
    QStringList m_files;
    Rng m_rng;
    QTimer m_dismisser;
};

} // namespace

class MonkeyTest : public QObject {
    Q_OBJECT

    /// The headline worked out afresh from the settings alone.
    static QString expectedHeadline(Workbench& bench)
    {
        const Settings& settings = bench.session().settings();
        const Experiment& experiment = settings.experiment;
        const DatasetPtr data = prepare(*settings.source.table, settings.roles, settings.test.table.get()).dataset;
        if (!data || std::ranges::none_of(experiment.members, &MemberChoice::ticked))
            return "–";
        PredictionSet set{Plan::make(data, experiment.protocol.value_or(defaultProtocol(*data)), experiment.seed)};
        for (Member& member : membersOf(experiment)) {
            if (!experiment.members[member.colour].ticked)
                continue;
            member.predictions = runMember(set.plan, member.recipe);
            set.members.push_back(member);
        }
        Immediate immediate(bench.pool);
        return headlines({immediate, data, {}, set, {experiment.combiner, experiment.alpha}}).front().value;
    }

private slots:
    /// MONKEY_ROUNDS and MONKEY_SEED make it run longer, or otherwise.
    void neverCrashesOrShowsAStaleResult()
    {
        isolateApplication();
        const Scratch scratch;
        const QStringList files{
            scratch.writeCsv("three.csv", blobs({.rows = 90, .separation = 1})),
            scratch.writeCsv("two.csv", blobs({.rows = 40, .classes = 2, .features = 1, .separation = 1})),
            scratch.write("tiny.csv", "a,b,c,class\n1e300,,u,x\n2,,v,x\n,,u,y\n-4,,w,z\n5,,v,y\n"),
            ":/datasets/penguins.csv", scratch.path("absent.csv")};
        Workbench bench;
        bench.open(files.first());
        Monkey monkey(bench, files, Seed{std::uint64_t(qEnvironmentVariableIntValue("MONKEY_SEED"))});
        for (int round = 0; round < std::max(20, qEnvironmentVariableIntValue("MONKEY_ROUNDS")); ++round) {
            for (int action = 0; action < 100; ++action)
                monkey.act();
            bench.settle();
            bench.session().resume();
            bench.session().clearHandWeights();
            bench.showPage("ensemble");
            QCOMPARE(bench.named("headline")->property("text").toString(), expectedHeadline(bench));
        }
    }
};

QTEST_MAIN(MonkeyTest)
#include "monkey_test.moc"
