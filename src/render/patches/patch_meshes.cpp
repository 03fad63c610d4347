#include "render/patches/patch_meshes.h"

#include <algorithm>
#include <cmath>

#include "render/core/frame.h"
#include "shaders/displaced_copy.h"

namespace burnish::render {
namespace {

/// What a copy may have unless its patches alone are more, and what all its instances may.
constexpr double copy_triangles = 1 << 19;
constexpr double instanced_copy_triangles = 1 << 22;
/// A quad's copy then fills one cluster.
constexpr double most_divisions = 8;
/// The meshes whose instances would take a scene past this many patches are drawn as their copies.
constexpr std::uint64_t most_patches = 1U << 21;

/// One patch of a copy, in the order that displaced_copy.hlsl and patch_merge.hlsl count in.
struct PatchGrid {
    PatchGrid(bool quad, std::uint32_t divisions) {
        for (std::uint32_t row = 0; row <= divisions; ++row) {
            const std::uint32_t width = divisions + 1 - (quad ? 0 : row);
            for (std::uint32_t column = 0; row < divisions && column + 1 < width; ++column) {
                const std::uint32_t low = vertices + column;
                const std::uint32_t high = low + width;
                triangles.push_back(low | (low + 1) << 8 | high << 16);
                if (quad || column + 2 < width) triangles.push_back((high + 1) | high << 8 | (low + 1) << 16);
            }
            vertices += width;
        }
    }
    [[nodiscard]] std::uint32_t triangle_count() const { return static_cast<std::uint32_t>(triangles.size()); }
    [[nodiscard]] std::uint32_t per_cluster() const { return cluster_capacity / std::max(vertices, triangle_count()); }

    std::uint32_t vertices = 0;
    std::vector<std::uint32_t> triangles;
};

/// Clusters and triangles, without the vertices.
ClusteredPrimitive lay_out_copy(const PatchSource& source, const PatchGrid& grid) {
    ClusteredPrimitive copy{.flags = source.geometry_flags | hlsl::INSTANCE_DISPLACED_COPY, .box = source.box};
    for (std::uint32_t patch = 0; patch < source.patch_count; ++patch) {
        if (patch % grid.per_cluster() == 0)
            copy.clusters.push_back({patch * grid.vertices, patch * grid.triangle_count()});
        hlsl::Cluster& cluster = copy.clusters.back();
        for (const std::uint32_t corners : grid.triangles)
            copy.triangles.push_back(corners + cluster.vertex_count * 0x010101);
        cluster.vertex_count += grid.vertices;
        cluster.triangle_count += grid.triangle_count();
    }
    return copy;
}

/// The geometric mean of both directions.
float texels_per_uv(const TextureRef& map, double width, double height) {
    return static_cast<float>(std::sqrt(std::abs(width * map.scale[0] * height * map.scale[1])));
}

gpu::Buffer list_instances(gpu::Graph& graph, const PatchMesh& mesh) {
    std::vector<std::uint32_t> instances;
    for (const auto& [first, end] : mesh.instances) {
        for (std::uint32_t instance = first; instance < end; ++instance) instances.push_back(instance);
    }
    return graph.create_buffer("patch instances", instances, DXGI_FORMAT_R32_UINT);
}

/// A shader cannot read the buffer that it writes, which is why a mesh keeps its vertices apart.
void take_posed_vertices(gpu::Graph& graph, const PatchSource& source, const Placement& posed,
                         const Geometry& geometry) {
    const auto take = [&](const gpu::Buffer& own, const gpu::Buffer& all, std::uint32_t first) {
        graph.copy(own, 0, all, std::uint64_t{first} * 16, std::uint64_t{posed.vertex_count} * 16);
    };
    take(source.vertices.positions, geometry.positions, posed.first_vertex);
    take(source.vertices.attributes, geometry.attributes, posed.first_vertex);
    if ((source.geometry_flags & hlsl::INSTANCE_EXTRAS) != 0)
        take(source.vertices.extras, geometry.extras, posed.first_vertex + posed.extras_offset);
}

}  // namespace

PatchOptions patch_options(const Settings& settings) {
    const bool tessellate = settings.tessellation.mode != TessellationMode::off;
    return {tessellate, tessellate && settings.smoothing};
}

PatchRecipe patch_recipe(const Materials& materials, std::uint32_t number, const std::vector<Image>& images,
                         PatchOptions options) {
    const Material& material = materials[number];
    if (is_displaced_by_shader(material) && options.tessellate)
        return {.displaced = true,
                .by_shader = true,
                .for_each_node = materials.program_of(number)->traits().displaces_by_place};
    const TextureRef& map = material.texture(Slot::displacement);
    if (map.image == no_index || material.displacement_kind != DisplacementKind::height || !options.tessellate)
        return {};
    const float texels = texels_per_uv(map, images[map.image].width, images[map.image].height);
    return {.displaced = true, .uv_set = map.uv_set, .texels_per_uv = std::exp2(std::ceil(4 * std::log2(texels)) / 4)};
}

std::optional<PatchRecipe> patch_recipe(const Primitive& primitive, PatchRecipe material, PatchOptions options) {
    if (!options.tessellate || !is_surface(primitive) || primitive.indices.empty()) return {};
    material.smooth = options.smooth && !primitive.normals.empty() && primitive.topology != Topology::bezier_patches;
    if (primitive.topology == Topology::triangles && !material.displaced && !material.smooth) return {};
    return material;
}

PatchSource::PatchSource(gpu::Graph& graph, const PatchedPrimitive& patches, const ClusteredPrimitive& vertices)
    : shape(patches.shape),
      patch_count(static_cast<std::uint32_t>(patches.corners.size() / (shape == hlsl::SHAPE_TRIANGLE ? 3 : 4))),
      geometry_flags(vertices.flags),
      longest_texels(patches.longest_texels),
      greatest_bulge(patches.greatest_bulge),
      box(vertices.box),
      corners(create_rows(graph, "patch corners", patches.corners)),
      vertices{.positions = create_rows(graph, "patch positions", vertices.positions),
               .attributes = create_rows(graph, "patch attributes", vertices.attributes),
               .extras = create_rows(graph, "patch extras", vertices.extras)} {}

std::uint32_t PatchSource::copy_divisions(std::uint64_t instances) const {
    double wanted = std::ceil(longest_texels / 2);
    if (greatest_bulge > 0) wanted = std::max(wanted, std::ceil(std::sqrt(2000 * greatest_bulge / box.radius())));
    if (shape == hlsl::SHAPE_BEZIER) wanted = most_divisions;
    const double triangles = std::min(copy_triangles, instanced_copy_triangles / static_cast<double>(instances));
    const double affordable = std::sqrt(triangles / patch_count / (shape == hlsl::SHAPE_TRIANGLE ? 1 : 2));
    return static_cast<std::uint32_t>(std::max(1.0, std::min({most_divisions, wanted, affordable})));
}

gpu::Bindings PatchMesh::bindings(gpu::Graph& graph) const {
    return {{"mesh", graph.constants(constants)},
            {"patch_corners", source.corners},
            {"vertex_positions", source.vertices.positions},
            {"vertex_attributes", source.vertices.attributes},
            {"vertex_extras", source.vertices.extras}};
}

double PatchMesh::reach() const {
    return source.greatest_bulge + std::max(-constants.height_range.x, constants.height_range.y);
}

std::shared_ptr<PatchMesh> PatchMeshes::add(PatchSource source, std::uint32_t material,
                                            const std::optional<Placement>& posed, std::uint64_t instances) {
    const std::uint32_t divisions = source.copy_divisions(instances);
    const PatchGrid grid(source.shape != hlsl::SHAPE_TRIANGLE, divisions);
    check_buffer_size(std::uint64_t{source.patch_count} * std::max(grid.vertices, grid.triangle_count()), "patches");
    GeometryPool::Handle entry = geometry_.add_generated(lay_out_copy(source, grid));
    if (posed) {
        for (gpu::Buffer* own : {&source.vertices.positions, &source.vertices.attributes})
            *own = graph_.device().create_buffer("posed patch vertices", own->desc());
        if ((source.geometry_flags & hlsl::INSTANCE_EXTRAS) != 0)
            source.vertices.extras = graph_.device().create_buffer("posed patch extras", source.vertices.extras.desc());
    }
    const Placement copy = entry->placement();
    const auto place = meshes_.insert(meshes_.end(), {source,
                                                      material,
                                                      posed,
                                                      std::move(entry),
                                                      {.geometry_flags = source.geometry_flags,
                                                       .patch_count = source.patch_count,
                                                       .divisions = divisions,
                                                       .patches_per_cluster = grid.per_cluster(),
                                                       .copy_first_cluster = copy.first_cluster,
                                                       .copy_cluster_count = copy.cluster_count,
                                                       .copy_first_vertex = copy.first_vertex,
                                                       .copy_extras_offset = copy.extras_offset}});
    std::shared_ptr<PatchMesh> mesh(&*place, [this, place](PatchMesh* /*mesh*/) {
        meshes_.erase(place);
        arranged_ = false;
    });
    read_material(*mesh);
    return mesh;
}

void PatchMeshes::add_instances(PatchMesh& mesh, std::uint32_t first, std::uint32_t count) {
    mesh.instances.emplace_hint(mesh.instances.end(), first, first + count);
    mesh.constants.instance_count += count;
    mesh.instance_buffer = {};
    arranged_ = false;
}

void PatchMeshes::remove_instances(PatchMesh& mesh, std::uint32_t first) {
    mesh.constants.instance_count -= mesh.instances.extract(first).mapped() - first;
    mesh.instance_buffer = {};
    arranged_ = false;
}

void PatchMeshes::read_material(PatchMesh& mesh) {
    const Material& material = materials_[mesh.material];
    if (is_displaced_by_shader(material)) {
        mesh.constants.map_u = {1, 0, 0};
        mesh.constants.map_v = {0, 1, 0};
        mesh.constants.height_range = {-material.displacement_bound, material.displacement_bound};
        mesh.constants.by_shader = 1;
        mesh.stale = true;
    }
    const SceneTexture* texture = materials_.textures().find(material, Slot::displacement);
    if (texture == nullptr) return;
    const gpu::Texture& heights = texture->texture;
    if (!reliefs_.contains(texture->serial)) reliefs_[texture->serial] = survey_relief(graph_, heights);
    const Relief& relief = reliefs_[texture->serial];

    const TextureRef& map = material.texture(Slot::displacement);
    glm::uvec4 u;
    glm::uvec4 v;
    pack_mapping(map, u, v);
    hlsl::PatchMeshConstants next = mesh.constants;
    next.map_u = glm::uintBitsToFloat(glm::uvec3(u));
    next.map_v = glm::uintBitsToFloat(glm::uvec3(v));
    next.map_flags = u.w;
    next.map_size = {heights.desc().width, heights.desc().height};
    next.texels_per_uv = texels_per_uv(map, next.map_size.x, next.map_size.y);
    const bool has_heights = material.displacement_kind == DisplacementKind::height;  // Only subdivision takes vectors.
    next.height_factor = has_heights ? material.displacement_factor : 0;
    next.height_offset = has_heights ? material.displacement_offset : 0;
    const glm::vec2 ends = glm::vec2(relief.lowest, relief.highest) * next.height_factor + next.height_offset;
    next.height_range = {std::min(ends.x, ends.y), std::max(ends.x, ends.y)};

    using Bits = std::array<std::uint32_t, sizeof(next) / 4>;
    mesh.stale = mesh.stale || std::bit_cast<Bits>(next) != std::bit_cast<Bits>(mesh.constants) ||
                 relief.map.view().resource != mesh.relief.view().resource;
    mesh.constants = next;
    mesh.relief = relief.map;
}

bool PatchMeshes::read_material(std::uint32_t material) {
    bool resized = false;
    for (PatchMesh& mesh : meshes_) {
        if (mesh.material != material || mesh.instances.empty()) continue;
        const double reach = mesh.reach();
        read_material(mesh);
        resized = resized || mesh.reach() != reach;
    }
    return resized;
}

std::vector<const PatchMesh*> PatchMeshes::arrange() {
    if (std::exchange(arranged_, true)) return {};
    std::vector<const PatchMesh*> changed;
    std::vector<std::uint32_t> materials;
    patch_count_ = cluster_count_ = 0;
    std::uint32_t number = 0;
    for (PatchMesh& mesh : meshes_) {
        // The tessellator draws into one opaque layer, with a pixel shader that reads no texture.
        const Material& material = materials_[mesh.material];
        const std::uint64_t patches = std::uint64_t{mesh.constants.instance_count} * mesh.source.patch_count;
        const bool patched = patches > 0 && material.alpha_mode == AlphaMode::opaque && !is_transparent(material) &&
                             patch_count_ + patches <= most_patches;
        if (std::exchange(mesh.patched, patched) != patched) changed.push_back(&mesh);
        if (patches > 0) materials.push_back(mesh.material);
        if (!patched) continue;
        if (!mesh.instance_buffer) mesh.instance_buffer = list_instances(graph_, mesh);
        mesh.constants.number = number++;
        mesh.constants.first_draw = patch_count_;
        mesh.constants.first_entry = 1 + cluster_count_;
        patch_count_ += static_cast<std::uint32_t>(patches);
        cluster_count_ += mesh.constants.instance_count * mesh.constants.copy_cluster_count;
    }
    materials_.count_patch_meshes(materials);
    return changed;
}

void PatchMeshes::invalidate_copies(bool ShaderTraits::*trait) {
    for (PatchMesh& mesh : meshes_) {
        if (mesh.constants.by_shader != 0 && !mesh.instances.empty() && materials_.bin_of(mesh.material).has(trait))
            mesh.stale = true;
    }
}

bool PatchMeshes::update_copies(const gpu::Bindings& scene) {
    const Geometry& geometry = geometry_.buffers();
    bool any = false;
    for (PatchMesh& mesh : meshes_) {
        if (mesh.instances.empty() || !std::exchange(mesh.stale, false)) continue;
        any = true;
        mesh.copy->mark_rewritten();
        graph_.pass("displace");
        if (mesh.posed) take_posed_vertices(graph_, mesh.source, *mesh.posed, geometry);
        mesh.constants.first_instance = mesh.instances.begin()->first;
        graph_.bind(mesh.shader(materials_, shaders::displaced_copy::displace(static_cast<int>(mesh.source.shape))),
                    scene + mesh.bindings(graph_) +
                        gpu::Bindings{{"position_output", geometry.positions},
                                      {"attribute_output", geometry.attributes},
                                      {"extras_output", geometry.extras},
                                      {"cluster_output", geometry.clusters}});
        graph_.set_table(materials_.bin_of(mesh.material).table);
        graph_.dispatch(groups_in_rows(mesh.constants.copy_cluster_count));
    }
    return any;
}

}  // namespace burnish::render
