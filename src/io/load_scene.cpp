#include <algorithm>

#include "io/baked.h"
#include "io/doubled_faces.h"
#include "io/fbx/fbx_scene.h"
#include "io/gltf/gltf_document.h"
#include "io/material_maps.h"
#include "io/models/models.h"
#include "io/scene_file/scene_file.h"
#include "io/splitting.h"
#include "io/texture_set.h"
#include "io/udim_tiles.h"
#include "mesh/parallel.h"
#include "mesh/preparation.h"
#include "scene/builtin/builtin.h"
#include "scene/material_links.h"

namespace burnish::io {
namespace {

/// Where a model's references start.
Path folder_of(const Path& path) {
    std::error_code missing;
    if (std::filesystem::is_directory(path, missing)) return path;
    checked_file_size(path);  // So that a missing file is blamed, and not its folder.
    return path.parent_path();
}

/// A file beside a scene file comes before the built-in environment of the same name.
Scene with_own_studio(Scene scene, AssetFolder& folder) {
    std::error_code missing;
    for (auto& [name, value] : scene.settings) {
        if (name == "env" && value == studio_name && is_regular_file(folder.path() / value, missing))
            value = utf8(folder.require(value));
    }
    return scene;
}

Scene read_model_file(const Source& source) {
    Bytes file = source.load.read(source.path);
    if (is_baked(file)) return with_images_queued(read_baked_model(file, source.path, source.load), source.images);

    const std::string extension = extension_of(source.path);
    const std::string_view text = as_text(file);
    if (!text.starts_with("glTF")) {
        if (extension == ".obj") return read_obj(file, source);
        if (extension == ".fbx") return fbx::read_scene(file, source);
        if (extension == ".ply") return read_ply(file, source);
        if (extension == ".stl") return read_stl(file, source);

        const std::size_t first = text.find_first_not_of(" \t\r\n\xEF\xBB\xBF");
        const bool looks_like_json = first != std::string_view::npos && text[first] == '{';
        if (!looks_like_json && extension != ".gltf" && extension != ".json") {
            fail("this is not glTF, OBJ, FBX, PLY, STL, a scene file or a baked model; convert it to glTF");
        }
    }
    auto parsed = std::make_unique<const gltf::JsonFile>(std::move(file));
    const Json root = parsed->json.root();
    if (root["burnish"]) return with_own_studio(read_scene_file(root, source), source.folder);
    return gltf::read_scene(std::move(parsed), source);
}

/// So that their images are never decoded.
void strip_unused_materials(Scene& scene) {
    std::vector<bool> used(scene.materials.size());
    for (const Mesh& mesh : scene.meshes) {
        for (const Primitive& primitive : mesh.primitives)
            for_each_material(primitive, [&](int material) { used[material] = true; });
    }
    for (std::size_t i = 0; i < used.size(); ++i) {
        if (used[i]) continue;
        scene.materials[i].textures = {};
        for (Parameter& parameter : scene.materials[i].parameters) parameter.image = no_index;
    }
}

void prepare_geometry(std::vector<Mesh>& meshes, std::span<const Material> materials, Load& load) {
    const std::vector<Preparation> results = prepare_meshes(meshes, materials, {.renumber = true});
    for (std::size_t mesh = 0; mesh < meshes.size(); ++mesh) {
        if (!results[mesh].had_unusable_numbers) continue;
        load.warn(fmt::format("mesh {} has vertices that are not finite numbers; they are left out or set to zero",
                              quote(meshes[mesh].name)));
    }
    for (Mesh& mesh : meshes) std::erase_if(mesh.primitives, [](const Primitive& p) { return p.indices.empty(); });
}

}  // namespace

void finish_images_and_geometry(Scene& scene, Load& load, const std::function<void()>& finish_images) {
    const std::vector<Material> materials = scene.materials;  // The images' task renumbers those of the scene.
    parallel_for(2, [&](std::size_t task) {
        if (task == 0) load.timed("images", finish_images);
        if (task == 1) load.timed("geometry", [&] { prepare_geometry(scene.meshes, materials, load); });
    });
}

void check_loaded(const Scene& scene, Load& load) {
    validate(scene);
    const auto draws = [&](const Node& node) {
        return node.in_scene && node.mesh != no_index && !scene.meshes[node.mesh].primitives.empty();
    };
    if (std::ranges::none_of(scene.nodes, draws))
        load.warn("there is nothing to draw: its scene has no node with geometry");
}

Scene read_any(const Source& source) {
    source.load.models.claim(1);
    AssetFolder folder = source.folder.moved_to(folder_of(source.path));
    const bool is_set = std::filesystem::is_directory(source.path);
    if (!is_set) folder = folder.serving(source.path);
    const Source own{source.path, folder, source.images, source.load, source.shape, source.depth};
    return is_set ? read_texture_set(own) : read_model_file(own);
}

void finish_materials(Scene& scene, ImageQueue& images, Load& load) {
    strip_unused_materials(scene);
    fit_default_reliefs(scene);
    make_doubled_faces_single_sided(scene, load);
    split_by_udim_tile(scene, images, load);  // Last, so that all tiles have one relief and no doubled face is cut.
}

Scene with_images_queued(Scene scene, ImageQueue& images) {
    std::vector<int> numbers;
    for (Image& image : std::exchange(scene.images, {})) numbers.push_back(images.add(std::move(image)));
    for (Material& material : scene.materials) for_each_image(material, [&](int& image) { image = numbers[image]; });
    return scene;
}

bool is_builtin_scene(std::string_view name) {
    return std::ranges::count(builtin_scene_names(), name) != 0;
}

}  // namespace burnish::io

namespace burnish {

Scene load_scene(const std::filesystem::path& path, const LoadOptions& options) {
    const std::string name = io::utf8(path);
    if (io::is_builtin_scene(name)) return builtin_scene(name);
    return io::within(name, [&] {
        io::Load load(name, options);
        io::ImageQueue images(load);
        Scene scene;
        load.timed("read", [&] {
            io::AssetFolder folder(io::folder_of(path), options);
            scene = io::read_any({path, folder, images, load, options.shape});
            io::finish_materials(scene, images, load);
        });
        io::finish_images_and_geometry(scene, load, [&] { images.finish(scene.materials, scene.images); });
        io::check_loaded(scene, load);
        return scene;
    });
}

}  // namespace burnish
