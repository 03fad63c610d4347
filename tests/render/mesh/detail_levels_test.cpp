#include "mesh/detail_levels.h"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "mesh/preparation.h"
#include "render/mesh/open_edges.h"
#include "scene/builtin/shapes.h"

namespace burnish {
namespace {

Mesh with_levels(std::vector<Primitive> primitives) {
    Mesh mesh{.primitives = std::move(primitives)};
    prepare_meshes(std::span(&mesh, 1), {});
    const std::vector<DetailLevels> made = make_missing_levels(mesh);
    for (std::size_t i = 0; i < made.size(); ++i) mesh.primitives[i].detail = made[i];
    return mesh;
}

/// A ball of radius 1, with seams whose two sides have the same bits.
Primitive seamed_ball(int divisions = 32) {
    Primitive ball = make_cube(2, divisions);
    for (std::size_t i = 0; i < ball.positions.size(); ++i)
        ball.positions[i] = ball.normals[i] = to_array(glm::normalize(to_glm(ball.positions[i])));
    return ball;
}

/// The triangles that an eye sees, if it allows `error` for each unit of distance. Without one, distance counts as 1.
Mesh cut_of(const Mesh& mesh, float error, const std::optional<glm::vec3>& eye = {}) {
    Mesh cut;
    for (const Primitive& primitive : mesh.primitives) {
        const DetailLevels& levels = primitive.detail;
        const auto fine_enough = [&](std::uint32_t group) {
            const glm::vec4 sphere = to_glm(levels.spheres[group]);
            return levels.errors[group] <=
                   error * (eye ? std::max(glm::distance(glm::vec3(sphere), *eye) - sphere.w, 0.0F) : 1);
        };
        std::size_t cluster = 0;
        const auto take = [&](const auto& source) {
            Primitive& part = cut.primitives.emplace_back(Primitive{.positions = source.positions});
            auto first = source.indices.begin();
            for (const std::ptrdiff_t size : source.cluster_sizes) {
                const std::uint32_t group = levels.groups[cluster];
                if (fine_enough(levels.origins[cluster++]) && (group == 0 || !fine_enough(group)))
                    part.indices.insert(part.indices.end(), first, first + 3 * size);
                first += 3 * size;
            }
        };
        take(primitive);
        take(levels);
    }
    return cut;
}

struct Measures {
    int triangles = 0;
    int facing_in = 0;
    double area = 0;
    double off_ball = 0;  ///< The farthest that a triangle's middle is from the unit sphere.
};

Measures measures_of(const Mesh& mesh) {
    Measures sums;
    for (const Primitive& part : mesh.primitives) {
        for (std::size_t i = 0; i < part.indices.size(); i += 3, ++sums.triangles) {
            const auto at = [&](std::size_t k) { return glm::dvec3(to_glm(part.positions[part.indices[i + k]])); };
            const glm::dvec3 plane = glm::cross(at(1) - at(0), at(2) - at(0));
            sums.facing_in += glm::dot(plane, at(0)) < 0 ? 1 : 0;
            sums.area += glm::length(plane) / 2;
            sums.off_ball = std::max(sums.off_ball, std::abs(glm::length(at(0) + at(1) + at(2)) / 3 - 1));
        }
    }
    return sums;
}

TEST(DetailLevels, EveryCutOfABallIsClosedAndKeepsToItsErrorAndArea) {
    const Mesh ball = with_levels({seamed_ball()});
    const Measures whole = measures_of(cut_of(ball, 0));
    EXPECT_EQ(whole.triangles, 12 * 32 * 32);
    for (int step = -9; step <= 1; ++step) {
        const float error = std::ldexp(1.0F, step);
        EXPECT_EQ(count_open_edges(cut_of(ball, error, glm::vec3(0.7, 0.6, 0.5))), 0) << error;
        const Measures cut = measures_of(cut_of(ball, error));
        EXPECT_LT(cut.off_ball, whole.off_ball + error) << error;
        EXPECT_NEAR(cut.area / (4 * std::numbers::pi), 1, 0.03) << error;
    }
    EXPECT_LT(measures_of(cut_of(ball, 0.05F)).triangles, whole.triangles / 8);
    EXPECT_LT(measures_of(cut_of(ball, 100)).triangles, 32);
}

TEST(DetailLevels, NoTriangleOfARoughBallTurnsOver) {
    Primitive ball = seamed_ball(64);
    for (Vec3& position : ball.positions) {
        const glm::vec3 way = to_glm(position);
        position = to_array(way * (1 + 0.008F * std::sin(43 * way.x + 19 * way.z) * std::sin(37 * way.y - 23 * way.z)));
    }
    const Mesh rough = with_levels({ball});
    for (int step = -8; step < 0; ++step)
        EXPECT_EQ(measures_of(cut_of(rough, std::ldexp(1.0F, step))).facing_in, 0) << step;
}

TEST(DetailLevels, PrimitivesStayJoinedUntilTheyAreAFewPixelsWide) {
    std::vector<Primitive> halves(2, seamed_ball());
    const auto half = std::ssize(halves[0].indices) / 2;
    halves[0].indices.resize(half);
    halves[1].indices.erase(halves[1].indices.begin(), halves[1].indices.begin() + half);
    halves[0].cluster_sizes = halves[1].cluster_sizes = {};
    const Mesh ball = with_levels(halves);
    for (const float error : {0.01F, 0.03F, 0.1F}) EXPECT_EQ(count_open_edges(cut_of(ball, error)), 0) << error;
    EXPECT_LT(measures_of(cut_of(ball, 100)).triangles, 64);
}

TEST(DetailLevels, LooseLeavesKeepTheirArea) {
    Primitive leaves;
    for (std::uint32_t leaf = 0; leaf < 1000; ++leaf) {
        const glm::vec3 place(leaf % 10, leaf / 10 % 10, leaf / 100);
        for (const glm::vec3 corner : {glm::vec3(0), {0.2, 0, 0}, {0.2, 0.2, 0}, {0, 0.2, 0}})
            leaves.positions.push_back(to_array(place + corner));
        for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) leaves.indices.push_back(4 * leaf + corner);
    }
    const Measures coarsest = measures_of(cut_of(with_levels({leaves}), 100));
    EXPECT_LT(coarsest.triangles, 64);
    EXPECT_NEAR(coarsest.area, 40, 4);
}

TEST(DetailLevels, ThoseThatAreStaleOrDamagedAreNotUsed) {
    const Primitive sound = with_levels({make_sphere(1, 24)}).primitives[0];
    EXPECT_TRUE(has_current_levels(sound));
    EXPECT_TRUE(make_missing_levels({.primitives = {sound}})[0].errors.empty());
    std::vector<Primitive> spoiled(7, sound);
    spoiled[0].positions[5][0] += 0.5F;
    spoiled[1].detail.indices[0] = ~0U;
    spoiled[2].detail.vertices[0] = ~0U;
    spoiled[3].detail.groups[0] = ~0U;
    spoiled[4].detail.errors[1] = std::nanf("");
    spoiled[5].detail.cluster_sizes[0] += 1;
    spoiled[6].detail.origins.pop_back();
    for (std::size_t i = 0; i < spoiled.size(); ++i) EXPECT_FALSE(has_current_levels(spoiled[i])) << i;
}

}  // namespace
}  // namespace burnish
