// The library's batch, on a square whose every pixel can be worked out.
#include <burnish/batch.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <numbers>

#include "io/disk.h"
#include "io/images/codecs.h"
#include "io/samples/samples.h"
#include "scene/expect_error.h"

namespace burnish {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using JobOptions = std::vector<std::pair<const char*, std::string>>;

class LibraryBatch : public testing::Test {
protected:
    /// A square of side 2 about (10, 0, 0), and two cameras 4 in front of it, the second 1 to the right. At 16 pixels
    /// with a focal length of 16, it covers 8 x 8 of them.
    LibraryBatch() {
        folder.write("square.obj",
                     "mtllib a.mtl\no square\nusemtl paint\nv 9 -1 0\nv 11 -1 0\nv 11 1 0\nv 9 1 0\nf 1 2 3 4\n");
        folder.write("a.mtl", "newmtl paint\nKd 1 0 0\n");
        folder.write("two.json", R"({"fl_x": 16, "w": 16, "h": 16, "frames": [
            {"transform_matrix": [[1, 0, 0, 10], [0, 1, 0, 0], [0, 0, 1, 4]]},
            {"transform_matrix": [[1, 0, 0, 11], [0, 1, 0, 0], [0, 0, 1, 4]]}]})");
    }

    [[nodiscard]] BatchJob job_with(const JobOptions& options) const {
        BatchJob job{.scene = io::utf8(folder / "square.obj"), .settings = {{"quality", "plain"}, {"env", "1,1,1"}}};
        apply_job_option(job, "views", io::utf8(folder / "two.json"));
        for (const auto& [name, text] : options) apply_job_option(job, name, text);
        name_output(job);
        return job;
    }

    static const io::Bytes& file_of(const JobResult& result, const std::string& name) {
        const auto file = std::ranges::find(result.files, "square/" + name, &EncodedFile::name);
        if (file == result.files.end()) throw std::runtime_error("there is no " + name + ". " + result.error);
        return file->bytes;
    }

    /// One value of one pixel of a .npy file.
    template <class T>
    static T value_at(const io::Bytes& npy, std::size_t column, std::size_t row, std::size_t components = 1,
                      std::size_t component = 0) {
        const std::size_t start = npy.size() - components * 256 * sizeof(T);
        return io::load_unaligned<T>(&npy.at(start + ((row * 16 + column) * components + component) * sizeof(T)));
    }

    samples::Folder folder;
};

TEST_F(LibraryBatch, MakesEachChannelAndSaysWhatIsInIt) {
    const std::vector jobs{
        job_with({{"channels", "depth,id,material_id,instance_id,position,flow"}, {"depth_format", "png"}}),
        job_with({{"channels", "position,id"},
                  {"unit-box", "on"},
                  {"views", "0,90,2"},
                  {"size", "16x16"},
                  {"id-format", "png"}}),
        job_with({{"channels", "depth"}, {"depth-format", "png"}, {"depth-scale", "20000"}}),
        job_with({{"cameras", "colmap"}, {"channels", "id"}, {"size", "8x8"}}), job_with({{"views", "missing.json"}})};
    const std::vector<JobResult> results = Batch().run(jobs);

    const JobResult& all = results[0];
    const Image depth = io::open_image(file_of(all, "000.depth.png")).decode();
    ASSERT_EQ(depth.format, PixelFormat::r16);
    EXPECT_EQ(value_at<std::uint16_t>(depth.data, 4, 4), 4000);
    EXPECT_EQ(value_at<std::uint16_t>(depth.data, 3, 4), 0);
    EXPECT_THAT(std::string(io::as_text(file_of(all, "000.id.npy"))), HasSubstr("'<i4'"));
    EXPECT_NEAR(value_at<float>(file_of(all, "000.position.npy"), 4, 4, 3, 0), 9.125, 1e-4);
    EXPECT_NEAR(value_at<float>(file_of(all, "000.flow.npy"), 4, 4, 2, 0), -4, 1e-3);
    EXPECT_NEAR(value_at<float>(file_of(all, "001.flow.npy"), 4, 4, 2, 0), 4, 1e-3);
    const auto cameras = nlohmann::json::parse(file_of(all, "cameras.json"));
    EXPECT_EQ(cameras.at("depth_scale"), 1000);
    EXPECT_EQ(cameras.at("material_ids").at(std::to_string(value_at<int>(file_of(all, "000.material-id.npy"), 4, 4))),
              "paint");
    EXPECT_EQ(cameras.at("views").at(1).at("flow_to"), 0);
    for (const std::string channel : {"id", "material-id", "instance-id"}) {
        const auto& boxes = cameras.at("views").at(1).at("boxes").at(channel);
        ASSERT_EQ(boxes.size(), 1U) << channel;
        EXPECT_EQ(boxes[0].at("id"), value_at<int>(file_of(all, "001." + channel + ".npy"), 0, 4));
        EXPECT_EQ(boxes[0].at("name"), channel == "material-id" ? "paint" : "square");
        EXPECT_EQ(boxes[0].at("pixels"), 64);
        EXPECT_THAT(boxes[0].at("box").get<std::vector<int>>(), ElementsAre(0, 4, 8, 8));
    }
    EXPECT_THAT(all.inputs, testing::Contains(testing::EndsWith("two.json")));

    // In the unit box, from 2 away with 45 degrees.
    const io::Bytes& boxed = file_of(results[1], "000.position.npy");
    EXPECT_NEAR(value_at<float>(boxed, 8, 8, 3, 0), std::tan(std::numbers::pi / 8) / 8, 1e-4);
    EXPECT_EQ(value_at<float>(boxed, 0, 0, 3, 0), 0);
    EXPECT_EQ(results[1].files.size(), 3U) << "the depth that it needed gets no file";
    EXPECT_GT(value_at<std::uint16_t>(io::open_image(file_of(results[1], "000.id.png")).decode().data, 8, 8), 0);

    EXPECT_THAT(results[2].error, HasSubstr("does not fit a 16-bit PNG at a depth-scale of 20000; one of 10000"));
    EXPECT_TRUE(results[2].files.empty());
    EXPECT_THAT(std::string(io::as_text(file_of(results[3], "sparse/0/cameras.txt"))),
                HasSubstr("PINHOLE 8 8 8 8 4 4"));
    EXPECT_EQ(std::ranges::count(file_of(results[3], "sparse/0/points3D.txt"), '\n'), 1 + 2 * 16);
    EXPECT_THAT(results[4].error, HasSubstr("missing.json: there is no such file"));
}

TEST_F(LibraryBatch, GivesTheSameFilesOnAnyNumberOfDevicesAndOutlivesItsHost) {
    std::vector<BatchJob> jobs;
    jobs.reserve(12);
    for (int i = 0; i < 12; ++i)
        jobs.push_back(
            job_with({{"channels", "depth"}, {"views", "random:2"}, {"size", "8x8"}, {"seed", std::to_string(i % 6)}}));
    Batch batch({.workers = 3, .devices = 2, .queue_bytes = 1U << 20U});

    struct FailingHost : BatchHost {
        NumberedJob endless;
        std::optional<NumberedJob> next_job() override { return endless; }
        void store(const NumberedJob& /*job*/, std::size_t /*part*/, std::vector<EncodedFile> /*files*/) override {}
        void job_ended(const NumberedJob& /*job*/, JobResult /*result*/) override { throw std::range_error("enough"); }
    } host;
    host.endless.job = jobs[0];
    EXPECT_THROW(batch.run(host), std::range_error);

    EXPECT_THROW(batch.run(jobs, [](std::string_view, float) { throw std::range_error("stop"); }), std::range_error);

    float done = 0;
    const std::vector<JobResult> results = batch.run(jobs, [&](std::string_view, float share) { done = share; });
    EXPECT_EQ(done, 1);
    for (std::size_t i = 0; i < 6; ++i) {
        EXPECT_EQ(file_of(results[i], "001.depth.npy"), file_of(results[i + 6], "001.depth.npy"));
        EXPECT_NE(file_of(results[i], "001.depth.npy"), file_of(results[i + 1], "001.depth.npy"));
    }
    EXPECT_TRUE(throws_with("no usable adapter", [&] { Batch({.device = {"no such adapter"}}).run(jobs); }));
}

TEST_F(LibraryBatch, NumbersViewsSoThatTheirNamesSortInTheirOrder) {
    std::vector jobs{job_with({{"channels", "depth"}, {"size", "1x1"}, {"views", "1000"}}),
                     job_with({{"channels", "depth"}, {"size", "1x1"}, {"views", "1001"}})};
    jobs[1].samples = true;
    const std::vector<JobResult> results = Batch().run(jobs);
    for (const char* name : {"000.depth.npy", "999.depth.npy"}) EXPECT_FALSE(file_of(results[0], name).empty());
    for (const char* name : {"0000.depth.npy", "0999.depth.npy", "0999.json", "1000.depth.npy", "1000.json"})
        EXPECT_FALSE(file_of(results[1], name).empty());
}

TEST_F(LibraryBatch, TellsHowFarALongJobHasCome) {
    struct FollowingHost : BatchHost {
        std::optional<NumberedJob> waiting;
        std::vector<float> shares;
        std::optional<NumberedJob> next_job() override { return std::exchange(waiting, std::nullopt); }
        void store(const NumberedJob& /*job*/, std::size_t /*part*/, std::vector<EncodedFile> /*files*/) override {}
        void job_ended(const NumberedJob& /*job*/, JobResult result) override { EXPECT_EQ(result.error, ""); }
        void job_progress(const NumberedJob& /*job*/, float share) override { shares.push_back(share); }
    } host;
    // Views of different sizes are drawn apart.
    BatchJob job = job_with({{"channels", "depth"}});
    for (const std::uint32_t side : {8U, 8U, 4U, 8U})
        job.views.cameras.push_back({.camera = {.intrinsics = Intrinsics{4, 4, 2, 2, Size{side, side}}}});
    host.waiting = NumberedJob{0, job};
    Batch({.workers = 1}).run(host);
    EXPECT_THAT(host.shares, ElementsAre(0.5F, 0.75F));
}

TEST_F(LibraryBatch, LaysViewsOutInBandsAndRanges) {
    Renderer renderer;
    renderer.set_scene(import_here({.source = job_with({}).scene, .shape = "sphere"}).scene);
    const auto views_with = [&](const JobOptions& options) {
        return plan_views(job_with(options).views, {}, renderer).settings;
    };
    const auto height = [](const Settings& view) { return std::cos(view.orbit.value()[1] * std::numbers::pi / 180); };

    // Each view stands for an equal share of the area, and so of the height.
    const std::vector<Settings> half = views_with({{"views", "hemisphere:4"}});
    const std::vector<Settings> band = views_with({{"views", "sphere:4"}, {"elevation", "-30,30"}});
    const std::vector<Settings> spiral = views_with({{"views", "4"}, {"elevation", "0,60"}});
    for (int i = 0; i < 4; ++i) {
        EXPECT_NEAR(height(half.at(i)), 0.875 - 0.25 * i, 1e-12);
        EXPECT_NEAR(height(band.at(i)), 0.375 - 0.25 * i, 1e-12);
        EXPECT_NEAR(spiral.at(i).orbit.value()[1], 90 - 20 * i, 1e-12);
    }

    double mean_distance = 0;
    double mean_fov = 0;
    for (const Settings& view : views_with({{"views", "random:400"},
                                            {"elevation", "30,90"},
                                            {"distance", "2,4"},
                                            {"fov-range", "20,60"},
                                            {"unit-box", "on"}})) {
        EXPECT_GE(height(view), 0.5);
        EXPECT_NEAR(view.orbit.value()[2], 6, 2);
        EXPECT_NEAR(view.fov.value(), 40, 20);
        mean_distance += view.orbit.value()[2] / 400;
        mean_fov += view.fov.value() / 400;
    }
    EXPECT_NEAR(mean_distance, 6, 0.2);
    EXPECT_NEAR(mean_fov, 40, 2);
    for (const Settings& view : views_with({{"views", "0,90;0,90"}, {"fov-range", "20,60"}}))
        EXPECT_NEAR(view.orbit.value()[2] * std::tan(view.fov.value() * std::numbers::pi / 360), 1 / 0.9, 1e-3);

    EXPECT_TRUE(throws_with("with a count, such as sphere:24", [&] { views_with({{"views", "sphere"}}); }));
    EXPECT_TRUE(throws_with("elevation needs a pattern", [&] { views_with({{"elevation", "10"}}); }));
    EXPECT_TRUE(throws_with("smaller number first", [&] { views_with({{"views", "3"}, {"distance", "3,2"}}); }));
    EXPECT_TRUE(throws_with("the nearest is 'fov-range'", [&] { views_with({{"fov_rnage", "1"}}); }));
}

}  // namespace
}  // namespace burnish
