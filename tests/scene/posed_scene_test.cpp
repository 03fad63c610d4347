#include "scene/posed_scene.h"

#include <cmath>
#include <numbers>

#include "expect_error.h"

namespace burnish {
namespace {

/// Node 0 is a child of node 1; node 2 stands alone.
Scene family_with(std::vector<Channel> channels) {
    Scene scene;
    scene.nodes = {{.parent = 1, .transform = {.translation = {1, 0, 0}}}, {}, {}};
    scene.materials.resize(2);
    scene.lights.resize(1);
    scene.cameras.resize(1);
    scene.animations.push_back({"walk", std::move(channels)});
    validate(scene);
    return scene;
}

Channel sliding(Interpolation interpolation, std::vector<float> values) {
    return {Channel::Target::node, 1, "translation", interpolation, {1, 3}, std::move(values)};
}

glm::dvec3 child_position_at(PosedScene& scene, std::optional<double> time) {
    scene.set_time("", time);
    scene.update();
    return scene.world_from_node(0)[3];
}

TEST(PosedScene, InterpolatesAndClampsTime) {
    PosedScene linear(family_with({sliding(Interpolation::linear, {0, 2, 0, 0, 6, 0})}));
    EXPECT_EQ(child_position_at(linear, -5).y, 2);
    EXPECT_EQ(child_position_at(linear, 1.5).y, 3);
    EXPECT_EQ(child_position_at(linear, 9).y, 6);
    EXPECT_EQ(child_position_at(linear, std::nullopt).y, 0);

    PosedScene step(family_with({sliding(Interpolation::step, {0, 2, 0, 0, 6, 0})}));
    EXPECT_EQ(child_position_at(step, 2.9).y, 2);
    EXPECT_EQ(child_position_at(step, 3).y, 6);

    // A cubic spline reproduces y = t^3 from its values and slopes at t = 1 and 3.
    PosedScene cubic(
        family_with({sliding(Interpolation::cubic, {0, 99, 0, 0, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 0, 99, 0})}));
    EXPECT_NEAR(child_position_at(cubic, 1.5).y, 3.375, 1e-12);
}

TEST(PosedScene, RotatesAtConstantSpeedAlongTheShorterArc) {
    const float half = -std::numbers::sqrt2_v<float> / 2;  // A quarter turn about +Z, by its other quaternion.
    PosedScene scene(family_with(
        {{Channel::Target::node, 1, "rotation", Interpolation::linear, {0, 1}, {0, 0, 0, 1, 0, 0, half, half}}}));
    const glm::dvec3 position = child_position_at(scene, 1.0 / 3);
    EXPECT_NEAR(position.x, std::sqrt(0.75), 1e-7);
    EXPECT_NEAR(position.y, 0.5, 1e-7);
}

TEST(PosedScene, AnimatesAnyPropertyAndReportsOnlyWhatChanged) {
    PosedScene scene(family_with({
        {Channel::Target::material, 1, "normal.offset", Interpolation::linear, {0, 1}, {0, 0, 2, 4}},
        {Channel::Target::light, 0, "intensity", Interpolation::step, {0, 1}, {1, 5}},
        {Channel::Target::camera, 0, "yfov", Interpolation::linear, {0, 1}, {1, 2}},
        {Channel::Target::node, 1, "visible", Interpolation::step, {0, 1}, {1, 0}},
    }));
    scene.set_time("walk", 0.5);
    SceneChanges changes = scene.update();
    EXPECT_EQ(changes.materials, std::vector{1});
    EXPECT_TRUE(changes.nodes.empty() && changes.lights.empty());
    EXPECT_EQ(scene.scene().materials[1].texture(Slot::normal).offset, (Vec2{1, 2}));
    EXPECT_EQ(scene.scene().cameras[0].yfov, 1.5F);

    scene.set_time("0", 1);
    changes = scene.update();
    EXPECT_EQ(changes.nodes, (std::vector{1, 0}));
    EXPECT_EQ(changes.lights, std::vector{0});
    EXPECT_FALSE(scene.shown(0));
    EXPECT_TRUE(scene.shown(2));
    EXPECT_TRUE(scene.update().nodes.empty());
    EXPECT_TRUE(throws_with("the scene has 0 'walk'", [&] { scene.set_time("run", 0); }));
}

TEST(PosedScene, AChangeGoesUnderTheAnimation) {
    PosedScene scene(family_with({sliding(Interpolation::linear, {0, 2, 0, 0, 6, 0})}));
    scene.set_time("", 2);
    scene.set_transform(1, {.translation = {0, 10, 0}, .scale = {3, 1, 1}});
    EXPECT_EQ(child_position_at(scene, 2), glm::dvec3(3, 4, 0));
    EXPECT_EQ(child_position_at(scene, std::nullopt), glm::dvec3(3, 10, 0));
    EXPECT_TRUE(throws_with("no node 3", [&] { scene.set_visible(3, true); }));
    Material broken;
    broken.texture(Slot::emissive).image = 7;
    EXPECT_TRUE(throws_with("emissive map uses image 7", [&] { scene.set_material(0, broken); }));
}

TEST(PosedScene, NaNHidesASubtreeAndGoesNoFurther) {
    PosedScene scene(family_with({}));
    scene.set_transform(1, {.scale = {std::nan(""), 1, 1}});
    EXPECT_EQ(child_position_at(scene, std::nullopt), glm::dvec3(1, 0, 0));
    EXPECT_FALSE(scene.shown(0) || scene.shown(1));
}

TEST(PosedScene, RemovesAnyNumberOfNodesThatShareAJoint) {
    constexpr int skinned = 100000;
    // Node 0 is the joint, which the skin names twice. Node 1 has the skin, and so have all the children of node 2.
    Scene crowd;
    crowd.skins = {{.joints = {0, 0}, .inverse_binds = {{}, {}}}};
    crowd.nodes = {{}, {.skin = 0}, {}};
    crowd.nodes.resize(3 + skinned, {.parent = 2, .skin = 0});
    PosedScene scene(std::move(crowd));
    EXPECT_EQ(scene.remove(NodeHandle(2)).size(), 1U + skinned);
    scene.set_transform(0, {.translation = {1, 0, 0}});
    EXPECT_EQ(scene.update().nodes, (std::vector{0, 1}));
    EXPECT_TRUE(throws_with("joint of node 1", [&] { scene.remove(NodeHandle(0)); }));
    scene.remove(NodeHandle(1));
    EXPECT_EQ(scene.remove(NodeHandle(0)), std::vector{0});
}

TEST(PosedScene, HoldsAChainTooDeepForAnyStack) {
    constexpr int depth = 300000;
    Scene chain;
    chain.nodes.resize(depth, {.transform = {.translation = {1, 0, 0}}});
    for (int i = 0; i + 1 < depth; ++i) chain.nodes[i].parent = i + 1;
    validate(chain);
    PosedScene scene(std::move(chain));
    scene.set_transform(2, {});
    EXPECT_EQ(scene.update().nodes, (std::vector{2, 1, 0}));
    EXPECT_EQ(scene.world_from_node(0)[3].x, depth - 1);
}

}  // namespace
}  // namespace burnish
