#include "ui/widgets/announce.h"

#include "core/support/text.h"
#include "ui/widgets/controls.h"

#include <QDir>
#include <QTimer>

namespace cawpe {

void announce(QWidget* widget, const QString& text)
{
    constexpr int Milliseconds = 5000;
    QWidget* window = widget->window();
    delete window->findChild<QLabel*>("announcement", Qt::FindDirectChildrenOnly);
    QLabel* note = label({}, "announcement");
    note->setObjectName("announcement");
    note->setParent(window);
    note->setAttribute(Qt::WA_TransparentForMouseEvents);
    note->setText(note->fontMetrics().elidedText(text.simplified(), Qt::ElideMiddle, window->width() / 2));
    note->adjustSize();
    note->move((window->width() - note->width()) / 2, window->height() - note->height() - 3);
    note->show();
    QTimer::singleShot(Milliseconds, note, &QObject::deleteLater);
}

void announceSaved(QWidget* widget, const QString& path)
{
    announce(widget, fill(tr("Saved to %1"), QDir::toNativeSeparators(path)));
}

} // namespace cawpe
