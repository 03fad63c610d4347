// Plays any number of animations on one scene, each at a time of its own, over the scene's stored pose.
#pragma once

#include <functional>
#include <memory>
#include <unordered_map>

#include "scene/properties.h"

namespace burnish {

class Animator {
    struct Animated;

public:
    using Target = Channel::Target;
    /// Is told of each thing that has changed. `moved` is false if only a node's morph weights have.
    using OnChange = std::function<void(Target target, int index, bool moved)>;
    /// The index in the scene of what a channel animates, or no_index if that is gone.
    using FindTarget = std::function<int(const Channel& channel)>;

    /// One animation that is playing. Stop it before it is destroyed.
    class Player {
        friend class Animator;
        const Animation* animation_ = nullptr;
        double time_ = 0;
        std::vector<std::pair<const Channel*, std::shared_ptr<Animated>>> tracks_;
    };

    Animator(Scene& scene, OnChange on_change) : scene_(scene), on_change_(std::move(on_change)) {}

    /// Does nothing if the animation and the time are as they were. A null animation stops the player. Where a channel
    /// gives no usable number, its property keeps the stored value.
    void play(Player& player, const Animation* animation, double time, const FindTarget& find_target);
    /// Each property that no other player animates returns to its stored value.
    void stop(Player& player);

    /// Applies `change` to the stored pose, underneath whatever animations do to the same thing.
    template <class Change>
    void edit(Target target, int index, const Change& change) {
        const auto found = animated_.empty() ? animated_.end() : animated_.find(key_of(target, index));
        if (found == animated_.end()) return change();
        for (const auto& animated : found->second) write(*animated, animated->stored);
        change();
        for (const auto& animated : found->second) store(*animated);
        for (const auto& animated : found->second) write(*animated, animated->sample);
    }

    /// Stops animating a thing that is being removed from the scene.
    void forget(Target target, int index);

private:
    /// One property that at least one player animates.
    struct Animated {
        Target target;
        int index;  ///< no_index once that thing is removed.
        std::string name;
        std::vector<double> stored;
        std::vector<double> sample;  ///< Empty if the channel gave no usable number.
        int players = 0;
        const void* array = nullptr;  ///< Where the scene's array was. If that has moved, `property` is found again.
        std::optional<Property> property;
    };

    static std::uint64_t key_of(Target target, int index) {
        return static_cast<std::uint64_t>(index) << 8U | static_cast<std::uint8_t>(target);
    }
    Property& property_of(Animated& animated);
    std::shared_ptr<Animated> animate(const Channel& channel, int index);
    void write(Animated& animated, std::span<const double> value);
    /// Takes the property's value as the stored one.
    void store(Animated& animated);

    Scene& scene_;
    OnChange on_change_;
    std::unordered_map<std::uint64_t, std::vector<std::shared_ptr<Animated>>> animated_;
};

}  // namespace burnish
