#include "ui/widgets/recipe_form.h"

#include "core/learners/registry.h"
#include "core/support/text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layout.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QSpinBox>
#include <QTimer>

namespace cawpe {

RecipeForm::RecipeForm(Recipe recipe, std::vector<Param> params)
    : m_params(std::move(params)), m_recipe(std::move(recipe)), m_form(new QFormLayout(this))
{
    m_form->setContentsMargins({});
    m_form->setHorizontalSpacing(14);
    rebuild();
}

Recipe RecipeForm::recipe() const
{
    const Params params(m_recipe, m_params);
    Recipe checked = params.shortest();
    for (const Param& param : m_params) {
        if (param.kind != Param::Kind::Learner)
            continue;
        checked.settings.removeIf([&](const auto& setting) { return setting.key().section('.', 0, 0) == param.key; });
        const Recipe inner = shortestRecipe(params.learner(param.key));
        if (inner == shortestRecipe(Recipe::parse(param.initial)))
            continue;
        checked.settings[param.key] = inner.id;
        for (auto setting = inner.settings.begin(); setting != inner.settings.end(); ++setting)
            checked.settings[param.key + '.' + setting.key()] = setting.value();
    }
    return checked;
}

void RecipeForm::restoreDefaults()
{
    m_recipe.settings.clear();
    rebuild();
}

void RecipeForm::rebuild()
{
    while (m_form->rowCount() > 0)
        m_form->removeRow(0);
    addRows(Recipe(m_recipe), m_params, {});
}

void RecipeForm::addRows(const Recipe& recipe, const std::vector<Param>& params, const QString& prefix)
{
    for (const Param& param : params) {
        const QString key = prefix + param.key;
        const bool nests = param.kind == Param::Kind::Learner;
        const Recipe inner = nests ? Params(recipe, params).learner(param.key) : Recipe();
        const QString value = nests ? inner.id : recipe.settings.value(param.key, param.initial);
        m_recipe.settings[key] = value;
        QWidget* editor = nests ? learnerChooser(param, key, value) : editorFor(param, key, value);
        editor->setAccessibleName(param.label);
        editor->setObjectName(key);
        QLabel* name = label(param.label);
        name->setIndent(14 * int(prefix.count('.')));
        name->setAlignment(Qt::AlignTop);
        name->setContentsMargins(0, param.kind == Param::Kind::Switch ? 0 : 5, 0, 0);
        QLabel* help = wrappedLabel(param.help, "quiet");
        help->ensurePolished();
        help->setFixedSize(300, help->heightForWidth(300));
        m_form->addRow(name, column({editor, help}, 2));
        if (nests)
            addRows(inner, learnerSpec(inner.id).params, key + '.');
    }
}

QWidget* RecipeForm::editorFor(const Param& param, const QString& key, const QString& value)
{
    const auto set = [this, key](const QString& text) { m_recipe.settings[key] = text; };
    if (param.kind == Param::Kind::Switch) {
        auto* box = new QCheckBox;
        box->setChecked(value == "on");
        connect(box, &QCheckBox::toggled, this, [set](bool on) { set(on ? "on" : "off"); });
        return box;
    }
    if (param.kind == Param::Kind::Choice) {
        QComboBox* box =
            comboBox(param.label, param.choices, [set, choices = param.choices](int index) { set(choices[index]); });
        box->setCurrentText(value);
        return box;
    }
    if (param.kind == Param::Kind::Integer) {
        auto* box = new QSpinBox;
        box->setRange(int(param.min), int(param.max));
        box->setValue(value.toInt());
        connect(box, &QSpinBox::valueChanged, this, [set](int number) { set(QString::number(number)); });
        return box;
    }
    // Typed, because a spin box cannot span 1e-8 to 65536.
    auto* edit = new QLineEdit(value);
    edit->setToolTip(literalTip(param.allowed()));
    connect(edit, &QLineEdit::textChanged, this, set);
    return edit;
}

QWidget* RecipeForm::learnerChooser(const Param& param, const QString& key, const QString& id)
{
    QStringList names;
    for (const LearnerSpec& spec : learnerSpecs())
        names << spec.name;
    QComboBox* box = comboBox(param.label, names, [this, key](int index) {
        m_recipe.settings.removeIf([&](const auto& setting) { return setting.key().startsWith(key + '.'); });
        m_recipe.settings[key] = learnerSpecs()[index].id;
        // The rows go, this box among them, so wait until its signal has returned.
        QTimer::singleShot(0, this, [this] {
            try {
                rebuild();
            } catch (const InputError&) {
                restoreDefaults();
            }
        });
    });
    box->setCurrentIndex(int(&learnerSpec(id) - learnerSpecs().data()));
    return box;
}

std::optional<Recipe> editRecipe(QWidget* parent, const QString& title, const QString& help, const Recipe& recipe,
                                 const std::vector<Param>& params, const std::function<void(const Recipe&)>& check)
{
    QDialog dialog(parent);
    dialog.setWindowTitle(title);
    auto* form = new RecipeForm(recipe, params);
    QLabel* problem = wrappedLabel({}, "bad");
    std::optional<Recipe> result;
    QPushButton* apply = button(
        tr("Apply"),
        [&] {
            try {
                if (check)
                    check(form->recipe());
                result = form->recipe();
                dialog.accept();
            } catch (const InputError& error) {
                problem->setText(error.message());
            }
        },
        "primary");
    apply->setDefault(true);
    QScrollArea* area = scrolling(frame(column({form, Stretch()}, 0, {0, 0, 12, 0})));
    area->setMinimumSize(form->sizeHint().width() + 30, std::min(form->sizeHint().height() + 10, 480));
    dialog.setLayout(column({label(title, "title"),
                             wrappedLabel(help, "quiet"),
                             Space{4},
                             {area, 1},
                             problem,
                             row({button(tr("Defaults"), [form] { form->restoreDefaults(); }), Stretch(),
                                  button(tr("Cancel"), [&] { dialog.reject(); }), apply})},
                            8, {18, 16, 18, 14}));
    dialog.exec();
    return result;
}

} // namespace cawpe
