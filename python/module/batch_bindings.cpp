// Batches of scenes to files in memory, camera files and shards.
#include <burnish/batch.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/string.h>

#include "bindings.h"

namespace burnish::python {
namespace {

using std::filesystem::path;

class BatchSession {
public:
    BatchSession(const std::string& adapter, unsigned workers)
        : batch_(new Batch({.device = {.adapter = adapter, .on_warning = warnings.callback()}, .workers = workers})) {}

    void close() { batch_.reset(); }
    void abandon() { static_cast<void>(batch_.release()); }  // NOLINT(bugprone-unused-return-value)

    /// `scenes` are pairs of a name and a path. Returns each one's error, warnings and files.
    nb::list run(const BatchJob& common, nb::handle scenes, nb::handle report) {
        if (!batch_) throw Error(Error::Kind::usage, "this batch is closed");
        std::vector<BatchJob> jobs;
        for (const auto& [name, scene] : from_python<Scene::TextPairs>(scenes, {"scenes"})) {
            BatchJob& job = jobs.emplace_back(common);
            job.scene = scene;
            const std::string output = name + job.format;
            name_output(job, std::u8string(output.begin(), output.end()));
        }
        std::vector<JobResult> ended;
        run_interruptibly(report, [&](const ProgressCallback& progress) { ended = batch_->run(jobs, progress); });

        nb::list results;
        for (JobResult& result : ended) {
            nb::dict files;
            for (const auto& [name, bytes] : std::exchange(result.files, {}))
                files[text_to_python(name)] = nb::bytes(bytes.data(), bytes.size());
            results.append(nb::make_tuple(to_python(result.error), to_python(result.warnings), files));
        }
        return results;
    }

    Warnings warnings;

private:
    std::unique_ptr<Batch> batch_;
};

/// All of a job but its scene and its output.
BatchJob common_job(nb::handle options, nb::handle cameras, nb::handle asset_root, bool samples) {
    BatchJob job{.asset_root = text_from_python(asset_root, {"asset_root"}), .samples = samples};
    for (const auto& [name, text] : from_python<Scene::TextPairs>(options, {"options"}))
        apply_job_option(job, name, text);
    if (!cameras.is_none()) {
        job.views.pattern = ViewLayout::Pattern::cameras;
        job.views.cameras = viewpoints_from_python(cameras);
    }
    validate(job);
    return job;
}

nb::object read_camera_file(nb::handle file, nb::handle size, Warnings& warnings) {
    ViewLayout layout{.camera_file = text_from_python(file, {"path"})};
    const auto fallback = from_python<Size>(size, {"size"});
    without_gil([&] { load_cameras(layout, fallback, false, warnings.callback()); });
    return viewpoints_to_python(layout.cameras);
}

void write_shard(const path& file, const nb::list& named_bytes) {
    std::vector<EncodedFile> files;
    for (const nb::handle item : named_bytes) {
        const auto bytes = nb::cast<nb::bytes>(item[1]);
        const auto* const first = static_cast<const std::uint8_t*>(bytes.data());
        files.push_back({text_from_python(item[0], {"name"}), {first, first + bytes.size()}});
    }
    without_gil([&] {
        ShardWriter writer(file);
        writer.add(files);
        writer.finish();
    });
}

}  // namespace

void bind_batch(nb::module_& module) {
    const nb::class_<BatchJob> job(module, "Job");
    module.def("common_job", common_job, nb::arg(), nb::arg().none(), nb::arg(), nb::arg());
    module.def("job_settings", [](const BatchJob& common) { return layered_settings({}, {}, common.settings); });
    module.def("load_cameras", read_camera_file);
    module.def("write_shard", write_shard);
    nb::class_<BatchSession>(module, "BatchSession")
        .def(nb::init<const std::string&, unsigned>())
        .def("run", &BatchSession::run)
        .def("close", &BatchSession::close, nb::call_guard<nb::gil_scoped_release>())
        .def("abandon", &BatchSession::abandon)
        .def("take", [](BatchSession& self) { return to_python(self.warnings.take()); });
}

}  // namespace burnish::python
