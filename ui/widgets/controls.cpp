#include "ui/widgets/controls.h"

#include "ui/widgets/layout.h"
#include "ui/widgets/steady.h"
#include "ui/widgets/theme.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QHelpEvent>
#include <QPainter>
#include <QPushButton>
#include <QStyledItemDelegate>
#include <QToolButton>
#include <QToolTip>

namespace cawpe {
namespace {

class ChoiceBox : public Steady<QComboBox> {
    void showPopup() override
    {
        view()->setMinimumWidth(std::min(view()->sizeHintForColumn(0) + 32, 480));
        QComboBox::showPopup();
    }
};

} // namespace

QString literalTip(const QString& text)
{
    if (text.isEmpty())
        return {};
    const bool isLong = std::ranges::any_of(text.split('\n'), [](const QString& line) { return line.size() > 70; });
    return QString("<div style='white-space:%1'>%2</div>").arg(isLong ? "pre-wrap" : "pre", text.toHtmlEscaped());
}

QString literalCaption(QString text)
{
    return text.replace('&', "&&");
}

QLabel* label(const QString& text, const char* role)
{
    auto* label = withRole(new QLabel, role);
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    return label;
}

QLabel* wrappedLabel(const QString& text, const char* role)
{
    QLabel* wrapped = label(text, role);
    wrapped->setWordWrap(true);
    wrapped->setMinimumWidth(1); // One long word must not widen the window.
    return wrapped;
}

QPushButton* button(const QString& caption, const std::function<void()>& onClick, const char* role)
{
    auto* button = withRole(new QPushButton(caption), role);
    button->setFocusPolicy(Qt::TabFocus);
    if (onClick)
        QObject::connect(button, &QPushButton::clicked, button, onClick);
    return button;
}

QToolButton* iconButton(const QString& iconName, const QString& name, const std::function<void()>& onClick)
{
    auto* button = withRole(new QToolButton, "flat");
    button->setIcon(icon(iconName));
    button->setToolTip(literalTip(name));
    button->setAccessibleName(name);
    button->setPopupMode(QToolButton::InstantPopup);
    if (onClick)
        QObject::connect(button, &QToolButton::clicked, button, onClick);
    return button;
}

QComboBox* comboBox(const QString& accessibleName, const QStringList& items, const std::function<void(int)>& onChoice)
{
    auto* box = new ChoiceBox;
    box->setAccessibleName(accessibleName);
    box->setItemDelegate(new QStyledItemDelegate(box));
    box->setMaxVisibleItems(20);
    box->setMinimumContentsLength(9);
    box->setSizeAdjustPolicy(items.isEmpty() ? QComboBox::AdjustToMinimumContentsLengthWithIcon
                                             : QComboBox::AdjustToContentsOnFirstShow);
    box->addItems(items);
    if (onChoice)
        QObject::connect(box, &QComboBox::activated, box, onChoice);
    return box;
}

void setItems(QComboBox* box, const QStringList& items, int current)
{
    bool same = box->count() == items.size();
    for (int i = 0; same && i < box->count(); ++i)
        same = box->itemText(i) == items[i];
    if (!same) {
        box->clear();
        box->addItems(items);
    }
    box->setCurrentIndex(current);
}

ElidedLabel::ElidedLabel(const QString& text, const char* role)
{
    withRole(this, role)->setTextFormat(Qt::PlainText);
    setText(text);
}

QSize ElidedLabel::minimumSizeHint() const
{
    return {12, fontMetrics().height()};
}

void ElidedLabel::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.setPen(palette().color(foregroundRole()));
    painter.drawText(rect(), int(alignment()),
                     fontMetrics().elidedText(text().simplified(), Qt::ElideRight, width() + 1));
}

bool ElidedLabel::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip || !toolTip().isEmpty() || fontMetrics().horizontalAdvance(text()) <= width())
        return QLabel::event(event);
    QToolTip::showText(static_cast<QHelpEvent*>(event)->globalPos(), literalTip(text()), this);
    return true;
}

} // namespace cawpe
