#include "core/learners/learner.h"

#include "core/learners/category_coder.h"
#include "core/learners/storage/model_writer.h"

namespace cawpe {

void Model::write(ModelWriter& out) const
{
    out.refuse();
}

Shape shapeOf(const Dataset& data, int rows)
{
    double inputs = 0;
    for (const ColumnPtr& column : data.features)
        inputs += column->isCategorical()
                      ? std::min(codedWidth(int(column->categories().size()), data.classCount()), rows)
                      : 1;
    return {double(rows), double(data.featureCount()), inputs, double(data.classCount())};
}

} // namespace cawpe
