// The levels of detail that a view draws.
#include <cmath>
#include <numbers>

#include "render/scene_fixture.h"

namespace burnish::render {
namespace {

class DetailCutTest : public SceneTest {
protected:
    DetailCutTest() {
        settings.background.kind = Background::Kind::transparent;
        settings.lod = Lod::on;
    }

    std::uint64_t clusters(Lod lod) {
        settings.lod = lod;
        picture();
        return count_of("visible_clusters");
    }
    /// Copies of the first node, a unit apart, around the origin.
    void repeat_in_square(int side, double scale) {
        for (int i = 0; i < side * side; ++i) {
            DMat4& matrix = scene.nodes[0].instances.emplace_back(identity_matrix);
            matrix[0] = matrix[5] = matrix[10] = scale;
            matrix[12] = i % side - (side - 1) / 2.0;
            matrix[13] = std::floor(i / static_cast<double>(side)) - (side - 1) / 2.0;
        }
    }
};

TEST_F(DetailCutTest, NoCrackOpensBetweenLevels) {
    Primitive shell = make_cube(2, 32);
    for (Vec3& position : shell.positions) {
        const glm::vec3 way = glm::normalize(to_glm(position));
        position = to_array(way * (1.2F + 0.05F * std::sin(9 * way.x + 7 * way.y * way.z)));
    }
    add(make_sphere(0.7F, 8), unlit({1, 1, 1, 1}));
    add(shell, unlit({0, 0, 0, 1}));
    settings.size = {128, 128};
    settings.target = {0, 0, 0};
    settings.fov = 90;
    for (int round = 0; round < 12; ++round) {
        renderer().scene().set_transform(1, {.scale = {round % 2 == 0 ? 1 : -1.2, 1, 1}});
        settings.orbit = {round * 67.0, 10 + round * 14.0, 1.6 + round / 8.0};
        settings.lod_error = static_cast<float>(1 + round % 4);
        settings.raster = round % 3 == 0 ? Raster::hardware : Raster::compute;
        const glm::vec4 seen = picture().mean();
        EXPECT_EQ(seen.r, 0) << round;
        EXPECT_GT(seen.a, 0.1F) << round;
    }
    EXPECT_LT(3 * clusters(Lod::on), 2 * clusters(Lod::off));
}

TEST_F(DetailCutTest, ABallStaysWithinTheErrorInPixels) {
    add(make_sphere(1, 128), matte(1));
    look_head_on();
    settings.show = Show::depth;
    for (const float error : {0.5F, 2.0F}) {
        settings.lod_error = error;
        const Texels seen = picture();
        float worst = 0;
        for (std::uint32_t i = 0; i < seen.values.size(); ++i) {
            const glm::vec2 place = (glm::vec2(i % 64, i / 64) + 0.5F) / 32.0F - 1.0F;
            if (glm::length(place) > 0.9F) continue;
            worst = std::max(worst, 32 * std::abs(glm::length(glm::vec3(place, 10 - seen.values[i].r)) - 1));
        }
        EXPECT_LT(worst, error);
        EXPECT_GT(worst, error / 16);
    }
}

TEST_F(DetailCutTest, DistantInstancesAreOneClusterEachAndKeepTheirCoverAndBrightness) {
    add(make_sphere(1, 64), matte(0.5F));
    repeat_in_square(20, 0.4);
    look_head_on(10.7F);
    settings.samples = 8;
    settings.lod_error = 12;
    const glm::vec4 coarse = picture().mean();
    EXPECT_EQ(count_of("visible_clusters"), 400U);
    EXPECT_NEAR(coarse.a / (400 * std::numbers::pi * 0.4 * 0.4 / (21.4 * 21.4)), 1, 0.08);
    settings.lod = Lod::off;
    const glm::vec4 whole = picture().mean();
    EXPECT_NEAR(coarse.r / coarse.a, whole.r / whole.a, 0.03 * whole.r / whole.a);
}

TEST_F(DetailCutTest, ByDefaultOnlyTheRealTimePictureOfALargeSceneHasLevels) {
    add(make_sphere(1, 128), unlit({1, 1, 1, 1}));
    settings.size = {32, 32};
    settings.quality = Quality::realtime;
    settings.shadows = Shadows::off;
    settings.indirect = false;
    settings.culling = false;
    EXPECT_EQ(clusters(Lod::automatic), clusters(Lod::off));

    const double copies = static_cast<double>(renderer().world.scene().tuning().triangles_worth_lod) /
                          static_cast<double>(renderer().stats().triangles);
    repeat_in_square(static_cast<int>(std::sqrt(copies)) + 1, 0.4);
    renderer().set_scene(scene);
    const std::uint64_t coarse = clusters(Lod::automatic);
    settings.show = Show::depth;
    const Texels depth = picture();
    EXPECT_LT(20 * coarse, count_of("visible_clusters"));
    settings.lod = Lod::off;
    EXPECT_EQ(picture().values, depth.values);
}

TEST_F(DetailCutTest, ACoarseMeshCastsItsShadowAndDoesNotShadeItself) {
    add(make_sphere(0.5F, 128), matte(0.8F));
    add(make_plane(2), matte(0.8F), {0, 0, -0.6}, upright);
    scene.lights.push_back({.type = LightType::directional});
    scene.nodes.push_back({.transform = {.rotation = askew}, .light = 0});
    look_head_on();
    renderer().set_environment(uniform_environment({0, 0, 0}));
    const Texels coarse = picture();
    settings.lod = Lod::off;
    const Texels whole = picture();
    settings.shadows = Shadows::off;
    EXPECT_LT(difference(coarse, whole), difference(picture(), whole) / 4);
}

TEST_F(DetailCutTest, AnEditedMeshShowsItsNewVertices) {
    add(make_sphere(0.5F, 48), unlit({1, 1, 1, 1}));
    look_head_on();
    EXPECT_NEAR(picture().mean().a, std::numbers::pi / 16, 0.01);
    Mesh larger{.primitives = {make_sphere(1, 48)}};
    renderer().world.assets().set(MeshHandle(0), larger);
    EXPECT_NEAR(picture().mean().a, std::numbers::pi / 4, 0.01);
}

}  // namespace
}  // namespace burnish::render
