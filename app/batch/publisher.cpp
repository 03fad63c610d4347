#include "batch/publisher.h"

#include <algorithm>
#include <fstream>
#include <set>

#include "common/outputs.h"

namespace burnish::app {
namespace {

bool have_same_bytes(const Path& first, const Path& second) {
    std::ifstream one(first, std::ios::binary);
    std::ifstream other(second, std::ios::binary);
    using Bytes = std::istreambuf_iterator<char>;
    return one && other && std::equal(Bytes(one), Bytes(), Bytes(other), Bytes());
}

bool is_inside(const Path& path, const Path& real_folder) {
    const Path inside = real_path(path).lexically_relative(real_folder);
    return !inside.empty() && *inside.begin() != "..";
}

bool is_taken(const Path& path) {
    std::error_code missing;
    return exists(symlink_status(path, missing));
}

}  // namespace

void check_nothing_is_lost(const Path& path) {
    std::error_code broken_link;
    if (file_size(path, broken_link) == 0) return;
    throw file_error(path, "no batch wrote this file, or it has changed since; move it, or add --overwrite");
}

void Publisher::publish(const Path& waiting, const Job& job, const Outcome& outcome) const {
    inputs.learn(job, outcome.dependencies);
    std::unordered_set<std::string> looked_for;
    for (const auto& [path, stamp] : outcome.dependencies.paths) looked_for.insert(folded(to_path(path)));
    const Path output = folder / to_path(job.work.output);
    const bool is_new = !is_taken(output);

    for (const auto& [file, stamp] : outcome.files) {
        const Path path = folder / to_path(file);
        if (!is_new && is_taken(path)) {
            check_replaceable(path);
            inputs.check_unread(path);
            // The same bytes may be there without a report: it was deleted, or a run was killed just before its line.
            if (!overwrite && !earlier.wrote(file) && !have_same_bytes(waiting_file(waiting, job, file), path))
                check_nothing_is_lost(path);
        } else if (looked_for.contains(folded((real_folder / to_path(file)).generic_u8string()))) {
            throw file_error(path,
                             "the scene looks for this file, and would take a picture for it; choose another name");
        }
    }
    if (is_new) {
        make_folder(output.parent_path());
        return move_into_place(waiting, output);
    }
    std::set<Path> folders;
    for (const auto& [file, stamp] : outcome.files) folders.insert((folder / to_path(file)).parent_path());
    for (const Path& each : folders) {
        // COLMAP's files have folders of their own, which could be links.
        if (!is_inside(each, real_folder)) throw file_error(each, "this is not inside the output folder");
        make_folder(each);
    }
    for (const auto& [file, stamp] : outcome.files)
        move_into_place(waiting_file(waiting, job, file), folder / to_path(file));
}

std::optional<std::string> Publisher::tidy(const Job& job, const Stamps& files) const {
    const Path set = real_folder / to_path(job.work.output);
    std::vector<std::string> staying;
    std::string why = "--prune deletes them";
    for (const std::string& file : earlier.leftovers(job, files)) {
        Path path = real_folder / to_path(file);
        if (!is_inside(path, set)) continue;
        staying.push_back(file);
        if (!prune) continue;
        try {
            inputs.check_unread(path);
            remove(path);
            staying.pop_back();
        } catch (const std::exception& error) {
            why = describe(error);
        }
        // COLMAP's folders go once they are empty.
        for (std::error_code error; is_directory(symlink_status(path = path.parent_path(), error)) && path != set;) {
            if (!remove(path, error)) break;
        }
    }
    if (staying.empty()) return std::nullopt;
    return fmt::format("an earlier run left files that this job no longer makes ({}, such as {}); {}", staying.size(),
                       staying.front(), why);
}

}  // namespace burnish::app
