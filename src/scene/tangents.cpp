// Morten Mikkelsen, "Simulation of Wrinkled Surfaces Revisited" (2008). Corners that agree in position, normal and UV
// form a group as far as their triangles share edges and their UVs wind the same way. A group's tangent is the mean of
// its triangles' tangents, each projected into the normal's plane and weighted by the corner's angle in that plane.
#include "scene/tangents.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "scene/math.h"
#include "scene/vertices.h"

namespace burnish {
namespace {

using IndexList = std::vector<std::uint32_t>;
constexpr std::uint32_t no_corner = ~0U;

/// A triangle's direction of growing u. The sign is 0 if its positions or its UVs have no area.
struct FaceTangent {
    glm::vec3 direction{0};
    float sign = 0;
};

glm::vec3 unit_in_plane(const glm::vec3& v, const glm::vec3& normal) {
    return direction_or(v - glm::dot(v, normal) * normal);
}

std::size_t corner_after(std::size_t corner, std::size_t steps) {
    return corner - corner % 3 + (corner + steps) % 3;
}

std::vector<FaceTangent> face_tangents(const Primitive& primitive, const std::vector<Vec2>& uvs) {
    std::vector<FaceTangent> faces(primitive.indices.size() / 3);
    for (std::size_t face = 0; face < faces.size(); ++face) {
        const std::uint32_t* index = &primitive.indices[face * 3];
        const auto edge = [&](const auto& array, int to) { return to_glm(array[index[to]]) - to_glm(array[index[0]]); };
        const glm::dvec3 p1 = edge(primitive.positions, 1);
        const glm::dvec3 p2 = edge(primitive.positions, 2);
        const glm::dvec2 t1 = edge(uvs, 1);
        const glm::dvec2 t2 = edge(uvs, 2);
        const double area = t1.x * t2.y - t2.x * t1.y;
        if (area == 0 || p1 == glm::dvec3(0) || p2 == glm::dvec3(0) || p1 == p2) continue;
        // glTF's v runs down the image, so UVs that are not mirrored have a negative area.
        faces[face] = {direction_or((p1 * t2.y - p2 * t1.y) / area), area < 0 ? 1.0F : -1.0F};
    }
    return faces;
}

/// The corners at each vertex, from a counting sort.
class CornersByVertex {
public:
    CornersByVertex(const IndexList& vertex_of_corner, std::size_t vertices)
        : starts_(vertices + 2), corners_(vertex_of_corner.size()) {
        for (const std::uint32_t vertex : vertex_of_corner) ++starts_[vertex + 2];
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        for (std::uint32_t c = 0; c < corners_.size(); ++c) corners_[starts_[vertex_of_corner[c] + 1]++] = c;
    }

    std::span<const std::uint32_t> operator[](std::size_t vertex) const {
        return {corners_.data() + starts_[vertex], corners_.data() + starts_[vertex + 1]};
    }

private:
    IndexList starts_;
    IndexList corners_;
};

/// For each corner, the corner that stands for its group.
IndexList group_corners(const IndexList& welded, std::size_t vertices, const std::vector<FaceTangent>& faces) {
    IndexList group(welded.size());
    std::iota(group.begin(), group.end(), 0U);
    const auto root = [&](std::uint32_t corner) {
        while (group[corner] != corner) corner = group[corner] = group[group[corner]];
        return corner;
    };
    const auto sign = [&](std::uint32_t corner) { return faces[corner / 3].sign; };

    const CornersByVertex corners(welded, vertices);
    IndexList arriving_from(vertices, no_corner);
    for (std::uint32_t vertex = 0; vertex < vertices; ++vertex) {
        std::uint32_t usable = no_corner;
        for (const std::uint32_t corner : corners[vertex]) {
            if (sign(corner) == 0) continue;
            arriving_from[welded[corner_after(corner, 2)]] = corner;
            usable = std::min(usable, corner);
        }
        for (const std::uint32_t corner : corners[vertex]) {
            // Two corners share an edge if one leaves for the vertex from which the other arrives.
            // A corner without a tangent of its own borrows a neighbour's.
            const std::uint32_t other = sign(corner) == 0 ? usable : arriving_from[welded[corner_after(corner, 1)]];
            if (other == no_corner || welded[other] != vertex) continue;
            if (sign(corner) == 0 || sign(corner) == sign(other)) group[root(corner)] = root(other);
        }
    }
    for (std::uint32_t corner = 0; corner < group.size(); ++corner) group[corner] = root(corner);
    return group;
}

std::vector<glm::vec3> sum_group_tangents(const Primitive& primitive, const std::vector<FaceTangent>& faces,
                                          const IndexList& group) {
    std::vector<glm::vec3> sums(group.size(), glm::vec3(0));
    for (std::size_t corner = 0; corner < group.size(); ++corner) {
        const auto position = [&](std::size_t steps) {
            return to_glm(primitive.positions[primitive.indices[corner_after(corner, steps)]]);
        };
        const glm::vec3 normal = to_glm(primitive.normals[primitive.indices[corner]]);
        const float cosine = glm::dot(unit_in_plane(position(1) - position(0), normal),
                                      unit_in_plane(position(2) - position(0), normal));
        const float angle = std::acos(std::clamp(cosine, -1.0F, 1.0F));
        sums[group[corner]] += angle * unit_in_plane(faces[corner / 3].direction, normal);
    }
    return sums;
}

Vec4 finished_tangent(const glm::vec3& sum, float sign, const glm::vec3& normal) {
    glm::vec3 tangent = direction_or(sum);
    if (tangent == glm::vec3(0)) {  // No triangle gave a direction, so any in the plane will do.
        tangent = unit_in_plane(std::abs(normal.x) < 0.9F ? glm::vec3(1, 0, 0) : glm::vec3(0, 1, 0), normal);
    }
    return to_array(glm::vec4(tangent, sign < 0 ? -1 : 1));
}

}  // namespace

void generate_tangents(Primitive& primitive, std::uint32_t uv_set) {
    const std::vector<Vec2>& uvs = primitive.uvs.at(uv_set);
    if (primitive.topology != Topology::triangles || primitive.normals.empty() || uvs.empty()) return;

    const std::size_t vertices = primitive.positions.size();
    const std::array identity{std::as_bytes(std::span(primitive.positions)),
                              std::as_bytes(std::span(primitive.normals)), std::as_bytes(std::span(uvs))};
    const IndexList first_equal = first_equal_vertices(vertices, identity);
    IndexList welded = primitive.indices;
    for (std::uint32_t& vertex : welded) vertex = first_equal[vertex];

    const std::vector<FaceTangent> faces = face_tangents(primitive, uvs);
    const IndexList group = group_corners(welded, vertices, faces);
    const std::vector<glm::vec3> sums = sum_group_tangents(primitive, faces, group);

    // A vertex's first group keeps the vertex, and each further group gets a copy.
    IndexList sources(vertices);
    std::iota(sources.begin(), sources.end(), 0U);
    std::vector<Vec4> tangents(vertices, Vec4{1, 0, 0, 1});
    IndexList vertex_of_group(group.size(), no_corner);
    const CornersByVertex corners(primitive.indices, vertices);
    for (std::uint32_t vertex = 0; vertex < vertices; ++vertex) {
        for (const std::uint32_t corner : corners[vertex]) {
            std::uint32_t& assigned = vertex_of_group[group[corner]];
            if (assigned == no_corner || sources[assigned] != vertex) {
                assigned = corner == corners[vertex].front() ? vertex : static_cast<std::uint32_t>(sources.size());
                if (assigned != vertex) sources.push_back(vertex);
                tangents.resize(sources.size());
                tangents[assigned] = finished_tangent(sums[group[corner]], faces[group[corner] / 3].sign,
                                                      to_glm(primitive.normals[vertex]));
            }
            primitive.indices[corner] = assigned;
        }
    }
    if (sources.size() > vertices) {
        gather_vertices(primitive, sources);
        primitive.cluster_sizes.clear();
    }
    primitive.tangents = std::move(tangents);
}

}  // namespace burnish
