// Each kind of light as paths find it, on a matte wall whose irradiance is known in closed form.
#include "render/light_fixture.h"

namespace burnish::render {
namespace {

class PathLightsTest : public LitWallTest {
protected:
    PathLightsTest() {
        settings.quality = Quality::still;
        settings.size = {16, 16};
        settings.samples = 64;
        settings.denoise = false;
        // The camera is between the wall and all that lights it, and sees a speck of the wall.
        scene.nodes.push_back({.transform = {{0, 0, 0.01}}, .camera = 0});
        scene.cameras.push_back({.orthographic = true, .ymag = 0.001F, .znear = 0.001F, .zfar = 1});
        add(make_plane(0.01F), lambertian(), {}, upright);
    }

    void add_emitter(float side, float radiance, const DVec3& place) {
        Material material = lambertian();
        material.base_color = {0, 0, 0, 1};
        material.emissive = {radiance, radiance, radiance};
        add(make_plane(side), material, place, facing_wall);
    }
    void add_slab(const Material& material, double thickness, double height) {
        add(make_cube(), material, {0, 0, height});
        scene.nodes.back().transform.scale = {40, 40, thickness};
        show();
    }
    [[nodiscard]] double irradiance() const { return picture().mean().g * pi; }

    /// The form factor of a square whose middle is straight ahead.
    static double square_share(double side, double distance) {
        const double sine = side / std::hypot(side, 2 * distance);
        return 4 / pi * sine * std::atan(sine);
    }
    static Material glass(float thickness) {
        return {.metallic = 0, .roughness = 0, .transmission = 1, .thickness = thickness};
    }

    static constexpr DVec4 facing_wall{-upright[0], 0, 0, upright[3]};
};

TEST_F(PathLightsTest, AMappedNormalThatFacesAwayFromTheEyeIsStillLit) {
    // As on the outline of a coarse, round mesh: its smooth normal is 95 degrees from the eye, and its map adds 10.
    Primitive& wall = scene.meshes[0].primitives[0];
    const float away = glm::radians(95.0F);
    wall.normals.assign(wall.positions.size(), {std::sin(away), std::cos(away), 0});
    wall.tangents.assign(wall.positions.size(), {std::cos(away), -std::sin(away), 0, 1});
    scene.images.push_back({.width = 1, .height = 1, .data = {150, 128, 253, 255}});
    scene.materials[0].texture(Slot::normal).image = 0;
    // The sun is 60 degrees from the eye, so 30 from a normal that is turned until it faces the eye.
    scene.nodes.push_back({.transform = {.rotation = {0, 0.5, 0, std::sqrt(0.75)}}, .light = 0});
    scene.lights.push_back({.type = LightType::directional, .intensity = 1});
    show();
    EXPECT_NEAR(irradiance(), std::sqrt(0.75), 0.03);
}

TEST_F(PathLightsTest, EmittersOfOneCentimetreAndOneMetreGiveTheLightOfTheirPower) {
    for (const float side : {0.01F, 1.0F}) {
        scene.nodes.resize(2);
        add_emitter(side, 100 / (side * side), {0, 0, 10});
        EXPECT_NEAR(irradiance(), 1, 0.01) << side;
    }
}

TEST_F(PathLightsTest, AnEmitterThatFillsMuchOfTheSkyIsCountedOnce) {
    add_emitter(2, 1, {0, 0, 0.5});
    EXPECT_NEAR(irradiance(), pi * square_share(2, 0.5), 0.01 * pi);
}

TEST_F(PathLightsTest, OnlyTheFrontOfASingleSidedSurfaceEmits) {
    add(make_plane(2), glowing({1, 1, 1}), {0, 0, 2}, upright);
    EXPECT_LT(irradiance(), 1e-9);
    scene.materials.back().double_sided = true;
    show();
    EXPECT_NEAR(irradiance(), pi * square_share(2, 2), 0.01);
}

TEST_F(PathLightsTest, ThousandsOfEmittersTakeTheRaysOfOne) {
    add_emitter(2, 1, {0, 0, 2});
    const double one = irradiance();
    const std::uint64_t rays = count_of("shadow_rays");
    for (int tile = 0; tile < 50 * 50; ++tile) {
        const glm::dvec2 place = (glm::dvec2(tile % 50, tile / 50) - 24.5) * 0.04;
        scene.nodes.back().instances.push_back({0.02, 0, 0, 0, 0, 0.02, 0, 0, 0, 0, 0.02, 0, place.x, 0, place.y, 1});
    }
    show();
    EXPECT_NEAR(irradiance(), one, 0.01 * one);
    EXPECT_LT(count_of("shadow_rays"), rays + rays / 20);
}

TEST_F(PathLightsTest, LightsWithAnAreaGiveTheirIrradiance) {
    const std::array cases{std::pair(Light{.type = LightType::rectangle, .size = {2, 2}}, pi * square_share(2, 1) / 4),
                           std::pair(Light{.type = LightType::disk, .radius = 1}, 0.5),
                           std::pair(Light{.type = LightType::sphere, .radius = 0.7F}, 1.0)};
    for (const auto& [light, expected] : cases) {
        scene.nodes.resize(2);
        add_light(light, {0, 0, 1});
        show();
        EXPECT_NEAR(irradiance(), expected, 0.015 * expected) << static_cast<int>(light.type);
    }
}

TEST_F(PathLightsTest, ManyLampsAddUp) {
    double expected = 0;
    for (int lamp = 0; lamp < 37; ++lamp) {
        add_light({.intensity = 1}, {0.1 * lamp, 0, 1});
        expected += std::pow(std::hypot(0.1 * lamp, 1), -3);
    }
    add_light({.type = LightType::directional, .intensity = 3}, {});
    show();
    EXPECT_NEAR(irradiance(), expected + 3, 0.01 * expected);
}

TEST_F(PathLightsTest, SunlightPassesAWindowPaneAndTakesItsTint) {
    add_light({.type = LightType::directional, .intensity = 1}, {});
    scene.images.push_back(image_of(PixelFormat::rgba8, 1, 1, std::vector<std::uint8_t>{255, 188, 255, 255}));
    Material pane = glass(1);
    pane.texture(Slot::base_color).image = 0;
    add_slab(pane, 0.004, 1);
    EXPECT_NEAR(irradiance(), 0.96 * 0.96 * 0.502886, 0.005);
}

TEST_F(PathLightsTest, ASmallEmitterShinesThroughAPaneAndThroughFrostedGlass) {
    add_emitter(0.01F, 4e4F, {0, 0, 2});
    add_slab(glass(1), 0.004, 1);
    EXPECT_NEAR(irradiance(), 0.96 * 0.96, 0.015);

    // Only shadow rays from the glass can find it. It spreads the light, so as much comes in from the sides as leaves.
    scene.nodes.pop_back();
    Material frosted = glass(0);
    frosted.roughness = 0.7F;
    add(make_plane(40), frosted, {0, 0, 1}, facing_wall);
    settings.samples = 256;
    EXPECT_GT(irradiance(), 0.5);
    EXPECT_LT(irradiance(), 1.1);
}

TEST_F(PathLightsTest, AGlassBallFocusesAnEmitterIntoACaustic) {
    // The wall is at the focus, 1.5 radii from the middle. From there the ball looks as bright as the distant emitter,
    // less two reflections, wherever it sends rays to that.
    add_emitter(60, 1, {0, 0, 100});
    const double bare = irradiance();
    add(make_sphere(0.5F), glass(1), {0, 0, 0.75});
    EXPECT_GT(irradiance(), 1.5 * bare);
    EXPECT_LT(irradiance(), pi / (1.5 * 1.5));
}

TEST_F(PathLightsTest, ATileThatHasNotFoundTheLightYetGoesOn) {
    // No shadow ray goes to an unlit surface, and one path in 300 meets this one.
    add(make_plane(0.1F), unlit({1, 1, 1, 1}), {0, 0, 1}, facing_wall);
    settings.samples.reset();
    EXPECT_NEAR(irradiance(), pi * square_share(0.1, 1), 0.004);
    EXPECT_GE(count_of("camera_rays"), 16U * 16 * renderer().world.tuning().most_paths_in_pixel);
}

}  // namespace
}  // namespace burnish::render
