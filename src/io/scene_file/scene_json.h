// The pieces that scene files are written from.
#pragma once

#include <nlohmann/json.hpp>

#include "io/scene_file/scene_file.h"

namespace burnish::io {

using JsonTree = nlohmann::ordered_json;

/// 0.3F is written as 0.3, not as 0.30000001192092896.
double as_typed(double value);

/// These give a merge patch for an entry, or null if nothing differs. Without `before`, the light is new.
JsonTree material_changes(const Material& before, const Material& after);
JsonTree light_changes(const Light* before, const Light& after);

/// Adds where a light or a camera stands and looks to such a patch.
void add_aim(const DMat4& pose, bool with_up, JsonTree& changes);

/// Replaces the file's settings by those that are not the default, or that its scene has `asked` for.
void put_settings(const Settings& settings, const Scene::TextPairs& asked, JsonTree& file);

/// How a scene file in `folder` refers to a path. Without a folder, the reference is absolute.
std::string reference_from(const Path& folder, const Path& target);

bool is_scene_file(ByteView file);

/// The scene file at `path`, or null if nothing is there. Throws for any other kind of file.
JsonTree replaceable_scene_file(const Path& path);

/// For each element its name, or "#" and its number if that name is empty, shared or not UTF-8.
template <class T>
std::vector<std::string> keys_for(std::span<const T> list) {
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

}  // namespace burnish::io
