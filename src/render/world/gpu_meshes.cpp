#include "render/world/gpu_meshes.h"

#include <burnish/escape.h>

#include <algorithm>

#include "render/patches/patch_splitting.h"

namespace burnish::render {
namespace {

bool can_deform(const Primitive& primitive) {
    return primitive.influences > 0 || !primitive.targets.empty();
}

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

bool GpuMeshes::choose(int variant, PatchOptions options) {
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

std::optional<PatchRecipe> GpuMeshes::recipe_of(const Primitive& primitive) const {
    return patch_recipe(primitive, patch_recipe(materials_, material_of(primitive), scene_.images, options_), options_);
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

void GpuMeshes::add_clusters(MeshPart& part, const Primitive& primitive, const ClusteredPrimitive& clustered) {
    part.geometry = geometry_.add(clustered);
    part.layout = hash_layout(clustered);
    if (can_deform(primitive)) part.deformation = deformation_.add_source(primitive, clustered);
}

GpuMesh& GpuMeshes::add(int index, std::uint64_t copies) {
    const Mesh& source = scene_.meshes[index];
    auto mesh = std::make_unique<GpuMesh>(GpuMesh{.index = index, .planned_copies = copies});
    std::optional<PointFinder> borders;
    for (std::size_t number = 0; number < source.primitives.size(); ++number) {
        const Primitive& primitive = source.primitives[number];
        if (primitive.indices.empty()) continue;
        MeshPart& part = mesh->parts.emplace_back(MeshPart{number, material_of(primitive), recipe_of(primitive)});
        if (part.recipe) {
            if (!borders) borders = material_finder(source);
            const PatchedPrimitive patches = make_patches(primitive, *part.recipe, {*borders, part.material});
            const ClusteredPrimitive vertices = make_loose_vertices(patches.vertices);
            if (can_deform(primitive)) add_clusters(part, patches.vertices, vertices);
            part.patches.emplace(graph_, patches, vertices);
        } else if (is_surface(primitive) && primitive.topology != Topology::triangles) {
            const Primitive triangles = triangulate_patches(primitive);
            add_clusters(part, triangles, make_clusters(triangles));
        } else {
            add_clusters(part, primitive, make_clusters(primitive));
        }
    }
    meshes_.resize(scene_.meshes.size());
    return *(meshes_[index] = std::move(mesh));
}

void GpuMeshes::remove(GpuMesh& mesh) {
    release_materials(mesh);
    meshes_[mesh.index].reset();
}

bool GpuMeshes::rewrite(GpuMesh& mesh) {
    const std::vector<Primitive>& primitives = scene_.meshes[mesh.index].primitives;
    if (primitives.size() != mesh.parts.size()) return false;
    for (MeshPart& part : mesh.parts) {
        if (part.primitive >= primitives.size()) return false;
        const Primitive& primitive = primitives[part.primitive];
        if (part.recipe || recipe_of(primitive) || can_deform(primitive) != part.deformation.has_value()) return false;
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

bool GpuMeshes::has_right_patches(const GpuMesh& mesh, std::uint64_t copies) const {
    const bool patched = std::ranges::any_of(mesh.parts, [](const MeshPart& part) { return part.recipe.has_value(); });
    return std::ranges::all_of(mesh.parts, [&](const MeshPart& part) {
        const Primitive& primitive = scene_.meshes[mesh.index].primitives[part.primitive];
        // Any part's material decides where the patches of the others are pinned.
        if (recipe_of(primitive) != part.recipe || (patched && material_of(primitive) != part.material)) return false;
        if (!part.patches) return true;
        // A copy that is a little too coarse stays, or a number of instances that wavers would cut it again and again.
        const std::uint32_t wanted = part.patches->copy_divisions(copies);
        const std::uint32_t made = part.patches->copy_divisions(mesh.planned_copies);
        return wanted >= made && wanted <= 2 * made;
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
