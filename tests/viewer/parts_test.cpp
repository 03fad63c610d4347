// The parts of the viewer that need no window.
#include <gmock/gmock.h>

#include <random>

#include "io/samples/samples.h"
#include "scene/transform.h"
#include "viewer/editing/command_text.h"
#include "viewer/editing/gizmo.h"
#include "viewer/editing/loader.h"
#include "viewer/editing/orbit.h"
#include "viewer/editing/recent_files.h"
#include "viewer/editing/setting_labels.h"
#include "viewer/editing/watches.h"

namespace burnish::app {
namespace {

glm::dmat4 camera_of(const Settings& settings) {
    const auto [theta, phi, radius] = settings.orbit.value();
    return orbit_matrix(to_glm(settings.target.value()), theta, phi, radius);
}

/// The camera after a move.
template <class Move>
glm::dmat4 moved(const glm::dmat4& camera, const Bounds& bounds, Move move) {
    Orbit orbit({}, {to_array(camera), {}}, bounds);
    move(orbit);
    Settings settings;
    orbit.store(settings);
    return camera_of(settings);
}

TEST(DroppedFiles, YieldTheModelAndThePanoramaAmongTheirCompanions) {
    const auto meaning = [](const std::vector<Path>& paths) {
        const Dropped dropped = sort_out(paths);
        std::string text;
        for (const Path& model : dropped.models) text += model.string() + " ";
        return text + "in " + dropped.panorama.string();
    };
    EXPECT_EQ(meaning({"a.mtl", "a.png", "a.OBJ", "b.bin", "b.gltf"}), "a.OBJ b.gltf in ");
    EXPECT_EQ(meaning({"notes.txt", "rock_nor_gl.exr", "rock_diff.jpg", "sky.hdr"}), "rock_diff.jpg in sky.hdr");
    EXPECT_EQ(meaning({"sky.exr", "a.glb"}), "a.glb in sky.exr");
    EXPECT_EQ(meaning({"face.png", "avatar.vrm"}), "avatar.vrm in ");
    EXPECT_TRUE(can_be_opened("avatar.vrm"));
    EXPECT_EQ(meaning({"demo"}), "demo in ");
}

TEST(Orbit, TakesOverAnyLevelCameraAtAnyScale) {
    std::mt19937 random(3);
    std::uniform_real_distribution<double> share(0, 1);
    for (int i = 0; i < 200; ++i) {
        const double size = std::pow(10, share(random) * 11 - 5);
        const glm::dvec3 middle(4e6 * (i % 2), size, 0);
        const Bounds bounds{to_array(middle - size), to_array(middle + size)};
        const double phi = i < 4 ? 180 * (i / 2 % 2) : share(random) * 180;
        const glm::dmat4 camera =
            orbit_matrix(middle + size / 3, share(random) * 360, phi, size * (share(random) * 8 - 2));
        const glm::dmat4 kept = moved(camera, bounds, [](Orbit&) {});
        for (int axis = 0; axis < 3; ++axis) EXPECT_LT(glm::distance(kept[axis], camera[axis]), 1e-4) << i;
        EXPECT_LT(glm::distance(kept[3], camera[3]), size * 1e-3) << i;
    }
}

TEST(Orbit, LooksAroundWithoutMovingAndFliesAlongItsView) {
    const Bounds bounds{{-1, -1, -1}, {1, 1, 1}};
    const glm::dmat4 camera = orbit_matrix({0, 0, 0}, 30, 70, 4);
    const glm::dmat4 turned = moved(camera, bounds, [](Orbit& orbit) { orbit.look(0.2, 0); });
    EXPECT_LT(glm::distance(turned[3], camera[3]), 1e-3);
    EXPECT_GT(glm::dot(-turned[2], camera[0]), 0.1);  // To the right.
    const glm::dmat4 flown = moved(camera, bounds, [](Orbit& orbit) { orbit.fly({0.25, 0.5, -0.75}); });
    EXPECT_LT(glm::distance(flown[3], camera * glm::dvec4(1, 2, -3, 1)), 1e-3);
}

TEST(DroppedFiles, AreSortedByWhatTheyAre) {
    EXPECT_TRUE(names_panorama("sky.HDR"));
    EXPECT_EQ(model_for("a/model.glb"), Path("a/model.glb"));
    EXPECT_EQ(model_for("bricks/bricks_normal.PNG"), absolute(Path("bricks")));
}

class Gizmos : public testing::Test {
protected:
    /// Where the point at `from` goes when a handle is dragged from there to `to`.
    glm::dvec3 carried(Tool tool, int handle, const glm::dvec3& from, const glm::dvec3& to, bool snap = false) {
        const Gizmo gizmo(tool, glm::dmat4(1), {1, 0, 0}, projector, 80);
        return transformed(gizmo.dragged(handle, projector.pixel(from).value(), projector.pixel(to).value(), snap),
                           from);
    }

    Projector projector{{look_at({3, 2, 5}, {0, 0, 0}), {}}, {640, 480}};
};

TEST_F(Gizmos, KeepWhatIsHeldUnderThePointer) {
    EXPECT_LT(glm::distance(carried(Tool::move, 1, {1, 0.5, 0}, {1, 1.25, 0}), {1, 1.25, 0}), 1e-9);
    EXPECT_LT(glm::distance(carried(Tool::turn, 2, {2, 0, 0}, {1, 1, 0}), {1, 1, 0}), 1e-9);
    EXPECT_LT(glm::distance(carried(Tool::scale, 0, {1.5, 0, 0}, {2.5, 0, 0}), {2.5, 0, 0}), 1e-9);
    EXPECT_LT(glm::distance(carried(Tool::turn, 2, {2, 0, 0}, {1.05, 1, 0}, true), {1, 1, 0}), 1e-9);
    EXPECT_GT(carried(Tool::scale, 0, {1.5, 0, 0}, {0, 0, 0}).x, 1);  // It is never turned inside out.
}

TEST_F(Gizmos, AreHeldOnlyNearAHandle) {
    const Gizmo gizmo(Tool::move, glm::dmat4(1), {0, 0, 0}, projector, 80);
    EXPECT_EQ(gizmo.handle_at({320, 240}), Gizmo::middle);
    EXPECT_EQ(gizmo.handle_at({323, 190}), 1);
    EXPECT_EQ(gizmo.handle_at({360, 190}), std::nullopt);
}

TEST(RecentFilesList, IsSharedNewestFirstAndDropsWhatIsGone) {
    const samples::Folder folder;
    const Path one = canonical(folder.write("one.glb", ""));
    const Path two = canonical(folder.write("zw\xc3\xb6.glb", ""));
    RecentFiles first(folder / "recent.txt");
    RecentFiles second(folder / "recent.txt");
    first.add(one);
    second.add(two);
    first.add("demo");
    first.add(one);
    EXPECT_THAT(first.paths(), testing::ElementsAre(one, two));
    remove(one);
    EXPECT_THAT(RecentFiles(folder / "recent.txt").paths(), testing::ElementsAre(two));
}

TEST(FileWatch, ReportsAChangeOnceTheFileIsAtRest) {
    const samples::Folder folder;
    const Path file = folder.write("model.glb", "old");
    FileWatch watch({file});
    EXPECT_FALSE(watch.changed());
    for (int write = 0; write < 2; ++write) {
        last_write_time(file, last_write_time(file) + std::chrono::seconds(2));
        EXPECT_FALSE(watch.changed());
    }
    EXPECT_TRUE(watch.changed());
    EXPECT_FALSE(watch.changed());
}

TEST(LoadWatch, WaitsForAMissingMapAndForASetsNewOneButForNoOtherFile) {
    const samples::Folder folder;
    const auto notices = [&](const Path& model, const std::string& arrival) {
        LoadReport report;
        load_scene(model, {.report = &report});
        LoadWatch watch(report, {});
        const Path home = (folder / arrival).parent_path();
        const auto before = last_write_time(home);
        folder.write(arrival, samples::png_of(1, 2, 3));
        std::error_code refused;  // For a folder, on Windows.
        last_write_time(home, before + std::chrono::seconds(2), refused);
        EXPECT_FALSE(watch.changed());  // It is not at rest yet.
        return watch.changed();
    };
    const Path model = folder.write("model.gltf", samples::Gltf().set_image("wood.png").text());
    EXPECT_FALSE(notices(model, "picture.png"));
    EXPECT_TRUE(notices(model, "Wood.PNG"));
    EXPECT_TRUE(notices(folder.write("set/rock_diff.png", samples::png_of(1, 2, 3)).parent_path(), "set/rock_ao.png"));
}

TEST(ShaderParameters, AreColoursUnlessTheirNamesOrDefaultsSayOtherwise) {
    constexpr ParameterInfo::Kind number = ParameterInfo::Kind::number;
    EXPECT_TRUE(is_color({"moss", number, {0.1F, 0.4F, 0}}));
    EXPECT_TRUE(is_color({"rimColour", number, {0, 0, 1, 1}}));
    EXPECT_FALSE(is_color({"wind_direction", number, {0, 1, 0}}));
    EXPECT_FALSE(is_color({"weights", number, {0, 0, 1, 1}}));
    EXPECT_FALSE(is_color({"tint", number, {4, 0, 0}}));
}

TEST(CommandText, KeepsNamesFromFilesAsTextAndOverridesTheScene) {
    const std::string command = render_command_text("demo", {{"tonemap", "agx"}}, {.variant = "it's $(late); `x`"}, {});
#ifdef _WIN32
    EXPECT_EQ(command, "burnish render demo '--tonemap=neutral' '--variant=it''s $(late); `x`' -o picture.png");
#else
    EXPECT_EQ(command, R"(burnish render demo --tonemap=neutral '--variant=it'\''s $(late); `x`' -o picture.png)");
#endif
}

}  // namespace
}  // namespace burnish::app
