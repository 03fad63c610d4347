#include "render/bvh/bvh_builder.h"

#include <algorithm>
#include <bit>

#include "render/core/fill.h"
#include "render/core/frame.h"
#include "shaders/bvh_clustering.h"
#include "shaders/bvh_collapse.h"
#include "shaders/bvh_fit.h"
#include "shaders/bvh_items.h"
#include "shaders/bvh_sort.h"

namespace burnish::render {
namespace {

/// A round of clustering leaves a quarter of each window's subtrees, until one window holds a whole tree.
constexpr std::uint32_t window_reduction = 4;

/// How tall a binary subtree may be after a round. Only degenerate input comes near this.
constexpr std::uint32_t height_after(std::uint32_t round, bool last) {
    return 4 * round + (last ? 30 : 12);
}

/// Eight children always have room for three levels of a binary tree. The top level's instances are one deeper.
constexpr std::uint32_t deepest_level(std::uint32_t items) {
    std::uint32_t round = 0;
    for (std::uint32_t left = items; left > BVH_WINDOW; ++round)
        left = gpu::divide_up(left, BVH_WINDOW) * (BVH_WINDOW / window_reduction);
    return gpu::divide_up(std::min(items, height_after(round, true)), 3);
}
static_assert(2 * (deepest_level(1U << 25) + 1) <= BVH_STACK);

bool is_top_level(const BvhForest& forest) {
    return forest.kind == BvhKind::top_level;
}

int leaves_of(const BvhForest& forest) {
    if (is_top_level(forest)) return BVH_OF_INSTANCES;
    return forest.kind == BvhKind::merged ? BVH_OF_CORNERS : BVH_OF_REFERENCES;
}

/// A node either has eight children, or has only leaves. Unless it is a root, it holds more than one leaf could.
std::uint64_t most_nodes(const BvhForest& forest) {
    const std::uint64_t items = forest.item_count;
    if (is_top_level(forest)) return items + 1 + items * 8 / (std::uint64_t{7} * 2);
    return forest.tree_sizes.size() + items * 8 / (std::uint64_t{7} * (hlsl::BVH_LEAF_SIZE + 1));
}

/// Scratch buffers, sized for the largest of some forests, so that they serve each in turn.
class BvhScratch {
public:
    BvhScratch(gpu::Graph& graph, std::uint64_t items, std::uint64_t nodes)
        : graph_(graph), items_(rounded(items)), nodes_(rounded(nodes)) {}

    [[nodiscard]] gpu::Buffer item_rows(std::string_view name, std::uint32_t rows) const {
        return scratch_rows(graph_, name, items_ * rows);
    }
    [[nodiscard]] gpu::Buffer item_words(std::string_view name) const {
        return graph_.buffer(name, {items_, 4, DXGI_FORMAT_R32_UINT});
    }
    [[nodiscard]] gpu::Buffer node_words(std::string_view name) const {
        return graph_.buffer(name, {nodes_ * 3, 4, DXGI_FORMAT_R32_UINT});
    }

private:
    /// By at most an eighth, so that the pool can serve a build of nearly the same size.
    static std::uint64_t rounded(std::uint64_t count) { return gpu::align_up(count, std::bit_ceil(count / 16 + 1)); }

    gpu::Graph& graph_;
    std::uint64_t items_;
    std::uint64_t nodes_;
};

/// The stages of one forest's build or refit.
class BvhStages {
public:
    BvhStages(gpu::Graph& graph, const BvhScratch& scratch, const BvhForest& forest, gpu::Bindings bindings)
        : graph_(graph),
          scratch_(scratch),
          forest_(forest),
          bindings_(std::move(bindings)),
          constants_{.item_count = forest.item_count,
                     .range_count = static_cast<std::uint32_t>(forest.ranges.size()),
                     .first_node = forest.nodes.first(),
                     .first_triangle = forest.triangles.first(),
                     .leaf_size = is_top_level(forest) ? 0 : hlsl::BVH_LEAF_SIZE},
          levels_(deepest_level(std::ranges::max(forest.tree_sizes)) + (is_top_level(forest) ? 1 : 0)) {}

    /// All of a build but the boxes.
    void link(const Tuning& tuning) {
        const gpu::Buffer level_sizes =
            forest_.level_sizes ? forest_.level_sizes : scratch_words(graph_, "BVH level sizes", BVH_STACK);
        const gpu::Buffer sources = scratch_.item_rows("BVH sources", 1);
        const gpu::Buffer order = scratch_.item_words("BVH leaf order");
        const gpu::Buffer boxes = scratch_.item_rows("BVH item boxes", 2);
        const gpu::Buffer bounds = scratch_words(graph_, "BVH tree bounds", 6 * forest_.tree_sizes.size());
        const gpu::Buffer pairs = scratch_.item_rows("BVH binary nodes", 4);
        bindings_ += {{"source_output", sources},
                      {"sources", sources},
                      {"order_output", order},
                      {"leaf_order", order},
                      {"item_output", boxes},
                      {"item_boxes", boxes},
                      {"pair_output", pairs},
                      {"pairs", pairs},
                      {"tree_bounds", bounds},
                      {"level_sizes", level_sizes},
                      {"tasks", scratch_.node_words("BVH tasks")}};
        const std::array<std::uint32_t, BVH_STACK> roots{static_cast<std::uint32_t>(forest_.tree_sizes.size())};
        graph_.upload(level_sizes, std::as_bytes(std::span(roots)));
        fill_with_zeros(graph_, bounds);

        for_items(is_top_level(forest_) ? shaders::bvh_items::list_instances() : shaders::bvh_items::list_triangles());
        constants_.radius = tuning.bvh_search_radius;
        cluster(boxes, sort());
        for (std::uint32_t depth = 0; depth < levels_; ++depth) for_level(shaders::bvh_collapse::collapse(), depth);
        if (!is_top_level(forest_)) for_items(shaders::bvh_items::place_triangles(leaves_of(forest_)));
    }

    void fit() {
        bindings_ += {{"node_lows", scratch_.node_words("BVH node lows")},
                      {"node_highs", scratch_.node_words("BVH node highs")}};
        for (std::uint32_t depth = levels_; depth-- > 0;) for_level(shaders::bvh_fit::fit(leaves_of(forest_)), depth);
    }

private:
    void run(const gpu::Shader& shader, std::uint32_t groups, const gpu::Bindings& more) {
        graph_.dispatch(shader, bindings_ + more + gpu::Bindings{gpu::root_constants(constants_)},
                        groups_in_rows(groups));
    }

    void for_items(const gpu::Shader& shader, const gpu::Bindings& more = {}) {
        run(shader, gpu::divide_up(forest_.item_count, BVH_GROUP), more);
    }

    /// Only the GPU knows how many nodes a depth has, so each thread takes as many as it must.
    void for_level(const gpu::Shader& shader, std::uint32_t depth) {
        const std::uint64_t widest = std::uint64_t{forest_.tree_sizes.size()} << std::min(3 * depth, 30U);
        const std::uint64_t threads = std::min<std::uint64_t>(widest, forest_.nodes.count() / 8 + 1);
        const gpu::Groups groups = groups_in_rows(gpu::divide_up(threads, BVH_GROUP));
        const std::uint32_t levels_below = levels_ - 1 - depth;
        constants_.step = depth;
        constants_.count = groups.x * groups.y * BVH_GROUP;
        constants_.child_height = 3 * (is_top_level(forest_) ? std::max(levels_below, 1U) - 1 : levels_below);
        run(shader, groups.x * groups.y, {});
    }

    /// Returns the sorted keys, and a spare buffer of their size.
    std::array<gpu::Buffer, 2> sort() {
        std::array keys{scratch_.item_rows("BVH keys", 1), scratch_.item_rows("BVH keys", 1)};
        for_items(shaders::bvh_sort::make_keys(), {{"key_output", keys[0]}});
        for (constants_.step = 1; constants_.step < forest_.item_count; constants_.step *= 2) {
            for_items(shaders::bvh_sort::merge_runs(), {{"keys", keys[0]}, {"key_output", keys[1]}});
            std::swap(keys[0], keys[1]);
        }
        return keys;
    }

    /// The subtrees that each round leaves take turns in the buffers of the keys.
    void cluster(const gpu::Buffer& boxes, std::array<gpu::Buffer, 2> lists) {
        struct Unfinished {
            std::uint32_t tree, first_item, first, count;
        };
        std::vector<Unfinished> trees;
        for (const std::uint32_t size : forest_.tree_sizes) {
            const std::uint32_t first = trees.empty() ? 0 : trees.back().first + trees.back().count;
            trees.push_back({static_cast<std::uint32_t>(trees.size()), first, first, size});
        }
        std::uint32_t pairs = 0;
        for (std::uint32_t round = 0; !trees.empty(); ++round) {
            std::vector<hlsl::BvhWindow> windows;
            std::uint32_t output = 0;
            for (Unfinished& tree : trees) {
                const std::uint32_t first_output = output;
                const bool last = tree.count <= BVH_WINDOW;
                for (std::uint32_t left = gpu::divide_up(tree.count, BVH_WINDOW); left > 0; --left) {
                    const std::uint32_t count = tree.count / left;
                    const std::uint32_t target = last ? 1 : gpu::divide_up(count, window_reduction);
                    windows.push_back({tree.first, count, target, height_after(round, last), pairs,
                                       last ? tree.first_item : output, tree.tree});
                    pairs += count - target;
                    output += last ? 0 : target;
                    tree.first += count;
                    tree.count -= count;
                }
                tree.first = first_output;
                tree.count = output - first_output;
            }
            std::erase_if(trees, [](const Unfinished& tree) { return tree.count == 0; });

            constants_.step = round;
            constants_.count = static_cast<std::uint32_t>(windows.size());
            run(shaders::bvh_clustering::merge_window(), constants_.count,
                {{"windows", upload_scratch(graph_, "BVH windows", std::span(windows))},
                 {"keys", lists[0]},
                 {"subtrees", round == 0 ? boxes : lists[0]},
                 {"subtree_output", lists[1]}});
            std::swap(lists[0], lists[1]);
        }
    }

    gpu::Graph& graph_;
    const BvhScratch& scratch_;
    const BvhForest& forest_;
    gpu::Bindings bindings_;
    hlsl::BvhConstants constants_;
    std::uint32_t levels_;
};

}  // namespace

void BvhBuilder::allocate(BvhForest& forest) {
    forest.nodes = {node_space_, most_nodes(forest), "BVH nodes"};
    if (is_top_level(forest)) return;
    forest.triangles = {forest.kind == BvhKind::merged ? corner_space_ : reference_space_, forest.item_count,
                        "BVH triangles"};
}

void BvhBuilder::reserve(gpu::Graph& graph) {
    links_.reserve(graph, node_space_.end());
    for (GrowingBuffer& buffer : boxes_) buffer.reserve(graph, node_space_.end());
    references_.reserve(graph, reference_space_.end());
    for (GrowingBuffer& buffer : corners_) buffer.reserve(graph, corner_space_.end());
}

void BvhBuilder::build(gpu::Graph& graph, const Tuning& tuning, const gpu::Bindings& geometry,
                       std::span<const std::shared_ptr<BvhForest>> forests) {
    std::uint32_t items = 0;
    std::uint32_t nodes = 0;
    for (const auto& forest : forests) {
        allocate(*forest);
        items = std::max(items, forest->item_count);
        nodes = std::max(nodes, forest->nodes.count());
    }
    {
        // Growing copies the buffers, which a small top level should not cause.
        const Allocation spare(node_space_, node_space_.end() / 1024, "BVH nodes");
        reserve(graph);
    }
    const BvhScratch scratch(graph, items, nodes);
    for (const auto& forest : forests) {
        if (forest != forests.front()) graph.submit();  // So that no submission takes long.
        graph.pass("build BVH");
        const gpu::Bindings ranges{{"ranges", upload_scratch(graph, "BVH ranges", std::span(forest->ranges))}};
        BvhStages stages(graph, scratch, *forest, geometry + outputs() + ranges);
        if (forest->kind == BvhKind::deforming)
            forest->level_sizes = graph.device().create_buffer("BVH level sizes", {BVH_STACK, 4, DXGI_FORMAT_R32_UINT});
        stages.link(tuning);
        stages.fit();
    }
}

void BvhBuilder::refit(gpu::Graph& graph, const gpu::Bindings& geometry, const BvhForest& forest) const {
    graph.pass("refit BVH");
    const BvhScratch scratch(graph, forest.item_count, forest.nodes.count());
    BvhStages(graph, scratch, forest, geometry + outputs() + gpu::Bindings{{"level_sizes", forest.level_sizes}}).fit();
}

BvhForest BvhBuilder::build_top_level(gpu::Graph& graph, const Tuning& tuning, const gpu::Bindings& geometry,
                                      std::span<const hlsl::BvhInstance> instances) {
    graph.pass("BVH top level");
    const auto count = static_cast<std::uint32_t>(instances.size());
    check_buffer_size(std::uint64_t{count} * 6, "BVH instances");  // More than any scratch buffer has for each.
    BvhForest forest{.tree_sizes = {count}, .item_count = count};
    allocate(forest);
    reserve(graph);
    const BvhScratch scratch(graph, count, forest.nodes.count());
    const gpu::Buffer leaves = upload_scratch(graph, "BVH instances", instances, DXGI_FORMAT_R32G32B32A32_UINT);
    BvhStages stages(graph, scratch, forest, geometry + outputs() + gpu::Bindings{{"top_instances", leaves}});
    stages.link(tuning);
    stages.fit();
    return forest;
}

gpu::Bindings BvhBuilder::bindings() const {
    return {{"bvh_links", links_.buffer()},          {"bvh_boxes0", boxes_[0].buffer()},
            {"bvh_boxes1", boxes_[1].buffer()},      {"bvh_corners0", corners_[0].buffer()},
            {"bvh_corners1", corners_[1].buffer()},  {"bvh_corners2", corners_[2].buffer()},
            {"bvh_references", references_.buffer()}};
}

gpu::Bindings BvhBuilder::outputs() const {
    return bindings() +
           gpu::Bindings{{"link_output", links_.buffer()},         {"box_output0", boxes_[0].buffer()},
                         {"box_output1", boxes_[1].buffer()},      {"reference_output", references_.buffer()},
                         {"corner_output0", corners_[0].buffer()}, {"corner_output1", corners_[1].buffer()},
                         {"corner_output2", corners_[2].buffer()}};
}

}  // namespace burnish::render
