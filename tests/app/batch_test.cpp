#include <burnish/files.h>

#include "app/batch_fixture.h"
#include "app/faulty_driver/faults.h"
#include "support/tested_program.h"

namespace burnish::app {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST_F(BatchTest, MirrorsAFolderAndRedoesOnlyWhatChanged) {
    for (const char* name : {"in/a/b.GLTF", "in/twin.gltf", "in/Twin.glb", "in/._tile.gltf"}) write(name, tile_model());
    write("in/broken.gltf", "{");
    EXPECT_TRUE(exits(1, batch + "in -o out", "4 done, 1 failed"));
    EXPECT_THAT(files_in("out"), ElementsAre("Twin.glb.png", "a/b.png", "report.jsonl", "tile.png", "twin.gltf.png"));
    EXPECT_THAT(errors_in("out/report.jsonl"), HasSubstr("broken.gltf"));

    write("in/broken.gltf", tile_model());
    write("in/tile.gltf", tile_model() + " ");
    remove(folder / "out/a/b.png");
    EXPECT_TRUE(exits(0, batch + "in -o out", "3 done, 0 failed, 2 done before"));
    EXPECT_TRUE(exits(0, batch + "in -o out --fov 30", "5 done, 0 failed, 0 done before"));
    EXPECT_TRUE(exits(2, batch + "in -o in/", "own folder"));
}

TEST_F(BatchTest, AFolderOfTexturesIsOneJob) {
    create_directories(folder / "rock.2k");
    EXPECT_TRUE(exits(1, batch + "rock.2k -o out", "no textures"));
    save_image({.width = 1, .height = 1, .data = {200, 0, 0, 255}}, folder / "rock.2k/albedo.png");
    EXPECT_TRUE(exits(0, batch + "rock.2k/ -o out", "1 done, 0 failed"));
    EXPECT_THAT(files_in("out"), ElementsAre("report.jsonl", "rock.2k.png"));
}

TEST_F(BatchTest, AWrongJobCostsOnlyItself) {
    write("in/jobs.jsonl",
          "\xef\xbb\xbf{\"scene\": \"tile.gltf\", \"output\": \"a.png\", \"env_intensity\": 2}\r\n\r\n"
          R"({"scene": "tile.gltf", "output": "./A.png"}
        {"scene": "tile.gltf", "output": "a.png/b.png"}
        {"scene": "tile.gltf", "output": "../escaped.png"}
        {"scene": "tile.gltf", "output": "link/escaped.png"}
        {"scene": "tile.gltf", "output": "c.png", "tonemapp": "aces"}
        {"scene": "tile.gltf", "output": "d.png", "camera": "none"}
        {"scene": "tile.gltf", "output": "e.png", "env": "missing.hdr"}
        {"scene": "demo", "output": "f.png", "timeout": 0.000001}
        {"scene": )" +
              std::string(500000, '[') + "\n" + R"({"scene": "tile.gltf", "size": [8, 8]})");
    EXPECT_TRUE(exits(1, "mkdir out; ln -s ../in out/link; " + batch + "in/jobs.jsonl -o out", "2 done, 9 failed"));
    EXPECT_THAT(files_in("."),
                ElementsAre("in/jobs.jsonl", "in/tile.gltf", "out/a.png", "out/report.jsonl", "out/tile.png"));
    for (const char* words : {"'A.png' belongs to an earlier job", "'link/escaped.png' is not inside",
                              "no camera 'none'", "jobs.jsonl:7: a job has no key 'tonemapp'; the nearest is 'tonemap'",
                              "missing.hdr", "demo: reading it took more than", "nested"}) {
        EXPECT_THAT(errors_in("out/report.jsonl"), HasSubstr(words));
    }
}

TEST_F(BatchTest, TakesAnArrayOfJobsOrOneScene) {
    write("jobs.json", "\xef\xbb\xbf[\r\n{\"scene\": \"in/tile.gltf\",\r\n \"orbit\": [0, 90]}, 7, {\"scen\": 1}\r\n]");
    EXPECT_TRUE(exits(1, batch + "jobs.json -o out", "1 done, 2 failed"));
    EXPECT_THAT(errors_in("out/report.jsonl"), HasSubstr("jobs.json: job 3: a job has no key 'scen'"));
    write("jobs.json", "[\n{\"scene\": \"demo\"},\n]");
    EXPECT_TRUE(exits(1, batch + "jobs.json -o out", "jobs.json: this array of jobs is not JSON at line 3, column 1"));
    write("jobs.json", std::string(500000, '['));
    EXPECT_TRUE(exits(1, batch + "jobs.json -o out", "nested"));

    write("model.zip", std::string("PK\3\4\0\n{}\n", 9));
    EXPECT_TRUE(exits(1, batch + "model.zip -o out", "model.zip: this is neither a list of jobs"));

    write("job.json", "{\n  \"scene\": \"in/tile.gltf\"\n}\n");
    write("room.json", R"({"models": [{"file": "in/tile.gltf", "instances": [{"scale": [1, 2, 1]}]}], "burnish": 1})");
    for (const char* operand : {"in/tile.gltf", "job.json"})
        EXPECT_TRUE(exits(0, batch + operand + " -o one", "0 failed"));
    EXPECT_TRUE(exits(0, batch + "room.json -o one", "1 done"));
    EXPECT_THAT(files_in("one"), ElementsAre("report.jsonl", "room.png", "tile.png"));
}

TEST_F(BatchTest, FollowsLinkedFoldersOnceAndSaysWhatItLeavesOut) {
    write("elsewhere/avatar.VRM", tile_model());
    const ShellResult result = shell(
        "cd in; ln -s ../elsewhere linked; ln -s ../elsewhere twice; ln -s .. up; "
        "ln -s ../nothing gone; cd ..; " +
        batch + "in -o out");
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(files_in("out"), ElementsAre("linked/avatar.png", "report.jsonl", "tile.png"));
    for (const std::string name : {"twice", "up", "gone"})
        EXPECT_THAT(result.text, HasSubstr(name + " is not searched"));
}

TEST_F(BatchTest, AnUnreadableFolderIsAFailure) {
    write("in/locked/tile.gltf", tile_model());
    // Root reads anything, but not in a user namespace of its own.
    const std::string as_user =
        "chmod 0 in/locked; [ $UID = 0 ] && as='unshare -U'; trap 'chmod 700 in/locked' EXIT; $as ";
    if (shell(as_user + "test ! -r in/locked").status != 0) GTEST_SKIP() << "cannot lock a folder";
    EXPECT_TRUE(exits(1, as_user + batch + "in -o out", "1 done, 1 failed"));
    EXPECT_THAT(errors_in("out/report.jsonl"), HasSubstr("in/locked: this folder cannot be read"));
}

TEST_F(BatchTest, AModelThatIsAddedBetweenShardsMovesNoOther) {
    for (int i = 1; i < 10; ++i) write(fmt::format("in/{}.gltf", i), tile_model());
    ASSERT_TRUE(exits(0, batch + "in -o out --shard 0/2"));
    const std::size_t first = read_lines("out/report-0-of-2.jsonl").size();
    EXPECT_THAT(first, testing::AllOf(testing::Ge(3U), testing::Le(7U)));
    write("in/0.gltf", tile_model());
    ASSERT_TRUE(exits(0, batch + "in -o out --shard 1/2", " 0 done before"));
    for (int i = 1; i < 10; ++i) EXPECT_TRUE(exists(folder / fmt::format("out/{}.png", i))) << i;
}

TEST_F(BatchTest, AWarningFromTheDeviceNamesItsJobAndIsInTheReport) {
    Json lights;
    for (int i = 0; i < 3001; ++i) lights[std::to_string(i)] = {{"type", "point"}};
    write("in/lamps.json", json_text({{"burnish", 1}, {"models", {{{"file", "tile.gltf"}}}}, {"lights", lights}}));
    write("jobs.jsonl", R"([{"scene": "in/lamps.json"}, {"scene": "in/tile.gltf"}])");
    const ShellResult result = shell(batch + "jobs.jsonl -o out --ground on --shadows sun");
    if (result.text.find("in software") == std::string::npos) GTEST_SKIP() << "only a software adapter warns of this";
    EXPECT_THAT(result.text, HasSubstr("lamps.json: a software adapter may drop lights"));
    for (const Json& line : read_lines("out/report.jsonl"))
        EXPECT_EQ(line.value("warnings", Json::array()).size(), line.at("output") == "lamps.png" ? 1U : 0U) << line;
}

TEST_F(BatchTest, NeedsNoStandardStreams) {
    EXPECT_TRUE(exits(0, batch + "in -o out <&- >&- 2>&-"));
    EXPECT_EQ(read_lines("out/report.jsonl").size(), 1U);
}

TEST_F(BatchTest, DepthAndCamerasLeadBackToTheSurface) {
    ASSERT_TRUE(exits(
        0, batch + "in -o out --views '20,80,2;-35,110' --frames 2 --fps 1 --unit-box on --channels beauty,depth,id"));
    const Json cameras = Json::parse(read("out/tile/cameras.json"));
    EXPECT_EQ(cameras.at("ids"), Json({{"1", "tile"}}));
    ASSERT_EQ(cameras.at("views").size(), 4U);
    for (const Json& view : cameras.at("views")) {
        const auto channel = [&](const char* name) {
            return read_floats("out/tile/" + view.at("files").at(name).get<std::string>());
        };
        const std::vector<float> depth = channel("depth");
        std::vector<int> id;
        for (const float bits : channel("id")) id.push_back(std::bit_cast<int>(bits));
        const std::vector<double> z_row = view.at("world_from_view").at(2);
        const auto number = [&](const char* key) { return view.at(key).get<double>(); };
        EXPECT_GT(std::ranges::count(id, 1), 20);
        for (int row = 0; row < 16; ++row) {
            for (int column = 0; column < 16; ++column) {
                const double d = depth.at(16 * row + column);
                EXPECT_EQ(d > 0, id.at(16 * row + column) == 1);
                if (d == 0) continue;
                const double x = (column + 0.5 - number("cx")) / number("fx") * d;
                const double y = (number("cy") - row - 0.5) / number("fy") * d;
                // The box around both frames is 4 x 4 x 2, so the tile moves from z = -1/4 to 1/4.
                EXPECT_NEAR(z_row[0] * x + z_row[1] * y - z_row[2] * d + z_row[3], number("time") / 2 - 0.25, 2e-3);
            }
        }
    }
}

TEST_F(BatchTest, ResumesAfterAKillAndShardsToTheSameFiles) {
    std::string jobs;
    for (int i = 0; i < 40; ++i)
        jobs += json_text({{"scene", "in/tile.gltf"},
                           {"output", fmt::format("{}.png", i)},
                           {"views", i == 20 ? "random:1" : "random:3"},  // Several would share a wider image.
                           {"size", {i == 20 ? faults::hang_width : 16, 16}}});
    write("jobs.jsonl", jobs);
    const std::string command = batch + "jobs.jsonl --lighting random ";
    // The first run cannot end, since its driver hangs halfway.
    ASSERT_TRUE(exits(0, faulty_driver + command +
                             "-o broken --workers 1 & "
                             "until [ -s broken/report.jsonl ] || ! kill -0 $!; do sleep 0.01; done; "
                             "kill -9 $!; wait; printf '{\"cut' >>broken/report.jsonl"));
    ASSERT_LT(std::ranges::count(read("broken/report.jsonl"), '\n'), 40);
    ASSERT_TRUE(exits(0, command + "-o broken", "0 failed"));
    ASSERT_TRUE(
        exits(0, command + "-o whole --shard 1/2 && " + command + "-o whole --shard 2/2", "0 failed, 0 done before"));
    EXPECT_TRUE(exits(0, "diff -r -x 'report*' broken whole"));
    EXPECT_EQ(files_in("broken").size(), 39 * 4 + 2 + 1U);
    EXPECT_NE(read("whole/0/000.png"), read("whole/1/000.png"));
    EXPECT_TRUE(exits(0, command + "-o whole", "40 done before"));
    if (test::tests_windows_program()) return;  // Windows' locks are not flock's.
    EXPECT_TRUE(exits(1, "flock whole/report.jsonl " + command + "-o whole", "another run"));
}

}  // namespace
}  // namespace burnish::app
