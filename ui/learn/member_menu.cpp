#include "ui/learn/member_menu.h"

#include "core/learn/demos/demo_ensembles.h"
#include "core/learners/registry.h"
#include "core/support/text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/learner_menu.h"
#include "ui/widgets/recipe_form.h"

#include <QMenu>

namespace cawpe::lessons {

void fillMemberMenu(QMenu& menu, const std::vector<Recipe>& members,
                    const std::function<void(std::vector<Recipe>)>& onChange)
{
    qDeleteAll(menu.findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    menu.clear();
    // Puts `put` in the place of the members from `first` up to `last`.
    const auto splice = [members, onChange](std::ptrdiff_t first, std::ptrdiff_t last, const std::vector<Recipe>& put) {
        std::vector<Recipe> changed = members;
        changed.insert(changed.erase(changed.begin() + first, changed.begin() + last), put.begin(), put.end());
        onChange(changed);
    };
    for (int j = 0; const Member& member : nameMembers(members)) {
        QMenu* own = menu.addMenu(literalCaption(member.name));
        own->addAction(tr("Settings…"), own, [splice, j, member, parent = menu.parentWidget()] {
            const LearnerSpec& spec = learnerSpec(member.recipe.id);
            if (const auto edited =
                    editRecipe(parent, member.name, spec.help, member.recipe, spec.params, shortestRecipe))
                splice(j, j + 1, {*edited});
        });
        own->addAction(tr("Remove"), own, [splice, j] { splice(j, j + 1, {}); })->setEnabled(members.size() > 1);
        ++j;
    }
    menu.addSeparator();
    QMenu* add = menu.addMenu(tr("Add a member"));
    add->setEnabled(std::ssize(members) < MostLessonMembers);
    addLearnerChoices(*add, [splice, end = std::ssize(members)](const QString& id) { splice(end, end, {Recipe{id}}); });
    QMenu* usual = menu.addMenu(tr("Replace them with"));
    for (const DemoEnsemble& ensemble : demoEnsembles())
        usual->addAction(ensemble.option.label, usual, [onChange, &ensemble] { onChange(ensemble.recipes); });
}

} // namespace cawpe::lessons
