#include "viewer/editing/scene_mirror.h"

#include <burnish/serialize.h>

#include <utility>

namespace burnish::app {
namespace {

using Ids = std::vector<std::uint64_t>;

void renumber(int& index, const std::vector<int>& indices) {
    if (index != no_index) index = indices.at(index);
}

void renumber_images(Material& material, const std::vector<int>& images) {
    for (TextureRef& map : material.textures) renumber(map.image, images);
    for (Parameter& parameter : material.parameters) renumber(parameter.image, images);
}

Mesh with_materials(Mesh mesh, const std::vector<int>& materials) {
    for (Primitive& primitive : mesh.primitives) {
        renumber(primitive.material, materials);
        for (int& material : primitive.variant_materials) renumber(material, materials);
    }
    return mesh;
}

/// With blanks in between.
template <class T>
std::vector<T> scattered(std::vector<T> list, const std::vector<int>& indices, std::size_t size) {
    std::vector<T> result(size);
    for (std::size_t i = 0; i < list.size(); ++i) result[indices[i]] = std::move(list[i]);
    return result;
}

std::vector<std::uint8_t> bytes_of(const Material& material) {
    std::vector<std::uint8_t> bytes;
    serialize(material, [&](auto next) { std::ranges::copy(next, std::back_inserter(bytes)); });
    return bytes;
}

/// World::refresh_shaders follows its file, and keeps the last good text while that does not compile.
template <class Owner>
void keep_shader_text(const Owner& last, Owner& next) {
    if (last.shader == next.shader) next.shader_sources = last.shader_sources;
}

Scene editable_part(const Scene& scene) {
    Scene part{.nodes = scene.nodes, .materials = scene.materials, .lights = scene.lights};
    for (Node& node : part.nodes) node.instances = std::vector<DMat4>();
    return part;
}

}  // namespace

template <class Thing>
void SceneMirror::Pool<Thing>::reset(const Ids& ids) {
    indices.clear();
    for (int index = 0; index < std::ssize(ids); ++index) indices.emplace(ids[index], index);
    shown = ids;
}

template <class Thing>
template <class Add>
std::vector<int> SceneMirror::Pool<Thing>::find_or_add(const Ids& ids, const Add& add) {
    std::vector<int> found;
    for (std::size_t i = 0; i < ids.size(); ++i) {
        if (!indices.contains(ids[i])) indices.emplace(ids[i], add(i).index);
        found.push_back(indices.at(ids[i]));
    }
    return found;
}

template <class Thing>
void SceneMirror::Pool<Thing>::sweep(World& world, const Ids& ids) {
    std::set<std::uint64_t> kept(ids.begin(), ids.end());
    kept.insert(shown.begin(), shown.end());
    shown = ids;
    std::erase_if(indices, [&](const auto& entry) {
        if (!kept.contains(entry.first)) world.remove(Handle<Thing>(entry.second));
        return !kept.contains(entry.first);
    });
}

std::set<std::uint64_t> SceneMirror::held() const {
    std::set<std::uint64_t> ids;
    for (const auto& image : images_.indices) ids.insert(image.first);
    for (const auto& mesh : meshes_.indices) ids.insert(mesh.first);
    return ids;
}

void SceneMirror::replace(World& world, DraftScene& next, std::vector<Image> thumbnails) {
    world.set_scene(std::exchange(next.scene, editable_part(next.scene)));
    images_.reset(next.image_ids);
    materials_.reset(next.material_ids);
    meshes_.reset(next.mesh_ids);
    thumbnails_.clear();
    for (int image = 0; image < std::ssize(thumbnails); ++image) thumbnails_[image] = std::move(thumbnails[image]);
}

/// A mesh that has variants has a material for each of the scene's, so it cannot stay when those change.
void SceneMirror::set_variants(World& world, const std::vector<std::string>& variants) {
    if (variants == world.scene().variants) return;
    world.rearrange({.variants = world.scene().variants});
    std::erase_if(meshes_.indices, [&](const auto& entry) {
        const MeshHandle mesh(entry.second);
        const auto varies = [](const Primitive& primitive) { return !primitive.variant_materials.empty(); };
        if (std::ranges::none_of(world.get(mesh).primitives, varies)) return false;
        world.remove(mesh);
        return true;
    });
    world.rearrange({.variants = variants});
}

void SceneMirror::follow(World& world, DraftScene& next, std::vector<Image> thumbnails) {
    Scene& scene = next.scene;
    const std::vector<int> images = images_.find_or_add(next.image_ids, [&](std::size_t i) {
        const ImageHandle image = world.add_image(std::move(scene.images[i]));
        thumbnails_[image.index] = std::move(thumbnails[i]);
        return image;
    });
    for (Material& material : scene.materials) renumber_images(material, images);
    const std::vector<int> materials = materials_.find_or_add(
        next.material_ids, [&](std::size_t i) { return world.add_material(scene.materials[i]); });

    Scene editable;
    std::map<int, Material> replaced;
    try {
        for (std::size_t i = 0; i < materials.size(); ++i) {
            const Material& last = world.scene().materials[materials[i]];
            keep_shader_text(last, scene.materials[i]);
            if (bytes_of(last) == bytes_of(scene.materials[i])) continue;
            replaced.emplace(materials[i], last);
            world.set_material(materials[i], scene.materials[i]);
        }
        for (std::size_t i = 0; i < std::min(scene.passes.size(), world.scene().passes.size()); ++i)
            keep_shader_text(world.scene().passes[i], scene.passes[i]);
        world.set_passes(scene.passes);
        set_variants(world, scene.variants);
        const std::vector<int> meshes = meshes_.find_or_add(next.mesh_ids, [&](std::size_t i) {
            return world.add_mesh(with_materials(std::move(scene.meshes[i]), materials));
        });
        for (Node& node : scene.nodes) renumber(node.mesh, meshes);
        for (Animation& animation : scene.animations) {
            for (Channel& channel : animation.channels) {
                if (channel.target == Channel::Target::material) renumber(channel.index, materials);
            }
        }
        editable = editable_part(scene);
        world.rearrange(std::move(scene));
    } catch (...) {
        for (const auto& [index, material] : replaced) world.set_material(index, material);
        throw;
    }
    const std::size_t count = world.scene().materials.size();
    editable.materials = scattered(std::move(editable.materials), materials, count);
    next.scene = std::move(editable);
    next.materials = scattered(std::move(next.materials), materials, count);

    meshes_.sweep(world, next.mesh_ids);
    materials_.sweep(world, next.material_ids);
    images_.sweep(world, next.image_ids);
}

}  // namespace burnish::app
