// A draft's edits, as changes to its JSON.
#include <algorithm>
#include <glm/trigonometric.hpp>

#include "io/map_names.h"
#include "io/scene_file/draft_state.h"
#include "scene/transform.h"

namespace burnish::io {
namespace {

using NodeKind = DraftNode::Kind;

JsonTree::iterator find_model(JsonTree& file, const std::string& name) {
    JsonTree& models = file["models"];
    const auto found =
        std::find_if(models.begin(), models.end(), [&](const JsonTree& model) { return model["name"] == name; });
    if (found == models.end()) throw Error(Error::Kind::usage, "the scene has no model " + quote(name));
    return found;
}

JsonTree& entry_for(JsonTree& file, const DraftNode& node) {
    if (node.kind == NodeKind::model) return *find_model(file, node.name);
    if (node.kind == NodeKind::camera) return node.name.empty() ? file["camera"] : file["cameras"][node.name];
    return file[node.kind == NodeKind::light ? "lights" : "nodes"][node.name];
}

void erase_entry(JsonTree& file, const char* section, const std::string& key) {
    if (file.contains(section) && file[section].is_object()) file[section].erase(key);
}

JsonTree placement_changes(const Transform& transform) {
    JsonTree changes{{"translation", nullptr}, {"rotation", nullptr}, {"scale", nullptr}, {"matrix", nullptr}};
    if (transform.matrix) {
        changes["matrix"] = *transform.matrix;
        return changes;
    }
    changes["translation"] = transform.translation;
    if (transform.rotation != Transform().rotation) changes["rotation"] = transform.rotation;
    if (transform.scale != Transform().scale) changes["scale"] = transform.scale;
    return changes;
}

JsonTree aim_changes(const DMat4& pose) {
    JsonTree changes{{"matrix", nullptr}};
    add_aim(pose, true, changes);
    return changes;
}

/// The edits of its materials and lights pass to another placement of the same model, which shares them.
void remove_model(JsonTree& file, const std::string& name) {
    const JsonTree model = *find_model(file, name);
    JsonTree& models = file["models"];
    models.erase(find_model(file, name));
    const auto find_alike = [&](const Names& keys) {
        return std::find_if(models.begin(), models.end(), [&](const JsonTree& other) {
            return std::ranges::all_of(keys, [&](std::string_view key) {
                return other.value(std::string(key), "") == model.value(std::string(key), "");
            });
        });
    };
    const auto twin = find_alike({"file", "shape", "material"});
    const std::string heir = twin == models.end() ? "" : twin->value("name", "");
    if (model.value("material", "") == name && find_alike({"material"}) == models.end())
        erase_entry(file, "materials", name);
    erase_entry(file, "nodes", name);
    for (const std::string section : {"materials", "lights", "nodes"}) {
        if (!file.contains(section)) continue;
        JsonTree kept = JsonTree::object();
        for (const auto& entry : file[section].items()) {
            if (!entry.key().starts_with(name + "/")) {
                kept[entry.key()].merge_patch(entry.value());
            } else if (!heir.empty() && section != "nodes") {
                kept[heir + entry.key().substr(name.size())].merge_patch(entry.value());
            }
        }
        file[section] = std::move(kept);
    }
}

/// Models share their materials only if their files are spelt alike, as they will be once the scene is saved.
std::string spelling_in_use(const SceneDraft::State& state, const std::string& reference) {
    const auto path_of = [&](const std::string& text) { return state.folder / path_from_utf8(percent_decoded(text)); };
    for (const JsonTree& model : state.tree.value("models", JsonTree::array())) {
        std::string file = model.value("file", "");
        std::error_code missing;
        if (!file.empty() && !is_builtin_scene(file) && equivalent(path_of(file), path_of(reference), missing))
            return file;
    }
    return reference;
}

/// What the name of a map's file says about reading it.
JsonTree map_source(const std::string& map, const Path& image, const std::string& reference) {
    const MapRole role = read_map_name(utf8(image.stem())).value_or(MapName()).role;
    const bool packed = role == MapRole::packed || role == MapRole::metallic_roughness;
    if (map.ends_with("normal") && role == MapRole::normal_directx) return {{"file", reference}, {"green", "down"}};
    if (map == "roughness" && role == MapRole::gloss) return {{"file", reference}, {"invert", true}};
    if (map == "roughness" && role == MapRole::metallic_smoothness)
        return {{"file", reference}, {"channel", "alpha"}, {"invert", true}};
    if (map == "roughness" && packed) return {{"file", reference}, {"channel", "green"}};
    if (map == "metallic" && packed) return {{"file", reference}, {"channel", "blue"}};
    return reference;
}

}  // namespace
}  // namespace burnish::io

namespace burnish {

template <class Change>
void SceneDraft::edit(const Change& change) {
    State state = *state_;
    change(state);
    state_ = std::make_shared<State>(std::move(state));
}

std::string SceneDraft::State::take_in(const Path& path) {
    return io::within(io::utf8(path), [&] {
        if (!std::filesystem::is_directory(path)) io::checked_file_size(path);
        const Path real = std::filesystem::canonical(path);
        const Path home = std::filesystem::is_directory(real) ? real : real.parent_path();
        if (folder.empty()) folder = home;
        granted.push_back(home);
        return io::reference_from({}, real);
    });
}

std::string SceneDraft::State::unused_name(std::string wanted, bool numbered) const {
    std::ranges::replace(wanted, '/', ' ');
    const io::JsonTree models = tree.value("models", io::JsonTree::array());
    for (int number = 1;; ++number) {
        std::string name = numbered || number > 1 ? fmt::format("{} {}", wanted, number) : wanted;
        const auto has_entry = [&](const char* section) {
            return tree.contains(section) && tree[section].contains(name);
        };
        const auto is_named = [&](const io::JsonTree& model) { return model["name"] == name; };
        if (std::ranges::none_of(std::array{"materials", "lights", "cameras", "nodes"}, has_entry) &&
            std::none_of(models.begin(), models.end(), is_named))
            return name;
    }
}

void SceneDraft::allow(const Path& folder) {
    edit([&](State& state) { state.granted.push_back(folder); });
}

DraftNode SceneDraft::add_model(const Path& source, const std::string& shape, const Transform& transform) {
    DraftNode node{DraftNode::Kind::model};
    edit([&](State& state) {
        io::JsonTree model;
        if (source.empty()) {
            node.name = state.unused_name(shape, true);
            model = {{"shape", shape}, {"material", node.name}};
            state.tree["materials"][node.name] = io::JsonTree::object();
        } else if (io::is_builtin_scene(io::utf8(source))) {
            node.name = state.unused_name(io::utf8(source), false);
            model["file"] = io::utf8(source);
        } else {
            model["file"] = io::spelling_in_use(state, state.take_in(source));
            node.name = state.unused_name(io::utf8(std::filesystem::canonical(source).filename()), false);
            if (std::filesystem::is_directory(source)) model["shape"] = shape;
        }
        model["name"] = node.name;
        if (to_matrix(transform) != glm::dmat4(1)) model.merge_patch(io::placement_changes(transform));
        state.tree["models"].push_back(model);
    });
    return node;
}

DraftNode SceneDraft::add_light(const Light& light, const DMat4& pose) {
    DraftNode node{DraftNode::Kind::light, state_->unused_name(light.name, true)};
    edit([&](State& state) { io::entry_for(state.tree, node).merge_patch(io::light_changes(nullptr, light)); });
    set_transform(node, {.matrix = pose});
    return node;
}

DraftNode SceneDraft::add_camera(const Viewpoint& viewpoint) {
    DraftNode node{DraftNode::Kind::camera, state_->unused_name(viewpoint.camera.name, true)};
    set_camera(node, viewpoint);
    return node;
}

void SceneDraft::remove(const DraftNode& node) {
    edit([&](State& state) {
        io::JsonTree& file = state.tree;
        if (node.kind == DraftNode::Kind::part) {
            io::entry_for(file, node)["removed"] = true;
        } else if (node.kind == DraftNode::Kind::model) {
            io::remove_model(file, node.name);
        } else if (node.name.empty()) {
            file.erase("camera");
        } else {
            io::erase_entry(file, node.kind == DraftNode::Kind::light ? "lights" : "cameras", node.name);
        }
    });
}

void SceneDraft::set_transform(const DraftNode& node, const Transform& transform) {
    const bool aimed = node.kind == DraftNode::Kind::light || node.kind == DraftNode::Kind::camera;
    const io::JsonTree changes =
        aimed ? io::aim_changes(to_array(to_matrix(transform))) : io::placement_changes(transform);
    edit([&](State& state) { io::entry_for(state.tree, node).merge_patch(changes); });
}

void SceneDraft::set_visible(const DraftNode& node, bool visible) {
    if (node.kind == DraftNode::Kind::camera) return;
    edit([&](State& state) {
        io::entry_for(state.tree, node)["visible"] = visible;
        // An entry of "nodes" would have the last word.
        if (state.tree.contains("nodes") && state.tree["nodes"].contains(node.name))
            state.tree["nodes"][node.name]["visible"] = visible;
    });
}

void SceneDraft::set_camera(const DraftNode& node, const Viewpoint& viewpoint) {
    const Camera& camera = viewpoint.camera;
    io::JsonTree changes = io::aim_changes(viewpoint.world_from_view);
    for (const char* key : {"fov", "orthographic_height", "intrinsics", "orthographic"}) changes[key] = nullptr;
    if (camera.orthographic) {
        changes["orthographic_height"] = io::as_typed(2 * camera.ymag);
    } else {
        changes["fov"] = io::as_typed(glm::degrees(camera.yfov));
    }
    edit([&](State& state) { io::entry_for(state.tree, node).merge_patch(changes); });
}

void SceneDraft::set_material(const std::string& key, const Material& before, const Material& after) {
    Material untiled = after;
    untiled.textures = before.textures;
    const io::JsonTree changes = io::material_changes(before, untiled);
    const auto first = std::ranges::find_if(before.textures, [](const auto& map) { return map.image != no_index; });
    edit([&](State& state) {
        io::JsonTree& entry = state.tree["materials"][key];
        entry.merge_patch(changes.is_null() ? io::JsonTree::object() : changes);
        if (first == before.textures.end()) return;
        const Vec2 scale = after.textures.at(first - before.textures.begin()).scale;
        if (scale == first->scale || first->scale[0] == 0 || first->scale[1] == 0) return;
        const io::JsonTree old = entry.value("tiling", io::JsonTree(1));
        const auto tiling = [&](std::size_t i) {
            return io::as_typed((old.is_array() ? old[i] : old).get<double>() * scale.at(i) / first->scale.at(i));
        };
        entry["tiling"] = std::array{tiling(0), tiling(1)};
        if (after.texture(Slot::displacement).image == no_index) return;
        // Left to its default, the height would follow the tiling.
        entry["displacement_factor"] = io::as_typed(after.displacement_factor);
        entry["displacement_offset"] = io::as_typed(after.displacement_offset);
    });
}

void SceneDraft::set_light(const std::string& key, const Light& before, const Light& after) {
    const io::JsonTree changes = io::light_changes(&before, after);
    if (!changes.is_null()) edit([&](State& state) { state.tree["lights"][key].merge_patch(changes); });
}

void SceneDraft::set_shader(const std::string& material, const Path& file) {
    edit([&](State& state) {
        const io::JsonTree shader = file.empty() ? io::JsonTree(false) : io::JsonTree(state.take_in(file));
        state.tree["materials"][material].merge_patch({{"shader", shader}, {"parameters", nullptr}});
    });
}

void SceneDraft::set_shader_map(const std::string& material, const std::string& parameter, const Path& image) {
    edit([&](State& state) {
        io::JsonTree changes;
        // Leaving it out would not do, since an earlier entry may give it too.
        changes["parameters"][parameter] = image.empty() ? "" : state.take_in(image);
        state.tree["materials"][material].merge_patch(changes);
    });
}

void SceneDraft::set_map(const std::string& material, const std::string& map, const Path& image) {
    edit([&](State& state) {
        io::JsonTree changes;
        io::JsonTree& maps = changes["maps"];
        maps[map] = image.empty() ? io::JsonTree(false) : io::map_source(map, image, state.take_in(image));
        if (map == "metallic_roughness") maps["roughness"] = maps["metallic"] = nullptr;
        if (image.empty() && (map == "roughness" || map == "metallic")) maps["metallic_roughness"] = false;
        if (image.empty() && map == "base_color") maps["opacity"] = nullptr;
        if (!image.empty()) {  // Without a factor of the entry's own, the map shows as it is.
            if (map != "thickness") changes[map] = nullptr;
            if (map == "metallic_roughness") changes["roughness"] = changes["metallic"] = nullptr;
            if (map == "displacement") changes["displacement_factor"] = changes["displacement_offset"] = nullptr;
        }
        io::JsonTree& entry = state.tree["materials"][material];
        io::erase_entry(entry, "maps", map);
        entry.merge_patch(changes);
    });
}

}  // namespace burnish
