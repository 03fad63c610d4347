// Models that a scene holds once and can show any number of times, each instance with an animation of its own.
#pragma once

#include <burnish/model.h>

#include <algorithm>

#include "scene/posed_scene.h"

namespace burnish {

struct Model {
    ModelContents contents;
    /// The nodes, skins and animations that each instance copies or plays. Nodes name the world's meshes and lights.
    std::unique_ptr<const Scene> pattern;
    std::vector<int> order;  ///< Of the nodes, with parents before their children.
};

class ModelLibrary {
public:
    explicit ModelLibrary(PosedScene& scene) : scene_(scene), slots_(models_, "model", scene.generation()) {}

    /// The model must be valid. Its cameras and settings are left out.
    ModelHandle add(Scene model);
    [[nodiscard]] const ModelContents& contents(ModelHandle model) const { return slots_.at(model).contents; }
    [[nodiscard]] bool empty() const {
        return std::ranges::none_of(models_, [](const Model& model) { return model.pattern != nullptr; });
    }
    /// Also removes the contents that nothing else has come to use. Returns the images among those.
    std::vector<int> remove(ModelHandle model);

    /// Copies the model's nodes under a new one, and returns that.
    NodeHandle add_instance(ModelHandle model, Node root);
    /// Removes any node, with all below it.
    void remove(NodeHandle node);

    /// As PosedScene::set_time, for one instance and its model's animations.
    void play(NodeHandle instance, const std::string& animation, std::optional<double> time);

private:
    struct Instance {
        int model = no_index;
        std::vector<NodeHandle> nodes;
        Animator::Player player;
    };

    void adopt(Primitive& primitive, const ModelContents& contents, std::span<const int> variants) const;

    PosedScene& scene_;
    std::vector<Model> models_;
    Slots<Model> slots_;
    std::unordered_map<int, Instance> instances_;  ///< By their root nodes.
};

}  // namespace burnish
