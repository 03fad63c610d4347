#include <cstring>
#include <numeric>
#include <random>

#include "io/io_fixture.h"
#include "mesh/clustering.h"
#include "scene/builtin/shapes.h"
#include "scene/tangents.h"
#include "scene/vertices.h"

namespace burnish {
namespace {

using IndexTriple = std::array<std::uint32_t, 3>;

std::vector<IndexTriple> sorted_triangles(const Primitive& primitive) {
    std::vector<IndexTriple> triangles(primitive.indices.size() / 3);
    std::memcpy(triangles.data(), primitive.indices.data(), triangles.size() * sizeof(IndexTriple));
    std::ranges::sort(triangles);
    return triangles;
}

TEST(Clusters, AShuffledMeshComesBackWholeInFullCompactClusters) {
    Primitive mesh = make_plane(2, 120);
    std::vector<IndexTriple> triangles = sorted_triangles(mesh);
    const std::vector<IndexTriple> before = triangles;
    std::ranges::shuffle(triangles, std::mt19937(1));
    std::memcpy(mesh.indices.data(), triangles.data(), triangles.size() * sizeof(IndexTriple));
    EXPECT_FALSE(has_valid_clusters(mesh));

    order_into_clusters(mesh);
    EXPECT_TRUE(sorted_triangles(mesh) == before);
    std::span<const std::uint32_t> rest = mesh.indices;
    double radii = 0;
    for (const std::size_t size : mesh.cluster_sizes) {
        const std::set<std::uint32_t> vertices(rest.begin(), rest.begin() + static_cast<std::ptrdiff_t>(3 * size));
        EXPECT_LE(std::max(size, vertices.size()), cluster_capacity);
        Box box;
        for (const std::uint32_t vertex : vertices) box.add(to_glm(mesh.positions[vertex]));
        radii += box.radius();
        rest = rest.subspan(3 * size);
    }
    EXPECT_THAT(rest, IsEmpty());
    const auto clusters = static_cast<double>(mesh.cluster_sizes.size());
    EXPECT_GT(static_cast<double>(before.size()) / clusters, 120);
    const double square_of_8_by_8 = std::sqrt(2.0) * 8 / 120;
    EXPECT_LT(radii / clusters, 1.5 * square_of_8_by_8);
}

TEST(Tangents, ThoseOfASphereFollowItsParallels) {
    for (const float radius : {1e-6F, 1.0F, 1e6F}) {
        const Primitive exact = make_sphere(radius, 48);
        Primitive sphere = exact;
        generate_tangents(sphere);
        for (const std::uint32_t vertex : exact.indices) {
            if (std::abs(exact.normals[vertex][1]) > 0.99F) continue;
            EXPECT_THAT(sphere.tangents[vertex],
                        is_near(exact.tangents[vertex], 0.07));  // Half a segment, at the seam.
        }
    }
}

/// Two triangles in the XY plane that share the edge from the origin up the Y axis.
Primitive hinged_pair(const Vec3& left, const Vec2& left_uv) {
    return {.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, left},
            .normals = std::vector<Vec3>(4, {0, 0, 1}),
            .uvs = {{{{0, 1}, {1, 1}, {0, 0}, left_uv}}},
            .indices = {0, 1, 2, 0, 2, 3}};
}

TEST(Tangents, MirroredUvsSplitTheirVertices) {
    Primitive mesh = hinged_pair({-1, 0, 0}, {1, 1});
    generate_tangents(mesh);
    EXPECT_EQ(mesh.positions.size(), 6);
    for (std::size_t corner = 0; corner < 6; ++corner) {
        EXPECT_EQ(mesh.tangents[mesh.indices[corner]], (corner < 3 ? Vec4{1, 0, 0, 1} : Vec4{-1, 0, 0, -1}));
    }
}

TEST(Tangents, CornersCountByTheirAngleWhetherOrNotTheyShareAnIndex) {
    // At the origin, 90 degrees of (1, 0) meet 45 degrees of (1, -1) / sqrt(2).
    const glm::vec2 mean = glm::normalize(2.0F * glm::vec2(1, 0) + glm::normalize(glm::vec2(1, -1)));
    Primitive shared = hinged_pair({-1, 1, 0}, {-1, 1});
    Primitive apart = shared;
    gather_vertices(apart, shared.indices);
    std::iota(apart.indices.begin(), apart.indices.end(), 0U);
    for (Primitive* mesh : {&shared, &apart}) {
        generate_tangents(*mesh);
        EXPECT_THAT(mesh->tangents[mesh->indices[3]], is_near(Vec4{mean.x, mean.y, 0, 1}));
    }
}

TEST(Tangents, UvsWithoutAreaBorrowFromANeighbour) {
    Primitive mesh = hinged_pair({-1, 0, 0}, {0, 1});
    generate_tangents(mesh);
    EXPECT_THAT(mesh.tangents, testing::AllOf(testing::SizeIs(4), testing::Each(Vec4{1, 0, 0, 1})));
}

}  // namespace
}  // namespace burnish
