#include "scene/posed_scene.h"

#include <burnish/escape.h>

#include <algorithm>
#include <unordered_set>

#include "scene/animation.h"
#include "scene/digest.h"
#include "scene/material_links.h"
#include "scene/validate.h"

namespace burnish {
namespace {

[[noreturn]] void reject_edit(const std::string& fault) {
    throw Error(Error::Kind::usage, fault);
}

template <class Visit>
void for_each_material_of(const Mesh& mesh, const Visit& visit) {
    for (const Primitive& primitive : mesh.primitives) for_each_material(primitive, visit);
}

/// Gives a pool the things of `next`, and returns the indices at which it has changed. Its array does not shrink,
/// since notes of changes hold indices.
template <class T>
std::vector<int> refill(Slots<T>& slots, std::vector<T>& things, std::vector<T> next, const T& blank = {}) {
    const std::size_t count = next.size();
    const std::size_t known = things.size();
    things.resize(std::max(count, known));
    next.resize(things.size(), blank);
    std::vector<int> changed;
    for (std::size_t i = 0; i < things.size(); ++i) {
        if (i < known && digest_of(things[i]) == digest_of(next[i])) continue;
        things[i] = std::move(next[i]);
        changed.push_back(static_cast<int>(i));
    }
    slots.start_again(count);
    return changed;
}

}  // namespace

PosedScene::PosedScene(Scene scene, std::uint32_t last_generation)
    : scene_(std::move(scene)), generation_(std::max(last_generation + 1, 1U)) {
    for (const Material& material : scene_.materials) count_uses(material, 1);
    for (const Mesh& mesh : scene_.meshes) {
        count_uses(mesh, 1);
        joints_needed_.push_back(joints_needed(mesh));
    }
    for (int node = 0; node < std::ssize(scene_.nodes); ++node) {
        scene_.nodes[node].morph_weights.resize(morph_target_count(scene_, scene_.nodes[node]));
        count_uses(node, 1);
    }
}

void PosedScene::count_uses(const Material& material, int change) {
    for_each_image(material, [&](int image) { images_.count_use(image, change); });
}

void PosedScene::count_uses(const Mesh& mesh, int change) {
    for_each_material_of(mesh, [&](int material) { materials_.count_use(material, change); });
}

void PosedScene::count_uses(int index, int change) {
    const Node& node = scene_.nodes[index];
    meshes_.count_use(node.mesh, change);
    lights_.count_use(node.light, change);
    changed_cameras_ = changed_cameras_ || node.camera != no_index;
    if (node.skin != no_index) count_skin_use(index, change);
}

void PosedScene::count_skin_use(int node, int change) {
    const int skin = scene_.nodes[node].skin;
    for (const int joint : scene_.skins[skin].joints) {
        nodes_.count_use(joint, change);
        if (change > 0) {
            skinned_by_joint_[joint].insert(node);
        } else if (nodes_.used(joint)) {
            skinned_by_joint_.at(joint).erase(node);
        } else {
            skinned_by_joint_.erase(joint);
        }
    }
    skins_.count_use(skin, change);
    if (!skins_.used(skin)) skins_.remove(skin);
}

void PosedScene::check(const Material& material) const {
    if (const std::string fault = material_fault(scene_, material); !fault.empty())
        reject_edit("material '" + escape_controls(material.name) + "': " + fault);
    for_each_image(material, [&](int image) { images_.check_optional(image); });
}

void PosedScene::check(const Mesh& mesh) const {
    validate_mesh(scene_, mesh);
    for_each_material_of(mesh, [&](int material) { materials_.check_optional(material); });
}

NodeHandle PosedScene::add(Node node) {
    nodes_.check_optional(node.parent);
    meshes_.check_optional(node.mesh);
    lights_.check_optional(node.light);
    if (node.camera != no_index && static_cast<std::size_t>(node.camera) >= scene_.cameras.size())
        reject_edit("there is no camera " + std::to_string(node.camera));
    if (node.skin != no_index) {
        const std::size_t joints = skins_.at(node.skin).joints.size();
        // Only a skin that is in use keeps its joints from being removed.
        if (!skins_.used(node.skin)) reject_edit("no node has skin " + std::to_string(node.skin) + " to share");
        if (node.mesh != no_index && joints < joints_needed_[node.mesh])
            reject_edit("skin " + std::to_string(node.skin) + " has too few joints for the node's mesh");
    }
    node.morph_weights.resize(morph_target_count(scene_, node));
    const NodeHandle handle = nodes_.add(std::move(node));
    tree_.link(handle.index, changed_nodes_);
    count_uses(handle.index, 1);
    replaced_nodes_.insert(handle.index);
    ++edits_;
    return handle;
}

MeshHandle PosedScene::add(Mesh mesh) {
    count_uses(mesh, 1);
    const MeshHandle handle = meshes_.add(std::move(mesh));
    joints_needed_.resize(scene_.meshes.size());
    joints_needed_[handle.index] = joints_needed(scene_.meshes[handle.index]);
    return handle;
}

MaterialHandle PosedScene::add(Material material) {
    count_uses(material, 1);
    const MaterialHandle handle = materials_.add(std::move(material));
    changed_materials_.insert(handle.index);
    return handle;
}

void PosedScene::add(Skin skin, std::span<const int> nodes) {
    if (nodes.empty()) return;
    const int index = skins_.add(std::move(skin)).index;
    for (const int node : nodes) {
        scene_.nodes[node].skin = index;
        count_skin_use(node, 1);
        replaced_nodes_.insert(node);
    }
}

int PosedScene::add_variant(const std::string& name) {
    std::vector<std::string>& names = scene_.variants;
    const auto index = static_cast<int>(std::ranges::find(names, name) - names.begin());
    if (index < std::ssize(names)) return index;
    names.push_back(name);
    for (Mesh& mesh : scene_.meshes) {
        for (Primitive& primitive : mesh.primitives) {
            if (!primitive.variant_materials.empty()) primitive.variant_materials.push_back(no_index);
        }
    }
    return index;
}

void PosedScene::check_joints_stay(std::span<const int> removed) const {
    std::unordered_set<int> leaving;
    for (const int node : removed) {
        if (scene_.nodes[node].skin != no_index) leaving.insert(node);
    }
    for (const int joint : removed) {
        if (!nodes_.used(joint)) continue;
        for (const int skinned : skinned_by_joint_.at(joint)) {
            if (leaving.contains(skinned)) continue;
            reject_edit("node " + std::to_string(joint) + " cannot be removed while it is a joint of node " +
                        std::to_string(skinned));
        }
    }
}

std::vector<int> PosedScene::remove(NodeHandle node) {
    nodes_.at(node);
    std::vector<int> removed;
    tree_.for_subtree(node.index, [&](int below) { removed.push_back(below); });
    check_joints_stay(removed);
    tree_.unlink(node.index);
    for (const int index : removed) count_uses(index, -1);
    for (const int index : removed) {
        animator_.forget(Target::node, index);
        nodes_.remove(index, {.in_scene = false});
        replaced_nodes_.insert(index);
    }
    ++edits_;
    return removed;
}

void PosedScene::remove(MeshHandle mesh) {
    count_uses(meshes_.unused(mesh, "a node or a model"), -1);
    meshes_.remove(mesh.index);
    changed_meshes_.insert(mesh.index);
}

void PosedScene::remove(MaterialHandle material) {
    count_uses(materials_.unused(material, "a mesh or a model"), -1);
    animator_.forget(Target::material, material.index);
    materials_.remove(material.index);
    changed_materials_.insert(material.index);
}

void PosedScene::remove(ImageHandle image) {
    images_.unused(image, "a material or a model");
    images_.remove(image.index);
}

void PosedScene::remove(LightHandle light) {
    lights_.unused(light, "a node or a model");
    animator_.forget(Target::light, light.index);
    lights_.remove(light.index);
}

void PosedScene::check_arrangement(Scene& next) {
    for (const Node& node : next.nodes) meshes_.check_optional(node.mesh);
    for (const Mesh& mesh : next.variants == scene_.variants ? std::span<Mesh>() : std::span(scene_.meshes)) {
        for (const Primitive& primitive : mesh.primitives) {
            if (!primitive.variant_materials.empty()) reject_edit("the variants cannot change while a mesh has any");
        }
    }
    // Lent for the check, since copies would cost more than all the rest.
    const auto lend = [&] {
        next.meshes.swap(scene_.meshes);
        next.materials.swap(scene_.materials);
    };
    lend();
    try {
        validate_arrangement(next);
    } catch (...) {
        lend();
        throw;
    }
    lend();
}

void PosedScene::rearrange(Scene next) {
    check_arrangement(next);
    animator_.stop(player_);
    place_nodes();
    const NodeTree before = tree_;
    const int known = static_cast<int>(scene_.nodes.size());
    for (const Node& node : scene_.nodes) meshes_.count_use(node.mesh, -1);
    for (Node& node : next.nodes) node.morph_weights.resize(morph_target_count(scene_, node));

    first_generation_ = generation_ = std::max(generation_ + 1, 1U);
    for (const int node : refill(nodes_, scene_.nodes, std::move(next.nodes), {.in_scene = false}))
        replaced_nodes_.insert(node);
    for (const int light : refill(lights_, scene_.lights, std::move(next.lights))) changed_lights_.insert(light);
    const std::vector<int> skins = refill(skins_, scene_.skins, std::move(next.skins));
    scene_.cameras = std::move(next.cameras);
    scene_.animations = std::move(next.animations);
    scene_.variants = std::move(next.variants);
    scene_.metadata = std::move(next.metadata);
    scene_.settings = std::move(next.settings);

    tree_.rebuild();
    skinned_by_joint_.clear();
    for (int node = 0; node < std::ssize(scene_.nodes); ++node) {
        count_uses(node, 1);
        if (std::ranges::binary_search(skins, scene_.nodes[node].skin)) replaced_nodes_.insert(node);
        const bool stays = node < known && before.world_from_node(node) == world_from_node(node) &&
                           before.shown(node) == shown(node) && before.finite(node) == finite(node);
        if (!stays) changed_nodes_.insert(node);
    }
    changed_cameras_ = true;
    ++edits_;
}

void PosedScene::mark(Target target, int index, bool moved) {
    if (target == Target::material) changed_materials_.insert(index);
    if (target == Target::light) changed_lights_.insert(index);
    if (target == Target::node && moved) tree_.invalidate(index, changed_nodes_);
    if (target == Target::node && !moved) changed_nodes_.insert(index);
}

template <class Change>
void PosedScene::edit(Target target, int index, bool moved, const Change& change) {
    animator_.edit(target, index, change);
    mark(target, index, moved);
    ++edits_;
}

void PosedScene::set_transform(NodeHandle node, const Transform& transform) {
    Node& target = nodes_.at(node);
    edit(Target::node, node.index, true, [&] {
        // Copied field by field, so that an absent matrix is not copied too. That keeps it out of the CPU's cache.
        target.transform.translation = transform.translation;
        target.transform.rotation = transform.rotation;
        target.transform.scale = transform.scale;
        if (target.transform.matrix || transform.matrix) target.transform.matrix = transform.matrix;
    });
}

void PosedScene::set_visible(NodeHandle node, bool visible) {
    Node& target = nodes_.at(node);
    edit(Target::node, node.index, true, [&] { target.visible = visible; });
}

void PosedScene::set_morph_weights(NodeHandle node, std::vector<float> weights) {
    Node& target = nodes_.at(node);
    weights.resize(target.morph_weights.size());
    // Copied in place, because the animator refers to this storage.
    edit(Target::node, node.index, false, [&] { std::ranges::copy(weights, target.morph_weights.begin()); });
}

void PosedScene::set_material(MaterialHandle handle, const Material& material) {
    Material& target = materials_.at(handle);
    check(material);
    count_uses(material, 1);
    count_uses(target, -1);
    edit(Target::material, handle.index, false, [&, copy = material] { target = copy; });
}

void PosedScene::set_light(LightHandle handle, const Light& light) {
    Light& target = lights_.at(handle);
    validate_light(light);
    edit(Target::light, handle.index, false, [&, copy = light] { target = copy; });
}

void PosedScene::set_mesh(MeshHandle handle, Mesh mesh) {
    Mesh& target = meshes_.at(handle);
    if (meshes_.used(handle.index)) {
        if (morph_target_count(mesh) != morph_target_count(target) ||
            joints_needed(mesh) > joints_needed_[handle.index])
            reject_edit("a mesh that is in use must keep its number of morph targets, and cannot gain joints");
    } else {
        joints_needed_[handle.index] = joints_needed(mesh);
    }
    count_uses(mesh, 1);
    count_uses(target, -1);
    target = std::move(mesh);
    changed_meshes_.insert(handle.index);
    ++edits_;
}

void PosedScene::set_image(ImageHandle handle, Image image) {
    images_.at(handle) = std::move(image);
    ++edits_;
}

void PosedScene::set_time(const std::string& animation, std::optional<double> time) {
    const Animation* named = find_animation(scene_, animation);
    animator_.play(player_, time ? named : nullptr, time.value_or(0), [&](const Channel& channel) {
        const auto if_kept = [&](const auto& slots) {
            const bool kept =
                slots.holds(channel.index) && slots.handle_of(channel.index).generation <= first_generation_;
            return kept ? channel.index : no_index;
        };
        switch (channel.target) {
            case Target::node: return if_kept(nodes_);
            case Target::material: return if_kept(materials_);
            case Target::light: return if_kept(lights_);
            default: return channel.index;
        }
    });
}

void PosedScene::play(Animator::Player& player, const Animation* animation, double time,
                      const Animator::FindTarget& find) {
    animator_.play(player, animation, time, find);
    ++edits_;
}

NodeHandle PosedScene::find_node(NodeHandle root, std::string_view name) const {
    nodes_.at(root);
    int found = no_index;
    tree_.for_subtree(root.index, [&](int node) {
        if (found == no_index && scene_.nodes[node].name == name) found = node;
    });
    if (found == no_index)
        reject_edit("there is no node '" + escape_controls(name) + "' at or below node " + std::to_string(root.index));
    return nodes_.handle_of(found);
}

SceneChanges PosedScene::update() {
    place_nodes();
    for (std::size_t i = 0; !skinned_by_joint_.empty() && i < changed_nodes_.list().size(); ++i) {
        const int node = changed_nodes_.list()[i];
        if (!nodes_.used(node)) continue;
        for (const int skinned : skinned_by_joint_.at(node)) changed_nodes_.insert(skinned);
    }
    return {changed_nodes_.take(),     replaced_nodes_.take(), changed_meshes_.take(),
            changed_materials_.take(), changed_lights_.take(), std::exchange(changed_cameras_, false)};
}

void PosedScene::mark_everything() {
    replaced_nodes_.clear();
    for (int node = 0; node < std::ssize(scene_.nodes); ++node) replaced_nodes_.insert(node);
    for (int material = 0; material < std::ssize(scene_.materials); ++material) changed_materials_.insert(material);
    changed_cameras_ = true;
}

}  // namespace burnish
