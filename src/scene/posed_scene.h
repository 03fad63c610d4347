// A scene that knows where its nodes are, and what has changed since it was last asked.
#pragma once

#include <burnish/scene.h>

#include <memory>

#include "scene/math.h"

namespace burnish {

/// Each list is sorted and has no repeats.
struct SceneChanges {
    std::vector<int> nodes;  ///< Their world transform, visibility or morph weights changed.
    std::vector<int> materials;
    std::vector<int> lights;
};

void sort_without_repeats(std::vector<int>& list);

class PosedScene {
public:
    /// The scene must be valid. From here on each node has one morph weight for each target of its mesh.
    explicit PosedScene(Scene scene);
    ~PosedScene();

    [[nodiscard]] const Scene& scene() const;
    /// For dropping texels once they are on the GPU.
    std::vector<Image>& images();

    /// These throw a usage error for an index out of range. They change the stored pose.
    void set_transform(int node, const Transform& transform);
    void set_visible(int node, bool visible);
    void set_morph_weights(int node, std::vector<float> weights);
    void set_material(int index, const Material& material);
    void set_light(int index, const Light& light);

    /// Poses the scene at `time` in the animation of that name or index, or in the first if it is empty.
    /// Without a time, restores the stored pose. Does nothing if both are as they were.
    /// Where a channel gives no usable number, its property keeps the stored value.
    void set_time(const std::string& animation, std::optional<double> time);

    /// Brings world transforms up to date, in time proportional to what changed, and says what did.
    SceneChanges update();
    /// Has the next update say that everything changed.
    void mark_everything();

    /// As of the last update, or of construction.
    [[nodiscard]] const glm::dmat4& world_from_node(int node) const;
    /// Whether floats can hold its transform and those of all its ancestors. One that they cannot hold is the identity.
    [[nodiscard]] bool finite(int node) const;
    /// In the scene, visible with all its ancestors, and finite.
    [[nodiscard]] bool shown(int node) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace burnish
