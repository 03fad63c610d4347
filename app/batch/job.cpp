#include "batch/job.h"

#include <burnish/files.h>

#include <algorithm>

#include "common/session.h"

namespace burnish::app {
namespace {

std::string absolute_text(const std::string& path) {
    return path.empty() ? "" : to_text(std::filesystem::absolute(to_path(path)));
}

std::uint64_t recipe_of(const BatchJob& work, const Arguments& arguments) {
    std::string text = fmt::format("{}\n{}\n{}\n{}\n", work.scene, work.asset_root, work.shape, work.samples);
    for (const JobOption& option : job_option_table()) {
        const bool names_file = option.name == "views" && !work.views.camera_file.empty();
        text += (names_file ? work.views.camera_file : arguments.text(option.name)) + '\n';
    }
    for (const auto& [name, value] : work.settings) text += fmt::format("{}={}\n", name, value);
    return hash_text(text);
}

}  // namespace

std::vector<Option> job_options() {
    std::vector<Option> options;
    for (const auto& [name, form, help, fallback, apply] : job_option_table()) {
        options.push_back({std::string(name), std::string(form), std::string(help), std::string(fallback)});
    }
    const std::vector<Option> own{
        {"timeout", "SECONDS", "Fail a job if one of its files takes longer than this to read", "60"},
        {"draw-timeout", "SECONDS|auto",
         "Fail a job if the GPU takes longer than this to receive its scene or to draw one view. auto is 10 minutes, "
         "or 2 hours without a GPU, and more for over 32 samples",
         "auto"}};
    return options + own + scene_options();
}

Job make_job(const Arguments& arguments) {
    const bool builtin = std::ranges::count(builtin_scene_names(), arguments.operand) != 0;
    BatchJob work{.scene = builtin ? arguments.operand : absolute_text(arguments.operand),
                  .asset_root = absolute_text(arguments.text("asset-root")),
                  .shape = load_options(arguments).shape,
                  .settings = arguments.settings,
                  .samples = arguments.has("webdataset")};
    for (const JobOption& option : job_option_table()) option.apply(work, option.name, arguments.text(option.name));
    validate(work);
    work.views.camera_file = absolute_text(work.views.camera_file);
    for (auto& [name, value] : work.settings) {
        if (name == "env" && names_environment_file(value)) value = absolute_text(value);
    }
    const std::string draw_timeout = arguments.text("draw-timeout");
    return {.work = work,
            .timeout_seconds = to_number("timeout", arguments.text("timeout"), 1e-6, 1e6),
            .draw_timeout_seconds = draw_timeout == "auto" ? 0 : to_number("draw-timeout", draw_timeout, 1e-6, 1e6),
            .recipe = recipe_of(work, arguments)};
}

std::uint64_t request_key(const Job& job) {
    return hash_text(fmt::format("{} {} {}", job.recipe, job.work.format, job.work.output));
}

std::uint64_t source_key(const Job& job) {
    return hash_text(job.work.scene + '\n' + job.work.asset_root);
}

}  // namespace burnish::app
