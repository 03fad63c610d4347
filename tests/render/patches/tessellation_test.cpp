// How finely patches are cut, which are culled, and the debug views of that.
#include "render/patch_fixture.h"
#include "scene/builtin/builtin.h"

namespace burnish::render {
namespace {

class TessellationTest : public EachTessellatorTest {
protected:
    std::uint64_t triangles() const {
        picture();
        return count_of("tessellated_triangles");
    }
};
BURNISH_FOR_EACH_TESSELLATOR(TessellationTest);

TEST_P(TessellationTest, StatisticsMatchTheKnownCounts) {
    settings.partitioning = Partitioning::integer;
    settings.smoothing = true;
    for (const Topology topology : {Topology::triangles, Topology::quad_patches, Topology::bezier_patches}) {
        scene = {};
        Primitive mesh = square(topology);
        mesh.normals.assign(mesh.positions.size(), {0, 0, 1});
        add(mesh, matte(1));
        look_head_on(2);
        // A Bezier patch is quartered beforehand.
        const std::uint64_t patches = topology == Topology::triangles ? 2 : topology == Topology::quad_patches ? 1 : 4;
        for (const std::uint64_t n : {1, 2, 3, 4, 5, 6, 7, 8, 16, 64}) {
            settings.tessellation = {TessellationMode::fixed, static_cast<float>(n)};
            EXPECT_EQ(triangles(), patches * (topology == Topology::triangles ? 3 * n * n / 2 : 2 * n * n)) << n;
            EXPECT_EQ(count_of("patches"), patches);
        }
    }
}

TEST_P(TessellationTest, PartitioningCapDistanceAndBudgetDecideTheCount) {
    add(square(Topology::quad_patches), matte(1));
    look_head_on(2);
    settings.tessellation = {TessellationMode::fixed, 5.5F};
    for (const auto& [partitioning, n] : {std::pair(Partitioning::fractional_odd, 7U),
                                          {Partitioning::fractional_even, 6U},
                                          {Partitioning::integer, 6U}}) {
        settings.partitioning = partitioning;
        EXPECT_EQ(triangles(), 2 * n * n);
    }
    // The square is 10 away, which is a quarter of the way from 19 to 3.
    settings.tessellation = {TessellationMode::distance};
    settings.tessellation_near = 8;
    settings.tessellation_far = 16;
    settings.tessellation_most = 19;
    settings.tessellation_least = 3;
    EXPECT_EQ(triangles(), 2 * 15 * 15U);
    settings.triangle_budget = 200;
    EXPECT_LE(triangles(), 200U);
    EXPECT_GE(triangles(), 72U);
    settings.tessellation_cap = 4;
    EXPECT_EQ(triangles(), 2 * 4 * 4U);
    settings.tessellation = {TessellationMode::off};
    EXPECT_EQ(triangles(), 0U);
    EXPECT_EQ(picture().mean().a, 0.25F);
}

TEST_P(TessellationTest, FlatPartsOfAMapAreNotCut) {
    const auto half_flat = [](glm::vec2 uv) { return uv.x < 0.5F ? waves(uv) : 0.5F; };
    add(square(Topology::quad_patches), displaced(matte(1), 0.1F, 256, half_flat));
    look_head_on();
    settings.size = {256, 256};
    settings.show = Show::factors;
    const Texels chosen = picture();
    settings.tessellation = {TessellationMode::fixed, 1};
    const Texels least = picture();
    EXPECT_EQ(chosen.at(184, 104), least.at(184, 104));
    EXPECT_GT(chosen.at(56, 104).g, least.at(56, 104).g + 0.5F);
}

TEST_P(TessellationTest, TheSurfaceMovesSmoothlyAsTheFactorsChange) {
    add(square(Topology::triangles),
        displaced(matte(1), 0.1F, 256, [](glm::vec2 uv) { return tiling_noise(uv, 8, 5); }));
    look_head_on();
    settings.show = Show::depth;
    // The same as a camera that comes closer in steps of 2%, but with each pixel on the same point.
    settings.tessellation_edge = 4;
    Texels last = picture();
    for (int step = 0; step < 40; ++step) {
        *settings.tessellation_edge /= 1.02F;
        const Texels next = picture();
        EXPECT_LT(difference(last, next), 0.005 * 0.1) << step;
        last = next;
    }
}

TEST_P(TessellationTest, CullingSavesPatchesAndChangesNoPixel) {
    add(make_sphere(1, 48), displaced(matte(1), 0.02F, 64, waves));
    settings.tessellation = {TessellationMode::fixed, 3};
    settings.show = Show::depth;
    settings.orbit = {20, 70, 3};
    for (const float fov : {50.0F, 10.0F}) {
        settings.fov = fov;
        settings.culling = false;
        const Texels all = picture();
        const std::uint64_t unculled = count_of("tessellated_triangles");
        settings.culling = true;
        EXPECT_EQ(picture().values, all.values);
        EXPECT_LT(count_of("tessellated_triangles"), unculled * (fov > 20 ? 85 : 30) / 100);
    }
}

TEST_P(TessellationTest, APatchOutsideTheViewShowsOnceItIsDisplacedIntoIt) {
    Material material = displaced(matte(1), 3, 4, [](glm::vec2) { return 1.0F; });
    add(make_plane(1), material, {0, -2.5, -0.9}, {0.15, 0, 0, 0.98869});
    look_head_on();
    EXPECT_GT(picture().mean().a, 0.05F);
}

TEST_P(TessellationTest, InstancesAreScaledMirroredAndCulled) {
    add(square(Topology::quad_patches), displaced(matte(1), 0.5F, 16, [](glm::vec2) { return 1.0F; }));
    for (int i = 0; i < 1000; ++i) {
        DMat4& matrix = scene.nodes[0].instances.emplace_back(identity_matrix);
        matrix[0] = i == 1 ? -1 : 1;
        matrix[10] = 1 + i;
        matrix[12] = i < 2 ? 2 * i - 1 : 1000 + i;
    }
    look_head_on(2);
    settings.show = Show::depth;
    const Texels seen = picture();
    EXPECT_NEAR(seen.at(16, 32).r, 9.5, 1e-4);
    EXPECT_NEAR(seen.at(48, 32).r, 9, 1e-4);
    EXPECT_LT(count_of("patches") * 10, renderer().stats().triangles);
}

TEST_P(TessellationTest, DebugViewsShowTheTessellatedTriangles) {
    add(square(Topology::quad_patches), matte(1));
    look_head_on();
    settings.partitioning = Partitioning::integer;
    settings.tessellation = {TessellationMode::fixed, 4};
    settings.show = Show::wireframe;
    const Texels wires = picture();
    for (const std::uint32_t x : {15U, 32U, 47U}) EXPECT_LT(wires.at(x, 24).r, 0.6F * wires.at(x - 8, 19).r) << x;
    settings.show = Show::barycentrics;
    EXPECT_TRUE(close_to(picture().mean(), glm::vec3(1.0F / 3), 0.03F));

    // The heat map is green halfway: at the factor 8, and at 64 pixels for each triangle.
    settings.show = Show::factors;
    settings.tessellation.factor = 8;
    EXPECT_GT(picture().mean().g, 0.99F);
    settings.show = Show::density;
    const float dense = picture().mean().r;
    settings.tessellation.factor = 4;
    EXPECT_GT(dense, picture().mean().r + 0.1F);
    settings.show = Show::patches;
    const Texels patches = picture();
    EXPECT_EQ(patches.at(3, 3), patches.at(60, 50));
}

}  // namespace
}  // namespace burnish::render
