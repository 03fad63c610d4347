#include "io/scene_file/scene_json.h"

#include <burnish/setting_table.h>

#include <algorithm>
#include <glm/trigonometric.hpp>

#include "scene/settings/setting_text.h"

namespace burnish::io {
namespace {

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

/// A parameter that is gone becomes null. Images are files, which only the caller knows.
void add_parameter_changes(const std::vector<Parameter>& before, const std::vector<Parameter>& after,
                           JsonTree& changes) {
    for (const Parameter& old : before) {
        if (std::ranges::count(after, old.name, &Parameter::name) == 0) changes["parameters"][old.name] = nullptr;
    }
    for (const auto& [name, values, image] : after) {
        const auto old = std::ranges::find(before, name, &Parameter::name);
        if (values.empty() || (old != before.end() && old->values == values)) continue;
        JsonTree numbers;
        for (const float value : values) numbers.push_back(as_typed(value));
        changes["parameters"][name] = values.size() == 1 ? numbers[0] : numbers;
    }
}

}  // namespace

double as_typed(double value) {
    double shortest = 0;  // Infinity is not parsed, and 0 is how a scene file says "no limit".
    return parse_number(format_number(static_cast<float>(value)), shortest) ? shortest : 0;
}

JsonTree material_changes(const Material& before, const Material& after) {
    JsonTree changes;
    add_changes(before, after, property_names(Channel::Target::material), "", changes);
    // Without an offset of its own, a relief would be centred anew.
    if (before.displacement_factor != after.displacement_factor)
        changes["displacement_offset"] = as_typed(after.displacement_offset);
    if (before.alpha_mode != after.alpha_mode)
        changes["alpha_mode"] = alpha_mode_names.at(static_cast<std::size_t>(after.alpha_mode));
    if (before.displacement_kind != after.displacement_kind)
        changes["displacement_kind"] = displacement_kind_names.at(static_cast<std::size_t>(after.displacement_kind));
    if (before.displacement_bound != after.displacement_bound)
        changes["displacement_bound"] = as_typed(after.displacement_bound);
    add_parameter_changes(before.parameters, after.parameters, changes);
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

JsonTree light_changes(const Light* before, const Light& after) {
    JsonTree changes;
    if (before == nullptr || after.type != before->type)
        changes["type"] = light_type_names.at(static_cast<std::size_t>(after.type));
    add_changes(before != nullptr ? *before : Light{}, after, property_names(Channel::Target::light), "", changes);
    if (changes.is_null()) return changes;
    // An entry may have only the measure of its own shape, so it loses and regains that as the shape changes.
    const bool is_round = after.type == LightType::disk || after.type == LightType::sphere;
    changes["size"] = after.type == LightType::rectangle
                          ? JsonTree(std::array{as_typed(after.size[0]), as_typed(after.size[1])})
                          : JsonTree();
    changes["radius"] = is_round ? JsonTree(as_typed(after.radius)) : JsonTree();
    return changes;
}

void add_aim(const DMat4& pose, bool with_up, JsonTree& changes) {
    changes["position"] = DVec3{pose[12], pose[13], pose[14]};
    changes["direction"] = DVec3{0 - pose[8], 0 - pose[9], 0 - pose[10]};
    changes["target"] = nullptr;
    if (with_up) changes["up"] = DVec3{pose[4], pose[5], pose[6]};
}

void put_settings(const Settings& settings, const Scene::TextPairs& asked, JsonTree& file) {
    JsonTree chosen = JsonTree::object();
    for (const SettingInfo& info : setting_table()) {
        const std::string text = format_setting(settings, info.name);
        const bool overrides = std::ranges::any_of(asked, [&](const auto& own) { return own.first == info.name; });
        if (overrides || text != format_setting({}, info.name)) chosen[std::string(info.name)] = text;
    }
    if (file["settings"].contains("comment")) chosen["comment"] = file["settings"]["comment"];
    file["settings"] = std::move(chosen);
}

std::string reference_from(const Path& folder, const Path& target) {
    const Path relative = target.lexically_relative(folder);
    std::string reference;
    for (const char c : utf8(relative.empty() ? target : relative)) reference += c == '%' ? "%25" : std::string(1, c);
    if (!is_utf8(reference)) fail("{} is not a name in UTF-8, which a scene file needs; rename it", quote(reference));
    return is_builtin_scene(reference) ? "./" + reference : reference;
}

bool is_scene_file(ByteView file) {
    return as_text(file).find("\"burnish\"") != std::string_view::npos && JsonDocument(file).root()["burnish"];
}

JsonTree replaceable_scene_file(const Path& path) {
    std::error_code missing;
    if (!std::filesystem::exists(path, missing) || std::filesystem::is_empty(path, missing)) return {};
    const Bytes old = read_file(path);
    if (!is_scene_file(old)) fail("this is another kind of file, and is not replaced; choose another name");
    return JsonTree::parse(old);
}

}  // namespace burnish::io
