// The part of GpuScene that decides which primitives become patches, and keeps those up to date.
#include <algorithm>

#include "render/gpu_scene.h"
#include "render/patch_splitting.h"

namespace burnish::render {
namespace {

bool has_patch_topology(const Primitive& primitive) {
    return primitive.topology == Topology::quad_patches || primitive.topology == Topology::bezier_patches;
}

}  // namespace

GpuScene::SharedPart GpuScene::share_primitive(gpu::Graph& graph, const Mesh& mesh, const Primitive& primitive,
                                               GeometryBuilder& builder) {
    const bool deformable = primitive.influences > 0 || !primitive.targets.empty();
    const auto place = [&](const Primitive& source, const ClusteredPrimitive& clustered) {
        return SharedPart{builder.add(clustered), deformable ? deformation_.add_source(source, clustered) : 0};
    };
    const std::optional<PatchRecipe> recipe = patch_recipe(primitive, recipes_[material_of(primitive)], patch_options_);
    if (!recipe && !has_patch_topology(primitive)) return place(primitive, make_clusters(primitive));
    if (!recipe) {
        const Primitive triangles = triangulate_patches(primitive);
        return place(triangles, make_clusters(triangles));
    }

    std::vector<const Primitive*> neighbours;
    for (const Primitive& other : mesh.primitives) {
        const bool surface = other.topology == Topology::triangles || has_patch_topology(other);
        if (surface && material_of(other) != material_of(primitive)) neighbours.push_back(&other);
    }
    const PatchedPrimitive patches = make_patches(primitive, *recipe, neighbours);
    const ClusteredPrimitive vertices = make_loose_vertices(patches.vertices);
    SharedPart shared = deformable ? place(patches.vertices, vertices) : SharedPart{};
    shared.patches.emplace(graph, patches, vertices);
    return shared;
}

void GpuScene::place_patches(gpu::Graph& graph, Part& part, SharedPart& shared, std::uint64_t instances,
                             GeometryBuilder& builder) {
    const bool deformed = part.job != none;
    if (deformed || shared.patch_mesh == none) {
        part.patch_mesh = patches_.add(graph, *shared.patches, material_of(*part.primitive),
                                       deformed ? std::optional(part.placement) : std::nullopt, instances, builder);
        patches_.read_material(graph, part.patch_mesh, materials_);
        if (!deformed) shared.patch_mesh = part.patch_mesh;
    } else {
        part.patch_mesh = shared.patch_mesh;
    }
    part.placement = patches_.meshes()[part.patch_mesh].copy;
}

bool GpuScene::needs_other_patches(PatchOptions options, bool other_variant) const {
    const auto recipe_now = [&](std::uint32_t material) {
        return patch_recipe(materials_[material], posed_.scene().images, options);
    };
    if (std::ranges::any_of(changes_.materials,
                            [&](int material) { return recipe_now(material) != recipes_[material]; }))
        return true;
    if (options == patch_options_ && !other_variant) return false;
    return !patches_.meshes().empty() || std::ranges::any_of(parts_, [&](const Part& part) {
        return patch_recipe(*part.primitive, recipe_now(material_of(*part.primitive)), options).has_value();
    });
}

/// Marks the copies that edited materials have changed. Returns the nodes whose bounds have changed with them.
std::vector<int> GpuScene::reshaped_nodes(gpu::Graph& graph) {
    std::vector<std::uint32_t> resized;
    for (PatchMesh& mesh : patches_.meshes()) {
        if (!std::ranges::binary_search(changes_.materials, static_cast<int>(mesh.material))) continue;
        const double reach = mesh.reach();
        if (patches_.read_material(graph, mesh.constants.number, materials_)) mesh.stale = true;
        if (mesh.reach() != reach) resized.push_back(mesh.constants.number);
    }
    std::vector<int> nodes;
    for (int node = 0; !resized.empty() && node + 1 < std::ssize(ranges_); ++node) {
        for (std::uint32_t part = ranges_[node].first_part; part < ranges_[node + 1].first_part; ++part) {
            if (std::ranges::binary_search(resized, parts_[part].patch_mesh)) nodes.push_back(node);
        }
    }
    return nodes;
}

void GpuScene::sort_patches(gpu::Graph& graph) {
    std::vector<PatchMesh>& meshes = patches_.meshes();
    for (PatchMesh& mesh : meshes) {
        mesh.instances.clear();
        materials_.wear_on_patches(mesh.material);
    }
    for (std::size_t node = 0; !meshes.empty() && node + 1 < ranges_.size(); ++node) {
        const NodeRange& first = ranges_[node];
        const NodeRange& end = ranges_[node + 1];
        for (std::uint32_t i = 0; i < end.first_instance - first.first_instance; ++i) {
            const std::uint32_t copies =
                (end.first_instance - first.first_instance) / (end.first_part - first.first_part);
            const Part& part = parts_[first.first_part + i / copies];
            if (part.patch_mesh != none) meshes[part.patch_mesh].instances.push_back(first.first_instance + i);
        }
    }
    patches_.sort(graph, materials_);
}

}  // namespace burnish::render
