#include "render/patches/patch_source.h"

#include <algorithm>
#include <cmath>

#include "render/patches/relief.h"

namespace burnish::render {
namespace {

bool has_animated_heights(const Scene& scene, int material) {
    const auto moves_them = [&](const Channel& channel) {
        return channel.target == Channel::Target::material && channel.index == material &&
               channel.property.starts_with("displacement");
    };
    return std::ranges::any_of(scene.animations, [&](const Animation& animation) {
        return std::ranges::any_of(animation.channels, moves_them);
    });
}

PatchRecipe recipe_of_material(const Scene& scene, const Materials& materials, std::uint32_t number) {
    const Material& material = materials[number];
    if (is_displaced_by_shader(material))
        return {.displaced = true,
                .by_shader = true,
                .for_each_node = materials.program_of(number)->traits().displaces_by_place};
    const TextureRef& map = material.texture(Slot::displacement);
    if (map.image == no_index || material.displacement_kind != DisplacementKind::height) return {};
    const float texels = texels_per_uv(map, {scene.images[map.image].width, scene.images[map.image].height});
    return {.displaced = true,
            .uv_set = map.uv_set,
            .texels_per_uv = std::exp2(std::ceil(4 * std::log2(texels)) / 4),
            .animated = has_animated_heights(scene, material_index(number))};
}

}  // namespace

PatchOptions patch_options(const Settings& settings) {
    const bool tessellate = settings.tessellation.mode != TessellationMode::off;
    return {tessellate, tessellate && settings.smoothing};
}

std::optional<PatchRecipe> patch_recipe(const Scene& scene, const Materials& materials, std::uint32_t material,
                                        const Primitive& primitive, PatchOptions options) {
    const bool isolines = primitive.topology == Topology::isoline_patches;
    if (primitive.indices.empty() || !(isolines || is_surface(primitive))) return {};
    if (!options.tessellate) return isolines ? std::optional(PatchRecipe{.only_copy = true}) : std::nullopt;
    PatchRecipe recipe = recipe_of_material(scene, materials, material);
    recipe.smooth = options.smooth && !primitive.normals.empty() && !is_bicubic(primitive.topology);
    if (primitive.topology == Topology::triangles && !recipe.displaced && !recipe.smooth) return {};
    return recipe;
}

Allocation PatchPool::add_corners(std::span<const hlsl::PatchCorner> corners) {
    Allocation place(corner_space_, corners.size(), "patches");
    check_buffer_size(corner_space_.end() * 2, "patches");
    corners_.stage(place.first(), corners);
    return place;
}

void PatchPool::flush(gpu::Graph& graph) {
    vertices_.flush(graph);
    corners_.flush(graph, corner_space_.end());
}

gpu::Bindings PatchPool::bindings() const {
    const Geometry& buffers = vertices_.buffers();
    return {{"patch_corners", corners_.buffer()},
            {"vertex_positions", buffers.positions},
            {"vertex_attributes", buffers.attributes},
            {"vertex_extras", buffers.extras}};
}

PatchSource::PatchSource(PatchPool& pool, const PatchedPrimitive& patches, const ClusteredPrimitive& loose,
                         const PatchBudget& budget)
    : measures(patches.measures),
      budget(budget),
      corners(pool.add_corners(patches.corners)),
      vertices(pool.vertices().add(loose)) {}

CopyGrid PatchSource::copy_grid(std::uint64_t instances) const {
    return {measures, vertices->placement().box.radius(), budget.copy_triangles(instances)};
}

bool PatchSource::suits(std::uint64_t instances, std::uint64_t planned) const {
    if (instances == planned) return true;
    if (measures.was_split && measures.count > 2 * budget.patches(instances)) return false;
    const std::uint32_t wanted = copy_grid(instances).segments();
    const std::uint32_t made = copy_grid(planned).segments();
    return wanted >= made && wanted <= 2 * made;
}

}  // namespace burnish::render
