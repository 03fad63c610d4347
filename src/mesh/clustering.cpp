// meshoptimizer grows clusters well, but on one core, and its search for the next seed slows down as a mesh grows.
// So a large mesh is first halved into compact pieces, which are clustered side by side.
#include "mesh/clustering.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <bit>
#include <span>
#include <utility>

#include "mesh/parallel.h"
#include "scene/math.h"

namespace burnish {
namespace {

/// Each piece ends with a cluster that is only partly full, which costs about 1% at this size.
constexpr std::size_t piece_triangles = std::size_t{64} * cluster_capacity;

/// How much a cluster's normals should agree, against its being round. Narrow cones let back faces be culled whole.
constexpr float cone_weight = 0.25F;

struct PlacedTriangle {
    glm::vec3 center;
    std::array<std::uint32_t, 3> indices;
};

/// Splits along the longest axis, at a multiple of the piece size, until each run of that size is compact.
void split_into_pieces(std::span<PlacedTriangle> triangles) {
    if (triangles.size() <= piece_triangles) return;
    Box box;
    for (const PlacedTriangle& triangle : triangles) box.add(triangle.center);
    const glm::dvec3 extent = box.max - box.min;
    const int longer = extent.x >= extent.y ? 0 : 1;
    const int axis = extent[longer] >= extent.z ? longer : 2;

    const std::size_t middle = (triangles.size() + piece_triangles - 1) / piece_triangles / 2 * piece_triangles;
    std::ranges::nth_element(triangles, triangles.begin() + static_cast<std::ptrdiff_t>(middle), {},
                             [axis](const PlacedTriangle& triangle) { return triangle.center[axis]; });
    parallel_for(2, [&](std::size_t half) {
        split_into_pieces(half == 0 ? triangles.first(middle) : triangles.subspan(middle));
    });
}

/// Growing a cluster weighs every triangle around its vertices at each step, which is quadratic in a huge fan.
bool has_high_valence(std::span<const std::uint32_t> indices, std::size_t vertex_count) {
    std::vector<std::uint32_t> uses(vertex_count);
    return std::ranges::any_of(indices, [&](std::uint32_t vertex) { return ++uses[vertex] > 4 * cluster_capacity; });
}

/// Writes the piece's indices in their new order, and returns the sizes of its clusters.
std::vector<std::uint32_t> cluster_piece(std::span<const PlacedTriangle> triangles, const std::vector<Vec3>& positions,
                                         std::uint32_t* ordered) {
    std::vector<std::uint32_t> indices;
    for (const PlacedTriangle& triangle : triangles) {
        indices.insert(indices.end(), triangle.indices.begin(), triangle.indices.end());
    }
    const std::vector<std::uint32_t> vertices = renumber_by_first_use(indices, positions.size());
    std::vector<Vec3> own_positions(vertices.size());
    std::ranges::transform(vertices, own_positions.begin(), [&](std::uint32_t vertex) { return positions[vertex]; });

    std::vector<meshopt_Meshlet> clusters(
        meshopt_buildMeshletsBound(indices.size(), cluster_capacity, cluster_capacity));
    std::vector<std::uint32_t> members(clusters.size() * cluster_capacity);
    std::vector<std::uint8_t> corners(members.size() * 3);
    clusters.resize(has_high_valence(indices, vertices.size())
                        ? meshopt_buildMeshletsScan(clusters.data(), members.data(), corners.data(), indices.data(),
                                                    indices.size(), vertices.size(), cluster_capacity, cluster_capacity)
                        : meshopt_buildMeshlets(clusters.data(), members.data(), corners.data(), indices.data(),
                                                indices.size(), own_positions.front().data(), vertices.size(),
                                                sizeof(Vec3), cluster_capacity, cluster_capacity, cone_weight));
    std::vector<std::uint32_t> sizes;
    for (const meshopt_Meshlet& cluster : clusters) {
        sizes.push_back(cluster.triangle_count);
        for (std::uint32_t corner = 0; corner < cluster.triangle_count * 3; ++corner) {
            *ordered++ = vertices[members[cluster.vertex_offset + corners[cluster.triangle_offset + corner]]];
        }
    }
    return sizes;
}

}  // namespace

void order_into_clusters(Primitive& primitive) {
    std::vector<PlacedTriangle> triangles(primitive.indices.size() / 3);
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        std::copy_n(&primitive.indices[i * 3], 3, triangles[i].indices.begin());
        triangles[i].center = glm::vec3(0);
        for (const std::uint32_t vertex : triangles[i].indices)
            triangles[i].center += to_glm(primitive.positions[vertex]);
    }
    split_into_pieces(triangles);

    std::vector<std::vector<std::uint32_t>> sizes((triangles.size() + piece_triangles - 1) / piece_triangles);
    parallel_for(sizes.size(), [&](std::size_t piece) {
        const std::size_t first = piece * piece_triangles;
        const auto own = std::span(triangles).subspan(first, std::min(piece_triangles, triangles.size() - first));
        sizes[piece] = cluster_piece(own, primitive.positions, &primitive.indices[first * 3]);
    });
    primitive.cluster_sizes.clear();
    for (const auto& piece : sizes)
        primitive.cluster_sizes.insert(primitive.cluster_sizes.end(), piece.begin(), piece.end());
}

bool are_valid_clusters(std::span<const std::uint32_t> sizes, std::span<const std::uint32_t> indices,
                        std::size_t vertex_count) {
    std::span<const std::uint32_t> rest = indices;
    std::vector<std::size_t> last_seen(vertex_count);  // The last cluster of each vertex, named by `rest.size()`.
    for (const std::size_t size : sizes) {
        if (size == 0 || size > cluster_capacity || size * 3 > rest.size()) return false;
        std::uint32_t distinct = 0;
        for (const std::uint32_t vertex : rest.first(size * 3)) {
            if (std::exchange(last_seen[vertex], rest.size()) != rest.size()) ++distinct;
        }
        if (distinct > cluster_capacity) return false;
        rest = rest.subspan(size * 3);
    }
    return rest.empty();
}

std::vector<std::uint32_t> renumber_by_first_use(std::vector<std::uint32_t>& indices, std::size_t vertex_count) {
    // An open-addressed table, sized by the indices: a few of them may point into a huge array of vertices.
    // When it can hold every vertex, each one's own number is its place.
    constexpr std::uint32_t unused = ~0U;
    const std::size_t size = std::bit_ceil(std::min(vertex_count, 2 * indices.size()) + 1);
    std::vector<std::uint32_t> table(size, unused);
    std::vector<std::uint32_t> sources;
    for (std::uint32_t& index : indices) {
        std::size_t place = size > vertex_count ? index : (index * 0x9E3779B97F4A7C15U >> 32U) & (size - 1);
        while (table[place] != unused && sources[table[place]] != index) place = (place + 1) & (size - 1);
        if (table[place] == unused) {
            table[place] = static_cast<std::uint32_t>(sources.size());
            sources.push_back(index);
        }
        index = table[place];
    }
    return sources;
}

}  // namespace burnish
