#include "mesh/limit_surface.h"

#include <cmath>

namespace burnish {
namespace {

/// A quad's diagonals, in doubles, whose products neither underflow nor overflow.
struct QuadDiagonals {
    QuadDiagonals(const LimitSurface& surface, const std::vector<glm::vec3>& places, std::size_t first) {
        const auto at = [&](std::size_t i) { return glm::dvec3(places[surface.points[surface.quads[first + i]]]); };
        diagonals = {at(2) - at(0), at(3) - at(1)};
    }
    [[nodiscard]] glm::dvec3 area() const { return glm::cross(diagonals[0], diagonals[1]); }

    std::array<glm::dvec3, 2> diagonals{};
};

/// `owners` says for each vertex which of the `count` normals it has.
std::vector<glm::vec3> mean_normals(const LimitSurface& surface, const std::vector<glm::vec3>& places,
                                    const std::vector<std::uint32_t>& owners, std::size_t count) {
    std::vector<glm::vec3> normals(count, glm::vec3(0));
    for (std::size_t first = 0; first < surface.quads.size(); first += 4) {
        const glm::vec3 normal = direction_or(QuadDiagonals(surface, places, first).area());
        for (std::size_t i = first; i < first + 4; ++i) normals[owners[surface.quads[i]]] += normal;
    }
    for (glm::vec3& normal : normals) normal = direction_or(normal, {0, 1, 0});
    return normals;
}

/// For each vertex, the direction in which u grows. w is positive where the image is not mirrored.
std::vector<glm::vec4> sum_uv_directions(const LimitSurface& surface, const std::vector<glm::vec3>& places) {
    std::vector<glm::vec2> uvs(surface.points.size(), glm::vec2(0));
    for (const LimitSurface::Offset& offset : surface.offsets) uvs[offset.vertex] = offset.uv;
    std::vector<glm::vec4> sums(uvs.size(), glm::vec4(0));
    for (std::size_t first = 0; first < surface.quads.size(); first += 4) {
        const auto diagonals = QuadDiagonals(surface, places, first).diagonals;
        const glm::dvec2 a(uvs[surface.quads[first + 2]] - uvs[surface.quads[first]]);
        const glm::dvec2 b(uvs[surface.quads[first + 3]] - uvs[surface.quads[first + 1]]);
        const double side = std::copysign(1.0, a.x * b.y - a.y * b.x);
        // v grows downward, so an upright image turns the other way than its quad.
        const glm::vec4 own(direction_or((diagonals[0] * b.y - diagonals[1] * a.y) * side), -side);
        for (std::size_t i = first; i < first + 4; ++i) sums[surface.quads[i]] += own;
    }
    return sums;
}

void displace_points(const LimitSurface& surface, std::vector<glm::vec3>& places) {
    const std::vector<glm::vec3> normals = mean_normals(surface, places, surface.points, places.size());
    const std::vector<glm::vec4> directions = sum_uv_directions(surface, places);
    std::vector<glm::vec4> sums(places.size(), glm::vec4(0));
    for (const auto& [vertex, kind, uv, amounts] : surface.offsets) {
        const glm::vec3 normal = normals[surface.points[vertex]];
        const glm::vec3 along_u(directions[vertex]);
        const glm::vec3 tangent = direction_or(along_u - normal * glm::dot(along_u, normal));
        const glm::vec3 upward = glm::cross(normal, tangent) * std::copysign(1.0F, directions[vertex].w);
        glm::vec3 moved = amounts;
        if (kind == DisplacementKind::height) moved = normal * amounts.x;
        if (kind == DisplacementKind::tangent) moved = glm::mat3(tangent, upward, normal) * amounts;
        if (kind == DisplacementKind::tangent_xzy) moved = glm::mat3(tangent, normal, upward) * amounts;
        sums[surface.points[vertex]] += glm::vec4(moved, 1);
    }
    for (std::size_t point = 0; point < places.size(); ++point)
        places[point] += glm::vec3(sums[point]) / std::max(sums[point].w, 1.0F);
}

}  // namespace

LimitSurface::Shape LimitSurface::shape(std::vector<glm::vec3> places) const {
    if (!offsets.empty()) displace_points(*this, places);
    const std::vector<glm::vec3> normals = mean_normals(*this, places, fans.values, fans.count);
    Shape result;
    for (std::size_t vertex = 0; vertex < points.size(); ++vertex) {
        result.positions.push_back(places[points[vertex]]);
        result.normals.push_back(normals[fans.values[vertex]]);
    }
    return result;
}

}  // namespace burnish
