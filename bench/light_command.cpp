// Scores and times scenes whose light is hard to find, against converged references.
#include <algorithm>

#include "benchmarks.h"
#include "common/console.h"
#include "common/outputs.h"
#include "measuring.h"
#include "pictures.h"
#include "radiance_score.h"
#include "scenarios.h"

namespace burnish::app {
namespace {

/// Of a software adapter's first picture, which only has to compile the shaders.
constexpr Size warm_up_size{32, 18};

/// What a room measures, in the order in which it is printed.
struct Figure {
    const char* key;
    const char* format;
    double (*badness)(double);
};

constexpr std::array light_figures{
    Figure{"score_db", "{:7.2f} dB", [](double db) { return -db; }},
    Figure{"mean_ratio", "  mean x{:.4f}", [](double ratio) { return std::abs(ratio - 1); }},
    Figure{"seconds", "{:9.3f} s", [](double seconds) { return seconds; }},
    Figure{"frame_gpu_ms", "{:9.3f} GPU ms a frame", [](double ms) { return ms; }},
};

void print_figures(const std::string& name, const Json& figures) {
    std::string line = fmt::format("{:<16}", name);
    for (const Figure& figure : light_figures) {
        if (figures.contains(figure.key))
            line += fmt::format(fmt::runtime(figure.format), figures[figure.key].get<double>());
    }
    print_line(line);
}

class RoomBench {
public:
    RoomBench(const Arguments& arguments, Path asset_root)
        : arguments_(arguments), asset_root_(std::move(asset_root)), renderer_(make_renderer(arguments)) {
        json_["adapter"] = renderer_.adapter().name;
    }

    void measure(const Room& room) {
        const Scene scene = load_scene(room.model, {.asset_root = asset_root_, .on_warning = warn});
        Scene::TextPairs asked = scene.settings;
        asked.emplace_back("env", room.env);
        const auto is_size = [](const auto& setting) { return setting.first == "size"; };
        const bool scored = std::ranges::none_of(arguments_.settings, is_size);
        if (scored) asked.emplace_back("bloom", "0");
        const Settings settings = layered_settings(Quality::still, asked, arguments_.settings);
        renderer_.set_environment(load_environment(settings.env));

        const Json figures = scored ? score(room, scene, settings) : time(room, scene, settings);
        print_figures(room.name, figures);
        json_["scenes"][room.name] = figures;
    }

    /// Prints the medians and the worst, and writes scores.json and the contact sheet.
    void finish() {
        if (!json_.contains("scenes")) return;
        for (const Figure& figure : light_figures) {
            std::vector<double> values;
            for (const Json& figures : json_["scenes"]) {
                if (figures.contains(figure.key)) values.push_back(figures[figure.key].get<double>());
            }
            if (values.empty()) continue;
            json_["median"][figure.key] = median(values);
            json_["worst"][figure.key] = std::ranges::max(values, {}, figure.badness);
        }
        for (const char* summary : {"median", "worst"}) print_figures(summary, json_[summary]);
        save_text(json_text(json_, 2), output("scores.json"));
        if (!panels_.empty()) save_image(contact_sheet(panels_, 3), output("contact-sheet.png"));
    }

private:
    [[nodiscard]] Path output(const std::string& name) const { return arguments_.path("output") / to_path(name); }

    /// With the shaders compiled, but with nothing kept from an earlier picture of the scene.
    std::pair<Image, double> render_warm(const Scene& scene, const Settings& settings, Encoding encoding) {
        Settings first = settings;
        if (renderer_.adapter().software) first.size = warm_up_size;
        renderer_.set_scene(scene);
        renderer_.render(first, encoding);
        renderer_.set_scene(scene);
        renderer_.wait();
        const Stopwatch watch;
        Image picture = renderer_.render(settings, encoding);
        return {std::move(picture), watch.ms() / 1000};
    }

    Json score(const Room& room, const Scene& scene, Settings settings) {
        const Image reference = load_image(room.reference);
        settings.size = {reference.width, reference.height};
        const auto [radiance, seconds] = render_warm(scene, settings, Encoding::linear);
        const RadianceScore result = score_radiance(radiance, reference);
        save_image(radiance, output(room.name + ".exr"));
        save_image(result.picture, output(room.name + ".png"));
        panels_.insert(panels_.end(),
                       {{room.name, result.picture},
                        {"reference", result.reference},
                        {fmt::format("{:.1f} dB", result.psnr), difference_picture(result.picture, result.reference)}});
        return {{"score_db", result.psnr}, {"mean_ratio", result.mean_ratio}, {"seconds", seconds}};
    }

    Json time(const Room& room, const Scene& scene, const Settings& settings) {
        const auto [picture, seconds] = render_warm(scene, settings, Encoding::srgb8);
        save_image(picture, output(room.name + ".png"));
        Json figures{{"seconds", seconds}};
        if (settings.quality != Quality::still)
            figures["frame_gpu_ms"] = time_frames(renderer_, settings, read_timing_budget(arguments_)).stats.gpu_ms;
        return figures;
    }

    const Arguments& arguments_;
    Path asset_root_;
    Renderer renderer_;
    Json json_;
    std::vector<Panel> panels_;
};

ExitStatus run_light(const Arguments& arguments) {
    const Path file = list_of_cases(arguments, "scenes.json");
    const std::vector<Room> rooms = read_rooms(file);
    make_folder(arguments.path("output"));

    RoomBench bench(arguments, arguments.has("asset-root") ? arguments.path("asset-root") : file.parent_path() / "..");
    const ExitStatus status = measure_selected(rooms, arguments, [&](const Room& room) { bench.measure(room); });
    bench.finish();
    return status;
}

}  // namespace

Command light_command() {
    const std::vector<Option> own{
        {"output", "DIR", "For scores.json, contact-sheet.png and each scene's pictures", "light"},
        filter_option(),
        {"asset-root", "DIR", "The folder that models may take files from, in place of the scenes' folder's parent"}};
    return {.name = "light",
            .summary = "Score radiance against converged references or, with --size, only time and save it",
            .operand = {.name = "ROOMS", .help = "A scenes.json, or its folder", .required = true},
            .options = own + timing_budget_options() + device_options(),
            .takes_settings = true,
            .examples = {"data/light --quality realtime --filter panel,glass -o scores",
                         "data/light --size 1920x1080 -o large"},
            .run = run_light};
}

}  // namespace burnish::app
