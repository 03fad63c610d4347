// Global illumination in real time, in scenes whose answers are known in closed form.
#include <numbers>

#include "render/wall_and_ball.h"

namespace burnish::render {
namespace {

class IndirectLightTest : public WallAndBall {
protected:
    IndirectLightTest() {
        settings.quality = Quality::realtime;
        settings.aa = AntiAliasing::none;
        settings.bloom = 0.0F;
        settings.exposure = Exposure::fixed(0);
    }

    static Material two_sided(Material material) {
        material.double_sided = true;
        return material;
    }
    void look_from_origin() {
        settings.viewpoint = Viewpoint{look_at({0, 0, 0}, {0, 0, -1}), {.yfov = 1, .znear = 0.01F}};
    }
    /// Inside a ball of radius 2, a lamp of 4 pi candela gives the wall the radiance a / (1 - a).
    void light_a_round_room(float albedo) {
        renderer().set_environment(uniform_environment({0, 0, 0}));
        scene.lights.push_back({.intensity = 4 * std::numbers::pi_v<float>});
        scene.nodes.push_back({.light = 0});
        add(make_sphere(2), two_sided(lambertian(albedo)));
        look_from_origin();
    }
};

TEST_F(IndirectLightTest, ABallHidesItsShareOfTheSkyAndGivesItsOwnLightAtAnyScale) {
    place_ball(lambertian(0));
    for (const double scale : {1.0, 1e-5, 1e6}) {
        renderer().set_scene(scaled(scale));
        EXPECT_TRUE(wall_shows(-1, 0.06F)) << scale;
    }
    scene.materials[1].emissive = {3, 3, 3};
    renderer().set_scene(scene);
    EXPECT_TRUE(wall_shows(2, 0.06F));
}

TEST_F(IndirectLightTest, AConcaveWhiteModelKeepsTheEnergyOfAWhiteFurnace) {
    for (const DVec4& turn : {DVec4{0, 0, 0, 1}, upright, askew}) add(make_torus(), matte(1), {}, turn);
    add(make_plane(3), matte(1), {0, -0.3, 0});
    // Later bounces are estimated for the whole picture, so only their sum is right inside such a cage.
    const Texels texels = picture();
    EXPECT_NEAR(texels.mean().g, 1, 0.01);
    EXPECT_NEAR(texels.shrunk(8, 8).at(2, 5).g, 1, 0.03);
}

TEST_F(IndirectLightTest, ALampBouncesWithoutEnd) {
    light_a_round_room(0.8F);
    EXPECT_NEAR(picture().mean().g, 4, 0.2);
}

TEST_F(IndirectLightTest, NoLightLeaksThroughAWall) {
    scene.lights.push_back({.type = LightType::directional, .intensity = 3});
    scene.nodes.push_back({.transform = {.rotation = askew}, .light = 0});
    add(make_sphere(2), two_sided(lambertian(0.9F)));
    add(make_sphere(2.15F), lambertian(0.9F));
    look_from_origin();
    for (const glm::vec4& texel : picture().values) ASSERT_LT(texel.g, 1e-4);
}

TEST_F(IndirectLightTest, AMirrorShowsWhatIsBehindTheCamera) {
    renderer().set_environment(uniform_environment({0, 0, 0}));
    add(make_plane(4), {.roughness = 0}, {}, upright);
    add(make_plane(2), two_sided(glowing({0, 2, 0})), {1, 0, 12}, upright);
    look_head_on();
    const Texels texels = picture().shrunk(4, 4);
    EXPECT_TRUE(close_to(texels.at(10, 8), glm::vec3(0, 2, 0), 0.05F));
    EXPECT_TRUE(close_to(texels.at(5, 8), glm::vec3(0), 0.05F));
}

TEST_F(IndirectLightTest, AGlassBallTurnsThePictureOver) {
    renderer().set_environment(uniform_environment({0, 0, 0}));
    add(make_sphere(1), {.metallic = 0, .roughness = 0, .transmission = 1, .thickness = 1});
    add(make_plane(20), glowing({1, 0, 0}), {10, 0, -5}, upright);
    add(make_plane(20), glowing({0, 1, 0}), {-10, 0, -5}, upright);
    look_head_on();
    const Texels texels = picture();
    // Each of the two faces reflects 4%.
    EXPECT_TRUE(close_to(texels.at(42, 32), glm::vec3(0, 0.92, 0), 0.05F));
    EXPECT_TRUE(close_to(texels.at(22, 32), glm::vec3(0.92, 0, 0), 0.05F));
}

TEST_F(IndirectLightTest, AFinishedPictureRepeatsAndMultisamplingKeepsItsLight) {
    place_ball(lambertian(0));
    const Texels first = picture();
    after_frames(2, Encoding::linear);
    EXPECT_EQ(difference(first, picture()), 0);
    settings.aa = AntiAliasing::msaa;
    EXPECT_TRUE(wall_shows(-1, 0.06F));
}

TEST_F(IndirectLightTest, AMovingPictureFollowsALampWithin20Frames) {
    light_a_round_room(0.5F);
    settings.samples = 1;
    EXPECT_NEAR(after_frames(3, Encoding::linear).mean().g, 1, 0.05);
    // A small change fades in, and a large one drops the history.
    for (const float share : {0.75F, 0.01F, 1.0F}) {
        renderer().scene().set_light(0, {.intensity = share * 4 * std::numbers::pi_v<float>});
        EXPECT_NEAR(after_frames(20, Encoding::linear).mean().g / share, 1, 0.05) << share;
    }
}

TEST_F(IndirectLightTest, AMovingBallLeavesNoTrail) {
    place_ball(lambertian(0));
    settings.samples = 1;
    const Texels settled = picture();
    const Texels moved = after_frames(30, Encoding::linear, [&](int frame) {
        renderer().scene().set_transform(1, {.translation = {0.02 * (frame - 29), 0, ball_height}});
    });
    EXPECT_LT(difference(settled, moved), 0.05);
}

}  // namespace
}  // namespace burnish::render
