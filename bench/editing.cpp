#include "editing.h"

#include <algorithm>
#include <cmath>
#include <random>

#include "generated_scenes.h"
#include "system/system.h"

namespace burnish::app {
namespace {

constexpr int repeats = 101;

std::uint64_t count_in(const FrameStats& stats, std::string_view name) {
    return std::ranges::find(stats.counts, name, &decltype(stats.counts)::value_type::first)->second;
}

class EditedWorld {
public:
    EditedWorld(const Arguments& arguments, int count) : renderer(make_renderer(arguments)) {
        const auto kinds = generated_scenes();
        Scene scene = std::ranges::find(kinds, std::string_view("instances"), &GeneratedScene::name)->make(count);
        settings = layered_settings(Quality::plain, scene.settings, arguments.settings);
        cube = scene.nodes.back().mesh;
        material = scene.meshes[cube.index].primitives[0].material;
        for (int node = static_cast<int>(scene.nodes.size()) - count; node < std::ssize(scene.nodes); ++node)
            cubes.emplace_back(node, scene.nodes[node].transform.translation);
        renderer.set_scene(std::move(scene));
        renderer.draw(settings);
    }

    /// The median CPU time of `change`, and of what it adds to the next frame's recording.
    double cost_of(const std::function<void(int round)>& change, const std::function<void()>& prepare = {}) {
        const auto frame_ms = [&] {
            renderer.draw(settings);
            renderer.wait();
            return renderer.stats().cpu_ms;
        };
        std::vector<double> changed;
        std::vector<double> unchanged;
        for (int round = 0; round < repeats; ++round) {
            if (prepare) {
                prepare();
                frame_ms();
            }
            unchanged.push_back(frame_ms());
            const Stopwatch calls;
            change(round);
            const double calls_ms = calls.ms();
            changed.push_back(calls_ms + frame_ms());
        }
        return median(changed) - median(unchanged);
    }

    Renderer renderer;
    Settings settings;
    MeshHandle cube;
    MaterialHandle material;
    std::vector<std::pair<NodeHandle, DVec3>> cubes;
};

}  // namespace

void measure_editing(const Arguments& arguments, double scale, Recorder& recorder) {
    const auto count = static_cast<int>(std::ceil(100'000 * scale));
    EditedWorld world(arguments, count);
    Renderer& renderer = world.renderer;
    Json figures;
    const auto report = [&](const std::string& name, double value) {
        print_line(fmt::format("{:<64}{:>10.3f}", name, value));
        figures[name] = value;
    };
    print_line(fmt::format("in a world of {} instances", count));

    NodeHandle added;
    const auto add = [&] { added = renderer.add_instance(world.cube, {{0, 1, 0}}); };
    report("CPU ms to add one", world.cost_of([&](int /*round*/) { add(); }));
    report("CPU ms to remove one", world.cost_of([&](int /*round*/) { renderer.remove(added); }, add));
    const auto move = [&](int round) {
        const double lift = 0.01 * std::sin(round);
        for (const auto& [node, place] : std::span(world.cubes).first(count / 10))
            renderer.set_transform(node, {{place[0], place[1] + lift, place[2]}});
    };
    report(fmt::format("CPU ms to move {} that were added together", count / 10), world.cost_of(move));
    std::ranges::shuffle(world.cubes, std::mt19937(1));
    report(fmt::format("CPU ms to move {} from all over, in no order", count / 10), world.cost_of(move));

    renderer.add_instance(renderer.add_light({.type = LightType::directional}),
                          {.matrix = look_at({1, 2, 1}, {0, 0, 0})});
    const auto recolour = [&](int round) {
        renderer.set_material(world.material,
                              {.base_color = {static_cast<float>(round % 2), 0.5F, 0.5F, 1}, .metallic = 0});
    };
    report("CPU ms to edit a colour", world.cost_of(recolour));
    recolour(1);
    renderer.draw(world.settings);
    report("shadow maps that this redraws", static_cast<double>(count_in(renderer.stats(), "shadow_maps_drawn")));
    Settings still = world.settings;
    still.quality = Quality::still;
    still.size = {64, 36};
    renderer.render(still);
    const std::uint64_t builds = count_in(renderer.stats(), "bvh_builds");
    recolour(0);
    renderer.render(still);
    report("BVHs that this rebuilds", static_cast<double>(count_in(renderer.stats(), "bvh_builds") - builds));

    // A hundredth of the world is replaced in each frame.
    const auto churn = [&](int frames) {
        for (int frame = 0; frame < frames; ++frame) {
            for (auto& [node, place] : std::span(world.cubes).subspan(frame % 100 * (count / 100), count / 100)) {
                renderer.remove(node);
                node = renderer.add_instance(world.cube, {place});
            }
            renderer.draw(world.settings);
        }
        renderer.wait();
        const std::string when = fmt::format("after {} additions and removals", frames * (count / 100));
        report("peak host MiB " + when, static_cast<double>(peak_host_bytes()) / (1U << 20U));
        report("peak GPU MiB " + when, static_cast<double>(renderer.stats().peak_gpu_bytes) / (1U << 20U));
    };
    churn(100);
    churn(1000);
    recorder.record("editing", figures);
}

}  // namespace burnish::app
