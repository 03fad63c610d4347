// What one tessellated primitive may take of the patches and the copies' triangles that a scene can afford.
#pragma once

#include <algorithm>

#include "render/core/tuning.h"

namespace burnish::render {

/// Splitting stops short of this many patches in one primitive.
inline constexpr std::size_t most_split_patches = 1U << 18;
/// The meshes whose instances would take a scene past this many patches are drawn as their copies.
inline constexpr std::uint64_t most_scene_patches = 1U << 21;

class PatchBudget {
public:
    /// `area` is the share that its instances have of all the scene's tessellated `primitives`. It gets that share or
    /// an equal one, whichever is greater, so all together take at most twice the budget.
    PatchBudget(const Tuning& tuning, double area, std::size_t primitives)
        : share_(std::max(1 / std::max(static_cast<double>(primitives), 1.0), area)), tuning_(&tuning) {}

    [[nodiscard]] std::size_t patches(std::uint64_t instances) const {
        return std::min(most_split_patches, static_cast<std::size_t>(of_each(tuning_->scene_patches, instances)));
    }
    [[nodiscard]] double copy_triangles(std::uint64_t instances) const {
        return std::min<double>(tuning_->copy_triangles, of_each(tuning_->scene_copy_triangles, instances));
    }

private:
    [[nodiscard]] double of_each(double total, std::uint64_t instances) const {
        return total * share_ / static_cast<double>(std::max<std::uint64_t>(instances, 1));
    }

    double share_;
    const Tuning* tuning_;
};

}  // namespace burnish::render
