#include "mesh/subdivision.h"

#include <burnish/error.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "mesh/control_mesh.h"
#include "render/cage_shapes.h"
#include "render/mesh/open_edges.h"
#include "scene/builtin/shapes.h"
#include "scene/vertices.h"

namespace burnish {
namespace {

Primitive subdivided(Primitive control, std::uint32_t levels = 3) {
    return subdivide({.primitives = {std::move(control)}}, {levels}).primitives.at(0);
}

float reach_along(const Primitive& mesh, glm::vec3 direction) {
    float most = -1e9F;
    for (const Vec3& position : mesh.positions) most = std::max(most, glm::dot(to_glm(position), direction));
    return most;
}

TEST(SubdivisionSurface, ACubeReachesItsKnownLimitsAtEveryLevel) {
    for (const Primitive& cube : {cage_cube(), make_cube(2)}) {
        for (const std::uint32_t levels : {1U, 2U, 4U}) {
            const Primitive smooth = subdivided(cube, levels);
            EXPECT_EQ(smooth.indices.size(), 36U << 2 * levels);
            EXPECT_NEAR(reach_along(smooth, {0, 0, 1}), 68.0 / 81, 1e-6);
            EXPECT_NEAR(reach_along(smooth, {1, -1, 1}) / 3, 0.5, 1e-6);
        }
    }
}

TEST(SubdivisionSurface, CreasesAndCornersStaySharp) {
    Primitive cube = cage_cube();
    cube.cage.creases = {{7, 7, 10}, {0, 7, 10}};  // The second is no edge.
    EXPECT_NEAR(reach_along(subdivided(cube), {1, 1, 1}), 3, 1e-6);

    // A square of creases becomes the cubic B-spline of its corners, in their plane.
    cube.cage.creases = {{4, 5, 10}, {5, 7, 10}, {7, 6, 10}, {6, 4, 10}};
    const Primitive capped = subdivided(cube);
    float widest = 0;
    int upward_at_rim = 0;
    for (std::size_t i = 0; i < capped.positions.size(); ++i) {
        if (capped.positions[i][2] < 1 - 1e-6F) continue;
        widest = std::max(widest, capped.positions[i][0]);
        upward_at_rim += capped.positions[i][0] > 0.916F && capped.normals[i][2] > 0.9999F ? 1 : 0;
    }
    EXPECT_NEAR(widest, 11.0 / 12, 1e-6);
    EXPECT_EQ(upward_at_rim, 1);
}

TEST(SubdivisionSurface, ABorderKeepsItsCornersOnlyIfAsked) {
    Primitive square = with_cage({{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}}, {{0, 1, 2, 3}});
    EXPECT_NEAR(reach_along(subdivided(square), {1, 1, 0}), 4.0 / 3, 1e-6);
    square.cage.sharp_corners = true;
    EXPECT_NEAR(reach_along(subdivided(square), {1, 1, 0}), 2, 1e-6);
}

TEST(SubdivisionSurface, QuadsAreRecoveredFromTrianglesInAnyOrder) {
    Primitive torus = make_torus(1, 0.35F, 16);
    std::mt19937 random(1);
    for (std::size_t i = torus.indices.size() / 3; i > 1; --i)
        std::swap_ranges(&torus.indices[3 * i - 3], &torus.indices[3 * i - 3] + 3, &torus.indices[random() % i * 3]);
    EXPECT_EQ(control_mesh_of({.primitives = {torus}}).face_sizes,
              std::vector<std::uint32_t>(torus.indices.size() / 6, 4));
}

TEST(SubdivisionSurface, MorphsAndJointsFollowTheSameRules) {
    Primitive cube = cage_cube();
    cube.targets = {{.positions = cube.positions}};
    cube.influences = 1;
    cube.joints = {0, 0, 0, 0, 1, 1, 1, 1};
    cube.weights.assign(8, 1);
    const Primitive smooth = subdivided(cube);
    ASSERT_EQ(smooth.influences, 4U);
    for (std::size_t i = 0; i < smooth.positions.size(); ++i) {
        ASSERT_LT(glm::distance(to_glm(smooth.targets[0].positions[i]), to_glm(smooth.positions[i])), 1e-6);
        float upper = 0;
        for (std::size_t k = 4 * i; k < 4 * i + 4; ++k) upper += smooth.joints[k] == 1 ? smooth.weights[k] : 0;
        ASSERT_NEAR(upper, (smooth.positions[i][2] + 1) / 2, 1e-6);
    }
}

TEST(SubdivisionSurface, ClosedMeshesStayClosedUnderAnyDisplacement) {
    std::mt19937 random(5);
    const auto noise = [&](std::span<const glm::vec2> uvs, const Sampler& /*sampler*/, float /*mip*/) {
        std::vector<glm::vec4> texels(uvs.size());
        for (glm::vec4& texel : texels) texel = glm::vec4(random() % 99, random() % 99, random() % 99, 0) / 400.0F;
        return texels;
    };
    const Primitive pyramid = with_cage({{1, 0, 0}, {0, 0, -1}, {-1, 0, -1}, {-1, 0, 1}, {0, 0, 1}, {0, 1, 0}},
                                        {{4, 3, 2, 1, 0}, {0, 1, 5}, {1, 2, 5}, {2, 3, 5}, {3, 4, 5}, {4, 0, 5}});
    Mesh two_materials{.primitives = {make_cube(2, 2), make_cube(2, 2)}};
    two_materials.primitives[0].indices.resize(24);
    auto& rest = two_materials.primitives[1].indices;
    rest.erase(rest.begin(), rest.begin() + 24);
    for (const Mesh& mesh : {Mesh{.primitives = {pyramid}}, Mesh{.primitives = {make_sphere(1, 8)}}, two_materials}) {
        for (int kind = 0; kind < 4; ++kind) {
            SubdivisionJob job{2};
            job.maps.resize(mesh.primitives.size());
            job.maps[0] = DisplacementMap{.kind = static_cast<DisplacementKind>(kind), .read = noise};
            EXPECT_EQ(count_open_edges(subdivide(mesh, job)), 0) << kind;
        }
    }
}

TEST(SubdivisionSurface, AnyFacesGiveFiniteTrianglesInSilence) {
    std::mt19937 random(9);
    testing::internal::CaptureStdout();
    for (int round = 0; round < 300; ++round) {
        std::vector<Vec3> points(3 + random() % 6);
        for (Vec3& point : points) point = to_array(glm::vec3(random() % 3, random() % 3, random() % 3));
        std::vector<std::vector<std::uint32_t>> faces(1 + random() % 8);
        for (auto& face : faces) {
            face.resize(3 + random() % 4);
            for (std::uint32_t& point : face) point = random() % points.size();
        }
        Primitive mesh = with_cage(points, faces);
        mesh.cage.creases = {{static_cast<std::uint32_t>(random() % 9), static_cast<std::uint32_t>(random() % 9), 2}};
        if (round % 2 == 0) mesh.cage = {};
        mesh.uvs[0].resize(points.size());
        for (Vec2& uv : mesh.uvs[0]) uv = to_array(glm::vec2(random() % 3, random() % 3));
        Primitive result = subdivided(mesh, 2);
        EXPECT_LT(std::ranges::max(result.indices), result.positions.size());
        EXPECT_FALSE(remove_unusable_numbers(result));
    }
    EXPECT_EQ(testing::internal::GetCapturedStdout(), "");
}

TEST(SubdivisionSurface, LevelsKeepToTheBudgetAndTooManyAreRefused) {
    const Mesh cube{.primitives = {cage_cube()}};
    EXPECT_EQ(subdivide(cube, {.triangle_budget = 800}).primitives[0].indices.size(), 768U * 3);
    EXPECT_THROW(subdivide(cube, {12}), Error);
}

}  // namespace
}  // namespace burnish
