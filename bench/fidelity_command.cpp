// Scores Burnish and its peers against a path tracer's pictures.
#include <algorithm>

#include "benchmarks.h"
#include "common/console.h"
#include "common/frame_timing.h"
#include "common/json_values.h"
#include "common/outputs.h"
#include "common/session.h"
#include "measuring.h"
#include "pictures.h"
#include "scenarios.h"

namespace burnish::app {
namespace {

constexpr const char* own_name = "burnish";
constexpr std::uint32_t sheet_picture_side = 200;

struct FidelityResult {
    std::string name;
    std::map<std::string, double> scores;  ///< By renderer.
    std::string best_peer;                 ///< Among those that work in real time.
    std::string worst_peer;
    double render_ms = 0;
    std::vector<Panel> overview;  ///< Ours, the reference and their difference, small.

    /// Positive where Burnish is closer to the reference than that peer.
    [[nodiscard]] double lead_over(const std::string& peer) const {
        return scores.contains(own_name) && scores.contains(peer) ? scores.at(peer) - scores.at(own_name) : 0;
    }
};

Image load_golden(const Path& path) {
    Image picture = load_image(path);
    if (picture.format != PixelFormat::rgba8) throw file_error(path, "this is not an 8-bit colour picture");
    return picture;
}

FidelityResult score_peers(const Scenario& scenario, const Image& reference, const Arguments& arguments) {
    FidelityResult result{.name = scenario.name};
    for (const auto& [peer, path] : scenario.goldens) {
        if (peer == arguments.text("reference")) continue;
        const double score = result.scores[peer] =
            difference_db(resized(load_golden(path), reference.width, reference.height), reference);
        if (std::ranges::count(split(arguments.text("offline"), ','), peer) != 0) continue;
        if (result.best_peer.empty() || score < result.scores[result.best_peer]) result.best_peer = peer;
        if (result.worst_peer.empty() || score > result.scores[result.worst_peer]) result.worst_peer = peer;
    }
    return result;
}

void score_burnish(Renderer& renderer, const Scenario& scenario, const Image& reference, const Arguments& arguments,
                   FidelityResult& result) {
    const std::uint32_t scale = arguments.whole_number("oversample", 1, 8);
    Settings settings = layered_settings(Quality::still, scenario.settings, arguments.settings);
    settings.size = {reference.width * scale, reference.height * scale};
    renderer.set_scene(load_scene(scenario.model, {.sibling_textures = true, .on_warning = warn}));
    renderer.set_environment(load_environment(settings.env));
    const Stopwatch watch;
    const Image full = renderer.render(settings);
    result.render_ms = watch.ms();

    const Image ours = resized(full, reference.width, reference.height);
    const double score = result.scores[own_name] = difference_db(ours, reference);
    std::vector<Panel> panels{{scenario.name, ours},
                              {arguments.text("reference"), reference},
                              {fmt::format("{:.1f} dB", score), difference_picture(ours, reference)}};
    const auto shrink = [side = std::max(ours.width, ours.height)](std::uint32_t length) {
        return std::max(length * sheet_picture_side / side, 1U);
    };
    for (const Panel& panel : panels) {
        result.overview.push_back({panel.label, resized(panel.picture, shrink(ours.width), shrink(ours.height))});
    }
    if (!result.best_peer.empty()) {
        const Image peer = resized(load_golden(scenario.goldens.at(result.best_peer)), ours.width, ours.height);
        panels.insert(panels.end(), {{result.best_peer, peer},
                                     panels[1],
                                     {fmt::format("{:.1f} dB", result.scores[result.best_peer]),
                                      difference_picture(peer, reference)}});
    }
    save_image(contact_sheet(panels, 3), arguments.path("output") / to_path(scenario.name + ".png"));
}

void print_result(const FidelityResult& result) {
    std::string line = fmt::format("{:<30}", result.name);
    if (result.scores.contains(own_name)) {
        line += fmt::format(" {:6.1f} dB  lead over the best peer {:+5.1f}, the worst {:+5.1f}  {:7.0f} ms ",
                            result.scores.at(own_name), result.lead_over(result.best_peer),
                            result.lead_over(result.worst_peer), result.render_ms);
    }
    if (!result.best_peer.empty())
        line += fmt::format(" ({} {:.1f})", result.best_peer, result.scores.at(result.best_peer));
    print_line(line);
}

/// Prints the medians, and writes scores.json and the contact sheet, which starts where Burnish does worst.
void write_summary(std::vector<FidelityResult> results, const Path& folder) {
    std::ranges::stable_sort(results, {}, [](const FidelityResult& r) { return r.lead_over(r.best_peer); });
    std::map<std::string, std::vector<double>> scores;
    std::vector<double> leads;
    std::vector<Panel> panels;
    Json json{{"medians", Json::object()}};
    for (const FidelityResult& result : results) {
        for (const auto& [renderer, score] : result.scores) scores[renderer].push_back(score);
        if (result.scores.contains(own_name)) leads.push_back(result.lead_over(result.best_peer));
        panels.insert(panels.end(), result.overview.begin(), result.overview.end());
        json["scenarios"][result.name] = json_object(result.scores);
    }
    for (const auto& [renderer, list] : scores) {
        json["medians"][renderer] = median(list);
        fmt::print("median of {:<20} {:6.2f} dB over {}\n", plain_text(renderer), median(list), list.size());
    }
    if (!leads.empty()) {
        json["median_lead_over_best_peer"] = median(leads);
        fmt::print("median lead over the best peer {:+6.2f} dB\n", median(leads));
        save_image(contact_sheet(panels, 9), folder / "contact-sheet.png");
    }
    save_text(json_text(json, 2), folder / "scores.json");
}

ExitStatus run_fidelity(const Arguments& arguments) {
    const Path file = list_of_cases(arguments, "scenarios.json");
    const Path root = arguments.has("root") ? arguments.path("root") : file.parent_path() / "..";
    const std::vector<Scenario> scenarios = read_scenarios(file, root);
    make_folder(arguments.path("output"));

    std::optional<Renderer> renderer;
    if (!arguments.has("peers-only")) renderer = make_renderer(arguments);
    std::vector<FidelityResult> results;
    const ExitStatus status = measure_selected(scenarios, arguments, [&](const Scenario& scenario) {
        const auto golden = scenario.goldens.find(arguments.text("reference"));
        if (golden == scenario.goldens.end()) throw file_error(file, "it has no reference picture");
        const Image reference = load_golden(golden->second);
        FidelityResult& result = results.emplace_back(score_peers(scenario, reference, arguments));
        if (renderer) score_burnish(*renderer, scenario, reference, arguments, result);
        print_result(result);
    });
    write_summary(std::move(results), arguments.path("output"));
    return status;
}

}  // namespace

Command fidelity_command() {
    const std::vector<Option> own{
        {"output", "DIR", "For scores.json, contact-sheet.png and each scenario's pictures", "fidelity"},
        filter_option(),
        {"root", "DIR", "What the scenarios' paths start from, in place of their folder's parent"},
        {"reference", "NAME", "The renderer to compare with", "blender-cycles"},
        {"offline", "NAME,...", "Renderers that are scored, but are no real-time peers", "stellar"},
        {"oversample", "N", "Render at this many times the reference's size, and shrink", "2"},
        {"peers-only", "", "Render nothing"}};
    return {.name = "fidelity",
            .summary = "Score pictures against a path tracer's, by default at --quality still",
            .operand = {.name = "SCENARIOS", .help = "A scenarios.json, or its folder", .required = true},
            .options = own + device_options(),
            .takes_settings = true,
            .examples = {"data/fidelity --quality realtime --filter helmet,sheen -o scores"},
            .run = run_fidelity};
}

}  // namespace burnish::app
