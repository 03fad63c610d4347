#include "batch/job_list.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <iostream>

#include "batch/model_folder.h"
#include "common/outputs.h"
#include "common/scene_facts.h"
#include "system/system.h"

namespace burnish::app {
namespace {

/// The model's place under `folder` is its picture's place. Models that would share a name keep their extensions.
std::vector<Job> jobs_from_folder(const Path& folder, Arguments arguments, std::vector<std::string>& warnings) {
    FoundModels found = find_models(folder);
    warnings = std::move(found.warnings);
    std::map<std::string, int> uses;
    for (const Path& model : found.models) {
        ++uses[folded(Path(model).replace_extension())];
        for (Path name = model; !name.empty(); name = name.parent_path()) ++uses[folded(name)];
    }

    std::vector<Job> jobs;
    for (const auto& [name, why] : found.unreadable) {
        const std::string path = to_text(folder / name);
        jobs.push_back({.name = to_text(name),
                        .work = {.scene = path},
                        .error = fmt::format("{}: this folder cannot be read: {}", path, why)});
    }
    for (const Path& model : found.models) {
        arguments.operand = to_text(folder / model);
        Job& job = jobs.emplace_back(make_job(arguments));
        job.name = to_text(model);
        const Path stem = Path(model).replace_extension();
        name_output(job.work, Path(uses[folded(stem)] == 1 ? stem : model) += job.work.format);
    }
    return jobs;
}

std::vector<Job> one_job(const Arguments& arguments, const Path& output = {}) {
    Job job = make_job(arguments);
    name_output(job.work, output.empty() ? output : Path(output) += job.work.format);
    job.name = job.work.output;
    return {std::move(job)};
}

std::string read_job_text(std::istream& stream, const Path& file) {
    std::string text;
    for (std::string line; std::getline(stream, line);) text += line + '\n';
    if (!stream.eof()) throw file_error(file, "cannot be read: {}", last_system_error());
    return text;
}

std::vector<Job> all_jobs(const Arguments& arguments, const Path& folder, std::vector<std::string>& warnings) {
    const Path source = to_path(arguments.operand);
    if (arguments.operand == "-") return jobs_from_text(read_job_text(std::cin, source), source, arguments);
    if (is_directory(source)) {
        std::error_code missing;
        if (equivalent(source, folder, missing))
            throw usage_error("-o cannot be the models' own folder, where pictures could be taken for textures");
        if (std::vector<Job> jobs = jobs_from_folder(source, arguments, warnings); !jobs.empty()) return jobs;
        const std::filesystem::directory_iterator files(source);
        if (std::none_of(begin(files), end(files), names_an_image))
            throw file_error(source, "there are no {} files in or below it, and no textures in it", model_extensions);
        return one_job(arguments, real_path(source).filename());
    }
    const bool builtin = !exists(source) && std::ranges::count(builtin_scene_names(), arguments.operand) != 0;
    if (builtin || has_extension(source, model_extensions) || has_extension(source, ".burnish"))
        return one_job(arguments);
    std::ifstream file(source, std::ios::binary);
    const std::string text = read_job_text(file, source);
    return is_scene_file(text) ? one_job(arguments) : jobs_from_text(text, source, arguments);
}

/// By name, so that a job that is added or removed moves no other.
std::uint32_t shard_of(const Job& job, std::uint32_t count) {
    std::string name = job.name;
    std::ranges::replace(name, '\\', '/');  // Shards may run on Windows and on Linux.
    const std::uint64_t hash = hash_text(name);
    return static_cast<std::uint32_t>((hash ^ hash >> 32U) % count);  // FNV's low bits alone are poorly mixed.
}

}  // namespace

Shard parse_shard(const std::string& text) {
    const std::vector<std::string> parts = split(text, '/');
    if (parts.size() != 2) throw usage_error("shard cannot be '{}': it takes I/N, such as 0/4", text);
    const std::uint32_t count = to_whole_number("the N of shard", parts[1], 1, 1'000'000);
    return {to_whole_number("the I of shard", parts[0], 0, count) % count, count};
}

void JobList::add(std::vector<Job> jobs) {
    // Every shard settles all claims in the same order, so they agree on who owns an output.
    for (Job& job : jobs) {
        if (job.error.empty()) job.error = claims.claim(job);
        (shard_of(job, shard.count) == shard.index ? share : others).push_back(std::move(job));
    }
}

void JobList::take_text(std::string_view text) {
    if (!stream) return;
    add(text.empty() ? stream->finish() : stream->take(text));
    if (text.empty()) stream.reset();
}

JobList list_jobs(const Arguments& arguments, const Path& folder, Shard shard) {
    // A wrong option is the command line's fault, not each job's.
    const std::string camera_file = make_job(arguments).work.views.camera_file;
    if (!camera_file.empty()) load_cameras(to_path(camera_file));

    JobList list{to_path(arguments.operand), shard, OutputClaims(folder)};
    // A file is read whole, so that all that its jobs read is known before anything is replaced.
    if (arguments.operand == "-" && !stdin_is_file()) {
        list.stream.emplace(list.source, arguments);
    } else {
        list.add(all_jobs(arguments, folder, list.warnings));
    }
    return list;
}

}  // namespace burnish::app
