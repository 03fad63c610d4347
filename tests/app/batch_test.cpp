#include "app/workspace.h"

namespace burnish::app {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class BatchTest : public Workspace {
protected:
    /// A quick batch, whose operand and output are still to be given.
    const std::string batch = "burnish batch --size 16x16 --quality plain --workers 2 ";

    BatchTest() { write("in/tile.gltf", tile_model()); }

    [[nodiscard]] std::string errors_in(const Path& report) const {
        std::string errors;
        for (const Json& line : read_lines(report)) errors += line.value("error", "") + "\n";
        return errors;
    }
};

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

TEST_F(BatchTest, SaysWhatAListOfJobsIs) {
    write("jobs.json", "[\n{\"scene\": \"demo\"},\n]");
    EXPECT_TRUE(exits(1, batch + "jobs.json -o out", "jobs.json:2: this is not JSON at column 18; each job is one"));
    EXPECT_TRUE(exits(2, batch + "model.burnish -o out", "is one model"));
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
        const std::vector<float> id = channel("id");
        const std::vector<double> z_row = view.at("world_from_view").at(2);
        const auto number = [&](const char* key) { return view.at(key).get<double>(); };
        EXPECT_GT(std::ranges::count(id, 1.0F), 20);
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
        jobs += fmt::format(R"({{"scene": "in/tile.gltf", "output": "{}.png"}})"
                            "\n",
                            i);
    write("jobs.jsonl", jobs);
    const std::string command = batch + "jobs.jsonl --views random:3 --lighting random ";
    ASSERT_TRUE(exits(0, command + "-o broken & until [ -s broken/report.jsonl ] || ! kill -0 $!; do sleep 0.01; done; "
                                   "kill -9 $!; wait; printf '{\"cut' >>broken/report.jsonl"));
    ASSERT_LT(std::ranges::count(read("broken/report.jsonl"), '\n'), 40);
    ASSERT_TRUE(exits(0, command + "-o broken", "0 failed"));
    ASSERT_TRUE(exits(0, command + "-o whole --shard 1/2 && " + command + "-o whole --shard 2/2", "20 done"));
    EXPECT_TRUE(exits(0, "diff -r -x 'report*' broken whole"));
    EXPECT_EQ(files_in("broken").size(), 40 * 4 + 1U);
    EXPECT_NE(read("whole/0/000.png"), read("whole/1/000.png"));
    EXPECT_TRUE(exits(0, command + "-o whole", "40 done before"));
    EXPECT_TRUE(exits(1, "flock whole/report.jsonl " + command + "-o whole", "another run"));
}

}  // namespace
}  // namespace burnish::app
