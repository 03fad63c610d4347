#include "batch/job_inputs.h"

#include "batch/report.h"
#include "common/outputs.h"

namespace burnish::app {
namespace {

Path asset_root_of(const Job& job) {
    if (!job.work.asset_root.empty()) return real_path(to_path(job.work.asset_root));
    std::error_code missing;
    const Path scene = to_path(job.work.scene);
    return real_path(is_directory(scene, missing) ? scene : scene.parent_path());
}

std::uint64_t file_key(const Path& file) {
    return hash_text(folded(real_path(file)));
}

}  // namespace

void JobInputs::add(const Path& file, const std::string& reader) {
    readers_.try_emplace(file_key(file), &reader);
}

void JobInputs::learn(const Job& job, const Dependencies& dependencies) {
    known_sources_.insert(source_key(job));
    for (const auto& [path, stamp] : dependencies.paths) {
        if (stamp != 0) add(to_path(path), job.work.scene);
    }
}

void JobInputs::index_job(const Job& job) {
    if (job.recipe == 0) return;
    const BatchJob& work = job.work;
    for (const auto& [name, value] : work.settings) {
        if (name == "env" && names_environment_file(value)) add(to_path(value), work.scene);
    }
    if (!work.views.camera_file.empty()) add(to_path(work.views.camera_file), work.scene);
    const bool in_a_file = to_path(work.scene).is_absolute();
    if (!in_a_file || !by_source_.try_emplace(source_key(job), &job).second) return;
    add(to_path(work.scene), work.scene);
    unasked_by_root_[asset_root_of(job)].push_back(&job);
}

void JobInputs::read_reports() {
    StampChecker disk;
    for_each_receipt(folder_, [&](const Receipt& receipt) {
        const auto job = by_source_.find(receipt.source);
        if (job == by_source_.end() || !receipt.this_version || known_sources_.contains(receipt.source)) return;
        if (disk.unchanged(receipt.dependencies)) learn(*job->second, receipt.dependencies);
    });
}

void JobInputs::check_unread(const Path& file) {
    while (indexed_[0] < list_.share.size()) index_job(list_.share[indexed_[0]++]);
    while (indexed_[1] < list_.others.size()) index_job(list_.others[indexed_[1]++]);
    if (!std::exchange(reports_read_, true)) read_reports();
    const std::uint64_t key = file_key(file);
    for (Path root = real_path(file); root.has_relative_path() && !readers_.contains(key);) {
        root = root.parent_path();
        const auto around = unasked_by_root_.extract(root);
        if (!around) continue;
        for (const Job* job : around.mapped()) {
            if (!known_sources_.contains(source_key(*job))) learn(*job, find_(*job));
        }
    }
    if (const auto reader = readers_.find(key); reader != readers_.end()) {
        throw file_error(file, "the job of {} reads this file, so it will not be replaced; choose another name",
                         *reader->second);
    }
    if (key == file_key(list_.source)) throw file_error(file, "this is the list of jobs, so it will not be replaced");
}

}  // namespace burnish::app
