#include "mesh/control_mesh.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "mesh/edges.h"
#include "mesh/quad_recovery.h"
#include "scene/vertices.h"

namespace burnish {
namespace {

bool has_faces(const Primitive& primitive) {
    return primitive.topology == Topology::triangles && !primitive.indices.empty();
}

/// A hash of a vertex's joint weights and morph offsets. Vertices in one place become one control point only if they
/// also move alike, or closed lips could never part.
std::uint64_t hash_motion(const Primitive& primitive, std::size_t vertex) {
    const auto mixed = [](std::uint64_t what, float value) {
        const std::uint64_t product = (what << 32 | std::bit_cast<std::uint32_t>(value)) * 0x9E3779B97F4A7C15U;
        return value == 0 ? 0 : (product ^ product >> 29) * 0xBF58476D1CE4E5B9U;
    };
    std::uint64_t sum = 0;
    for (std::size_t i = vertex * primitive.influences; i < (vertex + 1) * primitive.influences; ++i)
        sum += mixed(4 * std::uint64_t{primitive.joints[i]} + 3, primitive.weights[i]);
    for (std::size_t target = 0; target < primitive.targets.size(); ++target) {
        const std::vector<Vec3>& offsets = primitive.targets[target].positions;
        for (std::size_t axis = 0; axis < 3 && !offsets.empty(); ++axis)
            sum += mixed(4 * target + axis, offsets[vertex][axis]);
    }
    return sum;
}

/// For each vertex of each primitive that has faces, a number that those at the same control point share.
std::vector<std::uint32_t> label_vertices(const Mesh& mesh) {
    const bool all_have_cages = std::ranges::all_of(mesh.primitives, [](const Primitive& primitive) {
        return !has_faces(primitive) || !primitive.cage.face_sizes.empty();
    });
    std::vector<Vec3> positions;
    std::vector<std::uint64_t> tags;
    for (const Primitive& primitive : mesh.primitives) {
        for (std::size_t i = 0; has_faces(primitive) && i < primitive.positions.size(); ++i) {
            // Adding zero turns -0 into 0.
            positions.push_back(all_have_cages ? Vec3{} : to_array(to_glm(primitive.positions[i]) + 0.0F));
            tags.push_back(all_have_cages ? primitive.cage.vertex_points[i] : hash_motion(primitive, i));
        }
    }
    return first_equal_vertices(tags.size(),
                                std::array{std::as_bytes(std::span(positions)), std::as_bytes(std::span(tags))});
}

class ControlMeshBuilder {
public:
    explicit ControlMeshBuilder(const Mesh& mesh)
        : labels_(label_vertices(mesh)), numbers_(labels_.size(), unnumbered) {
        std::span<const std::uint32_t> rest = labels_;
        for (std::uint32_t number = 0; number < mesh.primitives.size(); ++number) {
            const Primitive& primitive = mesh.primitives[number];
            if (!has_faces(primitive)) continue;
            own_labels_ = rest.first(primitive.positions.size());
            rest = rest.subspan(primitive.positions.size());
            primitive.cage.face_sizes.empty() ? add_triangles(primitive, number) : add_cage(primitive, number);
        }
        number_creases();
    }

    ControlMesh result;

private:
    static constexpr std::uint32_t unnumbered = ~0U;

    void add_triangles(const Primitive& primitive, std::uint32_t number) {
        const Polygons polygons = recover_quads(primitive, own_labels_);
        auto vertex = polygons.vertices.begin();
        for (const std::uint32_t size : polygons.sizes) {
            for (std::uint32_t i = 0; i < size; ++i, ++vertex) add_corner({number, *vertex}, primitive.uvs, *vertex);
            close_face();
        }
    }

    void add_cage(const Primitive& primitive, std::uint32_t number) {
        const ControlCage& cage = primitive.cage;
        result.levels = std::max(result.levels, cage.levels);
        result.sharp_corners = result.sharp_corners && cage.sharp_corners;
        std::unordered_map<std::uint32_t, std::uint32_t> vertex_at;
        for (const std::uint32_t vertex : primitive.indices) vertex_at.try_emplace(cage.vertex_points[vertex], vertex);
        const auto is_drawn = [&](std::uint32_t point) { return vertex_at.contains(point); };

        std::size_t first = 0;
        for (const std::uint32_t size : cage.face_sizes) {
            const bool whole = std::ranges::all_of(std::span(cage.face_points).subspan(first, size), is_drawn);
            for (std::size_t i = first; whole && i < first + size; ++i)
                add_corner({number, vertex_at[cage.face_points[i]]}, cage.uvs, i);
            close_face();
            first += size;
        }
        for (const auto& [from, to, sharpness] : cage.creases) {
            if (is_drawn(from) && is_drawn(to))
                result.creases.push_back({own_labels_[vertex_at[from]], own_labels_[vertex_at[to]], sharpness});
        }
    }

    void add_corner(ControlMesh::Vertex vertex, const std::array<std::vector<Vec2>, 2>& uvs, std::size_t place) {
        if (!face_.empty() && label_of(face_.back()) == own_labels_[vertex.index]) return;
        ControlMesh::Corner& corner = face_.emplace_back(ControlMesh::Corner{vertex});
        for (std::size_t set = 0; set < 2; ++set) {
            if (!uvs[set].empty() && std::ranges::all_of(uvs[set][place], is_usable)) corner.uvs[set] = uvs[set][place];
        }
    }

    [[nodiscard]] std::uint32_t label_of(const ControlMesh::Corner& corner) const {
        return own_labels_[corner.vertex.index];
    }

    void close_face() {
        if (face_.size() > 1 && label_of(face_.front()) == label_of(face_.back())) face_.pop_back();
        if (face_.size() < 3) return face_.clear();
        result.face_sizes.push_back(static_cast<std::uint32_t>(face_.size()));
        for (const ControlMesh::Corner& corner : face_) {
            std::uint32_t& point = numbers_[label_of(corner)];
            if (point == unnumbered) {
                point = static_cast<std::uint32_t>(result.points.size());
                result.points.push_back(corner.vertex);
            }
            result.face_points.push_back(point);
            result.corners.push_back(corner);
        }
        face_.clear();
    }

    /// OpenSubdiv would print a warning for a crease that is no edge.
    void number_creases() {
        if (result.creases.empty()) return;
        std::unordered_set<std::uint64_t> known;
        for_each_side(result.face_sizes, [&](std::size_t from, std::size_t to) {
            known.insert(edge_key(result.face_points[from], result.face_points[to]));
            known.insert(edge_key(result.face_points[from], result.face_points[from]));
        });
        for (Crease& crease : result.creases) crease = {numbers_[crease.from], numbers_[crease.to], crease.sharpness};
        std::erase_if(result.creases,
                      [&](const Crease& crease) { return !known.contains(edge_key(crease.from, crease.to)); });
    }

    std::vector<std::uint32_t> labels_;
    std::vector<std::uint32_t> numbers_;  ///< For each label, its point.
    std::span<const std::uint32_t> own_labels_;
    std::vector<ControlMesh::Corner> face_;
};

}  // namespace

ControlMesh control_mesh_of(const Mesh& mesh) {
    return std::move(ControlMeshBuilder(mesh).result);
}

}  // namespace burnish
