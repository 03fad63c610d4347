// A displacement map, as subdivision reads it on the CPU.
#pragma once

#include <burnish/material.h>

#include <functional>
#include <span>
#include <vector>

#include "scene/math.h"

namespace burnish {

/// The displacement of one primitive.
struct DisplacementMap {
    DisplacementKind kind = DisplacementKind::height;
    float factor = 1;
    float offset = 0;
    TextureRef placement;
    glm::vec2 size{1};  ///< In texels.
    /// Samples the image at these UVs, to which the map's transform has been applied.
    std::function<std::vector<glm::vec4>(std::span<const glm::vec2> uvs, const Sampler& sampler, float mip)> read;

    /// The texels at these UVs, with the factor and the offset, for vertices that are `spacing` texels apart.
    [[nodiscard]] std::vector<glm::vec3> amounts_at(std::span<const Vec2> uvs, double spacing) const;
};

}  // namespace burnish
