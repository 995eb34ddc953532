#include "ui/widgets/learner_menu.h"

#include "core/learners/registry.h"
#include "ui/widgets/controls.h"

#include <QMenu>

namespace cawpe {

void addLearnerChoices(QMenu& menu, const std::function<void(const QString&)>& choose)
{
    QMap<QString, QMenu*> groups;
    for (const LearnerSpec& spec : learnerSpecs()) {
        QMenu*& group = groups[spec.group];
        if (!group)
            group = menu.addMenu(literalCaption(spec.group));
        group->setToolTipsVisible(true);
        group->addAction(literalCaption(spec.name), group, [choose, id = spec.id] { choose(id); })
            ->setToolTip(literalTip(spec.help));
    }
}

} // namespace cawpe
