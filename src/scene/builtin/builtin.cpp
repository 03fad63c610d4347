#include "scene/builtin/builtin.h"

#include <burnish/error.h>
#include <burnish/escape.h>

#include <glm/trigonometric.hpp>

#include "scene/transform.h"

namespace burnish {
namespace {

struct BuiltinScene {
    std::string_view name;
    Scene (*make)();
};

constexpr auto builtin_scenes = std::to_array<BuiltinScene>({
    {"demo", make_demo_scene},
    {"spheres", make_spheres_scene},
    {"terrain", make_terrain_scene},
    {"bezier", make_bezier_scene},
    {"room", make_room_scene},
});

/// A value from 0 to 1 for each point of a lattice that repeats after `cells`. The mixing is MurmurHash3's finaliser.
float lattice_value(int x, int y, int cells) {
    const auto wrap = [cells](int i) { return static_cast<std::uint32_t>((i % cells + cells) % cells); };
    std::uint32_t bits = wrap(x) + 4099U * wrap(y) + 0x9e3779b9U * static_cast<std::uint32_t>(cells);
    bits = (bits ^ (bits >> 16)) * 0x85ebca6bU;
    bits = (bits ^ (bits >> 13)) * 0xc2b2ae35U;
    return static_cast<float>((bits ^ (bits >> 16)) >> 8) / (1 << 24);
}

}  // namespace

std::vector<std::string> builtin_scene_names() {
    std::vector<std::string> names;
    names.reserve(builtin_scenes.size());
    for (const BuiltinScene& scene : builtin_scenes) names.emplace_back(scene.name);
    return names;
}

Scene builtin_scene(std::string_view name) {
    std::string message = "there is no built-in scene '" + escape_controls(name) + "'; there are";
    for (const BuiltinScene& scene : builtin_scenes) {
        if (scene.name == name) return scene.make();
        message.append(" ").append(scene.name);
    }
    throw Error(Error::Kind::usage, message);
}

Node& add_object(Scene& scene, Primitive shape, const Material& material, const DVec3& position) {
    shape.material = static_cast<int>(scene.materials.size());
    scene.materials.push_back(material);
    Node& node = scene.nodes.emplace_back(Node{
        .name = material.name, .transform = {.translation = position}, .mesh = static_cast<int>(scene.meshes.size())});
    scene.meshes.emplace_back(Mesh{.name = material.name}).primitives.push_back(std::move(shape));
    return node;
}

void add_camera(Scene& scene, const DVec3& orbit, const DVec3& target, float fov) {
    const DMat4 world_from_view = to_array(orbit_matrix(to_glm(target), orbit[0], orbit[1], orbit[2]));
    scene.nodes.push_back(
        {.name = "camera", .transform = {.matrix = world_from_view}, .camera = static_cast<int>(scene.cameras.size())});
    scene.cameras.push_back({.name = "camera", .yfov = glm::radians(fov)});
}

int add_image(Scene& scene, std::string name, std::uint32_t side, const std::function<glm::vec4(glm::vec2)>& texel) {
    Image& image = scene.images.emplace_back(Image{.name = std::move(name), .width = side, .height = side});
    image.data.reserve(image_bytes(image.format, side, side));
    for (std::uint32_t y = 0; y < side; ++y) {
        for (std::uint32_t x = 0; x < side; ++x) {
            const glm::vec4 value = texel((glm::vec2(x, y) + 0.5F) / static_cast<float>(side));
            for (const float code : to_array(glm::clamp(value, 0.0F, 1.0F) * 255.0F + 0.5F)) {
                image.data.push_back(static_cast<std::uint8_t>(code));
            }
        }
    }
    return static_cast<int>(scene.images.size()) - 1;
}

float tiling_noise(glm::vec2 uv, int cells, int octaves) {
    float sum = 0;
    float total = 0;
    for (int octave = 0; octave < octaves; ++octave, cells *= 2) {
        const glm::vec2 at = uv * static_cast<float>(cells);
        const glm::ivec2 cell(glm::floor(at));
        const glm::vec2 t = glm::smoothstep(0.0F, 1.0F, at - glm::vec2(cell));
        const auto along = [&](int y) {
            return glm::mix(lattice_value(cell.x, y, cells), lattice_value(cell.x + 1, y, cells), t.x);
        };
        const float weight = 1 / static_cast<float>(cells);
        sum += weight * glm::mix(along(cell.y), along(cell.y + 1), t.y);
        total += weight;
    }
    return sum / total;
}

}  // namespace burnish
