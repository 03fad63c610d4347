// Writes what differs between a scene and the file that it came from.
#include <algorithm>

#include "io/scene_file/scene_json.h"
#include "scene/transform.h"

namespace burnish::io {
namespace {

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

void add_materials(const Scene& before, const Scene& after, JsonTree& file) {
    const std::vector<std::string> keys = keys_for(std::span(before.materials));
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
    const std::vector<std::string> keys = keys_for(std::span(after.lights));
    const std::vector<int> old_holders = light_holders(before);
    const std::vector<int> holders = light_holders(after);
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const Light& light = after.lights[i];
        const bool is_new = i >= before.lights.size();
        JsonTree changes = light_changes(is_new ? nullptr : &before.lights[i], light);

        // In an animated scene, a light that stands elsewhere may only have been caught in motion.
        const glm::dmat4 place = world_matrix_of(after, holders[i]);
        if (is_new || (before.animations.empty() && place != world_matrix_of(before, old_holders[i])))
            add_aim(to_array(place), light.type == LightType::rectangle, changes);
        if (!changes.is_null()) file["lights"][keys[i]].merge_patch(changes);
    }
}

/// A model's nodes keep their numbers in a scene file that holds only that model.
void add_nodes(const Scene& before, const Scene& after, JsonTree& file) {
    const std::vector<std::string> keys = keys_for(std::span(before.nodes));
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
    return reference_from(folder, real);
}

/// The scene file that is being updated, or a new one that holds `source`.
JsonTree starting_tree(const Path& path, const Path& source, const LoadOptions& options) {
    JsonTree tree = replaceable_scene_file(path);
    std::error_code missing;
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
        const std::vector<std::string> keys = io::keys_for(std::span(original.materials));
        for (std::size_t i = 0; i < keys.size(); ++i) {
            const std::string& shader = edited.materials[i].shader;
            if (shader == original.materials[i].shader) continue;
            file["materials"][keys[i]]["shader"] =
                shader.empty() ? io::JsonTree(false)
                               : io::JsonTree(io::reference_to(io::path_from_utf8(shader), path, options));
        }
        io::add_lights(original, edited, file);
        io::add_nodes(original, edited, file);
        io::put_settings(settings, original.settings, file);
        if (names_environment_file(settings.env))
            file["settings"]["env"] = io::reference_to(io::path_from_utf8(settings.env), path, options);
        io::write_file(path, io::text_bytes(file.dump(2) + '\n'));
    });
}

}  // namespace burnish
