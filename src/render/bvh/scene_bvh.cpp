#include "render/bvh/scene_bvh.h"

#include <bit>

namespace burnish::render {
namespace {

/// TRIANGLE_OVER_PATCHES, and what goes with it.
std::uint32_t patch_flags(const hlsl::Instance& instance, double relief) {
    if ((instance.flags & hlsl::INSTANCE_PATCHED) == 0) return 0;
    float scale = 0;
    for (const glm::vec4& row : instance.world_from_mesh) scale = std::max(scale, glm::length(glm::vec3(row)));
    const auto depth = static_cast<float>((instance.flags & hlsl::INSTANCE_MIRRORED) != 0 ? -relief : relief) * scale;
    return hlsl::TRIANGLE_OVER_PATCHES | std::bit_cast<std::uint32_t>(depth) >> 16 << 8;
}

std::uint32_t triangle_flags(const hlsl::Instance& instance, bool transparent) {
    const auto has = [&](std::uint32_t flag) { return (instance.flags & flag) != 0; };
    const std::uint32_t back =
        has(hlsl::INSTANCE_MIRRORED) ? hlsl::TRIANGLE_HIDDEN_COUNTERCLOCKWISE : hlsl::TRIANGLE_HIDDEN_CLOCKWISE;
    const std::uint32_t opaque = has(hlsl::INSTANCE_MASKED) ? 0 : hlsl::TRIANGLE_SOLID;
    return (has(hlsl::INSTANCE_DOUBLE_SIDED) ? 0 : back) | (transparent ? hlsl::TRIANGLE_TRANSPARENT : opaque);
}

/// One copy of a node's tree, in the top level.
struct PlacedTree {
    const MeshTree* tree;
    std::uint32_t instance;
    std::uint32_t stride;
    std::uint32_t placing;
};

/// Flags each instance with the tree that holds it. Returns the copies that need their mesh's tree.
std::vector<PlacedTree> flag_instances(const Instances& instances, std::span<const TreeUse> uses,
                                       const MergedTree& merged, std::span<std::uint32_t> flags) {
    std::vector<PlacedTree> placed;
    for (const TreeUse& use : uses) {
        const Instances::Drawn& first = use.parts[0];
        for (std::uint32_t copy = 0; copy < first.copies; ++copy) {
            std::uint32_t placing = hlsl::NO_INSTANCE;
            for (const Instances::Drawn& part : use.parts) {
                const std::uint32_t index = part.first + copy;
                const hlsl::Instance& instance = instances.all()[index];
                if ((instance.flags & hlsl::INSTANCE_HIDDEN) != 0) continue;
                flags[index] = triangle_flags(instance, part.transparent) | patch_flags(instance, part.relief) |
                               (merged.holds(index) ? hlsl::BVH_MERGED : hlsl::BVH_INSTANCED);
                if (!merged.holds(index)) placing = index;
            }
            if (placing == hlsl::NO_INSTANCE) continue;
            use.tree->needed = true;
            placed.push_back({use.tree, first.first + copy, first.copies, placing});
        }
    }
    return placed;
}

}  // namespace

void SceneBvh::update(gpu::Graph& graph, const GpuScene& scene, Trees& trees) {
    trees.top_level = {};
    if (!trees.versions || trees.versions->shape != scene.versions().shape) trees.meshes.relist(scene.instances());
    BvhBatches batches(scene.tuning().bvh_batch_triangles);
    trees.merged.update(scene, trees.meshes.uses(), batches);
    std::vector<std::uint32_t> flags(1 + scene.instances().all().size());
    const std::vector<PlacedTree> placed =
        flag_instances(scene.instances(), trees.meshes.uses(), trees.merged, std::span(flags).subspan(1));

    const gpu::Bindings geometry = scene.bindings();
    for (const BvhForest* forest : trees.meshes.update(batches)) {
        trees.builder.refit(graph, geometry, *forest);
        counts_.refitted_triangles += forest->item_count;
    }
    trees.builder.build(graph, scene.tuning(), geometry, batches.forests());
    for (const auto& forest : batches.forests()) counts_.built_triangles += forest->item_count;

    std::vector<hlsl::BvhInstance> leaves;
    for (const BvhPiece& piece : trees.merged.pieces())
        leaves.push_back({piece.root(), hlsl::NO_INSTANCE, 1, hlsl::NO_INSTANCE});
    for (const PlacedTree& copy : placed) {
        for (const BvhPiece& piece : copy.tree->pieces)
            leaves.push_back({piece.root(), copy.instance, copy.stride, copy.placing});
    }
    if (placed.empty() && leaves.size() <= 1) {
        flags[0] = leaves.empty() ? hlsl::BVH_NO_ROOT : leaves[0].root;
    } else {
        trees.top_level = trees.builder.build_top_level(graph, scene.tuning(), geometry, leaves);
        flags[0] = trees.top_level.nodes.first();
    }
    trees.flags.reserve(graph, flags.size());
    trees.flags.write(graph, 0, std::as_bytes(std::span(flags)));
    trees.versions = scene.versions();
    ++counts_.updates;
}

gpu::Bindings SceneBvh::bindings(gpu::Graph& graph, const GpuScene& scene) {
    if (!trees_ || trees_->versions->triangles() != scene.versions().triangles()) {
        // An update that throws, for lack of memory say, leaves nothing half built.
        std::unique_ptr<Trees> trees = trees_ ? std::move(trees_) : std::make_unique<Trees>();
        update(graph, scene, *trees);
        trees_ = std::move(trees);
    }
    return trees_->builder.bindings() + gpu::Bindings{{"bvh_flags", trees_->flags.buffer()},
                                                      {"instances", scene.instances().buffer()},
                                                      {"vertex_positions", scene.geometry().positions}};
}

}  // namespace burnish::render
