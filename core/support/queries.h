#pragma once

#include "core/support/answer.h"
#include "core/support/progress.h"

#include <functional>
#include <map>
#include <tuple>

namespace cawpe {

class JobPool;

/// Remembers slow results. A query is a function that captures nothing, with the values of its inputs. Equal inputs
/// give the remembered answer, so no input can be left out of the key. The command answers on the spot, and the window
/// in the background.
class Queries {
public:
    struct Request {
        /// A guess. Work too quick to notice is done at once, so that nothing flickers.
        double seconds = 1;
        /// A function keeps one answer for each part, such as a member. Other inputs cancel and replace it.
        QString part;
    };

    /// Seconds that are too many for the window's own thread to take the work on.
    static constexpr double InBackground = 0.05;

    explicit Queries(JobPool& pool) : m_pool(pool) {}
    virtual ~Queries() = default;

    /// An input for queries that use JobPool::forEach.
    JobPool* pool() const { return &m_pool; }

    /// What `function(progress, inputs...)` returns, or null while it runs. Rethrows its failure.
    template <typename Function, typename... Inputs>
    auto find(const Request& request, Function function, const Inputs&... inputs)
    {
        static_assert(std::is_empty_v<Function>, "Pass what the function needs as inputs.");
        using Result = const std::invoke_result_t<Function, const Progress&, const Inputs&...>;
        struct Typed : Query {
            Typed(Function run, const Inputs&... given) : function(run), values(given...) {}
            bool equals(const Query& other) const override { return values == static_cast<const Typed&>(other).values; }
            Value run(const Progress& progress) const override
            {
                const auto call = [&](const Inputs&... each) { return function(progress, each...); };
                return std::make_shared<Result>(std::apply(call, values));
            }

            Function function;
            std::tuple<Inputs...> values;
        };
        static char identity = 0; // One for each function.
        return std::static_pointer_cast<Result>(
            answer({&identity, request.part}, std::make_shared<const Typed>(function, inputs...), request.seconds));
    }

    /// As find(), but throws Pending in place of returning null.
    template <typename Function, typename... Inputs>
    auto get(const Request& request, Function function, const Inputs&... inputs)
    {
        if (auto result = find(request, function, inputs...))
            return result;
        throw Pending();
    }

protected:
    using Value = std::shared_ptr<const void>;
    using Slot = std::pair<const void*, QString>;

    struct Query {
        virtual ~Query() = default;
        /// `other` is of the same slot, and so of the same type.
        virtual bool equals(const Query& other) const = 0;
        virtual Value run(const Progress& progress) const = 0;
    };
    using QueryPtr = std::shared_ptr<const Query>;

    virtual Value answer(const Slot& slot, QueryPtr query, double seconds) = 0;

private:
    JobPool& m_pool;
};

/// Answers each query on the calling thread.
class ImmediateQueries : public Queries {
public:
    explicit ImmediateQueries(JobPool& pool, Progress progress = {}) : Queries(pool), m_progress(std::move(progress)) {}

private:
    Value answer(const Slot& slot, QueryPtr query, double /*seconds*/) override
    {
        auto& [asked, value] = m_answers[slot];
        if (!asked || !asked->equals(*query)) {
            value = query->run(m_progress);
            asked = std::move(query);
        }
        return value;
    }

    Progress m_progress;
    std::map<Slot, std::pair<QueryPtr, Value>> m_answers;
};

} // namespace cawpe
