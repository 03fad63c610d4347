// A view in a batch is the picture that it would be alone.
#include <algorithm>
#include <glm/ext/matrix_transform.hpp>

#include "batch_fixture.h"
#include "scene/transform.h"

namespace burnish {
namespace {

/// A ball and a cube on a floor, through cameras that differ in every way.
class ViewBatchTest : public BatchTest {
protected:
    ViewBatchTest() {
        renderer.set_environment(builtin_environment());
        settings = {.size = {27, 22}, .quality = Quality::plain};
        add(make_plane(6), {.metallic = 0, .roughness = 0.2F}, {0, -1, 0});
        ball =
            add(make_sphere(1, 12), {.base_color = {0.9F, 0.2F, 0.1F, 1}, .metallic = 0, .roughness = 0.5F}, {0, 0, 0});
        cube = add(make_cube(1), {.roughness = 0.3F}, {1.5, -0.5, 1});
        look_around(3);
        views[1].viewpoint.camera = {.intrinsics = Intrinsics{30, 24, 10, 14}};
        views[2].viewpoint.camera = {.orthographic = true, .ymag = 2.5F};
    }

    NodeHandle add(Primitive shape, const Material& material, const DVec3& place, NodeHandle parent = {}) {
        shape.material = renderer.add_material(material).index;
        return renderer.add_instance(renderer.add_mesh({.primitives = {shape}}), {.translation = place}, parent);
    }
    void look_around(int count) {
        views.clear();
        for (int view = 0; view < count; ++view)
            views.push_back({{to_array(orbit_matrix({0, 0, 0}, 20 + 137.5 * view, 55 + view % 3 * 10, 4 + view % 2))}});
    }
    void add_sun() {
        renderer.add_instance(renderer.add_light({.type = LightType::directional, .intensity = 3}),
                              {.matrix = look_at({1, 2, 1}, {0, 0, 0})});
    }
    /// Moves the ball and the cube differently in each view, and hides the cube in the second.
    void pose_each_view() {
        nodes = {ball, cube};
        for (std::size_t view = 0; view < views.size(); ++view) {
            const double step = static_cast<double>(view) / 2;
            append_rows(transforms, glm::translate(glm::dmat4(1), {-step, step, 0}));
            append_rows(transforms, glm::scale(glm::translate(glm::dmat4(1), {1.5, 0, 1 - step}), {1, 1 + step, -1}));
            visible.insert(visible.end(), {1, static_cast<std::uint8_t>(view != 1)});
        }
    }

    Image alone(std::size_t index) {
        for (std::size_t node = 0; node < nodes.size(); ++node) {
            DMat4 matrix{};
            for (std::size_t i = 0; i < 16; ++i)
                matrix[i] = transforms[(index * nodes.size() + node) * 16 + i % 4 * 4 + i / 4];
            renderer.set_transform(nodes[node], {.matrix = matrix});
            renderer.set_visible(nodes[node], visible[index * nodes.size() + node] != 0);
        }
        const BatchView& view = views[index];
        Settings own = settings;
        own.viewpoint = view.viewpoint;
        own.env_rotation = view.env_rotation.value_or(0);
        own.env_intensity = view.env_intensity.value_or(1);
        own.time = view.time;
        return renderer.render(own);
    }

    /// Shaders that read their camera from a buffer may round otherwise, so a code may be off by one.
    void expect_as_alone(std::size_t stride = 1) {
        const std::vector<std::uint8_t> all = draw<std::uint8_t>({settings.show}, {nodes, transforms, visible});
        shadow_maps = count_of("shadow_maps");
        for (std::size_t view = 0; view < views.size(); view += stride) {
            const std::vector<std::uint8_t> own = alone(view).data;
            int largest = 0;
            for (std::size_t i = 0; i < own.size(); ++i)
                largest = std::max(largest, std::abs(own[i] - all[view * own.size() + i]));
            EXPECT_LE(largest, 1) << "view " << view;
            EXPECT_NEAR(exposures[view], renderer.exposure(), 1e-4) << "view " << view;
            EXPECT_NE(std::ranges::min(own), std::ranges::max(own));
        }
    }

    NodeHandle ball;
    NodeHandle cube;
    std::vector<NodeHandle> nodes;
    std::vector<float> transforms;
    std::vector<std::uint8_t> visible;
    std::uint64_t shadow_maps = 0;
};

TEST_F(ViewBatchTest, EachViewHasItsOwnEnvironmentAndExposure) {
    views[1].env_rotation = 120;
    views[1].env_intensity = 0.01F;
    views[2].env_intensity = 200;
    expect_as_alone();
    EXPECT_EQ(exposures[0], 0);
    EXPECT_GT(exposures[1], 4);
    EXPECT_LT(exposures[2], -4);
    settings.exposure = {.ev = 0.5F, .automatic = true};
    expect_as_alone();
    settings.exposure = Exposure::fixed(-1);
    settings.background = {Background::Kind::color, {0.2F, 0.4F, 0.6F}};
    expect_as_alone();
}

TEST_F(ViewBatchTest, SoftBoxesFollowEachViewsTurnStrengthAndPose) {
    settings.env = "softbox";
    settings.shadows = Shadows::off;
    views[1].env_rotation = 120;
    views[2].env_intensity = 0.3F;
    expect_as_alone();
    look_around(3);
    pose_each_view();
    transforms[16 * 2 + 7] = 5;  // The ball of the second view, which the bounds follow.
    expect_as_alone();
}

TEST_F(ViewBatchTest, NoFilterReachesIntoAnotherView) {
    views[1].env_intensity = 100;
    settings.bloom = 0.3F;
    for (const AntiAliasing aa : {AntiAliasing::msaa, AntiAliasing::fxaa, AntiAliasing::taa}) {
        settings.aa = aa;
        expect_as_alone();
    }
}

TEST_F(ViewBatchTest, Realtime) {
    settings.quality = Quality::realtime;
    expect_as_alone();
    views[2].env_rotation = 90;
    pose_each_view();
    expect_as_alone();
}

TEST_F(ViewBatchTest, Still) {
    settings.quality = Quality::still;
    settings.samples = 2;
    views[1].env_rotation = 120;
    expect_as_alone();
}

TEST_F(ViewBatchTest, BlendingAndGlass) {
    // More layers than a first frame has room for.
    for (const double side : {2.4, 2.6})
        add(make_cube(static_cast<float>(side)),
            {.base_color = {0, 1, 0, 0.2F}, .alpha_mode = AlphaMode::blend, .double_sided = true}, {0, 0, 0});
    expect_as_alone();
    add(make_sphere(0.8F, 12), {.metallic = 0, .roughness = 0.3F, .transmission = 1}, {-1.5, 0.5, 1.5});
    views[1].env_intensity = 0.01F;
    expect_as_alone();
    settings.background = {Background::Kind::color, {1, 0.5F, 0}};
    expect_as_alone();
}

TEST_F(ViewBatchTest, Tessellation) {
    renderer.set_scene(builtin_scene("bezier"));
    for (std::size_t view = 0; view < views.size(); ++view) {
        settings.orbit = {50.0 * static_cast<double>(view), 60, fitted_radius};
        views[view].viewpoint = renderer.viewpoint(settings);
    }
    expect_as_alone();
}

TEST_F(ViewBatchTest, ClusteredLightsAndTheirShadows) {
    add_sun();
    for (int lamp = 0; lamp < 12; ++lamp) {
        renderer.add_instance(renderer.add_light({.intensity = 2, .range = 2.5F, .casts_shadow = lamp % 4 == 0}),
                              {.translation = to_array(orbit_direction(30 * lamp, 80) * 2.0)});
    }
    expect_as_alone();
    settings.ground = true;
    expect_as_alone();
}

TEST_F(ViewBatchTest, ViewsShareTheShadowMapsOfOnePose) {
    add_sun();
    for (BatchView& view : views)
        view.viewpoint = {look_at({0, 20, 20 + static_cast<double>(&view - views.data())}, {0, 0, 0})};
    expect_as_alone();
    EXPECT_EQ(shadow_maps, 1U);
    pose_each_view();
    expect_as_alone();
    EXPECT_EQ(shadow_maps, views.size());
}

TEST_F(ViewBatchTest, WhatIsBelowANodeFollowsIt) {
    add(make_cube(0.5F), {}, {0, 1, 0}, cube);
    renderer.set_visible(add(make_cube(3), {}, {0, 0, 0}, ball), false);
    pose_each_view();
    const std::vector<std::uint8_t> before = renderer.render(settings).data;
    draw<std::uint8_t>({}, {nodes, transforms, visible});
    EXPECT_EQ(renderer.render(settings).data, before);
    expect_as_alone();
    // No instance can stand for a light, so each view now poses the world itself.
    renderer.add_instance(renderer.add_light({.intensity = 20}), {.translation = {0, 2, 0}}, cube);
    expect_as_alone();
}

TEST_F(ViewBatchTest, ViewsOfData) {
    pose_each_view();
    for (const Show show : {Show::normal, Show::depth, Show::instance_id}) {
        settings.show = show;
        expect_as_alone();
    }
}

TEST_F(ViewBatchTest, ManyViewsTakeSeveralColumnsAndSlices) {
    settings.size = {3, 64};
    look_around(603);
    expect_as_alone(43);
}

TEST_F(ViewBatchTest, ArraysCanBeReadLaterAndFromTheGpu) {
    const std::vector<std::uint8_t> expected = draw<std::uint8_t>({});
    const std::array outputs{Output{Show::depth, Encoding::linear}, Output{}};
    const std::array pending{renderer.start_views(settings, {views, outputs}, Delivery::cpu),
                             renderer.start_views(settings, {views, outputs}, Delivery::gpu)};
    renderer.set_scene({});
    draw<std::uint8_t>({});
    for (const PendingViews& batch : pending) {
        std::vector<std::uint8_t> colors(expected.size());
        renderer.finish_views(batch, std::array{std::span<std::byte>(), std::as_writable_bytes(std::span(colors))});
        EXPECT_EQ(colors, expected);
    }
}

TEST_F(ViewBatchTest, ProgressCanCancel) {
    const std::vector<std::uint8_t> before = renderer.render(settings).data;
    pose_each_view();
    for (const std::uint32_t samples : {1U, 3U}) {
        Settings own = settings;
        own.samples = samples;
        EXPECT_THROW(renderer.start_views(own, {views, std::array{Output{}}, {nodes, transforms}}, Delivery::gpu,
                                          [](std::string_view, float) { throw std::domain_error("stop"); }),
                     std::domain_error);
        EXPECT_EQ(renderer.render(settings).data, before);
    }
    std::vector<float> shares;
    renderer.start_views(settings, {views, std::array{Output{}}}, Delivery::gpu,
                         [&](std::string_view, float share) { shares.push_back(share); });
    EXPECT_TRUE(std::ranges::is_sorted(shares));
    EXPECT_EQ(shares.back(), 1);
}

TEST_F(ViewBatchTest, MistakesAreNamed) {
    const std::array outputs{Output{}};
    const auto start = [&](const NodePoses& poses) {
        return [=, this] { renderer.start_views(settings, {views, outputs, poses}); };
    };
    pose_each_view();
    EXPECT_TRUE(is_usage_error("transforms has 96 elements, and needs 48", start({{&ball, 1}, transforms})));
    EXPECT_TRUE(is_usage_error("visible has 6", start({{&ball, 1}, {}, visible})));
    EXPECT_TRUE(is_usage_error("posed twice", start({std::array{ball, ball}})));
    EXPECT_TRUE(is_usage_error("node", start({std::array{NodeHandle(99)}})));
    std::vector<std::byte> too_few(5);
    EXPECT_TRUE(is_usage_error("has 5 bytes, and needs 7128", [&] {
        renderer.render_views(settings, {views, outputs}, std::array{std::span(too_few)});
    }));
    EXPECT_TRUE(is_usage_error("did not start", [&] { renderer.finish_views({}); }));
    settings.size.width = 0;
    EXPECT_TRUE(is_usage_error("cannot be drawn", start({})));
    views[2].viewpoint.world_from_view[5] = NAN;
    EXPECT_TRUE(is_usage_error("view 2 cannot be used", start({})));
    views.clear();
    EXPECT_TRUE(renderer.render_views(settings, {views, outputs}, {}).empty());
}

}  // namespace
}  // namespace burnish
