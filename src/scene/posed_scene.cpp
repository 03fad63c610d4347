#include "scene/posed_scene.h"

#include <burnish/error.h>

#include <algorithm>
#include <cmath>

#include "scene/animation.h"
#include "scene/hierarchy.h"
#include "scene/properties.h"
#include "scene/transform.h"
#include "scene/validate.h"
#include "scene/vertices.h"

namespace burnish {
namespace {

using Target = Channel::Target;

/// A channel of the animation that is playing.
struct Track {
    std::pair<Target, int> owner;
    const Channel* channel;
    Property property;
    std::vector<double> stored;  ///< The property's value in the stored pose.
};

/// Whether the GPU could hold the matrix.
bool fits_in_floats(const glm::dmat4& matrix) {
    return std::ranges::all_of(to_array(matrix),
                               [](double x) { return std::abs(x) <= std::numeric_limits<float>::max(); });
}

template <class T>
T& element_to_change(std::vector<T>& list, int index, const char* what) {
    if (index >= 0 && static_cast<std::size_t>(index) < list.size()) return list[index];
    throw Error(Error::Kind::usage, std::string("there is no ") + what + " " + std::to_string(index) +
                                        ": the scene has " + std::to_string(list.size()));
}

}  // namespace

void sort_without_repeats(std::vector<int>& list) {
    if (!std::ranges::is_sorted(list)) std::ranges::sort(list);
    list.erase(std::unique(list.begin(), list.end()), list.end());
}

struct PosedScene::State {
    Scene scene;
    Hierarchy hierarchy;
    std::vector<glm::dmat4> world_from_node;
    std::vector<bool> finite;  ///< Like the next, with all its ancestors.
    std::vector<bool> visible;

    std::vector<int> stale_subtrees;  ///< Places in the hierarchy's order.
    SceneChanges changes;

    const Animation* animation = nullptr;
    double time = 0;
    std::vector<Track> tracks;  ///< Sorted by owner.
    std::vector<double> sample;

    void place(int index) {
        const Node& node = scene.nodes[index];
        glm::dmat4 world = to_matrix(node.transform);
        if (node.parent != no_index) world = world_from_node[node.parent] * world;
        const bool fits = fits_in_floats(world);
        // A hidden node can still hold a camera, so its NaN must not be passed on.
        world_from_node[index] = fits ? world : glm::dmat4(1);
        finite[index] = fits && (node.parent == no_index || finite[node.parent]);
        visible[index] = node.visible && (node.parent == no_index || visible[node.parent]);
    }

    void mark(Target target, int index, bool moves_children) {
        if (target == Target::material) changes.materials.push_back(index);
        if (target == Target::light) changes.lights.push_back(index);
        if (target == Target::node && moves_children) stale_subtrees.push_back(hierarchy.begin[index]);
        if (target == Target::node && !moves_children) changes.nodes.push_back(index);
    }

    std::optional<Property> property_of(const Channel& channel) {
        switch (channel.target) {
            case Target::node: return find_property(scene.nodes[channel.index], channel.property);
            case Target::material: return find_property(scene.materials[channel.index], channel.property);
            case Target::light: return find_property(scene.lights[channel.index], channel.property);
            default: return find_property(scene.cameras[channel.index], channel.property);
        }
    }

    void write(Track& track, std::span<const double> value) {
        bool changed = false;
        for (std::size_t i = 0; i < value.size(); ++i) changed |= track.property.set(i, value[i]);
        if (changed) mark(track.owner.first, track.owner.second, track.channel->property != "morph_weights");
    }

    static void store(std::span<Track> some) {
        for (Track& track : some) {
            track.stored.resize(track.property.size());
            for (std::size_t i = 0; i < track.stored.size(); ++i) track.stored[i] = track.property.get(i);
        }
    }

    void restore(std::span<Track> some) {
        for (Track& track : some) write(track, track.stored);
    }

    void play(std::span<Track> some) {
        for (Track& track : some) {
            sample.resize(track.stored.size());
            sample_channel(*track.channel, time, sample);
            write(track, std::ranges::all_of(sample, is_usable) ? sample : track.stored);
        }
    }

    void switch_to(const Animation* next) {
        restore(tracks);
        tracks.clear();
        animation = next;
        if (animation == nullptr) return;
        for (const Channel& channel : animation->channels) {
            if (const std::optional<Property> property = property_of(channel)) {
                tracks.push_back({{channel.target, channel.index}, &channel, *property, {}});
            }
        }
        std::ranges::stable_sort(tracks, {}, &Track::owner);
        store(tracks);
    }

    /// Applies `change` to the stored pose, underneath whatever the animation does to the same object.
    template <class Change>
    void edit(Target target, int index, bool moves_children, Change change) {
        const std::pair owner(target, index);
        const std::span<Track> own(std::ranges::lower_bound(tracks, owner, {}, &Track::owner),
                                   std::ranges::upper_bound(tracks, owner, {}, &Track::owner));
        restore(own);
        change();
        store(own);
        play(own);
        mark(target, index, moves_children);
    }
};

PosedScene::PosedScene(Scene scene) : state_(std::make_unique<State>()) {
    State& s = *state_;
    s.scene = std::move(scene);
    s.hierarchy = flatten_hierarchy(s.scene.nodes);
    s.world_from_node.resize(s.scene.nodes.size());
    s.finite.resize(s.scene.nodes.size());
    s.visible.resize(s.scene.nodes.size());
    for (const int index : s.hierarchy.order) {
        Node& node = s.scene.nodes[index];
        node.morph_weights.resize(morph_target_count(s.scene, node));
        s.place(index);
    }
}

PosedScene::~PosedScene() = default;

const Scene& PosedScene::scene() const {
    return state_->scene;
}

std::vector<Image>& PosedScene::images() {
    return state_->scene.images;
}

void PosedScene::set_transform(int node, const Transform& transform) {
    Node& target = element_to_change(state_->scene.nodes, node, "node");
    state_->edit(Target::node, node, true, [&] { target.transform = transform; });
}

void PosedScene::set_visible(int node, bool visible) {
    Node& target = element_to_change(state_->scene.nodes, node, "node");
    state_->edit(Target::node, node, true, [&] { target.visible = visible; });
}

void PosedScene::set_morph_weights(int node, std::vector<float> weights) {
    Node& target = element_to_change(state_->scene.nodes, node, "node");
    weights.resize(target.morph_weights.size());
    // Copied in place, because tracks refer to this storage.
    state_->edit(Target::node, node, false, [&] { std::ranges::copy(weights, target.morph_weights.begin()); });
}

void PosedScene::set_material(int index, const Material& material) {
    Material& target = element_to_change(state_->scene.materials, index, "material");
    if (const std::string fault = material_fault(state_->scene, material); !fault.empty()) {
        throw Error(Error::Kind::usage, "material " + std::to_string(index) + ": " + fault);
    }
    state_->edit(Target::material, index, false, [&] { target = material; });
}

void PosedScene::set_light(int index, const Light& light) {
    Light& target = element_to_change(state_->scene.lights, index, "light");
    state_->edit(Target::light, index, false, [&] { target = light; });
}

void PosedScene::set_time(const std::string& animation, std::optional<double> time) {
    State& s = *state_;
    const Animation* named = find_animation(s.scene, animation);
    const Animation* wanted = time ? named : nullptr;
    if (wanted == s.animation && time.value_or(s.time) == s.time) return;
    if (wanted != s.animation) s.switch_to(wanted);
    s.time = time.value_or(0);
    s.play(s.tracks);
}

SceneChanges PosedScene::update() {
    State& s = *state_;
    sort_without_repeats(s.stale_subtrees);
    int done = 0;
    for (const int begin : s.stale_subtrees) {
        if (begin < done) continue;  // Within the last subtree.
        done = s.hierarchy.end[s.hierarchy.order[begin]];
        for (int place = begin; place < done; ++place) {
            s.place(s.hierarchy.order[place]);
            s.changes.nodes.push_back(s.hierarchy.order[place]);
        }
    }
    s.stale_subtrees.clear();
    for (std::vector<int>* list : {&s.changes.nodes, &s.changes.materials, &s.changes.lights}) {
        sort_without_repeats(*list);
    }
    return std::exchange(s.changes, {});
}

void PosedScene::mark_everything() {
    State& s = *state_;
    for (int node = 0; node < std::ssize(s.scene.nodes); ++node) s.mark(Target::node, node, false);
    for (int material = 0; material < std::ssize(s.scene.materials); ++material)
        s.mark(Target::material, material, false);
    for (int light = 0; light < std::ssize(s.scene.lights); ++light) s.mark(Target::light, light, false);
}

const glm::dmat4& PosedScene::world_from_node(int node) const {
    return state_->world_from_node[node];
}

bool PosedScene::finite(int node) const {
    return state_->finite[node];
}

bool PosedScene::shown(int node) const {
    return finite(node) && state_->visible[node] && state_->scene.nodes[node].in_scene;
}

}  // namespace burnish
