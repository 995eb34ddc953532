#include "core/evaluation/final_model.h"

#include "core/evaluation/fitted_ensemble.h"
#include "core/learners/storage/stored_model.h"

namespace cawpe {

ModelPtr FinalModel::get(const Plan& plan, const Recipe& member, const std::stop_token& stop)
{
    std::unique_lock lock(m_mutex);
    if (ModelPtr model = m_inUse.lock())
        return model;
    const QByteArray bytes = m_stored;
    lock.unlock();
    ModelPtr model = bytes.isEmpty() ? fitOnAllRows(plan, member, stop) : readModel(bytes, plan.data());
    lock.lock();
    m_inUse = model;
    return model;
}

void FinalModel::store(const Plan& plan, const Recipe& member, qsizetype mostBytes, const std::stop_token& stop)
{
    if (!stored().isEmpty())
        return;
    const std::optional<QByteArray> bytes = writeModel(*get(plan, member, stop));
    const std::scoped_lock lock(m_mutex);
    if (bytes && bytes->size() <= mostBytes && m_stored.isEmpty())
        m_stored = *bytes;
}

QByteArray FinalModel::stored() const
{
    const std::scoped_lock lock(m_mutex);
    return m_stored;
}

} // namespace cawpe
