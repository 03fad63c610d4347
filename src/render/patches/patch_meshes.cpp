#include "render/patches/patch_meshes.h"

#include <algorithm>

#include "render/core/frame.h"
#include "render/geometry/cull_items.h"
#include "shaders/displaced_copy.h"

namespace burnish::render {
namespace {

void take_posed_vertices(gpu::Graph& graph, const Geometry& pool, const Placement& own, const Geometry& scene,
                         const Placement& posed) {
    const auto take = [&](gpu::Buffer Geometry::*buffer, std::uint32_t to, std::uint32_t from) {
        graph.copy(pool.*buffer, std::uint64_t{to} * 16, scene.*buffer, std::uint64_t{from} * 16,
                   std::uint64_t{posed.vertex_count} * 16);
    };
    take(&Geometry::positions, own.first_vertex, posed.first_vertex);
    take(&Geometry::attributes, own.first_vertex, posed.first_vertex);
    if ((own.flags & hlsl::INSTANCE_EXTRAS) != 0)
        take(&Geometry::extras, own.first_vertex + own.extras_offset, posed.first_vertex + posed.extras_offset);
}

/// A refracted ray must start on the surface that it can meet again, and a shader that cuts needs whole vertices.
bool can_draw_patches(const PatchMesh& mesh, const Materials& materials) {
    const Bin& bin = materials.bin_of(mesh.material);
    return !mesh.source->measures.only_copy && !bin.transmits && !bin.has(&ShaderTraits::cuts);
}

struct Batched {
    std::vector<PatchBatch> batches;
    std::vector<hlsl::PatchRun> runs;

    /// To the last batch.
    void add_run(const PatchMesh& mesh, std::uint32_t slots, std::uint32_t first_instance, std::uint32_t first_entry) {
        hlsl::PatchBatchConstants& batch = batches.back().constants;
        runs.push_back({batch.slots, mesh.number.first(), first_instance, first_entry});
        batch.slots += slots;
        ++batch.run_count;
    }
};

/// Calls `add_runs(batched, mesh)` for each mesh, in the order of the buckets.
template <class AddRuns>
Batched batch_meshes(std::span<const PatchMesh* const> meshes, const Materials& materials, const AddRuns& add_runs) {
    std::map<std::array<std::uint32_t, 4>, std::vector<const PatchMesh*>> groups;
    for (const PatchMesh* mesh : meshes) {
        const Material& material = materials[mesh->material];
        const std::uint32_t flags = mesh->copy->placement().flags | instance_flags(material);
        groups[{bucket_of(flags, is_transparent(material)), materials.bin_of(mesh->material).number,
                mesh->source->measures.shape, mesh->record.by_shader}]
            .push_back(mesh);
    }
    Batched batched;
    for (const auto& [key, group] : groups) {
        const bool masked = std::ranges::any_of(group, [&](const PatchMesh* mesh) {
            return (instance_flags(materials[mesh->material]) & hlsl::INSTANCE_MASKED) != 0;
        });
        batched.batches.push_back(
            {group.front(),
             key[0],
             {.first_run = static_cast<std::uint32_t>(batched.runs.size()), .masked = masked ? 1U : 0U}});
        for (const PatchMesh* mesh : group) add_runs(batched, *mesh);
    }
    return batched;
}

}  // namespace

double PatchMesh::reach() const {
    return source->measures.greatest_bulge + std::max(-record.height_range.x, record.height_range.y);
}

std::shared_ptr<PatchMesh> PatchMeshes::add(std::shared_ptr<const PatchSource> source, std::uint32_t material,
                                            const std::optional<Placement>& posed, std::uint64_t instances) {
    const Placement& rest = source->vertices->placement();
    const CopyGrid grid = source->copy_grid(instances);
    CopyLayout layout = lay_out_copy(source->measures, grid);
    layout.clusters.flags |= rest.flags & ~(source->measures.unlit ? hlsl::INSTANCE_NORMALS : 0);
    layout.clusters.box = rest.box;

    PatchMesh made{.material = material,
                   .posed = posed,
                   .copy = geometry_.add_generated(layout.clusters),
                   .number = {numbers_, 1, "tessellated primitives"}};
    if (posed)
        made.posed_vertices =
            pool_.vertices().add_generated({.clusters = {{.vertex_count = rest.vertex_count}}, .flags = rest.flags});
    const Placement& vertices = posed ? made.posed_vertices->placement() : rest;
    const Placement& copy = made.copy->placement();
    made.record = {.geometry_flags = rest.flags,
                   .first_corner = source->corners.first(),
                   .first_vertex = vertices.first_vertex,
                   .extras_offset = vertices.extras_offset,
                   .patch_count = source->measures.count,
                   .divisions = grid.divisions,
                   .splits = grid.splits,
                   .pieces_per_cluster = layout.pieces_per_cluster,
                   .strands = source->measures.strands,
                   .copy_first_cluster = copy.first_cluster,
                   .copy_cluster_count = copy.cluster_count,
                   .copy_first_vertex = copy.first_vertex,
                   .copy_extras_offset = copy.extras_offset};
    made.source = std::move(source);

    const auto place = meshes_.insert(meshes_.end(), std::move(made));
    std::shared_ptr<PatchMesh> mesh(&*place, [this, place](PatchMesh* /*mesh*/) {
        meshes_.erase(place);
        arranged_ = false;
    });
    read_material(*mesh);
    return mesh;
}

void PatchMeshes::add_instances(PatchMesh& mesh, std::uint32_t first, std::uint32_t count) {
    mesh.instances.emplace_hint(mesh.instances.end(), first, first + count);
    mesh.instance_count += count;
    arranged_ = false;
}

void PatchMeshes::remove_instances(PatchMesh& mesh, std::uint32_t first) {
    mesh.instance_count -= mesh.instances.extract(first).mapped() - first;
    arranged_ = false;
}

void PatchMeshes::read_material(PatchMesh& mesh) {
    if (mesh.source->measures.only_copy) return;
    const Material& material = materials_[mesh.material];
    if (is_displaced_by_shader(material)) {
        mesh.record.map_u = {1, 0, 0};
        mesh.record.map_v = {0, 1, 0};
        mesh.record.height_range = {-material.displacement_bound, material.displacement_bound};
        mesh.record.by_shader = 1;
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
    hlsl::PatchMeshRecord next = mesh.record;
    next.map_u = glm::uintBitsToFloat(glm::uvec3(u));
    next.map_v = glm::uintBitsToFloat(glm::uvec3(v));
    next.map_flags = u.w;
    next.map_size = {heights.desc().width, heights.desc().height};
    next.texels_per_uv = texels_per_uv(map, next.map_size);
    const bool has_heights = material.displacement_kind == DisplacementKind::height;  // Only subdivision takes vectors.
    next.height_factor = has_heights ? material.displacement_factor : 0;
    next.height_offset = has_heights ? material.displacement_offset : 0;
    const glm::vec2 ends = glm::vec2(relief.lowest, relief.highest) * next.height_factor + next.height_offset;
    next.height_range = {std::min(ends.x, ends.y), std::max(ends.x, ends.y)};

    using Bits = std::array<std::uint32_t, sizeof(next) / 4>;
    mesh.stale = mesh.stale || std::bit_cast<Bits>(next) != std::bit_cast<Bits>(mesh.record) ||
                 relief.map.view().resource != mesh.relief.view().resource;
    mesh.record = next;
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
    std::vector<const PatchMesh*> drawn;
    std::vector<std::uint32_t> materials;
    std::uint64_t patch_count = 0;
    for (PatchMesh& mesh : meshes_) {
        const std::uint64_t patches = std::uint64_t{mesh.instance_count} * mesh.record.patch_count;
        const bool patched =
            patches > 0 && can_draw_patches(mesh, materials_) && patch_count + patches <= most_scene_patches;
        if (std::exchange(mesh.patched, patched) != patched) changed.push_back(&mesh);
        if (patches > 0) materials.push_back(mesh.material);
        if (!patched) continue;
        drawn.push_back(&mesh);
        patch_count += patches;
    }
    materials_.count_patch_meshes(materials);

    cluster_count_ = 0;
    Batched batched = batch_meshes(drawn, materials_, [&](Batched& so_far, const PatchMesh& mesh) {
        for (const auto& [first, end] : mesh.instances) {
            so_far.add_run(mesh, (end - first) * mesh.record.patch_count, first, 1 + cluster_count_);
            cluster_count_ += (end - first) * mesh.record.copy_cluster_count;
        }
    });
    batches_ = std::move(batched.batches);
    runs_.assign(std::move(batched.runs));
    return changed;
}

void PatchMeshes::invalidate_copies(bool ShaderTraits::*trait) {
    for (PatchMesh& mesh : meshes_) {
        if (mesh.record.by_shader != 0 && !mesh.instances.empty() && materials_.bin_of(mesh.material).has(trait))
            mesh.stale = true;
    }
}

bool PatchMeshes::update_copies(const gpu::Bindings& scene) {
    std::vector<const PatchMesh*> stale;
    for (PatchMesh& mesh : meshes_) {
        if (mesh.instances.empty() || !std::exchange(mesh.stale, false)) continue;
        stale.push_back(&mesh);
        mesh.copy->mark_rewritten();
        records_.edit(mesh.number.first()) = mesh.record;
    }
    if (!stale.empty()) graph_.pass("displace");
    pool_.flush(graph_);
    records_.flush(graph_);
    runs_.flush(graph_);
    if (stale.empty()) return false;

    const Geometry& geometry = geometry_.buffers();
    for (const PatchMesh* mesh : stale) {
        if (mesh->posed)
            take_posed_vertices(graph_, pool_.vertices().buffers(), mesh->posed_vertices->placement(), geometry,
                                *mesh->posed);
    }
    const Batched batched = batch_meshes(stale, materials_, [](Batched& so_far, const PatchMesh& mesh) {
        so_far.add_run(mesh, mesh.record.copy_cluster_count, mesh.instances.begin()->first, 0);
    });
    const gpu::Bindings shared =
        scene + bindings() +
        gpu::Bindings{{"patch_runs", upload_scratch(graph_, "stale patch meshes", std::span(batched.runs),
                                                    DXGI_FORMAT_R32G32B32A32_UINT)},
                      {"position_output", geometry.positions},
                      {"attribute_output", geometry.attributes},
                      {"extras_output", geometry.extras},
                      {"cluster_output", geometry.clusters}};
    for (const PatchBatch& batch : batched.batches) {
        graph_.bind(batch.shader(materials_, shaders::displaced_copy::displace(batch.shape())),
                    shared + gpu::Bindings{{"batch", graph_.constants(batch.constants)}});
        graph_.set_table(batch.table(materials_));
        graph_.dispatch(groups_in_rows(batch.constants.slots));
    }
    return true;
}

gpu::Bindings PatchMeshes::bindings() const {
    return pool_.bindings() + gpu::Bindings{{"patch_meshes", records_.buffer()}, {"patch_runs", runs_.buffer()}};
}

}  // namespace burnish::render
