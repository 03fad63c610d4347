// Writes what differs between a scene and the file that it came from.
#include <burnish/setting_table.h>

#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>
#include <nlohmann/json.hpp>

#include "io/scene_file/keys.h"
#include "io/scene_file/scene_file.h"
#include "scene/settings/setting_text.h"
#include "scene/transform.h"

namespace burnish::io {
namespace {

using JsonTree = nlohmann::ordered_json;

/// 0.3F is written as 0.3, not as 0.30000001192092896.
double as_typed(double value) {
    double shortest = 0;  // Infinity is not parsed, and 0 is how a scene file says "no limit".
    return parse_number(format_number(static_cast<float>(value)), shortest) ? shortest : 0;
}

/// Adds the properties with these names, after `prefix`, that differ.
template <class Owner>
void add_changes(Owner before, Owner after, const Names& names, const std::string& prefix, JsonTree& changes) {
    for (const std::string_view name : names) {
        const Property old_value = *find_property(before, prefix + std::string(name));
        const Property value = *find_property(after, prefix + std::string(name));
        JsonTree numbers;
        bool differs = false;
        for (std::size_t i = 0; i < value.size(); ++i) {
            differs |= value.get(i) != old_value.get(i);
            numbers.push_back(as_typed(is_angle(name) ? glm::degrees(value.get(i)) : value.get(i)));
        }
        if (value.is_switch()) numbers[0] = value.get(0) != 0;
        if (differs) changes[std::string(name)] = value.size() == 1 ? numbers[0] : numbers;
    }
}

JsonTree material_changes(const Material& before, const Material& after) {
    JsonTree changes;
    add_changes(before, after, property_names(Channel::Target::material), "", changes);
    if (before.alpha_mode != after.alpha_mode)
        changes["alpha_mode"] = alpha_mode_names.at(static_cast<std::size_t>(after.alpha_mode));
    if (before.displacement_kind != after.displacement_kind)
        changes["displacement_kind"] = displacement_kind_names.at(static_cast<std::size_t>(after.displacement_kind));
    for (std::size_t slot = 0; slot < slot_count; ++slot) {
        if (before.textures[slot].image == no_index) continue;
        const std::string name(slot_names()[slot]);
        JsonTree map;
        if (after.textures[slot].image == no_index)
            map = false;
        else
            add_changes(before, after, {"offset", "scale", "rotation"}, name + ".", map);
        if (!map.is_null()) changes["maps"][name] = map;
    }
    return changes;
}

/// For each light, the first node that holds it.
std::vector<int> light_holders(const Scene& scene) {
    std::vector<int> holders(scene.lights.size(), no_index);
    for (int node = static_cast<int>(scene.nodes.size()); node-- > 0;) {
        if (scene.nodes[node].light != no_index) holders.at(scene.nodes[node].light) = node;
    }
    return holders;
}

glm::dmat4 world_matrix_of(const Scene& scene, int node) {
    glm::dmat4 matrix(1);
    for (; node != no_index; node = scene.nodes.at(node).parent)
        matrix = to_matrix(scene.nodes.at(node).transform) * matrix;
    return matrix;
}

/// For each element its name, or "#" and its number if that name is empty, shared or not UTF-8.
template <class T>
std::vector<std::string> keys_for(const std::vector<T>& list) {
    std::map<std::string_view, int> uses;
    for (const T& element : list) ++uses[element.name];
    std::vector<std::string> keys;
    keys.reserve(list.size());
    for (const T& element : list) {
        const bool tells = !element.name.empty() && uses[element.name] == 1 && is_utf8(element.name);
        keys.push_back(tells ? element.name : fmt::format("#{}", keys.size()));
    }
    return keys;
}

void add_materials(const Scene& before, const Scene& after, JsonTree& file) {
    const std::vector<std::string> keys = keys_for(before.materials);
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const JsonTree changes = material_changes(before.materials[i], after.materials[i]);
        if (changes.is_null()) continue;
        // A map that the entry gives as a bare name keeps its file when it gains a transform.
        JsonTree& entry = file["materials"][keys[i]];
        const JsonTree maps = changes.value("maps", JsonTree::object());
        for (const auto& map : maps.items()) {
            JsonTree& old = entry["maps"][map.key()];
            if (old.is_string()) old = {{"file", old}};
        }
        entry.merge_patch(changes);
    }
}

void add_lights(const Scene& before, const Scene& after, JsonTree& file) {
    const std::vector<std::string> keys = keys_for(after.lights);
    const std::vector<int> old_holders = light_holders(before);
    const std::vector<int> holders = light_holders(after);
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const Light& light = after.lights[i];
        const bool is_new = i >= before.lights.size();
        JsonTree changes;
        if (is_new || light.type != before.lights[i].type)
            changes["type"] = light_type_names.at(static_cast<std::size_t>(light.type));
        add_changes(is_new ? Light{} : before.lights[i], light, property_names(Channel::Target::light), "", changes);

        // In an animated scene, a light that stands elsewhere may only have been caught in motion.
        const glm::dmat4 place = world_matrix_of(after, holders[i]);
        if (is_new || (before.animations.empty() && place != world_matrix_of(before, old_holders[i]))) {
            changes["position"] = to_array(glm::dvec3(place[3]));
            changes["direction"] = to_array(0.0 - glm::dvec3(place[2]));
            changes["target"] = nullptr;
            if (light.type == LightType::rectangle) changes["up"] = to_array(glm::dvec3(place[1]));
        }
        if (changes.is_null()) continue;
        // An entry may have only the measure of its own shape, which may just have changed.
        if (light.type != LightType::rectangle) changes["size"] = nullptr;
        if (light.type != LightType::disk && light.type != LightType::sphere) changes["radius"] = nullptr;
        file["lights"][keys[i]].merge_patch(changes);
    }
}

/// A model's nodes keep their numbers in a scene file that holds only that model.
void add_nodes(const Scene& before, const Scene& after, JsonTree& file) {
    const std::vector<std::string> keys = keys_for(before.nodes);
    for (std::size_t i = 0; i < std::min(keys.size(), after.nodes.size()); ++i) {
        const bool visible = after.nodes[i].visible;
        if (visible != before.nodes[i].visible) file["nodes"][keys[i]]["visible"] = visible;
    }
}

/// How the scene file refers to a path. Throws if loading would refuse that.
std::string reference_to(const Path& target, const Path& scene_file, const LoadOptions& options) {
    const Path folder = std::filesystem::weakly_canonical(std::filesystem::absolute(scene_file).parent_path());
    const Path real = std::filesystem::canonical(target);
    if (!AssetFolder(folder, options).allows(real, AssetKind::data)) {
        fail(
            "it could not refer to {}, which is outside its asset root; save it in a folder that holds that, or use "
            "--asset-root",
            quote(utf8(real)));
    }
    std::string reference;
    for (const char c : utf8(real.lexically_relative(folder))) reference += c == '%' ? "%25" : std::string(1, c);
    return is_builtin_scene(reference) ? "./" + reference : reference;
}

JsonTree settings_as_json(const Settings& settings, const Scene& source, const Path& path, const LoadOptions& options) {
    JsonTree tree = JsonTree::object();
    for (const SettingInfo& info : setting_table()) {
        const std::string text = format_setting(settings, info.name);
        const bool overrides =
            std::ranges::any_of(source.settings, [&](const auto& own) { return own.first == info.name; });
        if (!overrides && text == format_setting({}, info.name)) continue;
        const bool is_file = info.name == "env" && names_environment_file(text);
        tree[std::string(info.name)] = is_file ? reference_to(path_from_utf8(text), path, options) : text;
    }
    return tree;
}

/// The scene file that is being updated, or a new one that holds `source`.
JsonTree starting_tree(const Path& path, const Path& source, const LoadOptions& options) {
    JsonTree tree;
    std::error_code missing;
    if (std::filesystem::exists(path, missing) && !std::filesystem::is_empty(path, missing)) {
        const Bytes old = read_file(path);
        if (as_text(old).find("\"burnish\"") != std::string_view::npos && JsonDocument(old).root()["burnish"])
            tree = JsonTree::parse(old);
        if (tree.is_null()) fail("this is another kind of file, and is not replaced; choose another name");
    }
    if (std::filesystem::equivalent(path, source, missing)) return tree;

    const std::string name = utf8(source);
    JsonTree model{{"file", is_builtin_scene(name) ? name : reference_to(source, path, options)}};
    if (std::filesystem::is_directory(source, missing)) model["shape"] = options.shape;
    return {{"burnish", scene_file_version}, {"models", JsonTree::array({model})}};
}

}  // namespace
}  // namespace burnish::io

namespace burnish {

void save_scene_file(const std::filesystem::path& path, const std::filesystem::path& source, const Scene& edited,
                     const Settings& settings, const LoadOptions& options) {
    const Scene original = load_scene(source, {options.asset_root, options.sibling_textures, options.shape});
    io::within(io::utf8(path), [&] {
        if (edited.materials.size() != original.materials.size() || edited.lights.size() < original.lights.size()) {
            io::fail("{} has changed since it was loaded; load it again", io::quote(io::utf8(source)));
        }
        io::JsonTree file = io::starting_tree(path, source, options);
        io::add_materials(original, edited, file);
        io::add_lights(original, edited, file);
        io::add_nodes(original, edited, file);
        io::JsonTree chosen = io::settings_as_json(settings, original, path, options);
        if (file["settings"].contains("comment")) chosen["comment"] = file["settings"]["comment"];
        file["settings"] = std::move(chosen);
        io::write_file(path, io::text_bytes(file.dump(2) + '\n'));
    });
}

}  // namespace burnish
