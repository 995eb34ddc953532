#include "ui/widgets/alpha_edit.h"

#include "core/combiners/alpha.h"

namespace cawpe {

AlphaEdit::AlphaEdit(std::function<void(double)> onEntry)
{
    setAccessibleName(tr("Alpha as a number"));
    connect(this, &QLineEdit::editingFinished, this, [this, onEntry = std::move(onEntry)] {
        bool isNumber = false;
        const double typed = text().replace("∞", "inf").replace(',', '.').toDouble(&isNumber);
        const bool isNew = isModified() && isNumber && typed >= 0;
        setText(alphaText(m_alpha));
        if (isNew)
            onEntry(typed);
    });
}

void AlphaEdit::setAlpha(double alpha)
{
    m_alpha = alpha;
    if (!isModified())
        setText(alphaText(alpha));
}

} // namespace cawpe
