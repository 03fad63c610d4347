// Anti-aliasing, ambient occlusion and reflections, in whole frames.
#include <numbers>

#include "render/scene_fixture.h"
#include "render/textures/compress.h"

namespace burnish::render {
namespace {

using EffectsTest = SceneTest;

TEST_F(EffectsTest, EachAntiAliasingModeIsNearerThanNoneToManySamples) {
    renderer().set_environment(uniform_environment({0.05F, 0.05F, 0.05F}));
    add(make_cube(), glowing({8, 8, 8}), {}, askew);
    add(make_torus(), matte(0.9F), {1.5, 0.5, 1});
    settings.samples = 64;
    const Texels reference = picture(Encoding::srgb8);
    settings.samples = 1;
    const double jagged = difference(picture(Encoding::srgb8), reference);
    for (const AntiAliasing mode : {AntiAliasing::fxaa, AntiAliasing::msaa, AntiAliasing::taa}) {
        settings.aa = mode;
        const double error = difference(after_frames(mode == AntiAliasing::taa ? 16 : 1, Encoding::srgb8), reference);
        RecordProperty("error_" + std::to_string(static_cast<int>(mode)), std::to_string(error / jagged));
        EXPECT_LT(error, (mode == AntiAliasing::fxaa ? 0.8 : 0.5) * jagged) << static_cast<int>(mode);
    }
}

TEST_F(EffectsTest, AnyNumberOfSamplesCoversAnUprightOrALevelEdgeToHalfASample) {
    settings.size = {4, 4};
    settings.background.kind = Background::Kind::transparent;
    // Its right edge and its top leave 0.3 and 0.8 of a pixel covered.
    add(make_plane(8), unlit({1, 1, 1, 1}), {-4 + 0.15, -4 + 0.4, 0}, upright);
    look_head_on();
    for (const std::uint32_t samples : {4U, 7U, 32U}) {
        settings.samples = samples;
        const Texels texels = picture();
        EXPECT_NEAR(texels.at(2, 3).a, 0.3, 0.5 / samples) << samples;
        EXPECT_NEAR(texels.at(0, 1).a, 0.8, 0.5 / samples) << samples;
    }
}

TEST_F(EffectsTest, ANormalMapCannotMirrorWhatIsBehindTheSurface) {
    // Green in front of the wall, and red from 10 degrees behind it on.
    const Texels sky = Texels::paint(144, 72, [](std::uint32_t x, std::uint32_t) {
        return x >= 4 && x < 68 ? glm::vec4(1, 0, 0, 1) : glm::vec4(0, 1, 0, 1);
    });
    renderer().set_environment({.radiance = image_of(PixelFormat::rgba32f, 144, 72, sky.values)});
    // Tilted by 60 degrees, it would mirror the eye to 30 degrees behind the wall.
    scene.images.push_back(image_of(PixelFormat::rgba8, 1, 1, std::vector<std::uint8_t>{238, 128, 191, 255}));
    Material mirror{.roughness = 0};
    mirror.texture(Slot::normal).image = 0;
    add(make_plane(4), mirror, {}, upright);
    look_head_on();
    settings.size = {8, 8};
    for (const Quality quality : {Quality::plain, Quality::realtime, Quality::still}) {
        settings.quality = quality;
        EXPECT_TRUE(close_to(picture().mean(), glm::vec3(0, 1, 0), 0.02F)) << static_cast<int>(quality);
    }
}

TEST_F(EffectsTest, AlphaSurvivesEveryEffectWithNoDarkRim) {
    add(make_cube(), {.base_color = {0.215861F, 1, 0, 1}, .unlit = true}, {}, askew);
    settings.background.kind = Background::Kind::transparent;
    settings.tonemap = ToneMap::none;
    settings.samples = 16;
    const float coverage = picture(Encoding::srgb8).mean().a;

    settings.quality = Quality::realtime;
    settings.samples = 1;
    settings.bloom = 0.3F;
    for (const AntiAliasing mode : {AntiAliasing::fxaa, AntiAliasing::msaa, AntiAliasing::taa}) {
        settings.aa = mode;
        const Texels cutout = after_frames(mode == AntiAliasing::taa ? 8 : 1, Encoding::srgb8);
        EXPECT_NEAR(cutout.mean().a / coverage, 1, 0.02);
        EXPECT_EQ(cutout.at(0, 0).a, 0);
        EXPECT_EQ(cutout.at(32, 32).a, 255);
        for (const glm::vec4& pixel : cutout.values) {
            if (pixel.a == 0) continue;
            ASSERT_TRUE(close_to(pixel, glm::vec3(128, 255, 0), 1)) << static_cast<int>(mode);
        }
    }
}

TEST_F(EffectsTest, AMovingObjectLeavesNoTrail) {
    add(make_cube(1), {.base_color = {1, 0, 0, 1}, .unlit = true});
    add(make_plane(20), {.base_color = {0, 0, 1, 1}, .unlit = true}, {0, -1, 0});
    settings.orbit = DVec3{0, 1, 8};
    settings.target = DVec3{0, 0, 0};
    settings.aa = AntiAliasing::taa;
    const Texels moved = after_frames(11, Encoding::linear, [](int index) {
        renderer().scene().set_transform(0, {.translation = {0.25 * (index - 10), 0, 0}});
    });
    // The cube ends in the middle, 10.3 pixels wide.
    EXPECT_GT(moved.at(28, 32).r, 0.95);
    for (std::uint32_t x = 0; x < 26; ++x) EXPECT_LT(moved.at(x, 32).r, 0.01) << x;
}

TEST_F(EffectsTest, AWallBlocksWhatItsFormFactorSaysAtAnyScale) {
    for (const double scale : {1e-4, 1.0, 1e5}) {
        scene = {};
        add(make_plane(static_cast<float>(4 * scale)), matte(1));
        add(make_plane(static_cast<float>(4 * scale)), matte(1), {0, 0, 0}, {std::sqrt(0.5), 0, 0, std::sqrt(0.5)});
        settings.size = {128, 128};
        settings.orbit = DVec3{0, 45, 3 * scale};
        settings.target = DVec3{0, 0, 0};
        settings.show = Show::ao;
        settings.shadows = Shadows::sun;  // Only the screen is searched.
        settings.samples = 4;
        const Texels open = picture();
        // Row 66 is 0.07 from the wall, of which the search takes in a half disc of radius 0.37 in full.
        const double blocked = (std::atan(0.37 / 0.07) - 0.07 * 0.37 / (0.07 * 0.07 + 0.37 * 0.37)) / std::numbers::pi;
        EXPECT_NEAR(open.at(64, 66).r, 1 - blocked, 0.06) << scale;
        EXPECT_NEAR(open.at(64, 120).r, 1, 0.01) << scale;
    }
}

TEST_F(EffectsTest, NothingOccludesAConvexShape) {
    add(make_sphere(1, 32), matte(1));
    settings.show = Show::ao;
    for (const glm::vec4& pixel : picture().values) ASSERT_NEAR(pixel.r, pixel.a, 0.02);
}

TEST_F(EffectsTest, OcclusionDarkensOnlyTheEnvironmentsLight) {
    Material floor = matte(0.3F);
    floor.emissive = {0, 0, 1};
    add(make_plane(4), floor);
    add(make_cube(1), floor, {0, 0.5, 0});
    const auto loss = [&] {
        settings.ao = false;
        const glm::vec4 without = picture().mean();
        settings.ao = true;
        return without - picture().mean();
    };
    const glm::vec4 lost = loss();
    EXPECT_GT(lost.r, 1e-3);
    EXPECT_NEAR(lost.b, lost.r, 1e-5);
    settings.env_intensity = 0;
    EXPECT_EQ(loss(), glm::vec4(0));
}

TEST_F(EffectsTest, ASlantedLobeTakesLittleLightFromUnderTheHorizon) {
    const Texels sky = Texels::paint(64, 32, [](std::uint32_t, std::uint32_t y) { return glm::vec4(y < 16 ? 0 : 1); });
    renderer().set_environment({.radiance = image_of(PixelFormat::rgba32f, 64, 32, sky.values)});
    add(make_plane(100), {.roughness = 0.4F});
    settings.orbit = DVec3{0, 80, 5};
    settings.fov = 2;
    settings.size = {4, 4};
    const float round = picture().mean().g;
    settings.reflections = true;
    EXPECT_GT(round, 0.1);  // The true answer is 0.
    EXPECT_LT(picture().mean().g, round / 2);
}

TEST_F(EffectsTest, AMirrorShowsWhatStandsOnItAndElsewhereTheSky) {
    add(make_plane(8), {.roughness = 0});
    add(make_cube(1), {.base_color = {1, 0, 0, 1}, .unlit = true}, {0, 0.5, -0.5});
    settings.orbit = DVec3{0, 70, 5};
    settings.target = DVec3{0, 0, 0};
    settings.reflections = true;
    for (const AntiAliasing mode : {AntiAliasing::none, AntiAliasing::msaa}) {
        settings.aa = mode;
        const Texels mirror = picture();
        // The cube's front stands on row 32. The image of its top edge is on row 32 + 77.25 x 0.940 / 5.342 = 45.6.
        for (const std::uint32_t row : {33U, 38U, 43U})
            EXPECT_TRUE(close_to(mirror.at(32, row), glm::vec3(1, 0, 0), 0.02F)) << row;
        EXPECT_TRUE(close_to(mirror.at(32, 47), glm::vec3(1), 0.02F));
        EXPECT_TRUE(close_to(mirror.at(44, 38), glm::vec3(1), 0.02F));
    }
}

TEST_F(EffectsTest, AnOrthographicCameraHasReflectionsAndOcclusionToo) {
    // It looks down by 30 degrees at the origin, with 16 pixels to a unit.
    scene.cameras.push_back({.orthographic = true, .ymag = 2, .znear = 0.1F, .zfar = 20});
    scene.nodes.push_back({.transform = {{0, 4, 6.928203}, {-0.258819, 0, 0, 0.965926}}, .camera = 0});
    add(make_plane(6), {.roughness = 0});
    add(make_cube(1), {.base_color = {1, 0, 0, 1}, .unlit = true}, {0, 0.5, -0.5});
    settings.reflections = true;
    const Texels mirror = picture();
    EXPECT_TRUE(close_to(mirror.at(32, 38), glm::vec3(1, 0, 0), 0.02F));
    EXPECT_TRUE(close_to(mirror.at(32, 48), glm::vec3(1), 0.02F));
    settings.show = Show::ao;
    const Texels open = picture();
    EXPECT_LT(open.at(32, 33).r, 0.85);
    EXPECT_NEAR(open.at(8, 50).r, 1, 0.01);
}

TEST_F(EffectsTest, AWhiteFurnaceHoldsWithOcclusionAndReflections) {
    add(make_plane(6), {.roughness = 0.2F});
    add(make_torus(), {.metallic = 0, .roughness = 0.3F}, {0, 0.35, 0});
    add(make_sphere(0.6F, 16), {.roughness = 0.8F}, {0, 0.6, 0});
    settings.quality = Quality::realtime;
    settings.ao = settings.reflections = true;
    for (const glm::vec4& pixel : picture().values) ASSERT_TRUE(close_to(pixel, glm::vec4(1), 0.02F));
}

TEST_F(EffectsTest, TheTablesCanBeShown) {
    settings.show = Show::split_sum;
    settings.size = {2, 2};
    EXPECT_TRUE(close_to(picture().at(0, 0), glm::vec2(0.716508, 0.027948), 3e-3F));
    settings.show = Show::prefiltered;
    settings.size = {6, 4};
    settings.env_intensity = 3;
    for (const glm::vec4& pixel : picture().values) EXPECT_TRUE(close_to(pixel, glm::vec3(3), 1e-4F));
}

TEST_F(EffectsTest, BakingChoosesFormatsByUseAndKeepsThePicture) {
    Material material = matte(1);
    const std::array slots{Slot::base_color, Slot::normal, Slot::occlusion, Slot::displacement, Slot::emissive};
    for (const Slot slot : slots) {
        const std::uint32_t side = slot == Slot::emissive ? 6 : 32;
        std::vector<std::array<std::uint8_t, 4>> texels;
        for (std::uint32_t i = 0; i < side * side; ++i) {
            texels.push_back(
                {static_cast<std::uint8_t>(100 + 2 * (i % side)), static_cast<std::uint8_t>(110 + i / side), 252, 255});
        }
        material.texture(slot).image = static_cast<int>(scene.images.size());
        scene.images.push_back(image_of(PixelFormat::rgba8, side, side, texels));
    }
    material.displacement_factor = 0;
    material.base_color = {0.5F, 0.5F, 0.5F, 1};
    add(make_cube(), material);
    const Texels original = picture(Encoding::srgb8);

    compress_images(renderer().graph(), scene, {});
    using enum PixelFormat;
    const std::array formats{bc7, bc5, bc4, rgba8, rgba8};
    for (std::size_t i = 0; i < formats.size(); ++i) EXPECT_EQ(scene.images[i].format, formats[i]) << i;
    renderer().set_scene(scene);
    EXPECT_LT(difference(picture(Encoding::srgb8), original), 1);
}

}  // namespace
}  // namespace burnish::render
