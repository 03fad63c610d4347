#include "io/scene_file/scene_file.h"

#include <burnish/setting_table.h>

#include <algorithm>
#include <glm/trigonometric.hpp>

#include "io/scene_file/keys.h"
#include "io/scene_file/shader_keys.h"
#include "scene/math.h"

namespace burnish::io {
namespace {

template <class T>
NameIndex index_by_name(const std::vector<T>& list) {
    NameIndex index;
    for (std::size_t i = 0; i < list.size(); ++i) index.add(list[i].name, static_cast<int>(i));
    return index;
}

/// Places the models, then applies each entry of "materials" to the materials of that name.
void read_models_and_materials(Json root, const Source& source, Scene& scene) {
    check_unique_keys(root["materials"]);
    std::map<std::string_view, int> own;  // The entries, and the material that each became when a model asked for it.
    for (const Json entry : root["materials"].members()) own.emplace(entry.key(), no_index);
    const auto find_material = [&](Json name) {
        const auto entry = own.find(name.text());
        if (entry == own.end()) {
            NameIndex names;
            for (const auto& known : own) names.add(std::string(known.first), 0);
            name.reject(fmt::format("is {}, which \"materials\" does not define{}", quote(name.text()),
                                    names.hint(name.text())));
        }
        if (entry->second == no_index) {
            source.load.materials.claim(1);
            entry->second = static_cast<int>(scene.materials.size());
            scene.materials.push_back({.name = std::string(name.text()), .metallic = 0, .roughness = 0.5F});
        }
        return entry->second;
    };
    place_models(root["models"], find_material, source, scene);

    const NameIndex names = index_by_name(scene.materials);
    const auto apply = [&](Json entry) {
        const std::vector<int> matches = names.find(entry.key(), scene.materials.size());
        for (const int material : matches) edit_material(entry, source, scene.materials[material]);
        return !matches.empty();
    };
    std::vector<Json> unmatched;
    for (const Json entry : root["materials"].members()) {
        const bool is_comment = entry.key() == "comment" && entry.type() == JsonType::text;
        if (!is_comment && !apply(entry)) unmatched.push_back(entry);
    }
    // A file that was saved from a loaded scene may give the numbers of the copies that loading adds.
    if (source.depth == 0 && std::ranges::any_of(unmatched, [](Json entry) { return entry.key().starts_with('#'); }))
        finish_materials(scene, source.images, source.load);
    std::size_t unused = 0;
    for (const Json entry : unmatched) {
        if (apply(entry)) continue;
        Material spare;  // Its mistakes are still worth hearing of.
        edit_material(entry, source, spare);
        constexpr std::size_t most_hints = 20;
        source.load.warn(fmt::format("{} is used by no model{}", entry.place(),
                                     ++unused <= most_hints ? names.hint(entry.key()) : ""));
    }
}

/// A node at "position" whose -Z follows "direction" or points at "target".
Node read_aimed_node(Json json, std::string name, const DVec3& usual_direction) {
    DVec3 position{};
    DVec3 direction = usual_direction;
    DVec3 up{0, 1, 0};
    json["position"].read(position);
    json["direction"].read(direction);
    json["up"].read(up);
    if (json["target"]) {
        if (json["direction"]) json.reject("has both a \"direction\" and a \"target\"; remove one");
        json["target"].read(direction);
        direction = to_array(to_glm(direction) - to_glm(position));
    }
    if (glm::length(to_glm(direction)) == 0)
        json.reject("points nowhere: its direction is zero, or its target is its position");

    DMat4 matrix = look_at({0, 0, 0}, direction, up);
    std::ranges::copy(position, matrix.begin() + 12);
    return {.name = std::move(name), .transform = {.matrix = matrix}};
}

void edit_light(Json json, Light& light) {
    light.type =
        static_cast<LightType>(read_choice(json["type"], light_type_names, static_cast<std::size_t>(light.type)));
    read_typed_properties(json, Channel::Target::light, light);
    if (light.type == LightType::spot &&
        (light.inner_cone > light.outer_cone || light.outer_cone > glm::radians(90.001F))) {
        json.reject("should have inner_cone <= outer_cone <= 90 degrees");
    }
    if (json["size"] && light.type != LightType::rectangle) json["size"].reject("is only for a rectangle");
    if (json["radius"] && light.type != LightType::disk && light.type != LightType::sphere)
        json["radius"].reject("is only for a disk or a sphere");
}

void read_lights(Json lights, const Source& source, Scene& scene) {
    check_unique_keys(lights);
    Names keys = property_names(Channel::Target::light);
    keys.insert(keys.end(), {"type", "position", "direction", "target", "up"});
    const NameIndex names = index_by_name(scene.lights);
    const std::size_t model_nodes = scene.nodes.size();
    std::set<int> moved;
    for (const Json json : lights.members()) {
        if (json.key() == "comment" && json.type() == JsonType::text) continue;
        check_keys(json, keys);
        std::vector<int> matches = names.find(json.key(), scene.lights.size());
        const bool is_new = matches.empty();
        if (is_new) {
            if (!json["type"])
                json.reject("is no light of a model, and a new one needs a \"type\"" + names.hint(json.key()));
            matches.push_back(static_cast<int>(scene.lights.size()));
            scene.lights.push_back({.name = std::string(json.key())});
        }
        for (const int index : matches) {
            edit_light(json, scene.lights[index]);
            if (!is_new && !json["position"] && !json["direction"] && !json["target"] && !json["up"]) continue;
            source.load.nodes.claim(1);
            scene.nodes.push_back(read_aimed_node(json, scene.lights[index].name, {0, -1, 0}));
            scene.nodes.back().light = index;
            moved.insert(index);
        }
    }
    for (Node& node : std::span(scene.nodes).first(model_nodes)) {
        if (moved.contains(node.light)) node.light = no_index;
    }
}

void read_nodes(Json nodes, const Source& source, Scene& scene) {
    if (!nodes) return;
    check_unique_keys(nodes);
    const NameIndex names = index_by_name(scene.nodes);
    for (const Json json : nodes.members()) {
        if (json.key() == "comment" && json.type() == JsonType::text) continue;
        check_keys(json, {"visible"});
        const std::vector<int> matches = names.find(json.key(), scene.nodes.size());
        if (matches.empty()) source.load.warn(json.place() + " is no node of the scene");
        for (const int node : matches) scene.nodes[node].visible = json["visible"].boolean(scene.nodes[node].visible);
    }
}

Intrinsics read_intrinsics(Json json) {
    check_keys(json, {"fx", "fy", "cx", "cy", "width", "height"});
    for (const char* key : {"fx", "width", "height"}) {
        if (!json[key]) json.reject(fmt::format("needs \"{}\"", key));
    }
    const auto positive = [&](const char* key, double usual) {
        const double value = json[key] ? json[key].number() : usual;
        if (!(value > 0 && value < 1e9)) json[key].reject("should be more than 0");
        return value;
    };
    const auto side = [&](const char* key) {
        const double pixels = positive(key, 0);
        if (pixels != std::floor(pixels)) json[key].reject("should be a whole number of pixels");
        return static_cast<std::uint32_t>(pixels);
    };
    const Size size{side("width"), side("height")};
    const double fx = positive("fx", 0);
    return {fx, positive("fy", fx), json["cx"] ? json["cx"].number() : size.width / 2.0,
            json["cy"] ? json["cy"].number() : size.height / 2.0, size};
}

Camera read_lens(Json json) {
    check_keys(json, {"name", "position", "target", "direction", "up", "matrix", "fov", "orthographic_height",
                      "intrinsics", "orthographic", "near", "far"});
    const float fov = json["fov"].number(45);
    if (fov <= 0 || fov >= 180) json["fov"].reject("should be between 0 and 180 degrees");
    const Json height = json["orthographic_height"];
    if (height && height.number() <= 0) height.reject("should be more than 0");
    const Json intrinsics = json["intrinsics"];
    if (intrinsics && (json["fov"] || height))
        intrinsics.reject("replaces fov and orthographic_height; remove it or them");
    if (json["orthographic"] && !intrinsics)
        json["orthographic"].reject("goes with intrinsics; or else give orthographic_height");
    return {.name = json["name"].text("camera"),
            .orthographic = height || json["orthographic"].boolean(false),
            .yfov = glm::radians(fov),
            .ymag = height.number(2) / 2,
            .znear = json["near"].number(0),
            .zfar = json["far"].number(0),
            .intrinsics = intrinsics ? std::optional(read_intrinsics(intrinsics)) : std::nullopt};
}

Node read_camera_node(Json json, const std::string& name) {
    if (!json["matrix"]) return read_aimed_node(json, name, {0, 0, -1});
    if (json["position"] || json["target"] || json["direction"] || json["up"])
        json["matrix"].reject("replaces position, target, direction and up; remove it or them");
    Node node{.name = name};
    json["matrix"].read(node.transform.matrix.emplace());
    return node;
}

/// A value as it would be typed on the command line.
std::string setting_as_text(Json json) {
    if (json.type() == JsonType::boolean) return json.boolean(false) ? "on" : "off";
    if (json.type() == JsonType::number) return fmt::format("{}", json.number());
    if (json.type() != JsonType::array) return std::string(json.text());
    const char* separator = json.key() == "size" ? "x" : ",";
    std::string text;
    for (const Json item : json.items()) text += fmt::format("{}{}", text.empty() ? "" : separator, item.number());
    return text;
}

void read_settings(Json settings, const Source& source, Scene& scene) {
    check_unique_keys(settings);
    for (const Json json : settings.members()) {
        if (json.key() == "comment" || !json) continue;
        std::string text = setting_as_text(json);
        try {
            Settings trial;
            apply_setting(trial, json.key(), text);
            if (json.key() == "env" && names_environment_file(text)) text = utf8(source.folder.require(text));
        } catch (const Error& error) {  // In a file, a wrong setting is the file's fault and no wrong usage.
            fail("{}: {}", json.place(), printable(error.what()));
        }
        scene.settings.emplace_back(find_setting(json.key())->name, std::move(text));
    }
}

}  // namespace

Scene read_scene_file(Json root, const Source& source) {
    if (const std::uint64_t version = root["burnish"].whole(); version != scene_file_version) {
        fail("this scene file has version {}, and this program reads version {}", version, scene_file_version);
    }
    for (const Json member : root.members()) {
        if (member.key() != "camera" && find_setting(member.key()) != nullptr)
            member.reject("belongs inside \"settings\"");
    }
    check_keys(root, {"burnish", "models", "materials", "lights", "camera", "nodes", "passes", "settings"});

    Scene scene;
    const Json camera = root["camera"];
    if (camera) scene.cameras.push_back(read_lens(camera));  // Before those of the models, to be the default.
    read_models_and_materials(root, source, scene);
    read_lights(root["lights"], source, scene);
    if (camera) {
        scene.nodes.push_back(read_camera_node(camera, scene.cameras[0].name));
        scene.nodes.back().camera = 0;
        // What a model's own file says about the view would override this camera.
        const Names view{"camera", "orbit", "target", "fov"};
        std::erase_if(scene.settings,
                      [&](const auto& setting) { return std::ranges::count(view, setting.first) != 0; });
    }
    read_nodes(root["nodes"], source, scene);
    read_settings(root["settings"], source, scene);
    scene.passes = read_passes(root["passes"], source);
    return scene;
}

}  // namespace burnish::io
