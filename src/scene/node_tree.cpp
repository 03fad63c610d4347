#include "scene/node_tree.h"

#include "scene/hierarchy.h"
#include "scene/transform.h"

namespace burnish {
namespace {

/// Whether the GPU could hold the matrix.
bool fits_in_floats(const glm::dmat4& m) {
    const glm::dvec4 sums = (glm::abs(m[0]) + glm::abs(m[1])) + (glm::abs(m[2]) + glm::abs(m[3]));
    return sums.x + sums.y + sums.z + sums.w <= std::numeric_limits<float>::max();
}

}  // namespace

NodeTree::NodeTree(const std::vector<Node>& nodes) : nodes_(nodes) {
    rebuild();
}

void NodeTree::rebuild() {
    places_.assign(nodes_.size(), {});
    for (const int node : flatten_hierarchy(nodes_).order) {
        attach(node);
        place(node);
    }
}

void NodeTree::attach(int node) {
    Place& own = places_[node] = {};
    if (nodes_[node].parent == no_index) return;
    Place& parent = places_[nodes_[node].parent];
    own.depth = parent.depth + 1;
    own.next_sibling = std::exchange(parent.first_child, node);
    if (own.next_sibling != no_index) places_[own.next_sibling].previous_sibling = node;
}

void NodeTree::invalidate(int node, IndexSet<>& moved) {
    if (places_[node].first_child == no_index && nodes_[node].parent == no_index) {
        place(node);
        moved.insert(node);
    } else if (!std::exchange(places_[node].stale, true)) {
        stale_.insert(node);
    }
}

void NodeTree::pin(int node, const NodePin& pin, IndexSet<>& moved) {
    if (pin.world_from_node || pin.visible) {
        pins_[node] = pin;
    } else {
        pins_.erase(node);
    }
    invalidate(node, moved);
}

void NodeTree::link(int node, IndexSet<>& moved) {
    places_.resize(nodes_.size());
    attach(node);
    invalidate(node, moved);
}

void NodeTree::unlink(int node) {
    for_subtree(node, [&](int below) { places_[below].stale = false; });
    const Place& own = places_[node];
    if (nodes_[node].parent == no_index) return;
    if (own.next_sibling != no_index) places_[own.next_sibling].previous_sibling = own.previous_sibling;
    int& before = own.previous_sibling == no_index ? places_[nodes_[node].parent].first_child
                                                   : places_[own.previous_sibling].next_sibling;
    before = own.next_sibling;
}

void NodeTree::place(int index) {
    const Node& node = nodes_[index];
    Place& own = places_[index];
    const Place* parent = node.parent == no_index ? nullptr : &places_[node.parent];
    glm::dmat4 world = to_matrix(node.transform);
    if (parent != nullptr) world = parent->world_from_node * world;
    bool visible = node.visible;
    if (const auto pin = pins_.find(index); pin != pins_.end()) {
        world = pin->second.world_from_node.value_or(world);
        visible = pin->second.visible.value_or(visible);
    }
    const bool fits = fits_in_floats(world);
    // A hidden node can still hold a camera, so its NaN must go no further.
    own.world_from_node = fits ? world : glm::dmat4(1);
    own.finite = fits && (parent == nullptr || parent->finite);
    own.visible = visible && (parent == nullptr || parent->visible);
    own.shown = own.finite && own.visible && node.in_scene;
    own.stale = false;
}

void NodeTree::update(IndexSet<>& moved) {
    std::vector<int> roots = stale_.take();
    // Ancestors first, so that no node is placed twice.
    const auto depth = [&](int node) { return places_[node].depth; };
    if (!std::ranges::is_sorted(roots, {}, depth)) std::ranges::stable_sort(roots, {}, depth);
    for (const int root : roots) {
        if (!places_[root].stale) continue;
        for_subtree(root, [&](int node) {
            place(node);
            moved.insert(node);
        });
    }
}

}  // namespace burnish
