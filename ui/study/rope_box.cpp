#include "ui/study/rope_box.h"

#include "core/statistics/equivalence.h"
#include "core/support/text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/steady.h"

#include <QDoubleSpinBox>

namespace cawpe {

QDoubleSpinBox* ropeBox(double most, const std::function<void(double)>& onChange)
{
    auto* box = new Steady<QDoubleSpinBox>;
    box->setAccessibleName(tr("Equivalent within"));
    box->setToolTip(
        literalTip(tr("Scores this close count as practically equivalent. 0.01 is one point of accuracy.")));
    box->setDecimals(4);
    box->setRange(0, most);
    box->setSingleStep(DefaultRope / 2);
    box->setValue(DefaultRope);
    box->setKeyboardTracking(false);
    box->setFocusPolicy(Qt::StrongFocus);
    QObject::connect(box, &QDoubleSpinBox::valueChanged, box, onChange);
    return box;
}

} // namespace cawpe
