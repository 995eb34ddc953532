#pragma once

#include "core/support/params.h"

#include <QWidget>

#include <functional>
#include <optional>

class QFormLayout;

namespace cawpe {

/// The form that a learner's, combiner's or preset's parameters declare. A nested learner gets its own rows.
class RecipeForm : public QWidget {
public:
    RecipeForm(Recipe recipe, std::vector<Param> params);

    /// Without the settings that equal their defaults. Throws InputError for a value out of bounds.
    Recipe recipe() const;
    void restoreDefaults();

private:
    void rebuild();
    void addRows(const Recipe& recipe, const std::vector<Param>& params, const QString& prefix);
    QWidget* editorFor(const Param& param, const QString& key, const QString& value);
    QWidget* learnerChooser(const Param& param, const QString& key, const QString& id);

    std::vector<Param> m_params;
    /// Holds every setting that has a row.
    Recipe m_recipe;
    QFormLayout* m_form;
};

/// Asks for the settings in a modal dialog. None if the user cancels. `check` may refuse them with an InputError.
std::optional<Recipe> editRecipe(QWidget* parent, const QString& title, const QString& help, const Recipe& recipe,
                                 const std::vector<Param>& params,
                                 const std::function<void(const Recipe&)>& check = {});

} // namespace cawpe
