#include "core/charts/chart_table.h"
#include "core/evaluation/evaluate.h"
#include "core/explore/figures/chart_list.h"
#include "core/explore/summary.h"
#include "tests/ui/support/workbench.h"
#include "ui/explore/pages/page_list.h"

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QSlider>
#include <QTabBar>
#include <QTest>

#include <QPixmapCache>
#include <malloc.h>
#include <map>

using namespace cawpe;
using namespace cawpe::test;

namespace {

/// Does at random what a user could do in one mode.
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

    /// Makes a hundred moves. A move may lead to another mode, so each starts by coming back.
    void playIn(const QString& mode)
    {
        for (int move = 0; move < 100; ++move) {
            m_bench.window.showMode(mode);
            m_mode = m_bench.named(mode);
            act();
        }
    }

private:
    void act()
    {
        const int choice = m_rng.below(100);
        if (choice < 30)
            withRandom<QAbstractButton>([](QAbstractButton* button) { button->click(); });
        else if (choice < 37)
            withRandom<ChartView>([this](ChartView* view) { typeInto(view); });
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

    template <typename Widget>
    void withRandom(const std::function<void(Widget*)>& action)
    {
        QList<Widget*> widgets = m_mode->findChildren<Widget*>();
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
        QTest::mousePress(view, Qt::LeftButton, anyModifier(), anywhere());
        for (int moves = m_rng.below(5); moves > 0; --moves)
            QTest::mouseMove(view, anywhere());
        QTest::mouseRelease(view, Qt::LeftButton, {}, anywhere());
    }

    void typeInto(ChartView* view)
    {
        constexpr std::array Keys{Qt::Key_Left,  Qt::Key_Right, Qt::Key_Up,    Qt::Key_Down,
                                  Qt::Key_Space, Qt::Key_Plus,  Qt::Key_Minus, Qt::Key_Escape};
        for (int keys = 1 + m_rng.below(4); keys > 0 && view->isVisible(); --keys)
            QTest::keyClick(view, Keys[m_rng.below(int(Keys.size()))], anyModifier());
    }

    Qt::KeyboardModifiers anyModifier() { return m_rng.below(4) == 0 ? Qt::ShiftModifier : Qt::NoModifier; }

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
    QWidget* m_mode = nullptr;
};

/// MONKEY_ROUNDS and MONKEY_SEED make the tests run longer, or otherwise.
int rounds(int usual)
{
    return std::max(usual, qEnvironmentVariableIntValue("MONKEY_ROUNDS"));
}

Seed monkeySeed()
{
    return Seed{std::uint64_t(qEnvironmentVariableIntValue("MONKEY_SEED"))};
}

} // namespace

class MonkeyTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    const QStringList m_files{
        m_scratch.writeCsv("three.csv", blobs({.rows = 90, .separation = 1})),
        m_scratch.writeCsv("two.csv", blobs({.rows = 40, .classes = 2, .features = 1, .separation = 1})),
        m_scratch.write("tiny.csv", "a,b,c,class\n1e300,,u,x\n2,,v,x\n,,u,y\n-4,,w,z\n5,,v,y\n"),
        ":/datasets/penguins.csv", m_scratch.path("absent.csv")};

    struct Footprint {
        qsizetype widgets;
        std::size_t heapBytes;
        /// The widgets by their class and their nearest ancestor with a name, to say where any growth is.
        std::map<QString, int> places;
    };

    /// What is alive once the window is back in one known state, with every page built.
    Footprint footprint(Workbench& bench) const
    {
        bench.session().setMembers(choicesOf(Recipe::parseList("c45,knn")));
        bench.open(m_files.first());
        for (const PageSpec& page : pageSpecs())
            bench.showPage(page.id);
        bench.showPage("ensemble");
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        QPixmapCache::clear(); // Qt fills it up to 10 MB with its style's pictures.
        Footprint found{QApplication::allWidgets().size(), mallinfo2().uordblks + mallinfo2().hblkhd};
        for (const QWidget* widget : QApplication::allWidgets()) {
            const QWidget* named = widget;
            while (named->parentWidget() && (named->objectName().isEmpty() || named->objectName().startsWith("qt_")))
                named = named->parentWidget();
            ++found.places[named->objectName() + '/' + widget->metaObject()->className()];
        }
        return found;
    }

    /// The boosters of "Find the best ensemble" would take most of the test's time, once in the window and once afresh.
    static void dropSlowMembers(Session& session)
    {
        std::vector<MemberChoice> members = session.spec().experiment.members;
        std::erase_if(members, [](const MemberChoice& member) {
            return member.recipe.id == "bagged-boosting" || member.recipe.id == "generated-features";
        });
        session.setMembers(members);
    }

    /// Holds the headline and every chart on a page against those worked out afresh from the RunSpec alone.
    static void checkPage(Workbench& bench, const QString& page)
    {
        bench.showPage(page);
        bench.settle();
        const RunSpec& spec = bench.session().spec();
        const auto evaluation = answerOf([&] { return evaluate(spec, {}, bench.pool); });
        ImmediateQueries queries(bench.pool);
        View fresh = bench.session().view();
        fresh.queries = &queries;
        fresh.set = evaluation.value ? evaluation.value->set : PredictionSet();
        fresh.combinerChoice = spec.experiment.combinerChoice();
        if (page == "ensemble")
            QCOMPARE(bench.named("headline")->property("text").toString(),
                     evaluation.value ? headlines(fresh).front().value : "–");
        for (const ChartView* shown : bench.window.findChildren<ChartView*>()) {
            const auto chart = std::ranges::find(chartSpecs(), shown->parentWidget()->objectName(), &ChartSpec::id);
            if (!evaluation.value || !shown->isVisible() || chart == chartSpecs().end() || chart->isSlow)
                continue;
            const Chart expected = buildChart(*chart, fresh);
            QCOMPARE(shown->chart().subtitle, expected.subtitle);
            QVERIFY2(chartTable(shown->chart()).rows == chartTable(expected).rows, qPrintable(chart->id));
        }
    }

private slots:
    void initTestCase() { isolateApplication(); }

    void exploreNeverShowsAStaleResultOrGrows()
    {
        Workbench bench;
        bench.open(m_files.first());
        Monkey monkey(bench, m_files, monkeySeed());
        Footprint halfWay{};
        for (int round = 0; round < rounds(20); ++round) {
            if (round == rounds(20) / 2)
                halfWay = footprint(bench);
            monkey.playIn("explore");
            dropSlowMembers(bench.session());
            bench.settle();
            bench.session().resume();
            bench.session().clearHandWeights();
            checkPage(bench,
                      QStringList{"rows", "map", "members", "features", "quality", "combiners", "data"}[round % 7]);
            checkPage(bench, "ensemble");
        }
        const Footprint atEnd = footprint(bench);
        qInfo("Widgets: %lld, then %lld. Heap: %zu bytes, then %zu.", halfWay.widgets, atEnd.widgets, halfWay.heapBytes,
              atEnd.heapBytes);
        for (const auto& [place, count] : atEnd.places) {
            if (count > halfWay.places[place])
                qInfo("%s: %d, then %d.", qPrintable(place), halfWay.places[place], count);
        }
        // The margins are for what Qt makes on first use, such as a menu, and for its cache of glyphs.
        QVERIFY(atEnd.widgets < halfWay.widgets + 50);
        QVERIFY(atEnd.heapBytes < halfWay.heapBytes + 10'000'000);
    }

    void theOtherModesNeverCrashOrHang_data()
    {
        QTest::addColumn<QString>("mode");
        QTest::newRow("learn") << "learn";
        QTest::newRow("study") << "study";
    }

    void theOtherModesNeverCrashOrHang()
    {
        QFETCH(QString, mode);
        Workbench bench;
        bench.open(m_scratch.write("s.study", R"({"datasets": ["two.csv", "three.csv", "tiny.csv"], "resamples": 2,
                                                  "ensembles": [{"name": "Two", "members": ["c45", "knn"]}]})"));
        bench.open(m_files.first());
        Monkey monkey(bench, m_files, monkeySeed());
        for (int round = 0; round < rounds(4); ++round)
            monkey.playIn(mode);
        footprint(bench);
        checkPage(bench, "ensemble");
    }
};

QTEST_MAIN(MonkeyTest)
#include "monkey_test.moc"
