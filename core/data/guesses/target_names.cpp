#include "core/data/guesses/target_names.h"

#include <QRegularExpression>
#include <QStringList>

namespace cawpe {

NameHint hintOf(const QString& name)
{
    static const QStringList strong =
        QString("target targets class classes label labels classlabel targetclass outcome").split(' ');
    static const QStringList weak =
        QString("y species survived diagnosis churn response result variety classification decision defect").split(' ');
    static const QStringList outcomes =
        QString("accepted admit admitted anomaly approval approved attrition bankrupt bought canceled cancelled "
                "churned clicked converted death default defaulted defective diabetes died disease dropout exited "
                "fail failed failure fault fraud fraudulent hired malignant mortality passed prognosis purchased "
                "readmitted recurrence relapse responded responder satisfied spam status stroke subscribed success "
                "survival verdict winner won")
            .split(' ');
    static const QStringList background =
        QString("age batch city color colour continent country county day department district education ethnicity "
                "fold gender language location marital month nationality occupation province quarter race region "
                "relationship religion season sex site smoking source split state weekday year zone")
            .split(' ');
    static const QRegularExpression wordBreak(R"([^\p{L}\d]+|(?<=\p{Ll})(?=\p{Lu}))");

    const QStringList words = name.split(wordBreak, Qt::SkipEmptyParts).join(' ').toLower().split(' ');
    if (strong.contains(words.join("")))
        return NameHint::Strong;
    if (weak.contains(words.join("")))
        return NameHint::Weak;
    const auto hasOneOf = [&](const QStringList& list) {
        return std::ranges::any_of(words, [&](const QString& word) { return word.size() > 1 && list.contains(word); });
    };
    if (hasOneOf(background))
        return NameHint::Background;
    return hasOneOf(outcomes) || hasOneOf(strong) || hasOneOf(weak) ? NameHint::Outcome : NameHint::None;
}

} // namespace cawpe
