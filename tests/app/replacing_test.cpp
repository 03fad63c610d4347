// No command replaces a file that a job reads, and a batch replaces only what a batch wrote.
#include <burnish/batch.h>

#include "app/batch_fixture.h"
#include "io/samples/samples.h"

namespace burnish::app {
namespace {

class ReplacingTest : public BatchTest {
protected:
    const std::string texture = samples::png_of(200, 100, 50);

    /// The picture of wood.gltf has the name of chair.gltf's texture.
    ReplacingTest() {
        write("in/set/wood.gltf", tile_model());
        write("in/set/chair.gltf", textured_tile_model("wood.png"));
        write("in/set/wood.png", texture);
    }
};

TEST_F(ReplacingTest, NotEvenOverwriteReplacesWhatAJobOfAnyShardReads) {
    write("jobs.json", R"([{"scene": "in/set/wood.gltf"}, {"scene": "in/set/chair.gltf"}])");
    const char* refusal = "chair.gltf reads this file, so it will not be replaced";
    // The job that reads it is in another shard, which never starts.
    const std::uint32_t shards = 1000;
    const std::uint64_t hash = hash_text("wood.png");
    const std::string alone =
        fmt::format("jobs.json -o in/set --overwrite --shard {}/{}", (hash ^ hash >> 32U) % shards, shards);
    EXPECT_THAT(shell(batch + alone).text,
                testing::AllOf(testing::HasSubstr(refusal), testing::HasSubstr("0 done, 1 failed")));
    EXPECT_TRUE(exits(1, batch + "jobs.json -o in/set", "1 done, 1 failed"));
    EXPECT_TRUE(exits(1, batch + "jobs.json -o in/set --overwrite", refusal));  // The report knows by now.
    EXPECT_EQ(read("in/set/wood.png"), texture);
}

TEST_F(ReplacingTest, APictureDoesNotTakeThePlaceOfItsOwnMissingTexture) {
    write("in/lost.gltf", textured_tile_model("lost.png"));
    EXPECT_TRUE(exits(1, batch + "in/lost.gltf -o in", "the scene looks for this file"));
    EXPECT_FALSE(exists(folder / "in/lost.png"));
}

TEST_F(ReplacingTest, WhatNoBatchWroteNeedsOverwrite) {
    const std::string command = batch + "in/set/wood.gltf -o in/set ";
    EXPECT_TRUE(exits(1, command, "no batch wrote this file, or it has changed since; move it, or add --overwrite"));
    EXPECT_EQ(read("in/set/wood.png"), texture);
    EXPECT_TRUE(exits(0, "chmod 600 in/set/wood.png; " + command + "--overwrite"));
    EXPECT_NE(read("in/set/wood.png"), texture);
    EXPECT_TRUE(exits(0, "stat -c %a in/set/wood.png", "600"));

    EXPECT_TRUE(exits(0, command + "--fov 30", "1 done")) << "the report lists it";
    EXPECT_TRUE(exits(0, "rm in/set/report.jsonl; " + command + "--fov 30", "1 done")) << "nothing changes";
    write("in/set/wood.png", "retouched");
    EXPECT_TRUE(exits(1, command + "--fov 30", "it has changed since"));
    write("in/set/report.jsonl", R"({"scene":"wood.gltf","output":"wood.png","status":"ok","files":["wood.png"],)"
                                 R"("inputs":[],"fingerprint":"0"})"
                                 "\n");
    EXPECT_TRUE(exits(0, command, "1 done")) << "Burnish 0.2 wrote it";
}

TEST_F(ReplacingTest, PruningDeletesOnlyWhatTheJobWroteAndNothingReads) {
    const std::string command = batch + "-o out --show id ";
    ASSERT_TRUE(exits(0, command + "in/tile.gltf --views 5 --cameras colmap --show beauty"));
    write("out/tile/002.png", "retouched");
    write("out/tile/notes.txt", "mine");
    write("jobs.jsonl", R"({"scene": "in/tile.gltf", "views": 1, "show": "beauty"})"
                        "\n"
                        R"({"scene": "in/set/wood.gltf", "env": "out/tile/003.png"})");
    EXPECT_TRUE(exits(0, command + "jobs.jsonl", "no longer makes (6, such as tile/001.png); --prune deletes them"));
    EXPECT_TRUE(exists(folder / "out/tile/001.png"));

    EXPECT_THAT(shell(command + "jobs.jsonl --prune").text,
                testing::AllOf(testing::HasSubstr("wood.gltf reads this file"), testing::HasSubstr("2 done before")));
    EXPECT_THAT(files_in("out/tile"),
                testing::ElementsAre("000.png", "002.png", "003.png", "cameras.json", "notes.txt"));
    EXPECT_FALSE(exists(folder / "out/tile/sparse"));

    EXPECT_TRUE(exits(0, command + "in/tile.gltf --channels id --prune", "1 done"));
    EXPECT_THAT(files_in("out/tile"), testing::ElementsAre("000.id.npy", "002.png", "cameras.json", "notes.txt"));
}

TEST_F(ReplacingTest, StatisticsAndReportsReplaceNoInput) {
    const std::string scene = R"({"burnish": 1, "models": [{"file": "in/tile.gltf"}]})";
    const std::string jobs = R"({"scene":"s.json"})"
                             "\n";
    write("s.json", scene);
    write("outer.json", R"({"burnish": 1, "models": [{"file": "s.json"}]})");
    write("report.jsonl", jobs);
    write("notes.txt", "mine");
    EXPECT_TRUE(exits(1, batch + "report.jsonl -o out --stats ./s.json --overwrite", "reads this file"));
    EXPECT_TRUE(exits(1, batch + "outer.json -o out --stats s.json --overwrite", "outer.json reads this file"));
    EXPECT_TRUE(exits(1, batch + "report.jsonl -o out --stats report.jsonl --overwrite", "the list of jobs"));
    EXPECT_TRUE(exits(1, batch + "report.jsonl -o out --stats notes.txt", "add --overwrite"));
    EXPECT_TRUE(exits(2, batch + "report.jsonl -o out --stats out/s.png", "the batch itself writes"));
    EXPECT_TRUE(exits(2, batch + "report.jsonl -o out --stats out/report.jsonl", "the batch itself writes"));
    EXPECT_TRUE(exits(1, batch + "report.jsonl -o . --overwrite", "this is not a batch's report"));
    EXPECT_EQ(read("s.json") + read("report.jsonl") + read("notes.txt"), scene + jobs + "mine");
    for (int run = 0; run < 2; ++run) EXPECT_TRUE(exits(0, batch + "report.jsonl -o out --stats stats.json"));
}

TEST_F(ReplacingTest, RenderKeepsATextureThatThisPictureDoesNotNeed) {
    write("in/set/bare.json",
          R"({"burnish": 1, "models": [{"file": "chair.gltf", "material": "new"}], "materials": {"new": {}}})");
    for (const std::string output : {"-o in/set/wood.png", "-o a.png --stats in/set/chair.gltf"})
        EXPECT_TRUE(exits(1, "burnish render in/set/bare.json " + output, "will not be replaced"));
    EXPECT_EQ(read("in/set/wood.png"), texture);
}

}  // namespace
}  // namespace burnish::app
