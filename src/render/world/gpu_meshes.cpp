#include "render/world/gpu_meshes.h"

#include <burnish/escape.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "mesh/detail_levels.h"
#include "mesh/parallel.h"
#include "render/patches/patch_splitting.h"

namespace burnish::render {
namespace {

std::size_t hash_layout(const ClusteredPrimitive& clustered) {
    const auto hash = [](const std::vector<std::uint32_t>& words) {
        return std::hash<std::string_view>()({reinterpret_cast<const char*>(words.data()), words.size() * 4});
    };
    std::vector<std::uint32_t> counts{clustered.flags};
    for (const hlsl::Cluster& cluster : clustered.clusters)
        counts.push_back(cluster.vertex_count << 16 | cluster.triangle_count);
    return hash(clustered.triangles) * 31 + hash(counts);
}

}  // namespace

int find_variant(const Scene& scene, const std::string& name) {
    if (name.empty()) return no_index;
    const auto found = std::ranges::find(scene.variants, name);
    if (found != scene.variants.end()) return static_cast<int>(found - scene.variants.begin());
    std::string known;
    for (const std::string& other : scene.variants)
        known += (known.empty() ? "it has '" : ", '") + escape_controls(other) + "'";
    throw Error(Error::Kind::usage,
                "the scene has no variant '" + escape_controls(name) + "': " + (known.empty() ? "it has none" : known));
}

MeshOptions mesh_options(const Settings& settings) {
    const bool unused = settings.lod == Lod::automatic && settings.quality != Quality::realtime;
    return {patch_options(settings), settings.subdivision, settings.subdivision_levels,
            unused ? Lod::off : settings.lod};
}

bool GpuMeshes::want_levels(std::uint64_t triangles) {
    const bool wanted =
        options_.lod == Lod::on || (options_.lod == Lod::automatic && triangles >= tuning_.triangles_worth_lod);
    return !std::exchange(wants_levels_, wanted) && wanted;
}

void GpuMeshes::set_edited(int mesh, bool edited) {
    if (edited) edited_.insert(mesh);
    if (!edited) edited_.erase(mesh);
}

bool GpuMeshes::choose(int variant, const MeshOptions& options) {
    const bool changed = variant != variant_ || options != options_;
    variant_ = variant;
    options_ = options;
    return changed;
}

std::uint32_t GpuMeshes::material_of(const Primitive& primitive) const {
    const bool varies = variant_ != no_index && !primitive.variant_materials.empty() &&
                        primitive.variant_materials[variant_] != no_index;
    return material_number(varies ? primitive.variant_materials[variant_] : primitive.material);
}

std::optional<PatchRecipe> GpuMeshes::recipe_of(const GpuMesh& mesh, const Primitive& primitive) const {
    auto recipe = patch_recipe(scene_, materials_, material_of(primitive), primitive, options_.patches);
    // Subdivision applies the maps itself, but cannot run a shader.
    if (recipe && mesh.subdivision && primitive.topology == Topology::triangles && !recipe->by_shader) recipe.reset();
    return recipe;
}

std::optional<SubdivisionRecipe> GpuMeshes::subdivision_of(const Mesh& mesh) const {
    if (options_.subdivision == Subdivision::off) return std::nullopt;
    SubdivisionRecipe recipe{options_.subdivision_levels};
    bool asked = false;
    for (std::size_t number = 0; number < mesh.primitives.size(); ++number) {
        const Primitive& primitive = mesh.primitives[number];
        if (primitive.topology != Topology::triangles) continue;
        asked = asked || options_.subdivision == Subdivision::on || primitive.cage.levels > 0;
        const auto map = subdivided_.map_of(number, material_of(primitive));
        if (!map || !options_.patches.tessellate) continue;
        // Vectors are measured from the limit surface.
        asked = asked || map->kind != DisplacementKind::height;
        recipe.maps.push_back(*map);
    }
    return asked ? std::optional(std::move(recipe)) : std::nullopt;
}

PointFinder GpuMeshes::material_finder(const Mesh& mesh) const {
    const auto differs = [&](const Primitive& other) { return material_of(other) != material_of(mesh.primitives[0]); };
    if (std::ranges::none_of(mesh.primitives, differs)) return PointFinder();
    std::vector<PointFinder::Point> points;
    for (const Primitive& primitive : mesh.primitives) {
        if (!is_surface(primitive)) continue;
        for (const Vec3& position : primitive.positions) points.push_back({position, material_of(primitive)});
    }
    return PointFinder(std::move(points));
}

void GpuMeshes::add_clusters(MeshPart& part, const Primitive& primitive, const ClusteredPrimitive& clustered,
                             const CoarseClusters& levels) {
    part.geometry = geometry_.add(clustered, levels);
    part.layout = hash_layout(clustered);
    if (can_deform(primitive)) part.deformation = deformation_.add_source(primitive, clustered);
}

void GpuMeshes::measure_patches(GpuMesh& mesh, double scale) const {
    for (const Primitive& primitive : scene_.meshes[mesh.index].primitives) {
        if (!recipe_of(mesh, primitive)) continue;
        const double radius = box_around(primitive.positions).radius() * scale;
        const double area = radius * radius * static_cast<double>(mesh.planned_copies);
        mesh.patch_areas.push_back(std::isfinite(area) ? area : 0);
    }
}

void GpuMeshes::Tessellated::add(std::span<const std::unique_ptr<GpuMesh>> meshes) {
    for (const std::unique_ptr<GpuMesh>& mesh : meshes) {
        if (!mesh) continue;
        area = std::accumulate(mesh->patch_areas.begin(), mesh->patch_areas.end(), area);
        primitives += mesh->patch_areas.size();
    }
}

void GpuMeshes::add_parts(GpuMesh& mesh, const Mesh& source, std::span<const DetailLevels> levels, std::uint64_t& room,
                          const Tessellated& all) {
    auto next_area = mesh.patch_areas.begin();
    std::optional<PointFinder> borders;
    for (std::size_t number = 0; number < source.primitives.size(); ++number) {
        const Primitive& primitive = source.primitives[number];
        if (primitive.indices.empty()) continue;
        MeshPart& part = mesh.parts.emplace_back(MeshPart{number, material_of(primitive), recipe_of(mesh, primitive)});
        if (part.recipe) {
            if (!borders) borders = material_finder(source);
            const double area = next_area != mesh.patch_areas.end() ? *next_area++ : 0;
            const PatchBudget budget(tuning_, area > 0 ? area / all.area : 0, all.primitives);
            const PatchedPrimitive patches =
                make_patches(primitive, *part.recipe, {*borders, part.material}, budget.patches(mesh.planned_copies));
            const ClusteredPrimitive vertices = make_loose_vertices(patches.vertices);
            if (can_deform(primitive)) add_clusters(part, patches.vertices, vertices);
            part.patches = std::make_shared<PatchSource>(patches_, patches, vertices, budget);
        } else if (is_surface(primitive) && primitive.topology != Topology::triangles) {
            const Primitive triangles = triangulate_patches(primitive);
            add_clusters(part, triangles, make_clusters(triangles));
        } else if (!levels.empty() && can_have_levels(primitive)) {
            const ClusteredPrimitive clustered = make_clusters(primitive);
            const DetailLevels& own = levels[number].errors.empty() ? primitive.detail : levels[number];
            CoarseClusters coarse = make_coarse_clusters(primitive, clustered, own);
            if (coarse.geometry.positions.size() > room) coarse = {};
            room -= coarse.geometry.positions.size();
            mesh.level_vertices += coarse.geometry.positions.size();
            add_clusters(part, primitive, clustered, coarse);
        } else {
            add_clusters(part, primitive, make_clusters(primitive));
            mesh.lacks_levels = mesh.lacks_levels || can_have_levels(primitive);
        }
    }
}

std::uint64_t GpuMeshes::room_for_levels() const {
    std::uint64_t taken = 0;
    for (std::size_t index = 0; index < meshes_.size(); ++index) {
        // Clusters repeat the vertices along their borders.
        for (const Primitive& primitive : scene_.meshes[index].primitives) taken += primitive.positions.size() * 3 / 2;
        if (meshes_[index]) taken += meshes_[index]->level_vertices;
    }
    const std::uint64_t most = most_rows(graph_.device(), sizeof(hlsl::VertexPosition));
    return most - std::min(taken, most);
}

void GpuMeshes::add(std::span<const Wanted> wanted) {
    std::vector<std::unique_ptr<GpuMesh>> made;
    for (const auto& [index, copies, scale] : wanted) {
        made.push_back(std::make_unique<GpuMesh>(
            GpuMesh{.index = index, .planned_copies = copies, .subdivision = subdivision_of(scene_.meshes[index])}));
        measure_patches(*made.back(), scale);
    }
    Tessellated tessellated;
    tessellated.add(made);
    if (tessellated.primitives > 0) tessellated.add(meshes_);
    struct Work {
        std::optional<Mesh> subdivided;
        std::vector<DetailLevels> levels;
    };
    std::vector<Work> work(made.size());
    parallel_for(made.size(), [&](std::size_t i) {
        const GpuMesh& mesh = *made[i];
        const Mesh* source = &scene_.meshes[mesh.index];
        if (mesh.subdivision) source = &work[i].subdivided.emplace(subdivided_.make(*source, *mesh.subdivision));
        const auto is_plain = [&](const Primitive& primitive) { return !recipe_of(mesh, primitive); };
        if (wants_levels_ && !edited_.contains(mesh.index) && std::ranges::any_of(source->primitives, is_plain))
            work[i].levels = make_missing_levels(*source);
    });
    meshes_.resize(scene_.meshes.size());
    const bool any_levels = std::ranges::any_of(work, [](const Work& own) { return !own.levels.empty(); });
    std::uint64_t room = any_levels ? room_for_levels() : 0;
    for (std::size_t i = 0; i < made.size(); ++i) {
        const Work own = std::exchange(work[i], {});
        add_parts(*made[i], own.subdivided ? *own.subdivided : scene_.meshes[wanted[i].mesh], own.levels, room,
                  tessellated);
        meshes_[wanted[i].mesh] = std::move(made[i]);
    }
}

void GpuMeshes::remove(GpuMesh& mesh) {
    release_materials(mesh);
    meshes_[mesh.index].reset();
}

bool GpuMeshes::rewrite(GpuMesh& mesh) {
    const std::vector<Primitive>& primitives = scene_.meshes[mesh.index].primitives;
    if (primitives.size() != mesh.parts.size() || mesh.subdivision || subdivision_of(scene_.meshes[mesh.index]))
        return false;
    for (MeshPart& part : mesh.parts) {
        if (part.primitive >= primitives.size()) return false;
        const Primitive& primitive = primitives[part.primitive];
        if (part.recipe || recipe_of(mesh, primitive) || can_deform(primitive) != part.deformation.has_value())
            return false;
        if (part.geometry->placement().level_chunk_count > 0) return false;
        const ClusteredPrimitive clustered = make_clusters(primitive);
        if (hash_layout(clustered) != part.layout) return false;
        geometry_.rewrite(*part.geometry, clustered);
        if (!part.deformation) continue;
        const hlsl::DeformJob last = part.deformation->job;
        part.deformation = deformation_.add_source(primitive, clustered);
        const hlsl::DeformJob& next = part.deformation->job;
        if (next.writes_extras != last.writes_extras || next.targets != last.targets ||
            next.influences != last.influences)
            return false;
    }
    return true;
}

bool GpuMeshes::is_current(const GpuMesh& mesh, std::uint64_t copies) const {
    if (subdivision_of(scene_.meshes[mesh.index]) != mesh.subdivision) return false;
    if (wants_levels_ && mesh.lacks_levels && !edited_.contains(mesh.index)) return false;
    const bool patched = std::ranges::any_of(mesh.parts, [](const MeshPart& part) { return part.recipe.has_value(); });
    return std::ranges::all_of(mesh.parts, [&](const MeshPart& part) {
        const Primitive& primitive = scene_.meshes[mesh.index].primitives[part.primitive];
        // Any part's material decides where the patches of the others are pinned.
        if (recipe_of(mesh, primitive) != part.recipe || (patched && material_of(primitive) != part.material))
            return false;
        return !part.patches || part.patches->suits(copies, mesh.planned_copies);
    });
}

bool GpuMeshes::use_materials(GpuMesh& mesh) {
    bool changed = false;
    std::set<std::uint32_t> used;
    for (MeshPart& part : mesh.parts) {
        const std::uint32_t material = material_of(scene_.meshes[mesh.index].primitives[part.primitive]);
        changed |= std::exchange(part.material, material) != material;
        used.insert(part.material);
        materials_.add_user(part.material, mesh.index);
    }
    for (const std::uint32_t material : std::exchange(mesh.materials, used)) {
        if (!used.contains(material)) materials_.remove_user(material, mesh.index);
    }
    return changed;
}

void GpuMeshes::release_materials(GpuMesh& mesh) {
    for (const std::uint32_t material : std::exchange(mesh.materials, {})) materials_.remove_user(material, mesh.index);
}

}  // namespace burnish::render
