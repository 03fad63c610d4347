// A scene that can be edited and animated, and that knows what has changed since it was last asked.
#pragma once

#include <set>
#include <unordered_map>

#include "scene/animator.h"
#include "scene/node_tree.h"
#include "scene/slots.h"

namespace burnish {

/// No list has repeats. A thing that was added or removed counts as changed.
struct SceneChanges {
    std::vector<int> nodes;           ///< Their world transform, visibility, morph weights or joints changed.
    std::vector<int> replaced_nodes;  ///< Added, removed, or both.
    std::vector<int> meshes;
    std::vector<int> materials;
    std::vector<int> lights;
    bool cameras = false;  ///< A node that holds a camera came or went.
};

/// A handle that names nothing, and the removal of something that is in use, are usage errors that change nothing.
class PosedScene {
public:
    /// The scene must be valid. From here on each node has one morph weight for each target of its mesh. Handles of
    /// a scene whose generation() was `last_generation` name nothing in this one.
    explicit PosedScene(Scene scene, std::uint32_t last_generation = 0);
    PosedScene(const PosedScene&) = delete;
    PosedScene& operator=(const PosedScene&) = delete;

    /// Where something was removed, its array holds a blank, which for a node is not in the scene.
    [[nodiscard]] const Scene& scene() const { return scene_; }
    /// For dropping texels once they are on the GPU.
    std::vector<Image>& images() { return scene_.images; }

    /// These throw unless all that the thing refers to exists.
    void check(const Material& material) const;
    void check(const Mesh& mesh) const;

    NodeHandle add(Node node);
    /// These take things that have been checked.
    MeshHandle add(Mesh mesh);
    MaterialHandle add(Material material);
    ImageHandle add(Image image) { return images_.add(std::move(image)); }
    LightHandle add(Light light) { return lights_.add(std::move(light)); }
    /// Gives these nodes, which have no skin, one that lasts as long as any node has it.
    void add(Skin skin, std::span<const int> nodes);
    /// Returns the index of the variant of that name, which is added if need be.
    int add_variant(const std::string& name);

    /// Removes all below the node too. Returns all that were removed.
    std::vector<int> remove(NodeHandle node);
    void remove(MeshHandle mesh);
    void remove(MaterialHandle material);
    void remove(ImageHandle image);
    void remove(LightHandle light);

    /// See World::rearrange. No animation but the scene's own may be playing.
    void rearrange(Scene next);

    /// These change the stored pose.
    void set_transform(NodeHandle node, const Transform& transform);
    void set_visible(NodeHandle node, bool visible);
    void set_morph_weights(NodeHandle node, std::vector<float> weights);
    void set_material(MaterialHandle handle, const Material& material);
    void set_light(LightHandle handle, const Light& light);
    /// While the mesh is in use, the new one must have as many morph targets, and need no more joints.
    void set_mesh(MeshHandle handle, Mesh mesh);
    void set_image(ImageHandle handle, Image image);
    void set_passes(std::vector<PostPass> passes) {
        scene_.passes = std::move(passes);
        ++edits_;
    }
    /// Has the next update say that a material changed.
    void mark_material(int index) { changed_materials_.insert(index); }

    /// Poses the scene at `time` in its own animation of that name or index, or in the first if it is empty.
    /// Without a time, restores the stored pose. It does not count as an edit.
    void set_time(const std::string& animation, std::optional<double> time);
    /// See NodeTree::pin. This does not count as an edit either, and must be undone before the next one.
    void pin(int node, const NodePin& pin) { tree_.pin(node, pin, changed_nodes_); }
    /// Plays an animation that is not the scene's own, such as that of a model's instance. See Animator::play.
    void play(Animator::Player& player, const Animation* animation, double time, const Animator::FindTarget& find);

    /// Brings world transforms up to date, in time proportional to what changed.
    void place_nodes() { tree_.update(changed_nodes_); }
    /// Does that, and says what has changed since the last update.
    SceneChanges update();
    /// Has the next update say that everything was added.
    void mark_everything();

    /// A node of that name at or below `root`. Throws a usage error if there is none.
    [[nodiscard]] NodeHandle find_node(NodeHandle root, std::string_view name) const;
    [[nodiscard]] const glm::dmat4& world_from_node(int node) const { return tree_.world_from_node(node); }
    [[nodiscard]] const NodeTree& tree() const { return tree_; }
    [[nodiscard]] bool finite(int node) const { return tree_.finite(node); }
    [[nodiscard]] bool shown(int node) const { return tree_.shown(node); }

    /// The pool of one kind of thing: Node, Mesh, Material, Image or Light.
    template <class T>
    [[nodiscard]] Slots<T>& slots() {
        return std::get<Slots<T>&>(std::tie(nodes_, meshes_, materials_, images_, lights_));
    }
    /// The counter from which handles get their generations.
    [[nodiscard]] std::uint32_t& generation() { return generation_; }
    /// Grows with every edit that could change a picture.
    [[nodiscard]] std::uint64_t edits() const { return edits_; }

private:
    using Target = Channel::Target;

    void mark(Target target, int index, bool moved);
    template <class Change>
    void edit(Target target, int index, bool moved, const Change& change);
    void count_uses(int node, int change);
    void count_skin_use(int node, int change);
    void count_uses(const Mesh& mesh, int change);
    void count_uses(const Material& material, int change);
    void check_arrangement(Scene& next);
    void check_joints_stay(std::span<const int> removed) const;

    Scene scene_;
    std::uint32_t generation_;
    std::uint32_t first_generation_ = generation_;  ///< Of the newest things that the scene's animations can mean.
    std::uint64_t edits_ = 0;
    Slots<Node> nodes_{scene_.nodes, "node", generation_};  ///< A node is in use while it is a joint.
    Slots<Mesh> meshes_{scene_.meshes, "mesh", generation_};
    Slots<Material> materials_{scene_.materials, "material", generation_};
    Slots<Image> images_{scene_.images, "image", generation_};
    Slots<Light> lights_{scene_.lights, "light", generation_};
    Slots<Skin> skins_{scene_.skins, "skin", generation_};
    std::unordered_map<int, std::set<int>> skinned_by_joint_;  ///< The nodes whose meshes each joint moves.
    std::vector<std::size_t> joints_needed_;                   ///< For each mesh.

    NodeTree tree_{scene_.nodes};
    Animator animator_{scene_, [this](Target target, int index, bool moved) { mark(target, index, moved); }};
    Animator::Player player_;

    IndexSet<> changed_nodes_;
    IndexSet<> replaced_nodes_;
    IndexSet<> changed_meshes_;
    IndexSet<> changed_materials_;
    IndexSet<> changed_lights_;
    bool changed_cameras_ = false;
};

}  // namespace burnish
