#pragma once

#include <burnish/model.h>
#include <burnish/scene.h>
#include <burnish/settings.h>

#include <memory>

namespace burnish {

struct Bounds {
    DVec3 min{0, 0, 0};
    DVec3 max{0, 0, 0};
};

/// All that there is to draw: a scene that can change between frames, and its environment. It is empty at first.
///
/// A change costs what it touches, and reaches the GPU with the next frame. A call that throws changes nothing. A
/// handle that names nothing is a usage error, and so is removing something that is still in use.
class World {
public:
    /// Replaces everything but the environment. Earlier handles name nothing afterwards.
    void set_scene(Scene scene);
    /// The same, but the world keeps its meshes, materials, images and passes, and `scene` refers to those in place of
    /// its own. Only nodes and lights that differ from those with their indices cost GPU time. Earlier handles of nodes
    /// and lights name nothing afterwards. The world must hold no model, and no mesh with variants if those change.
    void rearrange(Scene scene);
    /// All that was set or added, as last posed, with blanks where things were removed. Triangles are in the order of
    /// their clusters. Images that came with a scene or a model keep their names and sizes, but not their texels.
    [[nodiscard]] const Scene& scene() const;
    /// The node, mesh, material, image or light in scene() that a handle names.
    template <class Thing>
    [[nodiscard]] const Thing& get(Handle<Thing> handle) const;
    /// Used while Settings::env is empty or equals its source.
    void set_environment(const Environment& environment);

    /// These show nothing until a node has them. They refer to each other by Handle::index.
    ImageHandle add_image(Image image);
    MaterialHandle add_material(const Material& material);
    MeshHandle add_mesh(Mesh mesh);
    LightHandle add_light(const Light& light);
    /// Takes in a whole scene once, for any number of instances. Its cameras, passes and settings are left out.
    ModelHandle add_model(Scene model);
    [[nodiscard]] ModelContents contents(ModelHandle model) const;

    /// These add a node that shows the thing. For a model, a copy of its nodes goes below the new one.
    NodeHandle add_instance(MeshHandle mesh, const Transform& transform = {}, NodeHandle parent = {});
    NodeHandle add_instance(LightHandle light, const Transform& transform = {}, NodeHandle parent = {});
    NodeHandle add_instance(ModelHandle model, const Transform& transform = {}, NodeHandle parent = {});
    /// Any other node, such as a group, or one with Node::instances.
    NodeHandle add_node(Node node);

    /// Also removes all below the node. A joint cannot go without the meshes that it moves.
    void remove(NodeHandle node);
    /// Also removes what came with the model, but for things that others have come to use.
    void remove(ModelHandle model);
    void remove(MeshHandle mesh);
    void remove(MaterialHandle material);
    void remove(ImageHandle image);
    void remove(LightHandle light);

    /// These change the stored pose, underneath any animation.
    void set_transform(NodeHandle node, const Transform& transform);
    void set_visible(NodeHandle node, bool visible);
    void set_morph_weights(NodeHandle node, std::vector<float> weights);
    void set_material(MaterialHandle handle, const Material& material);
    void set_light(LightHandle handle, const Light& light);
    /// While a mesh is given the same indices again, its vertices are rewritten in place and motion vectors follow
    /// them. One that is in use must keep its number of morph targets, and cannot gain joints.
    void set_mesh(MeshHandle handle, Mesh mesh);
    /// In place, if the size and the format stay the same.
    void set_image(ImageHandle handle, Image image);

    /// Replaces Scene::passes.
    void set_passes(std::vector<PostPass> passes);
    /// The globals of a material's shader, in their order.
    [[nodiscard]] std::vector<ParameterInfo> shader_parameters(MaterialHandle material) const;
    /// Takes the shaders whose files have been saved since they were read, and says whether there were any. If one
    /// does not compile, this throws once, and the last good one stays. Values for globals that are gone are dropped.
    bool refresh_shaders();

    /// Poses one instance of a model at `time` in the model's animation of that name or index, or in its first if that
    /// is empty. Without a time, restores the stored pose. Settings::time plays only the animations of set_scene().
    void play(NodeHandle instance, const std::string& animation, std::optional<double> time);

    /// A node of that name at or below `root`, such as a joint to attach something to. Throws if there is none.
    [[nodiscard]] NodeHandle find_node(NodeHandle root, std::string_view name) const;
    /// As last posed.
    [[nodiscard]] DMat4 world_from_node(NodeHandle node) const;
    /// The box around the vertices of what is visible, posed as `settings` say.
    Bounds bounds(const Settings& settings);
    /// The camera that these settings lead to, with a rigid pose and with its planes filled in.
    Viewpoint viewpoint(const Settings& settings);

    /// For the library.
    struct State;

protected:
    explicit World(std::shared_ptr<State> state) : world_(std::move(state)) {}
    World(World&&) noexcept = default;
    World& operator=(World&&) noexcept = default;
    ~World() = default;

    std::shared_ptr<State> world_;
};

}  // namespace burnish
