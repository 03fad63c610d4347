#include "mesh/preparation.h"

#include <algorithm>
#include <numeric>

#include "mesh/clustering.h"
#include "mesh/parallel.h"
#include "scene/math.h"
#include "scene/tangents.h"
#include "scene/vertices.h"

namespace burnish {
namespace {

/// Normalises a vector, unless it has no direction.
bool make_unit(float* xyz) {
    const glm::dvec3 vector(xyz[0], xyz[1], xyz[2]);
    const double length = glm::length(vector);
    if (length == 0) return false;
    if (std::abs(length - 1) < 1e-6) return true;
    for (int i = 0; i < 3; ++i) xyz[i] = static_cast<float>(vector[i] / length);
    return true;
}

/// A normal of zero length gives way to that of a triangle around it.
void repair_normals(Primitive& primitive) {
    std::size_t broken = 0;
    for (Vec3& normal : primitive.normals) broken += make_unit(normal.data()) ? 0 : 1;
    if (broken == primitive.normals.size()) {
        primitive.normals.clear();
        for (MorphTarget& target : primitive.targets) target.normals.clear();
    }
    if (broken == 0 || primitive.normals.empty()) return;

    const std::vector<std::uint32_t>& indices = primitive.indices;
    for (std::size_t i = 0; primitive.topology == Topology::triangles && i < indices.size(); ++i) {
        Vec3& normal = primitive.normals[indices[i]];
        if (normal != Vec3{}) continue;
        const auto corner = [&](std::size_t k) {
            return glm::dvec3(to_glm(primitive.positions[indices[i - i % 3 + k]]));
        };
        const glm::dvec3 area = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
        if (glm::length(area) > 0) normal = to_array(glm::vec3(glm::normalize(area)));
    }
    std::ranges::replace(primitive.normals, Vec3{}, Vec3{0, 1, 0});
}

/// glTF ignores tangents without normals. Exporters also write zeros where they had nothing better.
void repair_tangents(Primitive& primitive) {
    std::size_t broken = 0;
    for (Vec4& tangent : primitive.tangents) {
        if (!make_unit(tangent.data())) {
            tangent[0] = 1;
            ++broken;
        }
        tangent[3] = tangent[3] < 0 ? -1 : 1;
    }
    // A few, at the corners of degenerate triangles, are no reason to discard the frames that a map was baked with.
    if (primitive.normals.empty() || broken * 100 >= primitive.tangents.size()) {
        primitive.tangents.clear();
        for (MorphTarget& target : primitive.targets) target.tangents.clear();
    }
}

void normalize_skin_weights(Primitive& primitive) {
    for (std::size_t first = 0; first < primitive.weights.size(); first += primitive.influences) {
        const std::span<float> weights = std::span(primitive.weights).subspan(first, primitive.influences);
        for (float& weight : weights) weight = std::max(weight, 0.0F);
        const float sum = std::accumulate(weights.begin(), weights.end(), 0.0F);
        for (std::size_t i = 0; i < weights.size(); ++i) {
            if (sum > 0 && std::abs(sum - 1) > 1e-6F) weights[i] /= sum;
            if (weights[i] == 0) primitive.joints[first + i] = 0;  // Unused joints often hold rubbish.
        }
        if (sum == 0) weights[0] = 1;
    }
}

/// Files that give each corner a vertex of its own would fill a cluster with a third of its triangles.
/// Returns true if any were equal.
bool weld_equal_vertices(Primitive& primitive) {
    std::vector<std::span<const std::byte>> arrays;
    for_each_attribute(primitive, [&](const auto& array, std::size_t /*width*/) {
        arrays.push_back(std::as_bytes(std::span(array)));
    });
    const std::vector<std::uint32_t> first = first_equal_vertices(primitive.positions.size(), arrays);
    bool welded = false;
    for (std::uint32_t& index : primitive.indices) {
        welded = welded || first[index] != index;
        index = first[index];
    }
    return welded;
}

std::size_t hash_indices(const Primitive& primitive) {
    const std::string_view bytes(reinterpret_cast<const char*>(primitive.indices.data()),
                                 primitive.indices.size() * sizeof(std::uint32_t));
    return std::hash<std::string_view>()(bytes) ^ primitive.positions.size();
}

/// Returns Preparation::given_indices.
std::optional<std::size_t> prepare_triangles(Primitive& primitive, std::span<const Material> materials,
                                             PreparationOptions options) {
    std::optional<std::size_t> given;
    const std::size_t vertices = primitive.positions.size();
    if (primitive.cluster_sizes.empty()) {
        if (!options.renumber) given = hash_indices(primitive);
        const bool is_soup = vertices * 2 > primitive.indices.size();
        if (is_soup && options.weld && weld_equal_vertices(primitive)) given.reset();
    }
    erase_elements(primitive, [](auto i) { return i[0] == i[1] || i[1] == i[2] || i[2] == i[0]; });
    const std::optional<std::uint32_t> uv_set = tangent_uv_set(primitive, materials);
    if (uv_set && primitive.tangents.empty()) generate_tangents(primitive, *uv_set);
    if (!has_valid_clusters(primitive)) order_into_clusters(primitive);
    return primitive.positions.size() == vertices ? given : std::nullopt;
}

}  // namespace

std::optional<std::uint32_t> tangent_uv_set(const Primitive& primitive, std::span<const Material> materials) {
    std::vector<int> candidates = primitive.variant_materials;
    candidates.insert(candidates.begin(), primitive.material);
    for (const int index : candidates) {
        if (index == no_index) continue;
        for (const Slot slot : {Slot::normal, Slot::clearcoat_normal, Slot::anisotropy}) {
            if (materials[index].texture(slot).image != no_index) return materials[index].texture(slot).uv_set;
        }
        if (materials[index].anisotropy != 0) return 0;
    }
    return std::nullopt;
}

std::vector<Preparation> prepare_meshes(std::span<Mesh> meshes, std::span<const Material> materials,
                                        PreparationOptions options) {
    struct Job {
        std::size_t mesh;
        Primitive* primitive;
        bool had_unusable_numbers = false;
        std::optional<std::size_t> given_indices;
    };
    std::vector<Job> jobs;
    for (std::size_t mesh = 0; mesh < meshes.size(); ++mesh) {
        for (Primitive& primitive : meshes[mesh].primitives) jobs.push_back({mesh, &primitive});
    }
    parallel_for(jobs.size(), [&](std::size_t i) {
        Job& job = jobs[i];
        Primitive& primitive = *job.primitive;
        job.had_unusable_numbers = remove_unusable_numbers(primitive);
        repair_normals(primitive);
        repair_tangents(primitive);
        normalize_skin_weights(primitive);
        if (primitive.topology == Topology::triangles)
            job.given_indices = prepare_triangles(primitive, materials, options);
        if (options.renumber)
            gather_vertices(primitive, renumber_by_first_use(primitive.indices, primitive.positions.size()));
    });
    std::vector<Preparation> results(meshes.size());
    for (const Job& job : jobs) {
        results[job.mesh].had_unusable_numbers |= job.had_unusable_numbers;
        results[job.mesh].given_indices.push_back(job.had_unusable_numbers ? std::nullopt : job.given_indices);
    }
    return results;
}

Preparation prepare_replacement(Mesh& mesh, const Mesh& last, const Preparation& of_last,
                                std::span<const Material> materials) {
    std::vector<std::size_t> kept;
    for (std::size_t i = 0; i < std::min(mesh.primitives.size(), last.primitives.size()); ++i) {
        Primitive& primitive = mesh.primitives[i];
        if (primitive.topology != Topology::triangles || !of_last.given_indices[i] ||
            of_last.given_indices[i] != hash_indices(primitive)) {
            continue;
        }
        primitive.indices = last.primitives[i].indices;
        primitive.cluster_sizes = last.primitives[i].cluster_sizes;
        kept.push_back(i);
    }
    Preparation result = std::move(prepare_meshes({&mesh, 1}, materials, {.weld = false}).front());
    for (const std::size_t i : kept) {
        if (mesh.primitives[i].indices == last.primitives[i].indices)
            result.given_indices[i] = of_last.given_indices[i];
    }
    return result;
}

}  // namespace burnish
