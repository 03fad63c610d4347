// Cameras as values, and the history that each view keeps.
#include "library_fixture.h"

namespace burnish {
namespace {

class ViewTest : public LibraryTest {
protected:
    NodeHandle square = renderer.add_instance(renderer.add_mesh(square_mesh(4)));
};

TEST_F(ViewTest, NoQueryOrOtherPictureErasesMotion) {
    settings.show = Show::motion;
    View other = renderer.add_view();
    const std::array<std::function<void()>, 6> queries{
        [&] { renderer.bounds(settings); }, [&] { renderer.viewpoint(settings); },
        [&] { renderer.render(settings); }, [&] { renderer.inspect(0, 0); },
        [&] { other.draw(settings); },      [&] { (void)renderer.world_from_node(square); }};
    for (const auto& query : queries) {
        renderer.set_transform(square, {});
        renderer.draw(settings);
        renderer.set_transform(square, {{20, 20, 0}});
        query();
        renderer.set_transform(square, {{6, 2, 0}});
        query();
        renderer.draw(settings);
        EXPECT_EQ(motion_at(renderer, 6, 2), (Vec2{-6, 2})) << &query - queries.data();
    }
}

TEST_F(ViewTest, EachViewMeasuresMotionFromItsOwnLastFrame) {
    settings.show = Show::motion;
    const NodeHandle walker = renderer.add_instance(renderer.add_model(walking_square()), {{0, -20, 0}});
    View slow = renderer.add_view();
    slow.draw(settings);
    for (int frame = 0; frame <= 3; ++frame) {
        renderer.set_transform(square, {{3.0 * frame, 0, 0}});
        renderer.play(walker, "right", 0.2 * frame);
        renderer.draw(settings);
    }
    slow.draw(settings);
    EXPECT_EQ(motion_at(renderer, 9, 0), (Vec2{-3, 0}));
    EXPECT_EQ(motion_at(slow, 9, 0), (Vec2{-9, 0}));
    EXPECT_EQ(motion_at(renderer, 6, -20), (Vec2{-2, 0}));
    EXPECT_EQ(motion_at(slow, 6, -20), (Vec2{-6, 0}));
}

TEST_F(ViewTest, WhatTakesARemovedThingsPlaceHasNotMoved) {
    settings.show = Show::motion;
    renderer.draw(settings);
    const MeshHandle mesh = renderer.scene().nodes[square.index].mesh;
    renderer.remove(square);
    renderer.add_instance(mesh, {{10, 0, 0}});
    renderer.draw(settings);
    EXPECT_EQ(motion_at(renderer, 10, 0), (Vec2{0, 0}));
}

TEST_F(ViewTest, AViewOutlivesItsRendererAndItsScene) {
    std::optional<Renderer> own(std::in_place);
    View view = own->add_view();
    view.draw(settings);
    own->set_scene(walking_square());
    EXPECT_EQ(view.inspect(32, 32).node, no_index);
    own.reset();
    view.draw(settings);
    EXPECT_EQ(view.inspect(32, 32).node, 0);
    EXPECT_EQ(view.inspect(32, 32).material, 0);
}

TEST_F(ViewTest, RefiningSurvivesOtherViewsAndStartsAnewAfterAnEdit) {
    renderer.set_scene(walking_square());
    settings.samples = 4;
    settings.time = 0.33;
    Settings later = settings;
    later.time = 1;
    View other = renderer.add_view();
    for (const float done : {0.25F, 0.5F, 0.75F, 1.0F}) {
        EXPECT_EQ(renderer.refine(settings), done);
        EXPECT_EQ(other.refine(later), done);
    }
    EXPECT_EQ(renderer.inspect(35, 32).value[3], 1);
    EXPECT_EQ(other.inspect(42, 32).value[3], 1);
    renderer.set_visible(0, false);
    EXPECT_EQ(renderer.refine(settings), 0.25F);
}

// A rolled camera, with its principal point off the centre and pixels that are not square, against a ray cast.
TEST_F(ViewTest, IntrinsicsPutEachPointWhereThePinholeModelDoes) {
    const Intrinsics k{70, 90, 20.25, 31.5};
    const DMat4 pose = look_at({3, 2, 12}, {0, 0, 0}, {0.4, 1, 0});
    const glm::dmat4 world_from_view = to_glm(pose);
    settings.size = {64, 48};
    settings.show = Show::depth;
    for (const bool orthographic : {false, true}) {
        const double scale = orthographic ? 0.06 : 1;
        // Given for a picture twice as large.
        const Intrinsics doubled{2 * k.fx * scale, 2 * k.fy * scale, 2 * k.cx, 2 * k.cy, Size{128, 96}};
        settings.viewpoint = {pose, {.orthographic = orthographic, .intrinsics = doubled}};
        const std::vector<float> depths = floats_of(renderer.render(settings, Encoding::linear));
        int hits = 0;
        for (std::size_t i = 0; i < depths.size(); ++i) {
            const glm::dvec2 pixel = glm::dvec2(i % 64, i / 64) + 0.5;
            const glm::dvec2 slope((pixel.x - k.cx) / (k.fx * scale), (k.cy - pixel.y) / (k.fy * scale));
            const glm::dvec3 origin = world_from_view * glm::dvec4(orthographic ? slope : glm::dvec2(0), 0, 1);
            const glm::dvec3 ray = world_from_view * glm::dvec4(orthographic ? glm::dvec2(0) : slope, -1, 0);
            const double distance = -origin.z / ray.z;
            const glm::dvec3 point = origin + ray * distance;
            const double outside = std::max(std::abs(point.x), std::abs(point.y)) - 4;
            if (std::abs(outside) < 0.01) continue;
            hits += outside < 0 ? 1 : 0;
            ASSERT_NEAR(depths[i], outside < 0 ? distance : 0, 1e-4 * distance) << i;
        }
        EXPECT_GT(hits, 1000);
    }
}

TEST_F(ViewTest, ACameraThroughWhichNothingCanBeSeenIsAnError) {
    settings.viewpoint->camera.intrinsics = Intrinsics{0, 1, 0, 0};
    EXPECT_TRUE(is_usage_error("fx and fy", [&] { renderer.draw(settings); }));
    settings.viewpoint = {.camera = {.yfov = 45}};
    EXPECT_TRUE(is_usage_error("radians", [&] { renderer.draw(settings); }));
    settings.viewpoint = {.world_from_view = {std::nan("")}};
    EXPECT_TRUE(is_usage_error("finite", [&] { renderer.draw(settings); }));
}

TEST_F(LibraryTest, TheNewestFrameOfAMovingPictureCanBeRead) {
    renderer.add_instance(renderer.add_mesh(square_mesh(9, renderer.add_material(unlit_material({3, 2, 1, 1})).index)));
    View view = renderer.add_view();
    EXPECT_TRUE(view.newest_picture().data.empty());
    view.draw(settings);
    EXPECT_EQ(view.newest_picture().data, renderer.render(settings, Encoding::linear).data);
}

}  // namespace
}  // namespace burnish
