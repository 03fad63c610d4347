#include "scene/model_library.h"

#include "scene/animation.h"
#include "scene/hierarchy.h"
#include "scene/material_links.h"

namespace burnish {
namespace {

/// Turns an index of the model's into the world's.
template <class T>
void relink(int& index, const std::vector<Handle<T>>& handles) {
    if (index != no_index) index = handles[index].index;
}

/// The model counts as a user of each thing, so that none can be removed before it is.
template <class T>
std::vector<Handle<T>> move_into_scene(std::vector<T>& things, PosedScene& scene) {
    std::vector<Handle<T>> handles;
    for (T& thing : std::exchange(things, {})) {
        handles.push_back(scene.add(std::move(thing)));
        scene.slots<T>().count_use(handles.back().index, 1);
    }
    return handles;
}

/// Ends the model's use of each thing, and removes those that have no other user. Returns their indices.
template <class T>
std::vector<int> release_from_scene(const std::vector<Handle<T>>& handles, PosedScene& scene) {
    std::vector<int> removed;
    for (const Handle<T> handle : handles) {
        scene.slots<T>().count_use(handle.index, -1);
        if (scene.slots<T>().used(handle.index)) continue;
        scene.remove(handle);
        removed.push_back(handle.index);
    }
    return removed;
}

}  // namespace

/// Variants of one name switch together, whichever model they came with.
void ModelLibrary::adopt(Primitive& primitive, const ModelContents& contents, std::span<const int> variants) const {
    relink(primitive.material, contents.materials);
    std::vector<int> own = std::exchange(primitive.variant_materials, {});
    if (!own.empty()) primitive.variant_materials.assign(scene_.scene().variants.size(), no_index);
    for (std::size_t variant = 0; variant < own.size(); ++variant) {
        relink(own[variant], contents.materials);
        primitive.variant_materials[variants[variant]] = own[variant];
    }
}

ModelHandle ModelLibrary::add(Scene model) {
    ModelContents contents;
    contents.images = move_into_scene(model.images, scene_);
    for (Material& material : model.materials)
        for_each_image(material, [&](int& image) { relink(image, contents.images); });
    contents.materials = move_into_scene(model.materials, scene_);
    std::vector<int> variants;
    variants.reserve(model.variants.size());
    for (const std::string& name : model.variants) variants.push_back(scene_.add_variant(name));
    for (Mesh& mesh : model.meshes) {
        for (Primitive& primitive : mesh.primitives) adopt(primitive, contents, variants);
    }
    contents.meshes = move_into_scene(model.meshes, scene_);
    contents.lights = move_into_scene(model.lights, scene_);
    for (Node& node : model.nodes) {
        relink(node.mesh, contents.meshes);
        relink(node.light, contents.lights);
        node.camera = no_index;
    }
    std::vector<int> order = flatten_hierarchy(model.nodes).order;
    return slots_.add({std::move(contents), std::make_unique<const Scene>(std::move(model)), std::move(order)});
}

std::vector<int> ModelLibrary::remove(ModelHandle model) {
    const ModelContents contents = std::move(slots_.unused(model, "an instance").contents);
    slots_.remove(model.index);
    release_from_scene(contents.lights, scene_);
    release_from_scene(contents.meshes, scene_);
    release_from_scene(contents.materials, scene_);
    return release_from_scene(contents.images, scene_);
}

NodeHandle ModelLibrary::add_instance(ModelHandle handle, Node root) {
    const Model& model = slots_.at(handle);
    const Scene& pattern = *model.pattern;
    const NodeHandle root_handle = scene_.add(std::move(root));
    slots_.count_use(handle.index, 1);
    Instance& instance = instances_[root_handle.index] = {handle.index, std::vector<NodeHandle>(pattern.nodes.size())};

    std::vector<std::vector<int>> skinned(pattern.skins.size());
    for (const int index : model.order) {
        Node node = pattern.nodes[index];
        node.parent = node.parent == no_index ? root_handle.index : instance.nodes[node.parent].index;
        const int skin = std::exchange(node.skin, no_index);
        instance.nodes[index] = scene_.add(std::move(node));
        if (skin != no_index) skinned[skin].push_back(instance.nodes[index].index);
    }
    for (std::size_t index = 0; index < skinned.size(); ++index) {
        Skin skin = pattern.skins[index];
        for (int& joint : skin.joints) relink(joint, instance.nodes);
        scene_.add(std::move(skin), skinned[index]);
    }
    return root_handle;
}

void ModelLibrary::remove(NodeHandle node) {
    for (const int removed : scene_.remove(node)) {
        const auto found = instances_.find(removed);
        if (found == instances_.end()) continue;
        scene_.play(found->second.player, nullptr, 0, {});
        slots_.count_use(found->second.model, -1);
        instances_.erase(found);
    }
}

void ModelLibrary::play(NodeHandle root, const std::string& animation, std::optional<double> time) {
    scene_.slots<Node>().at(root);
    const auto found = instances_.find(root.index);
    if (found == instances_.end())
        throw Error(Error::Kind::usage, "node " + std::to_string(root.index) + " is no instance of a model");
    Instance& instance = found->second;
    const Model& model = models_[instance.model];
    const Animation* named = find_animation(*model.pattern, animation);
    scene_.play(instance.player, time ? named : nullptr, time.value_or(0), [&](const Channel& channel) {
        if (channel.target == Channel::Target::material) return model.contents.materials[channel.index].index;
        if (channel.target == Channel::Target::light) return model.contents.lights[channel.index].index;
        if (channel.target == Channel::Target::camera) return no_index;
        const NodeHandle node = instance.nodes[channel.index];
        return scene_.slots<Node>().holds(node) ? node.index : no_index;
    });
}

}  // namespace burnish
