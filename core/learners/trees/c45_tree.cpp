#include "core/learners/trees/c45_tree.h"

#include "core/learners/storage/model_reader.h"
#include "core/learners/storage/model_writer.h"
#include "core/learners/trees/c45_split.h"
#include "core/learners/trees/tree.h"
#include "core/learners/trees/tree_description.h"
#include "core/learners/trees/tree_learner.h"

#include <boost/math/distributions/normal.hpp>

namespace cawpe {
namespace {

double weightOf(std::span<const WeightedRow> cases)
{
    return std::accumulate(cases.begin(), cases.end(), 0.0,
                           [](double sum, const WeightedRow& c) { return sum + c.weight; });
}

} // namespace

/// All passes share one array of cases. A node's cases are a range of it, and those with a missing cell join each
/// branch in turn, so memory stays linear in the rows.
class C45Tree::Builder {
    struct Draft {
        C45Splitter::Test test{-1, 0};
        int firstChild = 0;
        int childCount = 0;
        double weight = 0;
        /// Its training errors, were it a leaf.
        double leafErrors = 0;
        /// The errors of all the leaves beneath it: counted while growing, estimated while pruning.
        double errors = 0;

        void makeLeaf(double errorsAsLeaf)
        {
            *this = {.weight = weight, .leafErrors = leafErrors, .errors = errorsAsLeaf};
        }
    };

public:
    Builder(const RankedRows& data, const C45Options& options, const std::stop_token& stop)
        : m_data(data), m_options(options), m_stop(stop), m_classWeights(data.classCount),
          m_z(quantile(boost::math::normal(), 1 - options.confidence))
    {
    }

    void grow(std::span<WeightedRow> cases)
    {
        C45Splitter splitter(m_data, cases, m_options.leafSize, m_stop);
        const auto split = [&](int node, std::span<WeightedRow> reached) {
            measure(m_drafts[node], reached);
            if (m_drafts[node].leafErrors < 1e-6)
                return;
            if (const auto test = splitter.choose(reached))
                addChildren(node, *test);
        };
        const auto collapse = [&](int node, std::span<WeightedRow>) {
            Draft& draft = m_drafts[node];
            draft.errors = errorsOfChildren(draft);
            if (draft.childCount == 0 || draft.errors >= draft.leafErrors - 1e-3)
                draft.makeLeaf(draft.leafErrors);
            return false;
        };
        walk(0, cases, split, collapse);
    }

    void prune(std::span<WeightedRow> cases)
    {
        walk(
            0, cases, [&](int node, std::span<WeightedRow> reached) { measure(m_drafts[node], reached); },
            [&](int node, std::span<WeightedRow> reached) { return pruneNode(m_drafts[node], reached); });
    }

    /// Copies what pruning left, with each node's class shares. The data's last columns tell blanks of `blankSources`.
    void finish(std::span<WeightedRow> cases, std::span<const int> blankSources, C45Tree& tree)
    {
        const int firstAdded = m_data.featureCount() - int(blankSources.size());
        std::vector<int> placeOf(m_drafts.size());
        tree.m_nodes.resize(1);
        const auto copy = [&](int index, std::span<WeightedRow> reached) {
            Draft& draft = m_drafts[index];
            Node& node = tree.m_nodes[placeOf[index]];
            measure(draft, reached);
            if (draft.weight > 0)
                node.shares = tree.m_shares.add(m_classWeights);
            if (draft.childCount == 0)
                return;
            const RankedColumn& column = m_data.columns[draft.test.feature];
            const bool testsBlank = draft.test.feature >= firstAdded;
            node.feature = testsBlank ? blankSources[draft.test.feature - firstAdded] : draft.test.feature;
            node.threshold = testsBlank ? BlankValue : column.isCategorical ? Missing : column.values[draft.test.rank];
            node.firstChild = int(tree.m_nodes.size());
            node.childCount = draft.childCount;
            const int shares = node.shares;
            for (int branch = 0; branch < draft.childCount; ++branch) {
                placeOf[draft.firstChild + branch] = int(tree.m_nodes.size());
                tree.m_nodes.push_back(
                    {.shares = shares, .category = column.isCategorical ? column.values[branch] : 0});
            }
        };
        const auto setParts = [&](int index, std::span<WeightedRow>) {
            const Draft& draft = m_drafts[index];
            for (int child = draft.firstChild; child < draft.firstChild + draft.childCount; ++child)
                tree.m_nodes[placeOf[child]].part =
                    draft.weight > 0 ? m_drafts[child].weight / draft.weight : 1.0 / draft.childCount;
            return false;
        };
        walk(0, cases, copy, setParts);
    }

private:
    /// A node whose branches are being visited.
    struct Visit {
        int node;
        std::span<WeightedRow> cases;
        /// The cases with a missing cell, then those of the branches still to come.
        std::span<WeightedRow> rest;
        std::size_t missing = 0;
        double knownWeight = 0;
        int branch = -1;
        /// How many of `rest` went down the current branch, and the part of their weight that the missing ones took.
        std::size_t taken = 0;
        double part = 0;
    };

    /// Depth first, without recursion. `enter` may give a node children. If `leave` returns true, the node is
    /// visited again.
    template <typename Enter, typename Leave>
    void walk(int root, std::span<WeightedRow> cases, Enter enter, Leave leave)
    {
        std::vector<Visit> path;
        const auto open = [&](int node, std::span<WeightedRow> reached) {
            throwIfStopped(m_stop);
            enter(node, reached);
            path.push_back(sortByBranch(node, reached));
        };
        open(root, cases);
        while (!path.empty()) {
            Visit& visit = path.back();
            leaveBranch(visit);
            if (++visit.branch < m_drafts[visit.node].childCount) {
                open(m_drafts[visit.node].firstChild + visit.branch, enterBranch(visit));
                continue;
            }
            const Visit done = visit;
            path.pop_back();
            if (leave(done.node, done.cases))
                open(done.node, done.cases);
        }
    }

    /// Gives -1 for a missing cell.
    auto branchFinder(int node) const
    {
        const C45Splitter::Test test = m_drafts[node].test;
        return [&column = m_data.columns[test.feature], test](const WeightedRow& item) {
            return test.branchOf(column, item.row);
        };
    }

    Visit sortByBranch(int node, std::span<WeightedRow> cases) const
    {
        if (m_drafts[node].childCount == 0)
            return {node, cases};
        const auto branchOf = branchFinder(node);
        const auto isKnown = [&](const WeightedRow& item) { return branchOf(item) >= 0; };
        const bool mayMiss = m_data.columns[m_drafts[node].test.feature].hasMissing;
        const auto known = mayMiss ? cases.subspan(partitionLeft(cases, isKnown)) : cases;
        const C45Splitter::Test test = m_drafts[node].test;
        // Of two categories the first has rank 0, as the test has.
        if (m_drafts[node].childCount == 2)
            partitionLeft(known, [ranks = m_data.columns[test.feature].ranks.data(), test](const WeightedRow& item) {
                return ranks[item.row] > test.rank;
            });
        else
            std::ranges::sort(known, {}, branchOf);
        return {node, cases, cases, cases.size() - known.size(), known.size() < cases.size() ? weightOf(known) : 0};
    }

    std::span<WeightedRow> enterBranch(Visit& visit) const
    {
        const std::span<WeightedRow> known = visit.rest.subspan(visit.missing);
        const std::span<WeightedRow> own(known.begin(),
                                         std::ranges::upper_bound(known, visit.branch, {}, branchFinder(visit.node)));
        if (visit.missing == 0) {
            visit.taken = own.size();
            return own;
        }
        visit.part = visit.knownWeight > 0 ? weightOf(own) / visit.knownWeight : 1.0 / m_drafts[visit.node].childCount;
        if (visit.part == 0) {
            visit.taken = 0;
            return {};
        }
        for (WeightedRow& item : visit.rest.first(visit.missing))
            item.weight *= visit.part;
        visit.taken = visit.missing + own.size();
        return visit.rest.first(visit.taken);
    }

    void leaveBranch(Visit& visit) const
    {
        if (visit.taken == 0)
            return;
        if (visit.missing > 0) {
            const auto isMissing = [branchOf = branchFinder(visit.node)](const WeightedRow& c) {
                return branchOf(c) < 0;
            };
            const std::span<WeightedRow> taken = visit.rest.first(visit.taken);
            for (WeightedRow& item : taken.subspan(partitionLeft(taken, isMissing)))
                item.weight /= visit.part;
        }
        visit.rest = visit.rest.subspan(visit.taken - visit.missing);
    }

    void measure(Draft& draft, std::span<const WeightedRow> cases)
    {
        std::ranges::fill(m_classWeights, 0);
        for (const WeightedRow& item : cases)
            m_classWeights[item.label] += item.weight;
        draft.weight = std::accumulate(m_classWeights.begin(), m_classWeights.end(), 0.0);
        draft.leafErrors = draft.weight - std::ranges::max(m_classWeights);
    }

    void addChildren(int node, C45Splitter::Test test)
    {
        const RankedColumn& column = m_data.columns[test.feature];
        Draft& draft = m_drafts[node];
        draft.test = test;
        draft.firstChild = int(m_drafts.size());
        draft.childCount = column.isCategorical ? int(column.values.size()) : 2;
        m_drafts.resize(m_drafts.size() + draft.childCount);
    }

    std::span<const Draft> childrenOf(const Draft& draft) const
    {
        return std::span(m_drafts).subspan(draft.firstChild, draft.childCount);
    }

    double errorsOfChildren(const Draft& draft) const
    {
        double errors = 0;
        for (const Draft& child : childrenOf(draft))
            errors += child.errors;
        return errors;
    }

    /// The upper confidence limit on the errors of a leaf.
    double pessimisticErrors(double weight, double errors) const
    {
        if (weight < 1e-6)
            return 0;
        if (errors < 1) {
            const double ifNone = weight * (1 - std::pow(m_options.confidence, 1 / weight));
            return errors == 0 ? ifNone : std::lerp(ifNone, pessimisticErrors(weight, 1), errors);
        }
        if (errors + 0.5 >= weight)
            return std::max(weight, errors);
        const double rate = (errors + 0.5) / weight;
        const double spread = m_z * m_z / weight;
        return weight * (rate + spread / 2 + std::sqrt(spread * (rate - rate * rate + spread / 4))) / (1 + spread);
    }

    double errorsThrough(int root, std::span<WeightedRow> cases)
    {
        double errors = 0;
        const auto addLeaf = [&](int node, std::span<WeightedRow> reached) {
            if (m_drafts[node].childCount > 0)
                return;
            Draft leaf;
            measure(leaf, reached);
            errors += pessimisticErrors(leaf.weight, leaf.leafErrors);
        };
        walk(root, cases, addLeaf, [](int, std::span<WeightedRow>) { return false; });
        return errors;
    }

    /// Returns true if it raised a child, whose subtree must then be pruned again.
    bool pruneNode(Draft& draft, std::span<WeightedRow> cases)
    {
        const double asLeaf = pessimisticErrors(draft.weight, draft.leafErrors);
        if (draft.childCount == 0) {
            draft.errors = asLeaf;
            return false;
        }
        draft.errors = errorsOfChildren(draft);
        const int heaviest = int(&*std::ranges::max_element(childrenOf(draft), {}, &Draft::weight) - m_drafts.data());
        const double raised =
            m_options.raisesSubtrees ? errorsThrough(heaviest, cases) : std::numeric_limits<double>::infinity();
        if (asLeaf <= std::min(draft.errors, raised) + 0.1) {
            draft.makeLeaf(asLeaf);
            return false;
        }
        if (raised > draft.errors + 0.1)
            return false;
        draft = m_drafts[heaviest];
        return true;
    }

    const RankedRows& m_data;
    const C45Options& m_options;
    const std::stop_token& m_stop;
    std::vector<Draft> m_drafts{1};
    std::vector<double> m_classWeights;
    double m_z;
};

C45Tree::C45Tree(const RankedRows& data, std::vector<WeightedRow> cases, const C45Options& options,
                 const std::stop_token& stop)
    : m_shares(data.classCount)
{
    std::optional<BlanksAsValues> blanks;
    if (options.learnsFromBlanks && std::ranges::any_of(data.columns, &RankedColumn::hasMissing))
        blanks.emplace(data, cases);
    Builder builder(blanks ? blanks->rows : data, options, stop);
    builder.grow(cases);
    if (options.prunes)
        builder.prune(cases);
    builder.finish(cases, blanks ? blanks->sources : std::vector<int>(), *this);
}

Cost C45Tree::growingCost(const Shape& shape)
{
    return {1e-5 + 4.5e-9 * cacheSlowing(shape) * shape.rows * (shape.features + 4) * std::log2(shape.rows + 1),
            shape.rows * (0.5 * sizeof(Node) + 8 * std::log2(shape.classes))};
}

int C45Tree::childForCategoryOrBlank(const Node& node, double value) const
{
    const std::span<const Node> children = std::span(m_nodes).subspan(node.firstChild, node.childCount);
    if (std::isnan(value)) {
        const Node& last = children.back();
        const bool hasBranch = node.threshold == BlankValue || (last.category == BlankValue && last.part > 0);
        return hasBranch ? node.firstChild + node.childCount - 1 : Everywhere;
    }
    const auto found = std::ranges::lower_bound(children, value, {}, &Node::category);
    const bool isKnown = found != children.end() && found->category == value;
    return isKnown ? node.firstChild + int(found - children.begin()) : Nowhere;
}

ModelDescription C45Tree::describe(const DescriptionRequest& request) const
{
    if (request.heldOut.size() == 0)
        return {};
    std::vector<ModelDescription::TreeNode> nodes(m_nodes.size());
    std::vector<int> parents(m_nodes.size(), -1);
    for (int index = 0; index < std::ssize(m_nodes); ++index) {
        const Node& node = m_nodes[index];
        for (int child = node.firstChild; child < node.firstChild + node.childCount; ++child) {
            const Column& column = request.train.column(node.feature);
            nodes[child].parent = parents[child] = index;
            nodes[child].condition = std::isnan(node.threshold)
                                         ? categoryCondition(column, m_nodes[child].category, false)
                                         : thresholdCondition(column, node.threshold, child > node.firstChild);
        }
    }
    std::vector<std::pair<int, double>> pending;
    const auto send = [&](const Rows& rows, int position, const NodeVisitor& visit) {
        const auto visitPath = [&](int last, double part) {
            for (int node = last; node >= 0 && part > 0; node = parents[node])
                visit(node, part);
        };
        descend([&](int feature) { return rows.value(position, feature); }, visitPath, pending);
    };
    return describeTree(std::move(nodes), send, request);
}

void C45Tree::write(ModelWriter& out) const
{
    m_shares.write(out);
    out.count(m_nodes.size());
    for (const Node& node : m_nodes) {
        out.integer(node.shares);
        out.real(node.category);
        out.real(node.part);
        out.integer(node.feature);
        if (node.feature < 0)
            continue;
        out.real(node.threshold);
        out.integer(node.firstChild);
        out.integer(node.childCount);
    }
}

C45Tree C45Tree::read(ModelReader& in, int features, int classes)
{
    C45Tree tree(LeafShares::read(in, classes));
    const int size = in.count();
    ParentCheck parents(size);
    for (int index = 0; index < size; ++index) {
        Node& node = tree.m_nodes.emplace_back();
        node.shares = in.index(tree.m_shares.count());
        node.category = in.anyReal();
        node.part = in.real();
        node.feature = in.integer(-1, features - 1);
        if (node.feature < 0)
            continue;
        node.threshold = in.anyReal();
        node.firstChild = in.index(size);
        node.childCount = in.integer(2, size);
        parents.adopt(index, node.firstChild, node.childCount);
    }
    return tree;
}

} // namespace cawpe
