// Videos, as ffmpeg decodes them again.
#include <burnish/files.h>

#include "app/workspace.h"

namespace burnish::app {
namespace {

class VideoTest : public Workspace {
protected:
    VideoTest() { write("tile.gltf", tile_model()); }

    /// Each as RGBA, of 32x32 pixels.
    std::vector<std::string> frames_of(const std::string& options, const std::string& name) {
        EXPECT_TRUE(exits(0, render + options + " -o " + name));
        const std::string decoder = name.ends_with(".webm") ? "-c:v libvpx-vp9" : "";  // The other ignores alpha.
        EXPECT_TRUE(
            exits(0, fmt::format("ffmpeg -v error -y {} -i {} -fps_mode passthrough -f rawvideo -pix_fmt rgba raw",
                                 decoder, name)));
        const std::string all = read("raw");
        std::vector<std::string> frames;
        for (std::size_t at = 0; at < all.size(); at += frame_bytes) frames.push_back(all.substr(at, frame_bytes));
        return frames;
    }
    static int value(const std::string& frame, int x, int y, int channel) {
        return static_cast<unsigned char>(frame.at(4 * (32 * y + x) + channel));
    }
    /// The red pixels of the middle row.
    static int red_width(const std::string& frame) {
        int width = 0;
        for (int x = 0; x < 32; ++x) width += value(frame, x, 16, 0) > 128 ? 1 : 0;
        return width;
    }

    static constexpr std::size_t frame_bytes = std::size_t{32} * 32 * 4;
    /// From this far, 90 degrees span 16 units, and the tile 8 pixels.
    const std::string head_on = " --fov 90 --target 10,0,0 --orbit 0,90,8";
    std::string render = "burnish render tile.gltf --size 32x32 --quality plain --tonemap none --background=#000000 ";
};

TEST_F(VideoTest, EachFormatKeepsItsFramesAndTheirColours) {
    for (const char* name : {"a.mp4", "a.webm", "a.gif"}) {
        const auto frames = frames_of("--frames 3 --background=#3380cc" + head_on, name);
        ASSERT_EQ(frames.size(), 3U) << name;
        ASSERT_TRUE(exits(0, render + "--background=#3380cc -o a.png" + head_on));
        const Image still = load_image(folder / "a.png");
        for (int channel = 0; channel < 4; ++channel)
            EXPECT_NEAR(value(frames[0], 0, 0, channel), still.data[channel], 4) << name;
    }
}

TEST_F(VideoTest, TransparencyIsKeptOrShownOverBlack) {
    for (const char* name : {"a.webm", "a.gif"}) {
        const std::string frame = frames_of("--frames 2 --background transparent" + head_on, name).at(0);
        EXPECT_LE(value(frame, 0, 0, 3), 2) << name;
        EXPECT_GE(value(frame, 16, 16, 3), 253) << name;
    }
    const std::string frame = frames_of("--frames 2 --background transparent" + head_on, "a.mp4").at(0);
    EXPECT_LE(value(frame, 0, 0, 0), 2);
    EXPECT_GE(value(frame, 16, 16, 0), 240);
}

TEST_F(VideoTest, ByDefaultItIsTheAnimationOrElseATurntable) {
    const auto frames = frames_of("--fps 4 --fov 90 --target 10,0,0 --orbit 0,90,4", "a.gif");
    ASSERT_EQ(frames.size(), 4U);
    EXPECT_EQ(red_width(frames[0]), 16);
    EXPECT_EQ(red_width(frames[3]), 26);  // It has come 1.5 nearer: 32 x 2 / 2.5, to whole pixels on each side.
    EXPECT_EQ(frames_of("--time 1", "a.mp4").size(), 120U);
}

TEST_F(VideoTest, TheCameraTurnsOrPassesThroughItsViews) {
    const auto turn = frames_of("--views turntable:4" + head_on, "a.gif");
    ASSERT_EQ(turn.size(), 4U);
    EXPECT_EQ(red_width(turn[0]), 8);
    EXPECT_EQ(red_width(turn[1]), 0);

    // The tile has come to rest at z = 2.
    const auto path = frames_of("--time 1 --fov 90 --target 10,0,2 --views '0,90,4;0,90,12' --frames 5", "a.gif");
    ASSERT_EQ(path.size(), 5U);
    EXPECT_EQ(red_width(path[0]), 16);
    EXPECT_EQ(red_width(path[2]), 8);

    write("far.json", R"({"burnish": 1, "models": [{"file": "tile.gltf"}],
        "camera": {"position": [10, 0, 14], "target": [10, 0, 0], "fov": 90}})");
    write("scene.json", R"({"burnish": 1, "models": [{"file": "far.json"}],
        "camera": {"position": [10, 0, 6], "target": [10, 0, 0], "fov": 90}})");
    render.replace(render.find("tile.gltf"), 9, "scene.json");
    const auto flight = frames_of("--time 1 --fps 1 --views cameras", "a.gif");
    ASSERT_EQ(flight.size(), 3U);
    EXPECT_EQ(red_width(flight[1]), 8);
}

TEST_F(VideoTest, AFilesCamerasGetTheSizeOfItsFirstUnlessOneIsGiven) {
    write("two.json", R"({"frames": [
        {"fl_x": 16, "w": 32, "h": 32, "transform_matrix": [[1, 0, 0, 10], [0, 1, 0, 0], [0, 0, 1, 8]]},
        {"fl_x": 64, "w": 48, "h": 64, "transform_matrix": [[1, 0, 0, 10], [0, 1, 0, 0], [0, 0, 1, 8]]}]})");
    render.erase(render.find("--size 32x32"), 12);
    const auto own = frames_of("--views two.json", "a.gif");
    ASSERT_EQ(own.size(), 2U);
    EXPECT_EQ(red_width(own[0]), 8);
    EXPECT_EQ(red_width(own[1]), 16);
    EXPECT_EQ(frames_of("--views two.json --size 32x64", "a.gif").size(), 4U) << "each is as large as two";
}

TEST_F(VideoTest, AFailureOrAnInterruptionLeavesNoFile) {
    EXPECT_TRUE(exits(2, render + "--views 4 -o a.png", "burnish batch"));
    EXPECT_TRUE(exits(2, render + "--views cameras -o a.mp4", "needs a scene with cameras"));
    EXPECT_TRUE(exits(1, "program=$(command -v burnish); PATH=/nowhere $program" + render.substr(7) + "-o a.mp4",
                      "apt install ffmpeg"));
    write("bin/ffmpeg", "#!/bin/sh\nexit 7\n");
    EXPECT_TRUE(exits(1, "chmod +x bin/ffmpeg; PATH=$PWD/bin:$PATH " + render + "-o a.mp4", "exit status 7"));
    write("bin/ffmpeg", "#!/bin/sh\nfor last; do :; done\necho half >\"${last#file:}\"\nkill -9 $PPID\n");
    EXPECT_NE(shell("PATH=$PWD/bin:$PATH " + render + "-o a.mp4").status, 0);
    EXPECT_THAT(files_in("."), testing::ElementsAre("bin/ffmpeg", "tile.gltf"));
}

}  // namespace
}  // namespace burnish::app
