// Patches that are hidden are not tessellated, and no picture shows that.
#include <random>

#include "render/patch_fixture.h"

namespace burnish::render {
namespace {

class PatchOcclusionTest : public EachTessellatorTest {
protected:
    PatchOcclusionTest() { settings.tessellation = {TessellationMode::fixed, 3}; }

    /// Only scenes of many clusters are culled by occlusion. These are behind the camera.
    void add_crowd() {
        add(make_sphere(0.1F, 128), matte(1), {0, 0, 100});
        scene.nodes.back().instances.assign(40, identity_matrix);
    }
    std::uint64_t settled_triangles() const {
        picture();
        picture();
        return count_of("tessellated_triangles");
    }
};
BURNISH_FOR_EACH_TESSELLATOR(PatchOcclusionTest);

TEST_P(PatchOcclusionTest, AWallHidesPatchesUntilTheFrameInWhichItMoves) {
    add(square(Topology::triangles), displaced(matte(1), 0.2F, 64, roof));
    add(make_cube(3), matte(1), {0, 0, 3});
    add_crowd();
    look_head_on();
    EXPECT_EQ(settled_triangles(), 0U);
    renderer().scene().set_transform(1, {.translation = {5, 0, 3}});
    EXPECT_LT(worst_height_error(0.2F, roof), 0.03F);
    EXPECT_GT(count_of("tessellated_triangles"), 1000U);
}

TEST_P(PatchOcclusionTest, ARidgeHidesTheGroundBehindIt) {
    // The camera is low, on the side of -x, and the ridge is near it.
    const auto ridge = [](glm::vec2 uv) { return std::max(1 - 12 * std::abs(uv.x - 0.12F), 0.0F); };
    Material ground = displaced(matte(1), 0.6F, 256, ridge);
    ground.texture(Slot::displacement).sampler.wrap_u = Wrap::clamp;
    add(square(Topology::quad_patches), ground, {}, {-upright[0], 0, 0, upright[3]});
    add_crowd();
    scene.nodes.back().transform.translation = {-100, 0, 0};
    renderer().set_scene(scene);
    settings.size = {256, 256};
    settings.target = {0, 0.2, 0};
    settings.orbit = {-90, 88, 2};
    settings.fov = 40;
    settings.show = Show::depth;
    const std::uint64_t culled = settled_triangles();
    const Texels seen = picture();
    settings.culling = false;
    EXPECT_LT(culled, settled_triangles() / 2);
    EXPECT_EQ(difference(seen, picture()), 0);
}

TEST_P(PatchOcclusionTest, NoPixelDependsOnTheFrameBefore) {
    std::mt19937 random(5);
    const auto between = [&](float low, float high) {
        return low + (high - low) * static_cast<float>(random() % 4096) / 4096;
    };
    Material rough = displaced(matte(1), -0.3F, 48, [&](glm::vec2 uv) { return waves(uv) * between(0.7F, 1); });
    rough.texture(Slot::displacement).rotation = 0.4F;
    add(make_sphere(1, 16), rough);
    add(square(Topology::bezier_patches), displaced(matte(1), 0.4F, 64, waves), {0.5, 0, -1}, askew);
    add(make_cube(1), matte(1), {-0.8, 0.3, 0.8});
    add_crowd();
    renderer().set_scene(scene);
    settings.size = {128, 128};
    settings.show = Show::depth;
    settings.target = {0, 0, 0};
    for (int round = 0; round < 6; ++round) {
        settings.orbit = {between(-100, 100), between(30, 150), between(1.5F, 4)};
        settings.culling = true;
        const Texels moved = picture();
        const Texels settled = picture();
        settings.culling = false;
        const Texels whole = picture();
        EXPECT_EQ(difference(moved, whole), 0) << round;
        EXPECT_EQ(difference(settled, whole), 0) << round;
    }
}

}  // namespace
}  // namespace burnish::render
