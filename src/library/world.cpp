#include "io/shader_files.h"
#include "library/renderer_state.h"
#include "scene/validate.h"

namespace burnish {
namespace {

/// Checks the generations of the handles, which the node's plain indices cannot hold.
Node instance_node(PosedScene& scene, const Transform& transform, NodeHandle parent) {
    if (parent.index != no_index) scene.slots<Node>().at(parent);
    return {.parent = parent.index, .transform = transform};
}

Material with_shader_text(Material material) {
    if (!material.shader.empty()) io::carry_shader(material);
    return material;
}

void carry_shaders(Scene& scene) {
    for_each_shader(scene, [](auto& owner) { io::carry_shader(owner); });
}

}  // namespace

void World::set_scene(Scene scene) {
    carry_shaders(scene);
    within_memory("prepare this scene", [&] { world_->world.set_scene(std::move(scene)); });
}
void World::rearrange(Scene scene) {
    if (!world_->world.assets().models().empty())
        throw Error(Error::Kind::usage, "a world cannot be rearranged while it holds a model");
    within_memory("rearrange this scene", [&] { world_->world.posed().rearrange(std::move(scene)); });
}
const Scene& World::scene() const {
    return world_->world.posed().scene();
}

template <class Thing>
const Thing& World::get(Handle<Thing> handle) const {
    return world_->world.posed().slots<Thing>().at(handle);
}
template const Node& World::get(NodeHandle) const;
template const Mesh& World::get(MeshHandle) const;
template const Material& World::get(MaterialHandle) const;
template const Image& World::get(ImageHandle) const;
template const Light& World::get(LightHandle) const;

void World::set_environment(const Environment& environment) {
    within_memory("prepare this environment", [&] { world_->set_environment(environment); });
}

ImageHandle World::add_image(Image image) {
    return within_memory("add this image", [&] { return world_->world.assets().add(std::move(image)); });
}
MaterialHandle World::add_material(const Material& material) {
    return within_memory("add this material", [&] { return world_->world.assets().add(with_shader_text(material)); });
}
MeshHandle World::add_mesh(Mesh mesh) {
    return within_memory("add this mesh", [&] { return world_->world.assets().add(std::move(mesh)); });
}
LightHandle World::add_light(const Light& light) {
    validate_light(light);
    return world_->world.posed().add(light);
}
ModelHandle World::add_model(Scene model) {
    model.passes.clear();
    carry_shaders(model);
    return within_memory("add this model", [&] { return world_->world.assets().add(std::move(model)); });
}
ModelContents World::contents(ModelHandle model) const {
    return world_->world.assets().models().contents(model);
}

NodeHandle World::add_instance(MeshHandle mesh, const Transform& transform, NodeHandle parent) {
    PosedScene& scene = world_->world.posed();
    scene.slots<Mesh>().at(mesh);
    Node node = instance_node(scene, transform, parent);
    node.mesh = mesh.index;
    return add_node(std::move(node));
}
NodeHandle World::add_instance(LightHandle light, const Transform& transform, NodeHandle parent) {
    PosedScene& scene = world_->world.posed();
    scene.slots<Light>().at(light);
    Node node = instance_node(scene, transform, parent);
    node.light = light.index;
    return add_node(std::move(node));
}
NodeHandle World::add_instance(ModelHandle model, const Transform& transform, NodeHandle parent) {
    render::Assets& assets = world_->world.assets();
    return within_memory("add this instance", [&] {
        return assets.models().add_instance(model, instance_node(assets.posed(), transform, parent));
    });
}
NodeHandle World::add_node(Node node) {
    return within_memory("add this node", [&] { return world_->world.posed().add(std::move(node)); });
}

void World::remove(NodeHandle node) {
    world_->world.assets().models().remove(node);
}
void World::remove(ModelHandle model) {
    world_->world.assets().remove(model);
}
void World::remove(MeshHandle mesh) {
    world_->world.posed().remove(mesh);
}
void World::remove(MaterialHandle material) {
    world_->world.posed().remove(material);
}
void World::remove(ImageHandle image) {
    world_->world.assets().remove(image);
}
void World::remove(LightHandle light) {
    world_->world.posed().remove(light);
}

void World::set_transform(NodeHandle node, const Transform& transform) {
    world_->world.posed().set_transform(node, transform);
}
void World::set_visible(NodeHandle node, bool visible) {
    world_->world.posed().set_visible(node, visible);
}
void World::set_morph_weights(NodeHandle node, std::vector<float> weights) {
    world_->world.posed().set_morph_weights(node, std::move(weights));
}
void World::set_material(MaterialHandle handle, const Material& material) {
    world_->world.assets().set(handle, with_shader_text(material));
}
void World::set_light(LightHandle handle, const Light& light) {
    world_->world.posed().set_light(handle, light);
}
void World::set_mesh(MeshHandle handle, Mesh mesh) {
    within_memory("prepare this mesh", [&] { world_->world.assets().set(handle, std::move(mesh)); });
}
void World::set_image(ImageHandle handle, Image image) {
    within_memory("prepare this image", [&] { world_->world.assets().set(handle, std::move(image)); });
}

void World::play(NodeHandle instance, const std::string& animation, std::optional<double> time) {
    world_->world.assets().models().play(instance, animation, time);
}

NodeHandle World::find_node(NodeHandle root, std::string_view name) const {
    return world_->world.posed().find_node(root, name);
}

DMat4 World::world_from_node(NodeHandle node) const {
    PosedScene& scene = world_->world.posed();
    scene.slots<Node>().at(node);
    scene.place_nodes();
    return to_array(scene.world_from_node(node.index));
}

Bounds World::bounds(const Settings& settings) {
    const Box box = within_memory("pose this scene", [&] { return world_->world.bounds(settings); });
    return box.empty() ? Bounds{} : Bounds{to_array(box.min), to_array(box.max)};
}

Viewpoint World::viewpoint(const Settings& settings) {
    return within_memory("pose this scene", [&] {
        if (settings.ground) world_->light(settings);  // The environment's sun decides where the ground's shadow falls.
        return world_->world.viewpoint(settings);
    });
}

}  // namespace burnish
