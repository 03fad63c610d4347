// The hierarchy of a scene's nodes as they come and go, and where each node is in the world.
#pragma once

#include <burnish/scene.h>

#include <unordered_map>

#include "scene/index_set.h"
#include "scene/math.h"

namespace burnish {

/// Overrides what a node and its ancestors say, without changing the scene.
struct NodePin {
    std::optional<glm::dmat4> world_from_node;
    std::optional<bool> visible;  ///< In place of Node::visible.
};

class NodeTree {
public:
    /// The nodes must form trees.
    explicit NodeTree(const std::vector<Node>& nodes);

    /// For when any of them may have changed.
    void rebuild();
    /// For a node that is new in the array, and whose parent is known.
    void link(int node, IndexSet<>& moved);
    /// For the root of a subtree that is about to be removed.
    void unlink(int node);

    /// Says that a node's transform or visibility has changed. A node with no parent and no child gets its world
    /// transform at once, while it is in the CPU's cache, and is added to `moved`.
    void invalidate(int node, IndexSet<>& moved);
    /// An empty pin removes the override.
    void pin(int node, const NodePin& pin, IndexSet<>& moved);
    /// Recomputes the world transforms of each invalid node and all below it, and adds them to `moved`.
    void update(IndexSet<>& moved);

    /// Parents come before their children. It takes no stack, however deep the tree is.
    template <class Visit>
    void for_subtree(int root, const Visit& visit) const {
        for (int node = root; node != no_index;) {
            visit(node);
            int next = places_[node].first_child;
            for (; next == no_index && node != root; node = nodes_[node].parent) next = places_[node].next_sibling;
            node = next;
        }
    }

    /// As of the last update. A transform that floats cannot hold is the identity.
    [[nodiscard]] const glm::dmat4& world_from_node(int node) const { return places_[node].world_from_node; }
    /// Whether floats can hold its transform and those of all its ancestors.
    [[nodiscard]] bool finite(int node) const { return places_[node].finite; }
    /// In the scene, visible with all its ancestors, and finite.
    [[nodiscard]] bool shown(int node) const { return places_[node].shown; }

private:
    struct Place {
        glm::dmat4 world_from_node{1};
        int first_child = no_index;
        int next_sibling = no_index;
        int previous_sibling = no_index;
        int depth = 0;
        bool finite = true;
        bool visible = true;
        bool shown = true;
        bool stale = false;
    };

    void attach(int node);
    void place(int node);

    const std::vector<Node>& nodes_;
    std::vector<Place> places_;
    IndexSet<> stale_;
    std::unordered_map<int, NodePin> pins_;
};

}  // namespace burnish
