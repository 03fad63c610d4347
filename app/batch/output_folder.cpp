#include "batch/output_folder.h"

#include <algorithm>

#include "common/outputs.h"

namespace burnish::app {
namespace {

constexpr std::string_view staging_prefix = ".burnish-partial";

}  // namespace

OutputClaims::OutputClaims(const Path& folder) : root_(weakly_canonical(absolute(folder))) {
    if (!root_.has_filename()) root_ = root_.parent_path();  // It was given with a slash at its end.
}

std::string OutputClaims::claim(Job& job) {
    const auto refusal = [&](std::string_view why) {
        return fmt::format("{}: its output '{}' {}", job.scene, job.output, why);
    };
    std::error_code error;
    const Path place = weakly_canonical(root_ / to_path(job.output), error).lexically_relative(root_);
    if (error) return refusal("cannot be used: " + error.message());
    if (place.empty() || *place.begin() == ".." || place == ".") return refusal("is not inside the output folder");
    if (!place.has_filename()) return refusal("has no name");

    const std::string top = folded(*place.begin());
    if (top.starts_with(staging_prefix) || top.ends_with(".jsonl")) return refusal("has a name that the batch uses");
    bool taken = taken_.contains(folded(place));
    for (Path parent = place.parent_path(); !parent.empty(); parent = parent.parent_path()) {
        taken |= taken_.try_emplace(folded(parent), Use::shared_folder).first->second == Use::output;
    }
    if (taken) return refusal("belongs to an earlier job; give it another");
    taken_.emplace(folded(place), Use::output);
    job.output = to_text(place);
    return {};
}

Staging::Staging(const Path& folder, const std::string& suffix)
    : folder_(folder), staging_(folder / (std::string(staging_prefix) + suffix)) {
    remove_all(staging_);
    make_folder(staging_);
}

Staging::~Staging() {
    std::error_code ignored;
    remove_all(staging_, ignored);
}

Path waiting_place(const Path& staging, std::size_t job, const std::string& file) {
    // By hash, because a name may be too long to add anything to.
    return staging / fmt::format("{}-{:016x}{}", job, hash_text(file), to_text(to_path(file).extension()));
}

void Staging::publish(std::size_t job, std::span<const std::string> files, std::span<const std::string> inputs) const {
    std::vector<Path> input_paths(inputs.size());
    std::ranges::transform(inputs, input_paths.begin(), to_path);
    for (const std::string& file : files) {
        check_replaceable(folder_ / to_path(file));
        check_not_an_input(folder_ / to_path(file), input_paths);
    }
    make_folder((folder_ / to_path(files.front())).parent_path());
    for (const std::string& file : files) {
        std::error_code error;
        rename(waiting_place(staging_, job, file), folder_ / to_path(file), error);
        if (error) throw file_error(folder_ / to_path(file), "cannot be written: {}", error.message());
    }
}

void Staging::discard(std::size_t job, std::span<const std::string> files) const {
    std::error_code ignored;
    for (const std::string& file : files) remove(waiting_place(staging_, job, file), ignored);
}

}  // namespace burnish::app
