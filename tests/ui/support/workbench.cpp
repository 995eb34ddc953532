#include "tests/ui/support/workbench.h"

#include "ui/explore/explore_mode.h"
#include "ui/widgets/theme.h"

#include <QAbstractButton>
#include <QLoggingCategory>
#include <QTest>

namespace cawpe::test {

void isolateApplication()
{
    static const Scratch home;
    qputenv("XDG_CONFIG_HOME", home.path("config").toUtf8());
    qputenv("XDG_DATA_HOME", home.path("data").toUtf8());
    QCoreApplication::setOrganizationName("cawpe");
    QLoggingCategory::setFilterRules("default.warning=false"); // The offscreen platform names all that it cannot do.
    applyTheme(Theme::Light);
}

Workbench::Workbench()
{
    document().confirmDiscard = [](const auto& proceed) { proceed(); };
    window.setWindowState(Qt::WindowNoState);
    window.resize(1366, 768);
    window.show();
    if (!QTest::qWaitForWindowExposed(&window))
        throw Error("The window did not appear.");
}

void Workbench::open(const QString& path)
{
    document().open(path);
    settle();
}

void Workbench::settle()
{
    if (!QTest::qWaitFor([this] { return document().activity().text.isEmpty() && session().activity().text.isEmpty(); },
                         300000))
        throw Error("The work did not finish: " + session().activity().text);
    QCoreApplication::processEvents();
}

void Workbench::showPage(const QString& id)
{
    window.showMode("explore");
    static_cast<ExploreMode*>(named("explore"))->showPage(id);
    settle();
}

QWidget* Workbench::named(const QString& name) const
{
    for (QWidget* widget : window.findChildren<QWidget*>(name)) {
        if (widget->isVisible())
            return widget;
    }
    throw Error("Nothing visible is named " + name);
}

void Workbench::click(const QString& caption) const
{
    for (QAbstractButton* button : window.findChildren<QAbstractButton*>()) {
        if (button->isVisible() && (button->text() == caption || button->accessibleName() == caption))
            return QTest::mouseClick(button, Qt::LeftButton, {}, {8, button->height() / 2});
    }
    throw Error("No visible button is called " + caption);
}

ChartView* Workbench::chartView(const QString& id) const
{
    return named(id)->findChild<ChartView*>();
}

} // namespace cawpe::test
