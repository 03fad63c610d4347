#include <burnish/files.h>
#include <burnish/setting_table.h>

#include <bit>

#include "app/workspace.h"

namespace burnish::app {
namespace {

using ProgramTest = Workspace;

TEST_F(ProgramTest, HelpAndTheManualListEverySetting) {
    EXPECT_TRUE(exits(0, "burnish --version", "burnish 0."));
    EXPECT_TRUE(exits(0, "burnish --help", "Examples:"));
    const std::string help = shell("burnish render --help").text;
    const std::string manual = read(BURNISH_SOURCE "/docs/command-line.md");
    for (const SettingInfo& info : setting_table()) {
        EXPECT_THAT(help, testing::HasSubstr(fmt::format("--{} ", info.name)));
        EXPECT_NE(manual.find(fmt::format("`--{} ", info.name)), std::string::npos)
            << info.name << " is not in the manual";
    }
}

TEST_F(ProgramTest, WrongUsageEndsWithTwo) {
    EXPECT_TRUE(exits(2, "burnish", "Commands:"));
    EXPECT_TRUE(exits(2, "burnish rendr", "the nearest is 'render'"));
    EXPECT_THAT(shell("burnish batch-pipelin").text, testing::Not(testing::HasSubstr("'batch-pipeline'")));
    EXPECT_TRUE(exits(2, "burnish render", "--output"));
    EXPECT_TRUE(exits(2, "burnish render -o a.png --tone-map=aces", "the nearest is '--tonemap'"));
    EXPECT_TRUE(exits(2, "burnish render -o a.png --size 0x4", "size cannot be '0x4'"));
    EXPECT_TRUE(exits(2, "burnish render a b -o a.png", "'b' is one argument too many"));
    EXPECT_TRUE(exits(2, "burnish render -o a.bmp", ".png, .jpg, .exr or .npy"));
    EXPECT_TRUE(exits(2, "burnish bench --frames 0", "frames cannot be '0'"));
    EXPECT_TRUE(exits(2, "burnish batch . -o out --shard 3/2", "shard"));
    EXPECT_TRUE(exits(2, "burnish batch . -o out --views ring:4", "turntable|sphere|hemisphere|random"));
    EXPECT_THAT(files_in("."), testing::IsEmpty());
}

TEST_F(ProgramTest, AWrongOptionIsExplained) {
    EXPECT_TRUE(exits(2, "burnish render -o a.png --channels beauty,depth", "it is an option of batch"));
    EXPECT_TRUE(exits(2, "burnish render -o a.png --width 5", "no option '--width'; see --help"));
    EXPECT_TRUE(exits(2, "burnish render --out a.png", "the nearest is '--output'"));
    EXPECT_TRUE(exits(2, "burnish render --env -o a.png", "--env needs a value: FILE"));
    EXPECT_TRUE(exits(2, "burnish render -o a.png --size", "--size needs a value: WxH"));
    EXPECT_TRUE(exits(2, "burnish render --ground of -o a.png", "ground cannot be 'of'"));
    EXPECT_TRUE(exits(2, "burnish model.glb", "the commands are render, view"));
    EXPECT_TRUE(exits(2, "burnish batch . -o out --channels rgb", "a channel cannot be 'rgb'"));
    EXPECT_TRUE(exits(0, "burnish help batch", "--shard"));
    EXPECT_TRUE(exits(2, "burnish render -o a.avi", ".mp4, .webm or .gif"));
    EXPECT_TRUE(exits(1, "echo '{}' | burnish batch - -o a.png", "a.png will be a folder"));
    EXPECT_TRUE(exits(1, R"(echo '{"model": "a.glb"}' | burnish batch - -o out)", "it takes scene, output"));
}

TEST_F(ProgramTest, AnOptionThatStandsAloneIsOn) {
    write("tile.gltf", tile_model());
    ASSERT_TRUE(exits(
        0, "burnish batch --unit-box tile.gltf --ground -o out --channels id --size 4 --quality plain --culling"));
    EXPECT_EQ(Json::parse(read("out/tile/cameras.json")).at("scale"), 0.25);
}

TEST_F(ProgramTest, SettingsThatDoNothingGetAWarning) {
    write("tile.gltf", tile_model());
    const std::string idle = " tile.gltf --size 4 --quality plain --animation slide --focus 3 ";
    const auto both =
        testing::AllOf(testing::HasSubstr("animation has no effect"), testing::HasSubstr("focus has no effect"));
    EXPECT_THAT(shell("burnish render --show flow -o a.npy" + idle).text,
                testing::AllOf(both, testing::HasSubstr("--channels flow")));
    EXPECT_THAT(shell("burnish batch --show id -o one" + idle).text, both);
    EXPECT_THAT(shell("burnish batch --show id -o two --frames 2 --aperture 8" + idle).text,
                testing::AllOf(testing::HasSubstr("1 done"), testing::Not(testing::HasSubstr("no effect"))));
}

TEST_F(ProgramTest, TheStudioHasANameUnlessAFileHasIt) {
    EXPECT_TRUE(load_environment("studio").radiance.data == load_environment("").radiance.data);
    EXPECT_TRUE(exits(1, "burnish render spheres --env daylite -o a.png", "studio, daylight, softbox, none"));
    write("in/lit.json", R"({"burnish": 1, "settings": {"env": "studio"}})");
    write("in/tile.gltf", tile_model());
    write("in/jobs.jsonl", R"({"scene": "tile.gltf", "env": "studio"})");
    EXPECT_EQ(load_scene(folder / "in/lit.json").settings.at(0).second, "studio");

    write("in/studio", "not a panorama");
    EXPECT_THAT(load_scene(folder / "in/lit.json").settings.at(0).second, testing::EndsWith("/in/studio"));
    EXPECT_TRUE(exits(1, "cd in; burnish render spheres --env studio -o a.png", "studio: "));
    EXPECT_TRUE(exits(1, "burnish batch in/jobs.jsonl -o out", "in/studio: "));
}

TEST_F(ProgramTest, AJobThatIsNotUnderstoodIsAnsweredWithItsNames) {
    EXPECT_TRUE(exits(1, R"(echo '{"scene": "model.glb", "output": "n"}' | burnish batch - -o out)",
                      R"({"scene":"model.glb","output":"n","status":"failed")"));
}

TEST_F(ProgramTest, ABadFileEndsWithOneAndLeavesNothing) {
    write("cut.gltf", tile_model().substr(0, 200));
    save_image(uniform_environment({1, 1, 1}).radiance, folder / "sky.exr");
    const std::string sky = read("sky.exr");
    EXPECT_TRUE(exits(1, "burnish render missing.glb -o a.png", "missing.glb"));
    EXPECT_TRUE(exits(1, "burnish render cut.gltf -o a.png", "cut.gltf"));
    EXPECT_TRUE(exits(1, "burnish render spheres --env missing.hdr -o a.png", "missing.hdr"));
    write("cut.hdr", "#?RADIANCE\n");
    write("lit.json", R"({"burnish": 1, "settings": {"env": "cut.hdr"}})");
    EXPECT_THAT(shell("burnish render lit.json -o a.png; rm lit.json cut.hdr").text,
                testing::ContainsRegex("lit.json: .*cut.hdr"));
    EXPECT_TRUE(exits(1, "burnish render spheres -o nowhere/a.png", "there is no folder nowhere"));
    EXPECT_TRUE(exits(1, "burnish render spheres --env sky.exr -o ./sky.exr", "will not be replaced"));
    EXPECT_EQ(read("sky.exr"), sky);
    EXPECT_THAT(files_in("."), testing::ElementsAre("cut.gltf", "sky.exr"));
}

TEST_F(ProgramTest, NoDeviceEndsWithThree) {
    const std::string no_driver = "export VK_ICD_FILENAMES=none.json VK_DRIVER_FILES=none.json; ";
    write("models/a.gltf", tile_model());
    EXPECT_TRUE(exits(3, no_driver + "burnish info", "Install"));
    EXPECT_TRUE(exits(3, no_driver + "burnish render spheres -o a.png"));
    EXPECT_TRUE(exits(3, no_driver + "burnish batch models -o out"));
    EXPECT_THAT(files_in("."), testing::ElementsAre("models/a.gltf", "out/report.jsonl"));
}

TEST_F(ProgramTest, InfoDescribesAdaptersAndScenes) {
    write("tile.gltf", tile_model());
    EXPECT_TRUE(exits(0, "burnish info", "adapter 0: "));
    EXPECT_TRUE(exits(0, "burnish info tile.gltf", "slide (1 s)"));
}

TEST_F(ProgramTest, ControlCharactersFromFilesAreSpelledOut) {
    Json model = Json::parse(tile_model());
    const std::string name =
        "a\u009b2J\xe2\x80\xae"
        "b\x1b\xe2\x80\xac";
    model["nodes"][0]["name"] = model["animations"][0]["name"] = name;
    write("in/" + name + ".gltf", model.dump());
    const std::string said =
        shell(
            "burnish info in/*; burnish render in/* --time 0 --animation x -o a.png; "
            "burnish batch in -o out --quality plain --size 4x4 --channels id; cat out/*.jsonl out/*/*.json")
            .text;
    EXPECT_THAT(said, testing::HasSubstr(R"(a\u009b2J\u202eb\x1b\u202c (1 s))"));
    for (const char* control : {"\u009b", "\xe2\x80", "\x1b"}) EXPECT_EQ(said.find(control), std::string::npos) << said;
    EXPECT_EQ(read_lines("out/report.jsonl").at(0).at("output"), name);
}

TEST_F(ProgramTest, TheLargestPictureIsStated) {
    EXPECT_TRUE(
        exits(2, "burnish render spheres --size 16384x8193 -o a.png", "at most 134217728 pixels, such as 16384x8192"));
    EXPECT_THAT(read(BURNISH_SOURCE "/docs/command-line.md"), testing::HasSubstr("134,217,728 pixels"));
}

TEST_F(ProgramTest, TheCommandLineOverridesTheSceneFile) {
    write("tile.gltf", tile_model());
    write("scene.json", R"({"burnish": 1, "models": [{"file": "tile.gltf"}],
                            "settings": {"size": "9x5", "show": "depth", "orbit": [0, 90, 3]}})");
    ASSERT_TRUE(exits(0, "burnish render scene.json --orbit=-360,90,7 -o 'dé pth.npy'"));
    const std::vector<float> depth = read_floats("dé pth.npy");
    ASSERT_EQ(depth.size(), 45U);
    EXPECT_NEAR(depth[22], 7, 1e-4);
    EXPECT_EQ(depth[0], 0);
}

TEST_F(ProgramTest, BenchWritesMediansAndAPicture) {
    write("tile.gltf", tile_model());
    ASSERT_TRUE(exits(0,
                      "burnish bench tile.gltf --size 16x16 --quality plain --tonemap none --frames 4 --validate "
                      "--stats stats.json -o tile.png",
                      "medians of 4 frames"));
    const Json stats = Json::parse(read("stats.json"));
    EXPECT_EQ(stats.at("triangles"), 2);
    for (const char* key : {"frame_ms", "gpu_ms", "cpu_ms", "peak_host_bytes"}) EXPECT_GT(stats.at(key), 0) << key;
    EXPECT_FALSE(stats.at("passes").empty() || stats.at("load_ms").empty());
    const Image picture = load_image(folder / "tile.png");
    EXPECT_THAT(std::span(picture.data).subspan(4 * (8 * 16 + 8), 4), testing::ElementsAre(255, 0, 0, 255));
}

TEST_F(ProgramTest, FidelityScoresAsStated) {
    const auto save_grey = [&](const char* name, std::uint8_t grey) {
        save_image({.width = 2, .height = 1, .data = {grey, grey, grey, 255, 9, 9, 9, 0}}, folder / name);
    };
    save_grey("truth.png", 100);
    save_grey("peer.png", 110);
    write("suite/scenarios.json", R"([{"name": "grey", "model": "", "environment": "", "target": [0, 0, 0], "fov": 45,
        "orbit": [0, 90, 1], "goldens": {"blender-cycles": "truth.png", "peer": "peer.png"}}])");
    ASSERT_TRUE(exits(0, "burnish_bench fidelity suite --peers-only -o out"));
    // The one covered pixel differs by Y = 10, and 10 log10(0.5053 x 100 / 35215) is -28.432.
    EXPECT_NEAR(Json::parse(read("out/scores.json")).at("medians").at("peer"), -28.432, 1e-3);
}

TEST_F(ProgramTest, LightScoresAsStated) {
    write("rooms/scenes.json", R"([{"name": "sky", "model": "sky/sky.json", "environment": "1,1,1"}])");
    write("rooms/sky/sky.json", R"({"burnish": 1, "camera": {}})");
    const auto half = std::bit_cast<std::array<std::uint8_t, 4>>(0.5F);
    save_image({.width = 1, .height = 1, .format = PixelFormat::r32f, .data = {half.begin(), half.end()}},
               folder / "rooms/sky/reference.exr");
    ASSERT_TRUE(exits(0, "burnish_bench light rooms --quality plain -o out"));
    // The curve takes 0.5 and 0.25 to 0.61250 and 0.48453, and -20 log10 of their difference is 17.858.
    const Json worst = Json::parse(read("out/scores.json")).at("worst");
    EXPECT_NEAR(worst.at("score_db"), 17.858, 1e-2);
    EXPECT_NEAR(worst.at("mean_ratio"), 2, 1e-3);
}

}  // namespace
}  // namespace burnish::app
