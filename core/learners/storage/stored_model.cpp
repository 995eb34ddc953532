#include "core/learners/storage/stored_model.h"

#include "core/learners/storage/model_reader.h"
#include "core/learners/storage/model_writer.h"

namespace cawpe {
namespace {

/// Numbers that are each within bounds can still overflow together, which shows only in a prediction.
class CheckedModel final : public Model {
public:
    explicit CheckedModel(ModelPtr model) : m_model(std::move(model)) {}

    Matrix predict(const Rows& rows, const std::stop_token& stop) const override
    {
        constexpr float MostRounding = 1e-3F;
        Matrix probabilities = m_model->predict(rows, stop);
        ModelReader::require(std::ranges::all_of(probabilities.values(),
                                                 [](float value) { return value >= 0 && value <= 1 + MostRounding; }));
        return probabilities;
    }

    void write(ModelWriter& out) const override { m_model->write(out); }

private:
    ModelPtr m_model;
};

} // namespace

std::optional<QByteArray> writeModel(const Model& model)
{
    ModelWriter out;
    model.write(out);
    return out.result();
}

ModelPtr readModel(const QByteArray& bytes, const Dataset& data)
{
    ModelReader in({bytes.constData(), std::size_t(bytes.size())});
    ModelPtr model = in.model(data);
    ModelReader::require(in.atEnd());
    return std::make_shared<const CheckedModel>(std::move(model));
}

} // namespace cawpe
