// The environment's sun as a light with a shadow, and the ground that catches it.
#include "render/light_fixture.h"

namespace burnish::render {
namespace {

class SunTest : public LitWallTest {
protected:
    static constexpr float sky = 0.1F;
    static constexpr float sun_radius = 0.04F;

    /// A disc that gives about 3 lux, 45 degrees up toward +Z.
    static void raise_sun() {
        const Texels map = Texels::paint(512, 256, [](std::uint32_t x, std::uint32_t y) {
            const double longitude = ((x + 0.5) / 512 - 0.5) * 2 * pi;
            const double latitude = (y + 0.5) / 256 * pi;
            const double cosine = (std::cos(latitude) + std::sin(latitude) * std::sin(longitude)) / std::sqrt(2);
            return glm::vec4(cosine > std::cos(sun_radius) ? 3 / (pi * sun_radius * sun_radius) : sky);
        });
        renderer().set_environment({.radiance = image_of(PixelFormat::rgba32f, map.width, map.height, map.values)});
        ASSERT_TRUE(renderer().environment().sun({}));
    }

    /// A square that is not seen from above, one unit over the ground, which a speck holds down.
    void hang_square() {
        add(make_plane(2), {}, {0, 1, 0}, {1, 0, 0, 0});
        add(make_plane(1e-3F), {}, {0.9, 0, 0.9});
        settings.ground = true;
        settings.size = {33, 33};
    }
    glm::vec4 ground_at(double x, double z) {
        settings.target = DVec3{x, 0, z};
        settings.orbit = DVec3{0, 1, 5};
        return picture().at(16, 16);
    }
};

TEST_F(SunTest, ItIsCountedOnceAndKeepsItsSizeInAMirror) {
    raise_sun();
    add(make_sphere(), {});
    look_head_on();
    settings.size = {128, 128};
    for (const Material& material :
         {matte(0.8F), Material{.roughness = 0}, Material{.roughness = 0.1F}, Material{.roughness = 0.3F},
          Material{.base_color = {0, 0, 0, 1}, .metallic = 0, .clearcoat = 1}}) {
        renderer().set_material(0, material);
        settings.env_shadows = false;
        const Texels whole = picture();
        settings.env_shadows = true;
        const Texels apart = picture();
        EXPECT_NEAR(apart.mean().r / whole.mean().r, 1, 0.05) << material.roughness;
        if (material.roughness == 0) {
            EXPECT_LT(difference(apart, whole), 0.01);
        }
    }
}

TEST_F(SunTest, ItsShadowLeavesTheSkyAndWidensWithDistance) {
    raise_sun();
    settings.env_shadows = true;
    settings.shadow_edges = ShadowEdges::contact;
    settings.size = {128, 128};
    for (const double height : {0.5, 1.0}) {
        scene = {};
        add(make_plane(), lambertian(), {}, upright);
        add(make_plane(), {}, {1, height, height}, {-upright[0], 0, 0, upright[3]});
        look_head_on();
        const Texels texels = picture();
        const float lit = texels.at(20, 64).r;
        EXPECT_NEAR(texels.at(100, 64).r, sky, 0.01);
        EXPECT_NEAR(lit, sky + 3 * std::sqrt(0.5) / pi, 0.06);

        // Past a straight edge, the light that a disc of radius r sends into the shadow adds up to 2 r / 3 pi.
        double spilled = 0;
        for (std::uint32_t i = 0; i < 32 * 32; ++i)
            spilled += (texels.at(64 + i % 32, 48 + i / 32).r - sky) / (lit - sky);
        const double expected = 2 * (sun_radius * height * std::sqrt(2)) / (3 * pi);
        EXPECT_NEAR(spilled / 32 / 64, expected, 0.3 * expected) << height;
    }
}

TEST_F(SunTest, TheGroundShowsALightsShadowAsAlpha) {
    add_light({.type = LightType::directional}, {}, {3, -1, 0});
    hang_square();
    EXPECT_TRUE(close_to(ground_at(3, 0), glm::vec4(0, 0, 0, 1), 1e-3F));
    EXPECT_TRUE(close_to(ground_at(1.5, 0), glm::vec4(0), 1e-3F));
    EXPECT_TRUE(close_to(ground_at(4.5, 0), glm::vec4(0), 1e-3F));
    settings.orbit = DVec3{0, 179, 5};
    settings.target = DVec3{3, 0, 0};
    EXPECT_EQ(picture().at(16, 16).a, 0);
}

TEST_F(SunTest, TheGroundLosesTheSkyThatASquareHides) {
    renderer().set_environment(uniform_environment({1, 1, 1}));
    hang_square();
    // The form factor from a point to a parallel square that is twice as wide as it is far.
    const float hidden = 4 / pi * std::sqrt(0.5F) * std::atan(std::sqrt(0.5F));
    EXPECT_NEAR(ground_at(0, 0).a, hidden, 0.04);
    EXPECT_EQ(ground_at(9, 0).a, 0);
    settings.background.kind = Background::Kind::sky;
    EXPECT_TRUE(close_to(ground_at(0, 0), glm::vec4(glm::vec3(1 - hidden), 1), 0.04F));
}

TEST_F(SunTest, TheGroundDarkensBesideWhatStandsOnIt) {
    renderer().set_environment(uniform_environment({1, 1, 1}));
    add(make_cube(), {}, {0, 1, 0});
    add(make_plane(1e-3F), {}, {-3, 0, 3});
    settings.ground = true;
    settings.size = {33, 33};
    // The form factor to the one face that this point sees, which is 2 by 2 and 0.3 away.
    const double slant = std::hypot(0.3, 2);
    EXPECT_NEAR(ground_at(1.3, 0).a, (std::atan(1 / 0.3) - 0.3 / slant * std::atan(1 / slant)) / pi, 0.06);
}

TEST_F(SunTest, TheGroundOfAMovingPictureFollowsWhatGrowsInPlace) {
    renderer().set_environment(uniform_environment({1, 1, 1}));
    add(make_cube(), {}, {0, 1, 0});
    settings.ground = true;
    settings.background.kind = Background::Kind::transparent;
    settings.orbit = DVec3{0, 0, 20};
    settings.target = DVec3{};
    // The middle of the cube's base stays where it is.
    const Texels grown = after_frames(2 + readback_lag, Encoding::linear, [&](int frame) {
        if (frame == 1) renderer().scene().set_transform(0, {.translation = {0, 2, 0}, .scale = {2, 2, 2}});
    });
    settings.shadow_cache = false;
    EXPECT_EQ(difference(grown, picture()), 0);
}

TEST_F(SunTest, ATiltedBallTouchesTheGroundAndItsShadowEndsInsideThePicture) {
    raise_sun();
    add(make_sphere(), {}, {0, 1, 0}, askew);
    settings.ground = true;
    const Texels framed = picture();
    for (std::uint32_t i = 0; i < 64; ++i) {
        for (const glm::vec4& edge : {framed.at(i, 0), framed.at(i, 63), framed.at(0, i), framed.at(63, i)})
            ASSERT_EQ(edge.a, 0) << i;
    }
    // The far end of the sun's shadow is in the picture.
    const Viewpoint view = renderer().viewpoint(settings);
    const glm::dvec4 end = glm::inverse(to_glm(view.world_from_view)) * glm::dvec4(0, 0, -1 - std::sqrt(2.0), 1);
    EXPECT_LT(glm::length(glm::dvec2(end)), -end.z * std::tan(view.camera.yfov / 2));

    renderer().set_environment(uniform_environment({1, 1, 1}));
    // The sky's shadow is round, so little of it is left near a corner.
    EXPECT_LT(picture().at(6, 57).a, 0.04);
    // A ball that touches the ground hides (r / d)^3 of the sky from a point at d from its centre.
    settings.size = {33, 33};
    EXPECT_NEAR(ground_at(1.2, 0).a, std::pow(std::hypot(1.2, 1), -3), 0.04);
}

TEST_F(SunTest, TheGroundCatchesTheEnvironmentsSun) {
    raise_sun();
    hang_square();
    EXPECT_GT(ground_at(0, -1.5).a, 0.85);
    EXPECT_LT(ground_at(0, 1.5).a, 0.05);
}

}  // namespace
}  // namespace burnish::render
