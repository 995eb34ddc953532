#pragma once

#include <QByteArray>

#include <memory>
#include <mutex>
#include <stop_token>

namespace cawpe {

class Model;
class Plan;
struct Recipe;

/// A member's model fitted on all rows, which a project stores so that it need not be fitted again. Any thread may use
/// it.
class FinalModel {
public:
    FinalModel() = default;
    explicit FinalModel(QByteArray stored) : m_stored(std::move(stored)) {}

    /// The model that is in use elsewhere, or the stored one, or else a new fit. Throws InputError if the stored one is
    /// damaged, and NotApplicable if the member's predictions came from another tool.
    std::shared_ptr<const Model> get(const Plan& plan, const Recipe& member, const std::stop_token& stop = {});
    /// Gets the model and keeps its bytes, unless it cannot be written or takes more than `mostBytes`.
    void store(const Plan& plan, const Recipe& member, qsizetype mostBytes, const std::stop_token& stop = {});
    /// Empty if nothing is stored. Once there, the bytes never change.
    QByteArray stored() const;

private:
    mutable std::mutex m_mutex;
    QByteArray m_stored;
    /// Weak, because predictions are kept long after their models are wanted.
    std::weak_ptr<const Model> m_inUse;
};

} // namespace cawpe
