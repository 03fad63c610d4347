// Where a tessellated surface is and which way it faces, against known answers, and as the scene changes.
#include "render/patch_fixture.h"

namespace burnish::render {
namespace {

using DisplacementTest = PatchTest;

TEST_F(DisplacementTest, DepthMatchesTheHeightsByDefault) {
    settings = {.size = {256, 256}};
    for (const auto& [topology, range] : {std::pair(Topology::triangles, 0.1F),
                                          {Topology::triangles, 0.01F},
                                          {Topology::quad_patches, 0.5F},
                                          {Topology::bezier_patches, 0.1F}}) {
        scene = {};
        add(square(topology), displaced(matte(1), range, 256, waves));
        look_head_on();
        EXPECT_LT(worst_height_error(range, waves), 0.02F) << range;
    }
}

TEST_F(DisplacementTest, TakesHeightsOfEveryDepthWithScaleAndOffset) {
    const auto height_of = [&](Image image, float factor, float offset) {
        scene = {.images = {std::move(image)}};
        Material material{.displacement_factor = factor, .displacement_offset = offset};
        material.texture(Slot::displacement).image = 0;
        add(square(Topology::triangles), material);
        look_head_on();
        return middle_height();
    };
    EXPECT_NEAR(height_of(image_of(PixelFormat::rgba8, 1, 1, std::vector<std::uint8_t>{51, 255, 255, 255}), -2, 1), 0.6,
                1e-4);
    EXPECT_NEAR(height_of(image_of(PixelFormat::r16, 1, 1, std::vector<std::uint16_t>{100}), 655.35F, 0), 1, 1e-4);
    EXPECT_NEAR(height_of(image_of(PixelFormat::r32f, 1, 1, std::vector{-7.5F}), 1, 0), -7.5, 1e-4);
    EXPECT_NEAR(renderer().bounds(settings).min.z, -7.5, 1e-4);
}

TEST_F(DisplacementTest, NormalsAreThoseOfTheDisplacedSurfaceWithOrWithoutItsNormalMap) {
    const auto ridges = [](glm::vec2 uv) { return 0.5F + 0.5F * std::sin(turn * (uv.x + uv.y)); };
    settings.size = {128, 128};
    settings.show = Show::normal;
    for (const bool normal_map : {false, true}) {
        scene = {};
        Material material = displaced(matte(1), 0.3F, 256, ridges);
        if (normal_map)
            material.texture(Slot::normal).image = HeightField(256, ridges).add_normals_to(scene, "normals", 0.15F);
        add(square(Topology::triangles), material);
        look_head_on();
        const Texels seen = picture();
        for (std::uint32_t x = 0; x < 128; x += 5) {
            const float slope = 0.15F * 0.5F * turn * std::cos(turn * static_cast<float>(x + 41) / 128);
            EXPECT_TRUE(close_to(seen.at(x, 40), glm::normalize(glm::vec3(-slope, slope, 1)), 0.02F)) << x;
        }
    }
}

TEST_F(DisplacementTest, ABezierPatchIsItsPolynomial) {
    Primitive dome = square(Topology::bezier_patches);
    for (const int inner : {5, 6, 9, 10}) dome.positions[inner][2] = 1;
    add(dome, matte(1));
    look_head_on();
    const auto height = [](glm::vec2 uv) { return 9 * uv.x * (1 - uv.x) * uv.y * (1 - uv.y); };
    EXPECT_LT(worst_height_error(1, height), 0.004F);
    settings.show = Show::normal;
    const float u = 8.5F / 64;
    const float v = 32.5F / 64;
    const glm::vec3 normal(-4.5F * (1 - 2 * u) * v * (1 - v), 4.5F * (1 - 2 * v) * u * (1 - u), 1);
    EXPECT_TRUE(close_to(picture().at(8, 32), glm::normalize(normal), 0.01F));
    settings.tessellation.mode = TessellationMode::off;
    EXPECT_LT(worst_height_error(1, height), 9.0F / 4 / 64);  // The twist of a corner cell of 8 x 8.
}

TEST_F(DisplacementTest, SmoothingRoundsASphereAndLeavesACube) {
    const auto area = [&](const Primitive& shape, bool smoothing) {
        scene = {};
        add(shape, matte(1));
        look_head_on(2);
        settings.smoothing = smoothing;
        return picture().mean().a * 16;
    };
    settings.size = {128, 128};
    EXPECT_NEAR(area(make_sphere(1, 8), false), 2 * std::numbers::sqrt2, 0.04);
    EXPECT_NEAR(area(make_sphere(1, 8), true), std::numbers::pi, 0.05);
    EXPECT_EQ(area(make_cube(2), true), 4);
}

TEST_F(DisplacementTest, MaskedBlendedAndTransmissiveSurfacesAreDisplacedToo) {
    for (const Material& material : {Material{.alpha_mode = AlphaMode::mask}, Material{.alpha_mode = AlphaMode::blend},
                                     Material{.transmission = 1}}) {
        scene = {};
        add(square(Topology::triangles), displaced(material, 0.5F, 64, roof));
        look_head_on();
        EXPECT_LT(worst_height_error(0.5F, roof), 0.03F);
        EXPECT_EQ(count_of("patches") == 0, material.transmission > 0);
        settings.show = Show::normal;
        EXPECT_TRUE(close_to(picture().at(16, 32), glm::normalize(glm::vec3(-1, 0, 2)), 0.01F));
    }
}

TEST_F(DisplacementTest, DisplacementFollowsASkinInTheMeshsOwnUnits) {
    Primitive mesh = square(Topology::triangles);
    mesh.influences = 1;
    mesh.joints.assign(4, 0);
    mesh.weights.assign(4, 1);
    add(mesh, displaced(matte(1), 0.5F, 4, [](glm::vec2) { return 1.0F; }));
    scene.nodes[0].skin = 0;
    scene.nodes.emplace_back();
    scene.skins.push_back({{1}, {identity_matrix}});
    look_head_on();
    EXPECT_NEAR(middle_height(), 0.5, 1e-4);
    renderer().scene().set_transform(1, {.translation = {0, 0, 2}, .scale = {3, 3, 3}});
    EXPECT_NEAR(middle_height(), 3.5, 1e-4);
}

TEST_F(DisplacementTest, EditsToAMaterialMoveTheSurfaceAndItsBounds) {
    Material material = displaced(matte(1), 0.5F, 4, [](glm::vec2) { return 1.0F; });
    add(square(Topology::triangles), material);
    look_head_on();
    EXPECT_NEAR(middle_height(), 0.5, 1e-4);
    for (const AlphaMode mode : {AlphaMode::opaque, AlphaMode::mask}) {
        material.alpha_mode = mode;
        material.displacement_factor += 2;
        renderer().set_material(0, material);
        EXPECT_NEAR(middle_height(), material.displacement_factor, 1e-4);
        EXPECT_NEAR(renderer().bounds(settings).max.z, material.displacement_factor, 1e-4);
    }
    renderer().set_material(0, matte(1));
    EXPECT_NEAR(middle_height(), 0, 1e-4);
    renderer().set_material(0, material);
    EXPECT_NEAR(middle_height(), 4.5, 1e-4);
    settings.tessellation.mode = TessellationMode::off;
    EXPECT_NEAR(middle_height(), 0, 1e-4);
}

TEST_F(DisplacementTest, ARidgeShadowsTheGroundBesideItAndNotItself) {
    // It is 0.4 high at x = 0, and the light comes from -x at 45 degrees. Its shadow ends at x = 0.4.
    const auto ridge = [](glm::vec2 uv) { return std::max(1 - 16 * std::abs(uv.x - 0.5F), 0.0F); };
    add(square(Topology::triangles), displaced(matte(1), 0.4F, 256, ridge));
    scene.nodes.push_back({.transform = {.rotation = {0, -0.38268343, 0, 0.92387953}}, .light = 0});
    scene.lights.push_back({.type = LightType::directional});
    look_head_on();
    renderer().set_environment(uniform_environment({0, 0, 0}));
    const Texels shadowed = picture();
    settings.shadows = Shadows::off;
    const Texels lit = picture();
    for (const std::uint32_t x : {37U, 40U, 42U}) EXPECT_LT(shadowed.at(x, 32).r, 0.02F * lit.at(x, 32).r) << x;
    for (const std::uint32_t x : {10U, 25U, 29U, 30U, 46U, 60U}) {
        EXPECT_GT(lit.at(x, 32).r, 0.15F) << x;
        EXPECT_NEAR(shadowed.at(x, 32).r, lit.at(x, 32).r, 0.005F) << x;
    }
}

TEST_F(DisplacementTest, ReliefThatIsTooFineForTheCopyStillCastsShadows) {
    // Ridges 0.01 high and 1/32 apart, on a square that is 32 views wide. The light comes from -x at 45 degrees.
    const auto ridge = [](glm::vec2 uv) { return std::max(1 - 16 * std::abs(uv.x - 0.25F), 0.0F); };
    Material ground = displaced(matte(1), 0.01F, 64, ridge);
    ground.texture(Slot::displacement).scale = {64, 64};
    add(square(Topology::quad_patches), ground);
    // Many instances leave it a coarse copy.
    scene.nodes.push_back({.mesh = 0, .visible = false, .instances = std::vector(200, identity_matrix)});
    scene.nodes.push_back({.transform = {.rotation = {0, -0.38268343, 0, 0.92387953}}, .light = 0});
    scene.lights.push_back({.type = LightType::directional});
    look_head_on(1.0F / 32);
    renderer().set_environment(uniform_environment({0, 0, 0}));
    // A ridge's top is at pixel 8, and its shadow reaches 10 pixels.
    for (const Quality quality : {Quality::plain, Quality::still}) {
        settings.quality = quality;
        const Texels seen = picture();
        const float lit = seen.at(26, 32).r;
        EXPECT_GT(lit, 0.15F);
        for (const std::uint32_t x : {12U, 14U}) EXPECT_LT(seen.at(x, 32).r, 0.3F * lit) << x;
        for (const std::uint32_t x : {21U, 30U, 34U}) EXPECT_NEAR(seen.at(x, 32).r, lit, 0.1F * lit) << x;
    }
}

TEST_F(DisplacementTest, WhatLiesInAValleyThatTheCopyBridgesIsLit) {
    // The copy of such narrow ridges is flat, at their mean height of 0.000625. The pool is at half of that.
    const auto ridge = [](glm::vec2 uv) { return std::max(1 - 16 * std::abs(uv.x - 0.25F), 0.0F); };
    Material ground = displaced(matte(1), 0.01F, 64, ridge);
    ground.texture(Slot::displacement).scale = {256, 256};
    add(square(Topology::quad_patches), ground);
    add(square(Topology::triangles), matte(1), {0, 0, 0.0003});
    scene.nodes.push_back({.mesh = 0, .visible = false, .instances = std::vector(200, identity_matrix)});
    look_head_on(1.0F / 128);
    renderer().set_environment(uniform_environment({1, 1, 1}));
    settings.quality = Quality::still;
    settings.samples = 2;
    for (const double mirror : {1.0, -1.0}) {
        scene.nodes[0].transform.scale = {1, mirror, 1};
        renderer().set_scene(scene);
        EXPECT_NEAR(picture().shrunk(4, 64).at(6, 0).g, 1, 0.1) << mirror;
    }
}

TEST_F(DisplacementTest, NoLightPassesARidgedSheetToItsUnderside) {
    Material sheet = displaced(matte(1), 0.1F, 64, [](glm::vec2 uv) { return std::abs(2 * uv.x - 1); });
    sheet.texture(Slot::displacement).scale = {16, 16};
    sheet.double_sided = true;
    add(square(Topology::quad_patches), sheet, {}, {0, 1, 0, 0});
    scene.nodes.push_back({.mesh = 0, .visible = false, .instances = std::vector(1000, identity_matrix)});
    add(square(Topology::triangles), unlit({1, 1, 1, 1}), {0, 0, -0.2});
    look_head_on(0.25F);
    renderer().set_environment(uniform_environment({0, 0, 0}));
    settings.quality = Quality::still;
    settings.samples = 2;
    EXPECT_LT(picture().mean().g, 0.002);
}

TEST_F(DisplacementTest, HeightsMoveWithTheTime) {
    add(square(Topology::quad_patches), displaced(matte(1), 1, 64, roof));
    scene.animations.push_back(
        {"drift",
         {{Channel::Target::material, 0, "displacement.offset", Interpolation::linear, {0, 1}, {0, 0, 1, 0}}}});
    look_head_on();
    settings.time = 0.25;
    EXPECT_NEAR(middle_height(), roof({32.5F / 64 + 0.25F, 0}), 0.005);
}

}  // namespace
}  // namespace burnish::render
