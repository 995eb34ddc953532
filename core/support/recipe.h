#pragma once

#include <QMap>
#include <QString>

#include <vector>

namespace cawpe {

/// A learner or combiner with its settings, written `ID[:KEY=VALUE]...`. A key that is absent has its default.
/// The settings of a learner inside another are prefixed: `bagging:base=knn:base.k=3`.
struct Recipe {
    QString id;
    QMap<QString, QString> settings;

    /// Checks the syntax only. Throws InputError.
    static Recipe parse(const QString& text);
    /// Recipes separated by commas.
    static std::vector<Recipe> parseList(const QString& text);
    QString toText() const;
    /// The recipe that the setting `key` names, with the settings prefixed by `key.`.
    Recipe nested(const QString& key) const;
    bool operator==(const Recipe&) const = default;
};

/// "knn", "knn#2": one name for each recipe.
QStringList distinctIds(const std::vector<Recipe>& recipes);

} // namespace cawpe
