#include "io/scene_file/scene_file.h"

#include <burnish/setting_table.h>

#include <algorithm>
#include <glm/trigonometric.hpp>
#include <set>

#include "io/scene_file/keys.h"
#include "io/scene_file/model_cache.h"
#include "io/scene_file/shader_keys.h"
#include "scene/hierarchy.h"

namespace burnish::io {
namespace {

template <class T>
NameIndex index_by_name(const std::vector<T>& list, const SceneLayout& layout, IndexRange PlacedModel::*range) {
    NameIndex index;
    for (const PlacedModel& model : layout.models) index.add_model(model.name, model.*range);
    for (std::size_t i = 0; i < list.size(); ++i) index.add(list[i].name, static_cast<int>(i));
    return index;
}

/// Places the models, then applies each entry of "materials" to the materials of that name.
void read_models_and_materials(Json root, const Source& source, ModelCache* cache, Scene& scene, SceneLayout& layout) {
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
    layout.models = place_models(root["models"], find_material, source, cache, scene);

    const NameIndex names = index_by_name(scene.materials, layout, &PlacedModel::materials);
    const auto apply = [&](Json entry) {
        const std::vector<int> matches = names.find(entry.key(), scene.materials.size());
        for (const int material : matches) edit_material(entry, source, scene.materials[material]);
        return !matches.empty();
    };
    std::vector<Json> unmatched;
    for (const Json entry : root["materials"].members()) {
        if (!is_comment(entry) && !apply(entry)) unmatched.push_back(entry);
    }
    // A file that was saved from a loaded scene may give the numbers of the copies that loading adds.
    if (source.depth == 0 && std::ranges::any_of(unmatched, [](Json entry) { return entry.key().starts_with('#'); })) {
        if (cache != nullptr) cache->fill_in(scene, source.images, {});
        finish_materials(scene, source.images, source.load);
    }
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

void read_lights(Json lights, const Source& source, Scene& scene, SceneLayout& layout) {
    check_unique_keys(lights);
    Names keys = property_names(Channel::Target::light);
    keys.insert(keys.end(), {"type", "position", "direction", "target", "up", "visible"});
    const NameIndex names = index_by_name(scene.lights, layout, &PlacedModel::lights);
    const std::size_t model_nodes = scene.nodes.size();
    std::set<int> moved;
    for (const Json json : lights.members()) {
        if (is_comment(json)) continue;
        check_keys(json, keys);
        std::vector<int> matches = names.find(json.key(), scene.lights.size());
        const bool is_new = matches.empty();
        const auto names_it = [&](const PlacedModel& model) { return json.key().starts_with(model.name + "/"); };
        if (is_new && !json["type"] && std::ranges::any_of(layout.models, names_it)) {
            source.load.warn(json.place() + " is no light of that model");  // It may have been exported anew.
            continue;
        }
        if (is_new) {
            if (!json["type"])
                json.reject("is no light of a model, and a new one needs a \"type\"" + names.hint(json.key()));
            matches.push_back(static_cast<int>(scene.lights.size()));
            scene.lights.push_back({.name = std::string(json.key())});
        }
        for (const int index : matches) {
            edit_light(json, scene.lights[index]);
            if (!is_new && !json["position"] && !json["direction"] && !json["target"] && !json["up"]) {
                if (json["visible"]) json["visible"].reject("is for a light that is placed here; use \"nodes\"");
                continue;
            }
            source.load.nodes.claim(1);
            layout.light_nodes.emplace(static_cast<int>(scene.nodes.size()), json.key());
            scene.nodes.push_back(read_aimed_node(json, scene.lights[index].name, {0, -1, 0}));
            scene.nodes.back().light = index;
            scene.nodes.back().visible = json["visible"].boolean(true);
            moved.insert(index);
        }
    }
    for (Node& node : std::span(scene.nodes).first(model_nodes)) {
        if (moved.contains(node.light)) node.light = no_index;
    }
}

void read_nodes(Json nodes, const Source& source, Scene& scene, const SceneLayout& layout) {
    if (!nodes) return;
    check_unique_keys(nodes);
    const NameIndex names = index_by_name(scene.nodes, layout, &PlacedModel::nodes);
    std::set<int> removed;
    for (const Json json : nodes.members()) {
        if (is_comment(json)) continue;
        check_keys(json, {"visible", "removed", "translation", "rotation", "scale", "matrix"});
        const std::vector<int> matches = names.find(json.key(), scene.nodes.size());
        if (matches.empty()) source.load.warn(json.place() + " is no node of the scene");
        const bool is_placed = json["translation"] || json["rotation"] || json["scale"] || json["matrix"];
        for (const int node : matches) {
            scene.nodes[node].visible = json["visible"].boolean(scene.nodes[node].visible);
            if (is_placed) scene.nodes[node].transform = read_placement(json);
            if (json["removed"].boolean(false)) removed.insert(node);
        }
    }
    if (removed.empty()) return;
    for (const int node : flatten_hierarchy(scene.nodes).order) {
        if (removed.contains(scene.nodes[node].parent)) removed.insert(node);
    }
    for (const int node : removed) scene.nodes[node].in_scene = false;
}

void add_camera_node(Json json, int camera, std::string_view key, Scene& scene, SceneLayout& layout) {
    layout.camera_nodes.emplace(static_cast<int>(scene.nodes.size()), key);
    scene.nodes.push_back(read_camera_node(json, scene.cameras[camera].name));
    scene.nodes.back().camera = camera;
}

void read_further_cameras(Json cameras, const Source& source, Scene& scene, SceneLayout& layout) {
    check_unique_keys(cameras);
    for (const Json json : cameras.members()) {
        if (is_comment(json)) continue;
        if (json.key().empty()) cameras.reject("has a camera without a name");
        source.load.nodes.claim(1);
        scene.cameras.push_back(read_lens(json));
        scene.cameras.back().name = json["name"].text(json.key());
        add_camera_node(json, static_cast<int>(scene.cameras.size()) - 1, json.key(), scene, layout);
    }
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
    SceneLayout layout;
    return read_scene_file(root, source, layout, nullptr);
}

Scene read_scene_file(Json root, const Source& source, SceneLayout& layout, ModelCache* cache) {
    if (const std::uint64_t version = root["burnish"].whole(); version != scene_file_version) {
        fail("this scene file has version {}, and this program reads version {}", version, scene_file_version);
    }
    for (const Json member : root.members()) {
        if (member.key() != "camera" && find_setting(member.key()) != nullptr)
            member.reject("belongs inside \"settings\"");
    }
    check_keys(root, {"burnish", "models", "materials", "lights", "camera", "cameras", "nodes", "passes", "settings"});

    Scene scene;
    const Json camera = root["camera"];
    if (camera) scene.cameras.push_back(read_lens(camera));  // Before those of the models, to be the default.
    read_models_and_materials(root, source, cache, scene, layout);
    read_lights(root["lights"], source, scene, layout);
    if (camera) {
        add_camera_node(camera, 0, "", scene, layout);
        // What a model's own file says about the view would override this camera.
        const Names view{"camera", "orbit", "target", "fov"};
        std::erase_if(scene.settings,
                      [&](const auto& setting) { return std::ranges::count(view, setting.first) != 0; });
    }
    read_further_cameras(root["cameras"], source, scene, layout);
    read_nodes(root["nodes"], source, scene, layout);
    read_settings(root["settings"], source, scene);
    scene.passes = read_passes(root["passes"], source);
    return scene;
}

}  // namespace burnish::io
