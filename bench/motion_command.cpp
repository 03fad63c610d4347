// Scores real-time light while the camera, a lamp and a figure move, and after the lamp is switched.
#include <algorithm>
#include <numbers>

#include "benchmarks.h"
#include "common/outputs.h"
#include "measuring.h"
#include "pictures.h"
#include "radiance_score.h"
#include "scenarios.h"
#include "scene/builtin/shapes.h"
#include "scene/transform.h"

namespace burnish::app {
namespace {

constexpr int path_frames = 60;
constexpr int scored_every = 15;
constexpr int frames_after_switch = 20;

/// Adds a lamp and a figure to a room, in sizes that follow from what its own camera sees.
class Walk {
public:
    Walk(Renderer& renderer, const Settings& settings)
        : renderer_(renderer), settings_(settings), start_(renderer.viewpoint(settings)) {
        renderer.draw(settings);
        std::vector<float> distances;
        std::vector<float> radiances;
        for (std::uint32_t probe = 0; probe < 25; ++probe) {
            const PixelInfo pixel =
                renderer.inspect(settings.size.width * (1 + probe % 5) / 6, settings.size.height * (1 + probe / 5) / 6);
            if (pixel.distance <= 0) continue;
            distances.push_back(pixel.distance);
            radiances.push_back(pixel.value[1]);
        }
        if (distances.empty()) throw usage_error("the room's camera sees nothing");
        std::ranges::sort(distances);
        std::ranges::sort(radiances);
        depth_ = distances[distances.size() / 2];
        light_.intensity = static_cast<float>(std::numbers::pi * depth_ * depth_ / 4) * radiances[radiances.size() / 2];
        lamp_ = renderer.add_light(light_);
        lamp_node_ = renderer.add_instance(lamp_);
        Primitive body = make_sphere(1, 32);
        body.material = renderer.add_material({.base_color = {0.7F, 0.15F, 0.1F, 1}, .metallic = 0}).index;
        figure_ = renderer.add_instance(renderer.add_mesh({.primitives = {body}}));
    }

    /// Poses the world for a frame, and returns its settings.
    Settings at(int frame) {
        const double t = static_cast<double>(frame) / path_frames;
        const glm::dmat4 from_view = to_glm(start_.world_from_view);
        const auto ahead = [&](double x, double y, double z) {
            return to_array(glm::dvec3(from_view * glm::dvec4(x * depth_, y * depth_, -z * depth_, 1)));
        };
        renderer_.set_transform(lamp_node_, {.translation = ahead(0.15 - 0.3 * t, 0.15, 0.6)});
        renderer_.set_transform(figure_, {.translation = ahead(0.3 * t - 0.15, -0.08, 0.7),
                                          .scale = {0.04 * depth_, 0.14 * depth_, 0.04 * depth_}});
        Settings settings = settings_;
        settings.viewpoint = {look_at(ahead(0.05 * t, 0, 0.15 * t), ahead(0.25 * t, 0, 1)), start_.camera};
        return settings;
    }

    void switch_off() {
        light_.intensity = 0;
        renderer_.set_light(lamp_, light_);
    }

private:
    Renderer& renderer_;
    Settings settings_;
    Viewpoint start_;
    double depth_ = 0;
    Light light_;
    LightHandle lamp_;
    NodeHandle lamp_node_;
    NodeHandle figure_;
};

void measure(const Room& room, const Arguments& arguments, const Path& asset_root, Renderer& renderer) {
    Scene scene = load_scene(room.model, {.asset_root = asset_root});
    Scene::TextPairs asked = scene.settings;
    asked.insert(asked.end(), {{"env", room.env}, {"bloom", "0"}, {"size", "640x360"}});
    const Settings base = layered_settings(Quality::realtime, asked, arguments.settings);
    renderer.set_environment(load_environment(base.env));
    renderer.set_scene(std::move(scene));
    Walk walk(renderer, base);
    View moving = renderer.add_view();

    std::vector<Panel> panels;
    for (int frame = 0; frame <= path_frames; ++frame) {
        Settings settings = walk.at(frame);
        moving.draw(settings);
        if (frame == 0 || frame % scored_every != 0) continue;
        const Image settled = renderer.render(settings, Encoding::linear);
        settings.quality = Quality::still;
        const Image still = renderer.render(settings, Encoding::linear);
        const RadianceScore in_motion = score_radiance(moving.newest_picture(), still);
        const RadianceScore at_rest = score_radiance(settled, still);
        print_line(fmt::format("{:<16}frame {:2}  moving {:5.2f} dB  settled {:5.2f} dB", room.name, frame,
                               in_motion.psnr, at_rest.psnr));
        panels.insert(panels.end(), {{fmt::format("frame {}", frame), in_motion.picture},
                                     {"settled", at_rest.picture},
                                     {"still", at_rest.reference}});
    }
    save_image(contact_sheet(panels, 3), arguments.path("output") / to_path(room.name + ".png"));

    const Settings last = walk.at(path_frames);
    const Image lit = moving.newest_picture();
    walk.switch_off();
    for (int frame = 0; frame < frames_after_switch; ++frame) moving.draw(last);
    const Image dark = renderer.render(last, Encoding::linear);
    print_line(fmt::format("{:<16}mean over the settled one: x{:.3f} before the lamp goes off, x{:.3f} {} frames later",
                           room.name, score_radiance(lit, dark).mean_ratio,
                           score_radiance(moving.newest_picture(), dark).mean_ratio, frames_after_switch));
}

ExitStatus run_motion(const Arguments& arguments) {
    const Path file = list_of_cases(arguments, "scenes.json");
    const std::vector<Room> rooms = read_rooms(file);
    make_folder(arguments.path("output"));
    Renderer renderer = make_renderer(arguments);
    return measure_selected(rooms, arguments,
                            [&](const Room& room) { measure(room, arguments, file.parent_path() / "..", renderer); });
}

}  // namespace

Command motion_command() {
    const std::vector<Option> own{{"output", "DIR", "For a contact sheet of each room", "motion"}, filter_option()};
    return {.name = "motion",
            .summary = "Score frames of a moving picture, and settled ones, against stills",
            .operand = {.name = "ROOMS", .help = "A scenes.json, or its folder", .required = true},
            .options = own + device_options(),
            .takes_settings = true,
            .examples = {"data/light --filter atrium,lamps -o motion"},
            .run = run_motion};
}

}  // namespace burnish::app
