#include "measuring.h"

#include <algorithm>

#include "common/outputs.h"

namespace burnish::app {

Option filter_option() {
    return {"filter", "WORD,...", "Only cases with one of these in their name"};
}

bool selected(const std::string& name, const Arguments& arguments) {
    const auto in_name = [lower = to_lower(name)](const std::string& word) {
        return lower.find(word) != std::string::npos;
    };
    return !arguments.has("filter") || std::ranges::any_of(split(to_lower(arguments.text("filter")), ','), in_name);
}

Path list_of_cases(const Arguments& arguments, const char* name) {
    const Path given = absolute(to_path(arguments.operand));
    return is_directory(given) ? given / name : given;
}

std::vector<Option> timing_options(const std::string& folder) {
    const std::vector<Option> own{{"output", "DIR", "For times.json and a picture of each case", folder},
                                  filter_option()};
    return own + timing_budget_options() + device_options();
}

Recorder::Recorder(const Arguments& arguments)
    : folder_(arguments.path("output")), budget_(read_timing_budget(arguments)) {
    make_folder(folder_);
}

FrameTiming Recorder::measure(const std::string& name, Renderer& renderer, const Settings& settings) {
    FrameTiming timing = time_frames(renderer, settings, budget_);
    save_image(renderer.render(settings), file(name + ".png"));
    json_["adapter"] = renderer.adapter().name;
    record(name, json_timing(timing));
    return timing;
}

void Recorder::record(const std::string& name, const Json& figures) {
    json_["cases"][name] = figures;
    save_text(json_text(json_, 2), file("times.json"));  // After each case, in case the run is cut short.
}

std::string slowest_pass(const FrameTiming& timing) {
    const Times& passes = timing.stats.passes;
    const auto slowest = std::ranges::max_element(passes, {}, &Times::value_type::second);
    return passes.empty() ? "" : fmt::format("{} {:.3f}", slowest->first, slowest->second);
}

void print_line(const std::string& line) {
    fmt::print("{}\n", plain_text(line));
    std::fflush(stdout);
}

}  // namespace burnish::app
