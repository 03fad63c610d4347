#include "commands.h"
#include "common/console.h"
#include "common/outputs.h"
#include "common/scene_facts.h"
#include "common/session.h"

namespace burnish::app {
namespace {

ExitStatus run_bake(const Arguments& arguments) {
    if (arguments.operand.empty()) throw usage_error("bake needs a model or an environment");
    const Path input = to_path(arguments.operand);
    const Path output = arguments.path("output");
    if (output.extension() != ".burnish") throw usage_error("--output needs a name that ends in .burnish");
    check_writable(output);

    if (names_an_image(input)) {
        Environment environment = load_environment(arguments.operand);
        check_not_an_input(output, {&input, 1});
        save_baked_environment(make_renderer(arguments).bake_environment(std::move(environment)), output);
        return exit_done;
    }
    LoadReport report;
    LoadOptions options = load_options(arguments);
    options.report = &report;
    Scene scene = load_scene(input, options);
    const std::string env = layered_settings(Quality::still, scene.settings, {}).env;
    check_not_an_input(output, inputs_of(report, env));

    Renderer renderer = make_renderer(arguments);
    std::optional<Environment> environment;
    if (names_environment_file(env)) environment = renderer.bake_environment(load_environment(env));
    save_baked_model(renderer.compress(std::move(scene), show_progress), output, std::move(environment));
    return exit_done;
}

}  // namespace

Command bake_command() {
    const std::vector<Option> own{{.name = "output",
                                   .form = "FILE",
                                   .help = "The baked file to write, whose name must end in .burnish",
                                   .required = true}};
    return {.name = "bake",
            .summary = "Convert a model or an environment into a .burnish file, which loads faster",
            .operand = {.name = "INPUT", .help = "Any scene, or a panorama such as .hdr or .exr", .required = true},
            .options = own + scene_options() + device_options(),
            .examples = {"model.glb -o model.burnish", "sky.hdr -o sky.burnish"},
            .run = run_bake};
}

}  // namespace burnish::app
