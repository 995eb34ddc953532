#include "core/charts/tree_diagram.h"

#include "core/support/text.h"

namespace cawpe {
namespace {

using Node = ModelDescription::TreeNode;

/// Levels are unfolded, from the top, while the outline stays within this many lines.
constexpr int LinesUnasked = 15;
constexpr int FewestLinesOfRoom = 9;
constexpr int MostClassesInABar = 8;
constexpr int LongestCondition = 44;
// Across the chart, which is one unit wide.
constexpr double BarStart = 0.87;
constexpr double BarEnd = 1;
constexpr double WidestIndent = 0.035;
constexpr double AllIndents = 0.28;

double rowCountOf(const Node& node)
{
    return std::reduce(node.counts.begin(), node.counts.end());
}

std::vector<std::vector<int>> childrenOf(const std::vector<Node>& nodes)
{
    std::vector<std::vector<int>> children(nodes.size());
    for (int node = 1; node < std::ssize(nodes); ++node) {
        if (rowCountOf(nodes[node]) > 0 || nodes[node].isOnPath)
            children[nodes[node].parent].push_back(node);
    }
    return children;
}

struct Placed {
    int node;
    int depth;
};

/// The nodes that show, in reading order.
std::vector<Placed> outline(const std::vector<std::vector<int>>& children, const std::vector<bool>& unfolded)
{
    std::vector<Placed> lines;
    for (std::vector<Placed> waiting{{0, 0}}; !waiting.empty();) {
        const Placed line = lines.emplace_back(waiting.back());
        waiting.pop_back();
        for (auto child = children[line.node].rbegin(); unfolded[line.node] && child != children[line.node].rend();
             ++child)
            waiting.push_back({*child, line.depth + 1});
    }
    return lines;
}

/// The row's path first, as far as it fits, and then the nodes with most rows.
std::vector<bool> unfoldedUnasked(const std::vector<Node>& nodes, const std::vector<std::vector<int>>& children)
{
    std::vector<int> order = indices(int(nodes.size()));
    std::ranges::stable_sort(order, std::greater(),
                             [&](int node) { return std::pair(nodes[node].isOnPath, rowCountOf(nodes[node])); });
    std::vector<bool> unfolded(nodes.size());
    auto lines = std::ptrdiff_t(1);
    for (const int node : order) {
        unfolded[node] =
            node == 0 || (unfolded[nodes[node].parent] && lines + std::ssize(children[node]) <= LinesUnasked);
        lines += unfolded[node] ? std::ssize(children[node]) : 0;
    }
    return unfolded;
}

QString summaryOf(const Node& node, const QStringList& classes)
{
    const auto most = std::ranges::max_element(node.counts);
    const QString rows = groupedNumber(std::llround(rowCountOf(node)));
    return *most > 0 ? fill(tr("%1 %2 of %3"), percent(*most / rowCountOf(node), 0),
                            classes[most - node.counts.begin()], rows)
                     : tr("no rows");
}

QString conditionOf(const Node& node)
{
    return node.parent < 0 ? tr("All training rows") : node.condition;
}

void addShares(Bars& bars, const Node& node, int key, double position, const QStringList& classes)
{
    std::vector<int> labels = indices(int(classes.size()));
    std::ranges::stable_sort(labels, std::greater(), [&](int label) { return node.counts[label]; });
    labels.resize(std::min<std::size_t>(labels.size(), MostClassesInABar));
    std::ranges::sort(labels);
    double end = BarStart;
    for (const int label : labels) {
        if (node.counts[label] <= 0)
            continue;
        const double start = std::exchange(end, end + (BarEnd - BarStart) * node.counts[label] / rowCountOf(node));
        bars.bars.push_back({.position = position,
                             .from = start,
                             .to = end,
                             .ink = Ink::ofClass(label),
                             .tip = fill("%1\n%2: %3", conditionOf(node), classes[label],
                                         groupedNumber(std::llround(node.counts[label]))),
                             .key = key});
    }
    // An empty bar carries the label, so that the frame makes room for it.
    bars.bars.push_back({.position = position, .from = BarEnd, .to = BarEnd, .label = summaryOf(node, classes)});
}

} // namespace

Chart treeDiagram(const std::vector<Node>& nodes, const QStringList& classes, const std::set<int>& toggled)
{
    const std::vector<std::vector<int>> children = childrenOf(nodes);
    std::vector<bool> unfolded = unfoldedUnasked(nodes, children);
    for (const int node : toggled) {
        if (node < std::ssize(nodes))
            unfolded[node].flip();
    }
    const std::vector<Placed> lines = outline(children, unfolded);
    const double indent = std::min(WidestIndent, AllIndents / (1 + std::ranges::max(lines, {}, &Placed::depth).depth));
    Panel panel{
        .x = {.min = 0, .max = 1, .hidden = true},
        .y = {.min = std::max<double>(FewestLinesOfRoom, double(lines.size())) - 0.5, .max = -0.5, .hidden = true}};
    Line branches{.ink = Ink{Ink::Muted}.faded(0.5F), .width = 1};
    Line path{.name = tr("The chosen row's path"), .ink = {Ink::Accent}, .width = 2};
    Bars shares{.horizontal = true, .thickness = 0.6};
    Points knobs;
    std::vector<double> lineOf(nodes.size());
    for (int line = 0; line < std::ssize(lines); ++line) {
        const auto [index, depth] = lines[line];
        const Node& node = nodes[index];
        const double x = 0.01 + depth * indent;
        const double y = lineOf[index] = line;
        if (node.parent >= 0) {
            Line& joint = node.isOnPath ? path : branches;
            joint.x.insert(joint.x.end(), {x - indent, x - indent, x, NAN});
            joint.y.insert(joint.y.end(), {lineOf[node.parent], y, y, NAN});
        }
        const Ink ink{node.isOnPath ? Ink::Accent : Ink::Strong};
        const bool isFolded = !children[index].empty() && !unfolded[index];
        const QString condition = conditionOf(node);
        const QString text =
            condition.size() > LongestCondition ? condition.first(LongestCondition - 1) + "…" : condition;
        knobs.points.push_back({.x = float(x),
                                .y = float(y),
                                .ink = node.isOnPath ? ink : Ink{Ink::Muted},
                                .size = children[index].empty() ? 2 : 4.0F,
                                .key = index});
        panel.marks.emplace_back(
            Note{x + 0.008, y, isFolded ? text + "  +" : text, ink, Qt::AlignRight | Qt::AlignVCenter});
        addShares(shares, node, index, y, classes);
    }
    panel.marks.insert(panel.marks.begin(), {branches, path, shares, knobs});
    const auto leaves = std::ranges::count_if(outline(children, std::vector(nodes.size(), true)),
                                              [&](Placed line) { return children[line.node].empty(); });
    return {.subtitle = fill(
                lines.size() < nodes.size() &&
                        std::ranges::any_of(
                            lines, [&](Placed line) { return !children[line.node].empty() && !unfolded[line.node]; })
                    ? tr("%1. A + marks a folded branch")
                    : "%1",
                counted(leaves, tr("%1 leaf"), tr("%1 leaves"))),
            .panels = {panel}};
}

QString treeText(const std::vector<Node>& nodes, const QStringList& classes)
{
    QString text;
    for (const auto& [node, depth] : outline(childrenOf(nodes), std::vector(nodes.size(), true)))
        text += fill("%1%2: %3\n", QString("|  ").repeated(depth), conditionOf(nodes[node]),
                     summaryOf(nodes[node], classes));
    return text;
}

} // namespace cawpe
