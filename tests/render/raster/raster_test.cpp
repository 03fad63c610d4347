// Culling and the two rasterisers.
#include <numbers>
#include <random>

#include "render/scene_fixture.h"

namespace burnish::render {
namespace {

constexpr std::array every_rasterizer{Raster::compute, Raster::hardware, Raster::hybrid};

class RasterTest : public SceneTest {
protected:
    RasterTest() { settings.background.kind = Background::Kind::transparent; }

    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(random_()) / 4294967296.0;
    }

    /// Shapes of all sizes, some mirrored and stretched, each in a colour of its own.
    void scatter(int count, int segments) {
        for (const Primitive& shape :
             {make_sphere(1, segments), make_cube(), make_torus(1, 0.3F, segments), make_plane(3)}) {
            for (int i = 0; i < count / 4; ++i) {
                const double size = std::exp2(between(-3, 1));
                const glm::dvec4 turn =
                    glm::normalize(glm::dvec4{between(-1, 1), between(-1, 1), between(-1, 1), between(-1, 1)});
                scene.nodes.push_back({.transform = {{between(-5, 5), between(-5, 5), between(-5, 5)},
                                                     to_array(turn),
                                                     {i % 3 == 0 ? -size : size, size * between(0.5, 2), size}},
                                       .mesh = static_cast<int>(scene.meshes.size())});
                scene.meshes.push_back({.primitives = {shape}});
                scene.meshes.back().primitives[0].material = static_cast<int>(scene.materials.size());
                scene.materials.push_back(unlit({static_cast<float>(scene.nodes.size()), 0, 0, 1}));
                scene.materials.back().double_sided = i % 2 == 0;
            }
        }
        renderer().set_scene(scene);
    }

    /// Often among the shapes, so that triangles pass behind the eye.
    void move_camera() {
        settings.orbit = {between(0, 360), between(5, 175), between(0, 14)};
        settings.fov = static_cast<float>(between(20, 110));
    }

    static int differing(const Texels& some, const Texels& others) {
        int count = 0;
        for (std::size_t i = 0; i < some.values.size(); ++i) count += some.values[i] != others.values[i] ? 1 : 0;
        return count;
    }

private:
    std::mt19937 random_{7};
};

TEST_F(RasterTest, ASampleOnAnEdgeBelongsToTopAndLeftEdges) {
    // The square's edges run through the centres of columns and rows 2 and 5.
    settings.size = {8, 8};
    add(make_plane(3), unlit({1, 1, 1, 1}), {}, upright);
    look_head_on(4);
    for (const Raster raster : every_rasterizer) {
        settings.raster = raster;
        const Texels seen = picture();
        const Texels expected = Texels::paint(8, 8, [](std::uint32_t x, std::uint32_t y) {
            return glm::vec4(x >= 2 && x < 5 && y >= 2 && y < 5 ? 1 : 0);
        });
        EXPECT_EQ(differing(seen, expected), 0) << static_cast<int>(raster);
    }
}

TEST_F(RasterTest, SharedEdgesAreDrawnExactlyOnce) {
    // Blended, a sample that two triangles both took would show as two layers.
    add(make_plane(200, 23), unlit({1, 1, 1, 0.5F}, AlphaMode::blend));
    for (int view = 0; view < 6; ++view) {
        settings.orbit = {between(0, 360), between(0, 60), between(1, 20)};
        settings.fov = 20;
        for (const glm::vec4& texel : picture().values) ASSERT_EQ(texel.a, 0.5F) << view;
    }
}

TEST_F(RasterTest, NoCrackOpensFromInsideAClosedShape) {
    Material inside = unlit({1, 1, 1, 1});
    inside.double_sided = true;
    settings.size = {160, 120};
    for (const Primitive& shape : {make_cube(40), make_sphere(20, 160)}) {
        scene = {};
        add(shape, inside, {}, askew);
        for (int view = 0; view < 6; ++view) {
            move_camera();
            settings.raster = view % 2 == 0 ? Raster::compute : Raster::hybrid;
            settings.aa = view < 4 ? AntiAliasing::none : AntiAliasing::msaa;
            EXPECT_EQ(picture().mean().a, 1) << view;
        }
    }
}

TEST_F(RasterTest, TheRasterisersAgree) {
    scatter(48, 24);
    settings.size = {160, 120};
    int pixels = 0;
    int different = 0;
    for (int view = 0; view < 8; ++view) {
        move_camera();
        settings.aa = view < 6 ? AntiAliasing::none : AntiAliasing::msaa;
        settings.raster = Raster::compute;
        const Texels computed = picture();
        settings.raster = view % 3 == 0 ? Raster::hybrid : Raster::hardware;
        different += differing(picture(), computed);
        pixels += static_cast<int>(computed.values.size());
    }
    EXPECT_LT(different, pixels * 0.0005);
}

TEST_F(RasterTest, CullingChangesNoPixelEvenAfterACut) {
    scatter(160, 96);  // Enough clusters for occlusion culling.
    settings.size = {96, 64};
    for (int view = 0; view < 5; ++view) {
        move_camera();
        settings.raster = view == 4 ? Raster::hybrid : Raster::compute;
        settings.culling = true;
        const Texels after_cut = picture();
        const Texels settled = picture();
        const std::uint64_t kept = count_of("visible_clusters");
        settings.culling = false;
        const Texels whole = picture();
        ASSERT_GT(count_of("visible_clusters"), 4096U);
        EXPECT_LT(kept, count_of("visible_clusters"));
        EXPECT_EQ(differing(after_cut, whole), 0) << view;
        EXPECT_EQ(differing(settled, whole), 0) << view;
    }
}

TEST_F(RasterTest, CullingChangesNoShadow) {
    scatter(60, 96);  // Enough clusters for the coarse depth.
    for (Material& material : scene.materials) material = matte(0.8F);
    scene.lights.push_back({.type = LightType::directional});
    scene.nodes.push_back({.transform = {.rotation = askew}, .light = 0});
    renderer().set_scene(scene);
    settings.shadow_cache = false;
    for (int view = 0; view < 2; ++view) {
        move_camera();
        settings.culling = true;
        const Texels culled = picture();
        settings.culling = false;
        EXPECT_EQ(differing(culled, picture()), 0) << view;
    }
}

TEST_F(RasterTest, WhatAWallHidesIsNotDrawn) {
    add(make_sphere(0.2F, 128), unlit({1, 0, 0, 1}), {0, 0, -3});
    for (int i = 0; i < 64; ++i) {
        DMat4 place = identity_matrix;
        place[12] = between(-0.7, 0.7);
        place[13] = between(-0.7, 0.7);
        scene.nodes[0].instances.push_back(place);
    }
    add(make_plane(4), unlit({0, 1, 0, 1}), {}, upright);
    look_head_on();
    EXPECT_EQ(picture().mean(), glm::vec4(0, 1, 0, 1));
    EXPECT_EQ(picture().mean(), glm::vec4(0, 1, 0, 1));
    EXPECT_EQ(count_of("visible_clusters"), 1U);

    renderer().scene().set_visible(1, false);
    EXPECT_GT(picture().mean().r, 0.3F);
}

TEST_F(RasterTest, TheHardwareGetsLittleMoreThanTheTrianglesThatCoverASample) {
    add(make_sphere(1, 256), unlit({1, 1, 1, 1}), {}, askew);
    look_head_on();
    settings.size = {32, 32};
    settings.raster = Raster::hardware;
    settings.show = Show::barycentrics;
    const Texels culled = picture();
    const double covered = std::numbers::pi * 16 * 16;
    EXPECT_GT(count_of("hardware_triangles"), covered * 0.95);
    EXPECT_LT(count_of("hardware_triangles"), covered * 2);
    settings.culling = false;
    EXPECT_EQ(differing(picture(), culled), 0);
    EXPECT_EQ(count_of("hardware_triangles"), renderer().stats().triangles);
    // Each pixel names its own triangle.
    settings.raster = Raster::compute;
    EXPECT_LT(differing(picture(), culled), 10);
}

TEST_F(RasterTest, OfCoplanarSurfacesTheLastWins) {
    for (int i = 1; i <= 70; ++i) {
        scene.nodes.push_back({.transform = {.rotation = upright}, .mesh = 0});
    }
    add(make_plane(4), matte(1), {}, upright);
    look_head_on();
    settings.show = Show::id;
    for (const Raster raster : every_rasterizer) {
        settings.raster = raster;
        EXPECT_EQ(picture().mean().r, 71);
    }
}

TEST_F(RasterTest, BackFacesAreCulledUnlessDoubleSidedAndMirroringKeepsTheFront) {
    add(make_plane(), unlit({1, 1, 1, 1}), {}, upright);
    look_head_on();
    for (const Raster raster : every_rasterizer) {
        settings.raster = raster;
        for (const auto& [scale, shows] :
             {std::pair{DVec3{-1, 1, 1}, true}, {{1, -1, 1}, false}, {{-1, -1, 1}, false}}) {
            renderer().scene().set_transform(0, {.rotation = upright, .scale = scale});
            Material material = scene.materials[0];
            renderer().set_material(0, material);
            EXPECT_EQ(picture().mean().a, shows ? 1 : 0);
            material.double_sided = true;
            renderer().set_material(0, material);
            EXPECT_EQ(picture().mean().a, 1);
        }
    }
}

TEST_F(RasterTest, AMaskCutsWhereItsAlphaCrossesTheCutoff) {
    std::vector<glm::vec<4, std::uint8_t>> ramp;
    ramp.reserve(64);
    for (int x = 0; x < 64; ++x) ramp.emplace_back(255, 255, 255, x * 4 + 2);
    scene.images.push_back(image_of(PixelFormat::rgba8, 64, 1, ramp));
    Material material = unlit({1, 1, 1, 1}, AlphaMode::mask);
    material.alpha_cutoff = 0.25F;
    material.texture(Slot::base_color) = {.image = 0, .sampler = {Wrap::clamp, Wrap::clamp}};
    add(make_plane(2, 5), material, {}, upright);
    look_head_on();
    for (const Raster raster : every_rasterizer) {
        for (const AntiAliasing aa : {AntiAliasing::none, AntiAliasing::msaa}) {
            settings.raster = raster;
            settings.aa = aa;
            const Texels seen = picture();
            EXPECT_NEAR(seen.mean().a, 0.75, 0.002);
            EXPECT_EQ(seen.at(14, 30).a, 0);
            EXPECT_EQ(seen.at(17, 30).a, 1);
        }
    }
}

TEST_F(RasterTest, LinesAndPointsAreOnePixelWide) {
    add({.topology = Topology::lines, .positions = {{-20, 3.3F, 0}, {20, 12.2F, 0}}, .indices = {0, 1}},
        {.base_color = {1, 0, 0, 1}});
    add({.topology = Topology::points, .positions = {{5.3F, -9.4F, 0}, {-7.7F, -20.1F, 0}}, .indices = {0, 1}},
        {.base_color = {0, 1, 0, 1}});
    look_head_on(32);
    for (const Raster raster : every_rasterizer) {
        settings.raster = raster;
        const Texels seen = picture();
        EXPECT_TRUE(close_to(seen.mean() * 4096.0F, glm::vec4(40, 2, 0, 42), 1e-3F));
        EXPECT_EQ(seen.at(37, 41).g, 1);
    }
}

TEST_F(RasterTest, AFrameThatRunsShortOfRoomIsDrawnAgain) {
    // More large triangles than there is room for at first, and the nearest come last.
    settings.size = {16, 16};
    add(make_plane(), unlit({1, 0, 0, 1}), {}, upright);
    scene.nodes[0].instances.resize(140'000, identity_matrix);
    add(make_plane(), unlit({0, 1, 0, 1}), {0, 0, 1}, upright);
    look_head_on();
    settings.culling = false;
    EXPECT_EQ(picture().mean(), glm::vec4(0, 1, 0, 1));
    EXPECT_EQ(count_of("large_triangles"), 280'002U);
}

}  // namespace
}  // namespace burnish::render
