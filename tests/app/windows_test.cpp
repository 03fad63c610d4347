// burnish.exe under Wine, beside the native program. scripts/test_wine.sh runs these.
#include <burnish/files.h>

#include <cmath>

#include "app/batch_fixture.h"
#include "app/faulty_driver/faults.h"
#include "io/samples/codec_samples.h"
#include "io/samples/samples.h"
#include "support/tested_program.h"

namespace burnish::app {
namespace {

class WindowsProgram : public BatchTest {
protected:
    void SetUp() override {
        if (!test::tests_windows_program()) GTEST_SKIP() << "this takes Wine";
    }

    /// The PSNR of the two programs' pictures, in decibels.
    [[nodiscard]] double agreement(const std::string& arguments) const {
        EXPECT_TRUE(exits(0, "burnish render -o windows.png " + arguments));
        EXPECT_TRUE(exits(0, "'" BURNISH_PROGRAMS "/burnish' render -o native.png " + arguments));
        const Image windows = load_image(folder / "windows.png");
        const Image native = load_image(folder / "native.png");
        double squares = 0;
        for (std::size_t i = 0; i < native.data.size(); ++i)
            squares += std::pow(windows.data.at(i) - native.data[i], 2);
        const double decibels = 10 * std::log10(255.0 * 255 * static_cast<double>(native.data.size()) / squares);
        fmt::print("{}: PSNR {:.1f} dB\n", arguments, decibels);
        return decibels;
    }
};

TEST_F(WindowsProgram, DrawsTheNativePicturesAtEachQuality) {
    // The two versions of Mesa filter textures slightly differently. Paths would amplify that, so their scene has none.
    for (const char* arguments : {"terrain --quality plain", "spheres --quality realtime", "spheres --quality still"}) {
        EXPECT_GT(agreement(fmt::format("{} --size 160x90", arguments)), 45) << arguments;
    }
}

TEST_F(WindowsProgram, TakesUnicodeAndLongPaths) {
    const std::string deep = fmt::format("模型 é/{0}/{0}/{0}/", std::string(100, 'x'));
    write(deep + "椅子🪑.gltf", textured_tile_model("木目.png"));
    write(deep + "木目.png", samples::png_of(1, 2, 3));
    const ShellResult rendered =
        shell(fmt::format("burnish render '{0}椅子🪑.gltf' --size 16x16 --quality plain -o '{0}絵.png'", deep));
    EXPECT_EQ(rendered.status, 0) << rendered.text;
    EXPECT_THAT(rendered.text, testing::Not(testing::HasSubstr("木目")));  // As a warning would.
    EXPECT_EQ(load_image(folder / (deep + "絵.png")).width, 16U);

    ASSERT_TRUE(exits(0, batch + "'模型 é' -o 出力", "1 done"));
    EXPECT_TRUE(exits(0, batch + "'模型 é' -o 出力", "1 done before"));
    EXPECT_THAT(files_in("出力"), testing::Contains(testing::EndsWith("xx/椅子🪑.png")));
    EXPECT_TRUE(exits(1, "burnish info 無.glb", "無.glb"));
}

TEST_F(WindowsProgram, ATextureWhoseNameIsNotUtf8IsMerelyMissing) {
    write("a.gltf", textured_tile_model("caf%E9.png"));
    EXPECT_TRUE(exits(0, "burnish info a.gltf", "is missing"));
}

TEST_F(WindowsProgram, ReadsAvif) {  // The tests of the readers cannot show this: Windows' build has no encoder.
    write("a.avif", samples::avif_of({255, 0, 0, 255}));
    write("a.gltf", textured_tile_model("a.avif"));
    const ShellResult result = shell("burnish info a.gltf");
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.text, testing::Not(testing::HasSubstr("warning")));
}

TEST_F(WindowsProgram, AnInputIsNotReplacedUnderAnotherSpelling) {
    write("in/wood.png", samples::png_of(1, 2, 3));
    write("in/a.gltf", textured_tile_model("wood.png"));
    EXPECT_TRUE(exits(1, "burnish render in/a.gltf -o IN/WOOD.png", "will not be replaced"));
    write("jobs.json", R"([{"scene": "in/a.gltf", "output": "WOOD.png"}])");
    EXPECT_TRUE(exits(1, batch + "jobs.json -o IN --overwrite", "will not be replaced"));
    EXPECT_EQ(read("in/wood.png"), samples::png_of(1, 2, 3));
}

TEST_F(WindowsProgram, AKilledWorkerCostsOneJobWhichASecondRunDoes) {
    const Json hanging{{"scene", "in/tile.gltf"}, {"output", "0.png"}, {"size", {faults::hang_width, 16}}};
    write("jobs.jsonl", json_text(hanging) + R"({"scene": "in/tile.gltf", "output": "1.png"})");
    // Wine's processes are nobody's children. The worker is the one that holds this test's log and renders.
    const std::string killer = R"(
        until ! kill -0 $! 2>/dev/null; do
            grep -q hangs log && : >log && for process in $(pgrep -f batch-pipeline); do
                [ /proc/$process/fd/2 -ef log ] && kill -KILL $process
            done
            sleep 0.1
        done; wait $!)";
    const std::string command = batch + "jobs.jsonl -o out";
    ASSERT_TRUE(exits(1, faulty_driver + ": >log; " + command + " 2>>log &" + killer));
    EXPECT_THAT(errors_in("out/report.jsonl"), testing::HasSubstr("the rendering process died"));
    EXPECT_THAT(files_in("out"), testing::ElementsAre("1.png", "report.jsonl"));
    EXPECT_TRUE(exits(0, command, "1 done, 0 failed, 1 done before"));
}

}  // namespace
}  // namespace burnish::app
