#include "batch/load_stage.h"

#include <burnish/files.h>
#include <burnish/serialize.h>

#include "io/disk.h"
#include "scene/material_links.h"

burnish::Imported burnish::import_here(const ImportRequest& request) {
    Imported result;
    LoadReport report;
    const batch::StageClock clock;
    try {
        const io::Path source = io::path_from_utf8(request.source);
        if (request.wanted == ImportRequest::Wanted::environment) {
            if (names_environment_file(request.source)) report.consulted_paths[source] = path_stamp(source);
            result.environment = load_environment(request.source);
        } else {
            result.scene =
                load_scene(source, {.asset_root = io::path_from_utf8(request.asset_root),
                                    .shape = request.shape,
                                    .on_warning = [&](std::string_view text) { result.warnings.emplace_back(text); },
                                    .report = &report});
        }
    } catch (const std::exception& error) {
        result.error = batch::failure_text(error);
    }
    if (request.wanted == ImportRequest::Wanted::dependencies) result = {};
    for (const auto& [path, stamp] : report.consulted_paths)
        result.dependencies.paths.emplace_back(io::utf8(path), stamp);
    for (const auto& [path, stamp] : report.listed_folders)
        result.dependencies.folders.emplace_back(io::utf8(path), stamp);
    for (const io::Path& file : report.files) result.files.push_back(io::utf8(file));
    result.import_ms = clock.ms();
    return result;
}

namespace burnish::batch {
namespace {

Imported import_for(Task& task, BatchHost& host, const ImportRequest& request) {
    Imported imported = host.import(task.numbered, request);
    if (!imported.error.empty()) throw Error(Error::Kind::input, imported.error);
    return imported;
}

void note_input(Task& task, const std::string& file) {
    task.update([&](JobResult& result) { result.inputs.push_back(io::utf8(absolute(io::path_from_utf8(file)))); });
}

void read_camera_file(LoadedJob& loaded) {
    Task& task = *loaded.task;
    const std::string& file = loaded.views.camera_file;
    note_input(task, file);
    const std::uint64_t stamp = path_stamp(io::path_from_utf8(file));
    task.update([&](JobResult& result) { result.dependencies.paths.emplace_back(file, stamp); });
    load_cameras(loaded.views, loaded.settings.size, gives_setting(task.job.settings, "size"),
                 [&](std::string_view text) { task.warn(text); });
}

}  // namespace

std::optional<LoadedJob> JobLoader::load(const std::shared_ptr<Task>& task, BatchHost& host) try {
    const BatchJob& job = task->job;
    validate(job);
    if (job.output.empty()) throw Error(Error::Kind::usage, "the job has no output; see name_output");
    Imported imported = import_for(*task, host, {ImportRequest::Wanted::scene, job.scene, job.asset_root, job.shape});
    task->add_time("import", imported.import_ms);
    task->add_time("hand_over", imported.hand_over_ms);
    task->update([&](JobResult& result) {
        result.warnings = std::move(imported.warnings);
        result.dependencies = std::move(imported.dependencies);
    });
    for (const std::string& file : imported.files) note_input(*task, file);
    for_each_shader(imported.scene, [&](const auto& owner) {
        if (job.run_shaders) return;
        throw Error(Error::Kind::input, "it has a shader, " + io::printable(owner.shader) +
                                            ", which is code: if you trust it, give --run-shaders on");
    });

    const Settings settings = layered_settings(Quality::still, imported.scene.settings, job.settings);
    LoadedJob loaded{task, std::move(imported.scene), settings, job.views, environment_for(*task, settings.env, host)};
    if (job.views.pattern == ViewLayout::Pattern::cameras && job.views.cameras.empty()) read_camera_file(loaded);
    loaded.bytes = serialized_size(loaded.scene) + loaded.environment->radiance.data.size();
    return loaded;
} catch (const std::exception& error) {
    task->fail(failure_text(error));
    return std::nullopt;
}

std::shared_ptr<const Environment> JobLoader::environment_for(Task& task, const std::string& source, BatchHost& host) {
    if (names_environment_file(source)) note_input(task, source);
    const std::shared_ptr<CachedEnvironment> cached = cache_entry(source);
    const std::scoped_lock lock(cached->loading);
    // A batch may run for days, and be given the same name for another sky.
    const auto changed = [](const auto& file) { return path_stamp(io::path_from_utf8(file.first)) != file.second; };
    if (!cached->environment || std::ranges::any_of(cached->stamps, changed)) {
        Imported sky = import_for(task, host, {ImportRequest::Wanted::environment, source});
        cached->environment = std::make_shared<const Environment>(std::move(sky.environment));
        cached->stamps = std::move(sky.dependencies.paths);
    }
    task.update(
        [&](JobResult& result) { std::ranges::copy(cached->stamps, back_inserter(result.dependencies.paths)); });
    return cached->environment;
}

std::shared_ptr<JobLoader::CachedEnvironment> JobLoader::cache_entry(const std::string& source) {
    constexpr std::size_t kept = 8;
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find(recent_, source, &CachedEnvironment::source);
    if (found != recent_.end()) {
        recent_.splice(recent_.begin(), recent_, found);
    } else {
        recent_.emplace_front(std::make_shared<CachedEnvironment>())->source = source;
    }
    if (recent_.size() > kept) recent_.pop_back();
    return recent_.front();
}

}  // namespace burnish::batch
