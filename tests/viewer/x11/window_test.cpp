// Drives the real program as a user would, and looks at the screen. Each test leaves its last screenshot in the
// working folder.
#include <burnish/files.h>
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <csignal>

#include "support/tested_program.h"
#include "viewer/x11/desktop.h"

namespace burnish::test {

using testing::HasSubstr;

class ViewerWindow : public testing::Test {
protected:
    using Rgb = std::array<int, 3>;
    static constexpr Rgb red{255, 0, 0};
    static constexpr Rgb green{0, 255, 0};
    static constexpr Rgb blue{0, 0, 255};
    /// An unlit triangle in the middle of a blue picture, whose colours arrive unchanged.
    static constexpr const char* flat_view =
        " --quality plain --env none --tonemap none --background '#0000ff' --orbit 0,90,3 --target 0.3,0.3,0";

    static samples::Gltf triangle(const std::string& color) {
        samples::Gltf file;
        file.set("/materials/0", R"({"name": "paint", "extensions": {"KHR_materials_unlit": {}}})")
            .set_primitive("/material", 0);
        return file.set("/materials/0/pbrMetallicRoughness/baseColorFactor", color);
    }

    ViewerWindow() { desktop.folder.write("model.glb", triangle("[1, 0, 0, 1]").glb()); }

    /// Every test ends by quitting, with nothing left alive and no complaint from the validation.
    void TearDown() override {
        save_image(desktop.screenshot(0, 0, desktop.screen_width, desktop.screen_height),
                   fmt::format("{}.png", testing::UnitTest::GetInstance()->current_test_info()->name()));
        input("key ctrl+q d");  // "Don't save", if it asks.
        EXPECT_EQ(viewer ? viewer->wait() : 0, 0) << log();
        EXPECT_THAT(log(), testing::Not(testing::AnyOf(HasSubstr("live objects"), HasSubstr("validation:"))));
    }

    void start(const std::string& arguments) {
        desktop.folder.write("log", "");
        viewer.emplace(desktop.command("exec '" + tested_program().string() +
                                       "' view --window 640x480 --ui-scale 1 --validate " + arguments + " 2>log"));
        ASSERT_TRUE(at_rest()) << log();
        // SDL would not notice a first move that goes to the corner.
        input("search --name Burnish windowmove --sync 1 1 windowmove --sync 0 0 windowfocus --sync");
    }

    void input(const std::string& actions) const { desktop.run("xdotool " + actions); }
    /// As if one frame lasted from before the first action until after the last.
    void input_within_one_frame(const std::string& actions) const {
        viewer->signal(SIGSTOP);
        input(actions);
        viewer->signal(SIGCONT);
    }
    void click(int x, int y) const { input(fmt::format("mousemove {} {} click 1", x, y)); }
    void drop_at(int x, int y, const std::string& file) const {
        // SDL notices a pointer that moves as a mouse does, but not one that is put in a place.
        input(fmt::format("mousemove {} {} mousemove_relative --sync 0 1", x, y - 1));
        desktop.drop("Burnish", file);
    }
    /// Types into the dialog that a key opens.
    void answer(const std::string& key, const std::string& path) const {
        input("mousemove 320 470 key " + key);
        type_path(path);
    }
    void type_path(const std::string& path) const {
        EXPECT_TRUE(shows(panel, 38, 250));
        input("key ctrl+a type '" + path + "'");
        input("key Return");
    }

    [[nodiscard]] std::string log() const { return desktop.folder.read("log"); }
    [[nodiscard]] bool says(const std::string& words) const {
        return eventually([&] { return log().find(words) != std::string::npos; });
    }
    [[nodiscard]] bool titled(const std::string& pattern) const {
        return eventually([&] { return !desktop.run("xdotool search --name '" + pattern + "'").empty(); });
    }
    [[nodiscard]] bool at_rest() const { return titled("\\((still|empty)\\)"); }
    [[nodiscard]] testing::AssertionResult shows(const Rgb& color, std::uint32_t x = 160, std::uint32_t y = 240) const {
        Rgb seen{};
        const bool right = eventually([&] {
            std::copy_n(desktop.screenshot(x, y, 1, 1).data.begin(), 3, seen.begin());
            return std::ranges::equal(seen, color, [](int a, int b) { return std::abs(a - b) <= 2; });
        });
        return testing::AssertionResult(right) << "the screen shows " << testing::PrintToString(seen) << "\n" << log();
    }

    /// The command line that the viewer copies, once it has taken all earlier input.
    [[nodiscard]] std::string copied_command() const {
        const std::size_t before = log().size();
        input("key ctrl+c");
        std::string command;
        eventually([&] {
            const std::string news = log().substr(before);
            const std::size_t start = news.find("burnish render");
            if (start != std::string::npos) command = news.substr(start, news.find_first_of("\r\n", start) - start);
            return command.ends_with(".png");
        });
        return command;
    }

    static constexpr Rgb panel{40, 40, 43};
    static constexpr Rgb accent{240, 164, 76};
    Desktop desktop;
    std::optional<Background> viewer;
};

TEST_F(ViewerWindow, DragsZoomsResizesAndComesToRestOnThePictureOfItsCommandLine) {
    start("model.glb --env 0.2,0.4,0.6 --samples 3 --orbit 0,90,3");
    input("mousemove 300 300 mousedown 1 mousemove 216 300 mouseup 1");  // A fifth of the picture's height: 36 degrees.
    EXPECT_THAT(copied_command(), HasSubstr("--size=320x420 --env=0.2,0.4,0.6 --orbit=36,90,3 --target=0.5,0.5,0"));
    input("click 4 keydown shift mousedown 1 mousemove 216 328 mouseup 1 keyup shift");
    EXPECT_THAT(copied_command(), testing::ContainsRegex("--orbit=36,90,2.57.* --target=0.5,0.64"));

    input("search --name Burnish windowsize --sync 800 500");
    std::string command;
    ASSERT_TRUE(eventually([&] { return (command = copied_command()).find("--size=480x440") != std::string::npos; }));
    desktop.run("'" + tested_program().string() + "'" + command.substr(command.find(' ')));
    const Image rendered = load_image(desktop.folder / "picture.png");
    click(20, 50);  // The message.
    EXPECT_TRUE(eventually([&] { return desktop.screenshot(0, 30, 480, 440).data == rendered.data; })) << log();
    EXPECT_TRUE(at_rest());

    input("key f");
    EXPECT_THAT(copied_command(), HasSubstr("--orbit=36,90 "));
    input("key w");
    EXPECT_THAT(copied_command(), HasSubstr("--target="));
}

TEST_F(ViewerWindow, ASlowFrameLosesNoInput) {
    start(std::string("model.glb") + flat_view);
    input_within_one_frame("mousemove 300 300 mousedown 1 mousemove 216 300 mouseup 1 click 4 mousemove 500 440");
    EXPECT_THAT(copied_command(), HasSubstr("--orbit=36,90,2.57143 --target=0.3,0.3,0 "));
    input_within_one_frame("key e");
    EXPECT_THAT(copied_command(), testing::ContainsRegex("--target=0.3,0.(3[7-9]|[45])"));  // 0.03 to 0.1 radii up.
    input_within_one_frame("mousemove 320 470 key ctrl+p ctrl+a w period p n g Return");
    EXPECT_TRUE(says("Saved w.png")) << log();
}

TEST_F(ViewerWindow, AControlChangesThePictureAndThePanelsHide) {
    start(std::string("model.glb") + flat_view);
    EXPECT_TRUE(shows(red));
    click(598, 53);                                              // The Render tab.
    input("mousemove 530 117 keydown ctrl click 1 keyup ctrl");  // The exposure, to type in.
    input("type -- -1");
    input("key Return");
    EXPECT_TRUE(shows({188, 0, 0}));
    EXPECT_THAT(copied_command(), testing::ContainsRegex("--exposure=-1[ ']"));
    input("key h");
    EXPECT_TRUE(shows(blue, 2, 478));
    input("key h");
    EXPECT_TRUE(shows({30, 30, 32}, 2, 478));
}

TEST_F(ViewerWindow, ABadFileGetsAMessageAndTheSceneStays) {
    desktop.folder.write("broken.glb", "glTF, but no more");
    desktop.folder.write("other.glb", triangle("[0, 1, 0, 1]").glb());
    start(std::string("model.glb") + flat_view);
    answer("ctrl+o", "broken.glb");
    EXPECT_TRUE(says("broken.glb"));
    EXPECT_TRUE(shows({120, 36, 36}, 12, 50));  // The red of an error.
    EXPECT_TRUE(shows(red));

    answer("ctrl+o", "other.glb");
    EXPECT_TRUE(shows(green, 120, 280));
    EXPECT_TRUE(shows(blue, 12, 50));
    desktop.folder.write("other.glb", triangle("[1, 0, 0, 1]").glb());  // It is watched.
    EXPECT_TRUE(shows(red, 120, 280));
}

TEST_F(ViewerWindow, AClickedMaterialIsEditedSavedAndOutlastsTheDevice) {
    start(std::string("model.glb") + flat_view);
    click(160, 240);
    click(418, 53);                     // The Material tab.
    EXPECT_TRUE(shows(red, 618, 147));  // The swatch of the base colour.
    click(520, 147);
    input("key ctrl+a type 00FF00");
    input("key Return");
    EXPECT_TRUE(shows(green));

    answer("ctrl+s", "edited.json");
    ASSERT_TRUE(says("Saved edited.json")) << log();
    EXPECT_EQ(load_scene(desktop.folder / "edited.json").materials.at(0).base_color, (Vec4{0, 1, 0, 1}));

    input("key ctrl+l");
    EXPECT_TRUE(says("last finished pass: "));
    EXPECT_TRUE(says("a new one has taken over"));
    ASSERT_TRUE(eventually([&] {  // There is no command to copy until the scene is back.
        input("key ctrl+c");
        return log().find("burnish render") != std::string::npos;
    }));
    answer("ctrl+p", "after.png");
    ASSERT_TRUE(says("Saved after.png")) << log();
    const Image saved = load_image(desktop.folder / "after.png");
    EXPECT_EQ(saved.data.at((210 * 320 + 160) * 4 + 1), 255);
    EXPECT_TRUE(shows(green));

    answer("ctrl+p", "after.png");
    EXPECT_TRUE(says("after.png exists"));
    input("key Escape");
}

TEST_F(ViewerWindow, ASelectionIsOutlinedMovedDeletedAndBroughtBack) {
    start(std::string("model.glb") + flat_view);
    click(160, 240);
    EXPECT_TRUE(shows(accent, 108, 240));  // Just left of the triangle.
    // The gizmo is in the middle of the triangle's box, at (194, 206). This drags its X arrow.
    input("key 2 mousemove 250 206 mousedown 1 mousemove 280 216 mousemove 310 226 mouseup 1");
    EXPECT_TRUE(shows(blue));
    EXPECT_TRUE(shows(red, 300, 280));
    input("key Delete");
    EXPECT_TRUE(titled("\\* \\(empty"));
    input("key ctrl+z ctrl+z");
    EXPECT_TRUE(titled("model.glb \\(still"));
    input("key ctrl+y");
    EXPECT_TRUE(titled("model.glb\\* \\(still"));
}

TEST_F(ViewerWindow, TheLightIsTurnedByADragAndTheLensFocusedByAClick) {
    start(std::string("model.glb") + flat_view);
    input("mousemove 200 400 keydown ctrl mousedown 1 mousemove 242 400 mousemove 284 400 mouseup 1 keyup ctrl");
    input("key 5");
    click(160, 240);
    EXPECT_THAT(copied_command(), testing::AllOf(HasSubstr("--env-rotation=36 "), HasSubstr("--focus=3 ")));
    input("key ctrl+z ctrl+z ctrl+z");  // The aperture, the focus and the whole drag.
    EXPECT_THAT(copied_command(), testing::Not(testing::AnyOf(HasSubstr("--env-rotation"), HasSubstr("--aperture"))));
}

TEST_F(ViewerWindow, DropsOpenAModelAndAssignAMapAndQuittingOffersToSaveWithCopies) {
    desktop.folder.write("green.png", samples::png_of(0, 255, 0));
    desktop.folder.write("work/notes.txt", "");
    start("--quality plain --env none --tonemap none --background '#0000ff'");
    drop_at(160, 400, "model.glb");
    EXPECT_TRUE(shows(red, 120, 280));
    click(418, 53);  // The Material tab.
    EXPECT_TRUE(shows(red, 618, 147));
    drop_at(365, 147, "green.png");
    EXPECT_TRUE(says("drop it on one of the thumbnails"));
    drop_at(365, 290, "green.png");  // The colour map.
    EXPECT_TRUE(shows(green, 120, 280));
    EXPECT_TRUE(shows(green, 345, 270));

    input("key ctrl+q Return");
    type_path("work/scene");
    input("key Return");  // "Copy them in".
    ASSERT_EQ(viewer->wait(), 0) << log();
    EXPECT_EQ(load_scene(desktop.folder / "work/scene.json").images.size(), 1U);
    EXPECT_THAT(desktop.folder.read(".data/burnish/recent.txt"), testing::MatchesRegex(".*scene.json\n.*model.glb\n"));
    viewer.reset();
}

TEST_F(ViewerWindow, ExportsAVideoAndLeavesNothingOfOneThatIsCancelled) {
    start(std::string("model.glb --size 32x24") + flat_view);
    answer("ctrl+m", "turn.gif");
    ASSERT_TRUE(says("Saved turn.gif")) << log();
    EXPECT_THAT(
        desktop.run("ffprobe -v error -count_frames -show_entries stream=width,nb_read_frames -of csv turn.gif"),
        HasSubstr("32,120"));

    input_within_one_frame("key ctrl+m ctrl+a n period g i f Return Escape");
    EXPECT_THAT(copied_command(), HasSubstr("--size=32x24"));
    EXPECT_FALSE(exists(desktop.folder / "n.gif"));
}

TEST_F(ViewerWindow, AReloadDoesNotHideAnotherNodeInTheHiddenOnesPlace) {
    start(std::string("model.glb") + flat_view);
    click(348, 115);  // The node's box.
    EXPECT_TRUE(shows(blue));
    desktop.folder.write("model.glb", triangle("[0, 1, 0, 1]").set("/nodes/0/name", R"("another")").glb());
    EXPECT_TRUE(shows(green));
}

TEST_F(ViewerWindow, PlaysAnAnimationAndSurvivesAnUnknownCamera) {
    desktop.folder.write("rich.glb", samples::rich_gltf().glb());
    start("rich.glb --quality plain --env 1,1,1 --camera nobody");
    EXPECT_TRUE(says("there is no camera 'nobody'"));
    EXPECT_THAT(copied_command(), testing::Not(HasSubstr("--time")));
    input("key space space");
    EXPECT_THAT(copied_command(), HasSubstr("--time="));
}

TEST_F(ViewerWindow, ShadersReloadWhenTheirSourceChanges) {
    std::filesystem::copy(BURNISH_SHADERS, desktop.folder / "shaders", std::filesystem::copy_options::recursive);
    start(std::string("model.glb --shaders shaders") + flat_view);
    std::string source = desktop.folder.read("shaders/post/present.hlsl");
    desktop.folder.write("shaders/post/present.hlsl", "mistake\n" + source);
    EXPECT_TRUE(says("present.hlsl"));
    EXPECT_TRUE(shows(red));
    desktop.folder.write("shaders/post/present.hlsl",
                         source.replace(source.find("chequer, color.rgb"), 18, "chequer, color.grb"));
    EXPECT_TRUE(shows(green));
}

TEST(ViewerCommand, SaysSoWhenThereIsNoDisplay) {
    const samples::Folder folder;
    Background viewer(
        fmt::format("env -u DISPLAY -u WAYLAND_DISPLAY SDL_VIDEODRIVER=x11 XDG_DATA_HOME='{}' '" BURNISH_PROGRAMS
                    "/burnish' view 2>'{}'",
                    (folder / "data").string(), (folder / "log").string()));
    EXPECT_EQ(viewer.wait(), 3);
    EXPECT_THAT(folder.read("log"), HasSubstr("cannot open a window"));
}

}  // namespace burnish::test
