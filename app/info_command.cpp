#include <algorithm>

#include "commands.h"
#include "common/session.h"

namespace burnish::app {
namespace {

template <class Value>
void print_fact(std::string_view name, const Value& value) {
    fmt::print("  {:<28} {}\n", plain_text(name), plain_text(fmt::format("{}", value)));
}

void print_adapters() {
    const std::vector<AdapterInfo> adapters = list_adapters();
    if (adapters.empty()) const Renderer renderer;  // Its error says what to install.
    for (std::size_t i = 0; i < adapters.size(); ++i) {
        const AdapterInfo& adapter = adapters[i];
        fmt::print("adapter {}: {}{}\n", i, adapter.name, adapter.software ? " (software)" : "");
        print_fact("LUID", adapter.luid);
        print_fact("memory", fmt::format("{} MiB", adapter.memory_bytes >> 20U));
        for (const auto& [name, value] : adapter.abilities) print_fact(name, value);
    }
}

/// `drawn` counts a mesh once for each node and instance that shows it.
void print_geometry(const Scene& scene) {
    std::vector<std::uint64_t> uses(scene.meshes.size());
    for (const Node& node : scene.nodes) {
        if (node.mesh != no_index && node.in_scene) uses[node.mesh] += std::max<std::size_t>(node.instances.size(), 1);
    }
    std::uint64_t vertices = 0;
    std::uint64_t stored = 0;
    std::uint64_t drawn = 0;
    for (std::size_t mesh = 0; mesh < uses.size(); ++mesh) {
        for (const Primitive& primitive : scene.meshes[mesh].primitives) {
            const std::size_t triangles = primitive.topology == Topology::triangles ? primitive.indices.size() / 3 : 0;
            vertices += primitive.positions.size();
            stored += triangles;
            drawn += triangles * uses[mesh];
        }
    }
    print_fact("nodes", scene.nodes.size());
    print_fact("meshes", scene.meshes.size());
    print_fact("vertices", vertices);
    print_fact("triangles", stored);
    print_fact("triangles with instances", drawn);
    print_fact("skins", scene.skins.size());
}

/// The count, and then the first few by index.
template <class T, class Describe>
void print_list(std::string_view name, const std::vector<T>& list, Describe describe) {
    constexpr std::size_t most = 32;
    print_fact(name, list.size());
    for (std::size_t i = 0; i < std::min(list.size(), most); ++i) print_fact(fmt::format("  {}", i), describe(list[i]));
    if (list.size() > most) print_fact("", fmt::format("and {} more", list.size() - most));
}

std::string describe_light(const Light& light) {
    const std::array<std::string, 6> kinds{"lux, directional",
                                           "candela, point",
                                           "candela, spot",
                                           fmt::format("candela, rectangle of {} x {}", light.size[0], light.size[1]),
                                           fmt::format("candela, disk of radius {}", light.radius),
                                           fmt::format("candela, sphere of radius {}", light.radius)};
    return fmt::format("{} ({} {})", light.name, light.intensity, kinds.at(static_cast<std::size_t>(light.type)));
}

void print_scene(const std::string& name, const Scene& scene) {
    fmt::print("{}\n", plain_text(name));
    print_geometry(scene);
    print_list("materials", scene.materials, [](const Material& material) { return material.name; });
    print_list("images", scene.images,
               [](const Image& image) { return fmt::format("{} ({}x{})", image.name, image.width, image.height); });
    print_list("lights", scene.lights, describe_light);
    print_list("cameras", scene.cameras, [](const Camera& camera) {
        return camera.name + (camera.orthographic ? " (orthographic)" : " (perspective)");
    });
    print_list("animations", scene.animations, [](const Animation& animation) {
        return fmt::format("{} ({:g} s)", animation.name, duration_of(animation));
    });
    print_list("variants", scene.variants, [](const std::string& variant) { return variant; });
    for (const auto& [key, value] : scene.metadata) print_fact(key, value);
    for (const auto& [key, value] : scene.settings) print_fact("--" + key, value);
}

ExitStatus run_info(const Arguments& arguments) {
    if (arguments.operand.empty()) {
        print_adapters();
    } else {
        print_scene(arguments.operand, load_scene(to_path(arguments.operand), load_options(arguments)));
    }
    return exit_done;
}

}  // namespace

Command info_command() {
    Option operand = scene_operand();
    operand.fallback = "";
    return {.name = "info",
            .summary = "List the GPUs and their features, or what a scene holds",
            .operand = operand,
            .options = scene_options(),
            .examples = {"model.glb", ""},
            .run = run_info};
}

}  // namespace burnish::app
