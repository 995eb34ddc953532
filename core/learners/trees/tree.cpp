#include "core/learners/trees/tree.h"

#include "core/learners/storage/model_reader.h"
#include "core/learners/storage/model_writer.h"

namespace cawpe {
namespace {

constexpr int NoFeature = -1;
constexpr int CategoricalBit = 1;
constexpr int MissingLeftBit = 2;

} // namespace

void Tree::write(ModelWriter& out) const
{
    out.count(m_nodes.size());
    for (const Node& node : m_nodes) {
        out.integer(node.isLeaf ? NoFeature : int(node.feature));
        out.integer(node.next);
        if (node.isLeaf)
            continue;
        out.real(node.threshold);
        out.integer((node.isCategorical ? CategoricalBit : 0) | (node.missingGoLeft ? MissingLeftBit : 0));
    }
}

Tree Tree::read(ModelReader& in, int features, int leaves)
{
    Tree tree;
    tree.m_nodes.resize(in.count());
    ParentCheck parents(tree.size());
    for (int index = 0; index < tree.size(); ++index) {
        Node& node = tree.m_nodes[index];
        const int feature = in.integer(NoFeature, features - 1);
        node.isLeaf = feature == NoFeature;
        node.next = in.index(node.isLeaf ? leaves : tree.size());
        if (node.isLeaf)
            continue;
        parents.adopt(index, node.next, 2);
        node.feature = unsigned(feature);
        node.threshold = in.anyReal();
        const int bits = in.integer(0, CategoricalBit | MissingLeftBit);
        node.isCategorical = (bits & CategoricalBit) != 0;
        node.missingGoLeft = (bits & MissingLeftBit) != 0;
    }
    return tree;
}

ParentCheck::ParentCheck(int nodes) : m_hasParent(nodes)
{
    ModelReader::require(nodes > 0);
}

void ParentCheck::adopt(int parent, int firstChild, int children)
{
    ModelReader::require(firstChild > parent && children > 0 && children <= std::ssize(m_hasParent) - firstChild);
    for (int child = firstChild; child < firstChild + children; ++child) {
        ModelReader::require(!m_hasParent[child]);
        m_hasParent[child] = true;
    }
}

} // namespace cawpe
