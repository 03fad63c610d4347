#include "common/session.h"

#include <burnish/setting_table.h>

#include <cstdio>
#include <cstdlib>
#include <future>

#include "common/console.h"

namespace burnish::app {
namespace {

constexpr const char* shape_choices = "sphere|cube|plane";

/// For work on a scene that has been read, whose errors do not know where it came from.
template <class Work>
void in_the_name_of(const std::string& scene, const Work& work) {
    try {
        work();
    } catch (const Error& error) {
        throw Error(error.kind(), scene + ": " + error.what());
    }
}

}  // namespace

Option scene_operand() {
    std::string names;
    for (const std::string& name : builtin_scene_names()) names += (names.empty() ? "" : ", ") + name;
    return {"SCENE", "", "A model, a scene file, a folder with one material's textures, or a built-in scene: " + names,
            "demo"};
}

std::vector<Option> scene_options() {
    return {{"asset-root", "DIR",
             "The folder under which a model may read textures and other files; by default the model's own folder"},
            {"shape", shape_choices, "The shape that a folder of textures is shown on", "sphere"}};
}

std::vector<Option> device_options() {
    return {
        {"adapter", "INDEX|NAME|LUID", "Which GPU to use, of those that `burnish info` lists; by default the fastest"},
        {"validate", "", "Check every Direct3D 12 call for errors, which is slow"}};
}

LoadOptions load_options(const Arguments& arguments) {
    check_choice("shape", arguments.text("shape"), shape_choices);
    return {.asset_root = arguments.path("asset-root"),
            .sibling_textures = true,
            .shape = arguments.text("shape"),
            .on_warning = warn,
            .on_progress = show_progress};
}

Renderer make_renderer(const Arguments& arguments) {
    return Renderer({.adapter = arguments.text("adapter"), .validate = arguments.has("validate"), .on_warning = warn});
}

Session open_session(const Arguments& arguments, Quality quality) {
    if (arguments.operand.empty()) throw usage_error("the scene's name is empty");
    LoadReport report;
    LoadOptions options = load_options(arguments);
    options.report = &report;
    double scene_ms = 0;
    double environment_ms = 0;

    auto reading = std::async(std::launch::async, [&] {
        const Stopwatch watch;
        Scene scene = load_scene(to_path(arguments.operand), options);
        scene_ms = watch.ms();
        return scene;
    });
    const auto read_environment = [&](const std::string& source) {
        const Stopwatch watch;
        Environment environment = load_environment(source);
        environment_ms += watch.ms();
        return environment;
    };
    auto lighting =
        std::async(std::launch::async, read_environment, layered_settings(quality, {}, arguments.settings).env);

    Stopwatch watch;
    Renderer renderer = make_renderer(arguments);
    const double device_ms = watch.ms();

    Scene scene = reading.get();
    const Settings settings = layered_settings(quality, scene.settings, arguments.settings);
    Environment environment = lighting.get();
    if (environment.source != settings.env)  // The scene has its own.
        in_the_name_of(arguments.operand, [&] { environment = read_environment(settings.env); });

    watch.lap();
    renderer.set_environment(environment);
    in_the_name_of(arguments.operand, [&] { renderer.set_scene(std::move(scene)); });
    report.stage_ms.insert(
        report.stage_ms.end(),
        {{"scene", scene_ms}, {"environment", environment_ms}, {"device", device_ms}, {"upload", watch.ms()}});
    return {std::move(renderer), settings, std::move(report)};
}

void warn_of_idle_settings(const Arguments& arguments, const Settings& settings) {
    for (const std::string& text : idle_setting_warnings(settings, arguments.settings)) warn(text);
}

ExitStatus leave_quickly(const Arguments& arguments) {
    if (arguments.has("validate")) return exit_done;
    std::fflush(nullptr);
    std::_Exit(exit_done);
}

}  // namespace burnish::app
