// The quads of a subdivided mesh, and where their vertices are once they are displaced.
#pragma once

#include <burnish/material.h>

#include "mesh/refinement.h"

namespace burnish {

struct LimitSurface {
    /// What is added to one vertex, along the axes of its kind.
    struct Offset {
        std::uint32_t vertex;
        DisplacementKind kind;
        glm::vec2 uv;  ///< The axes of a tangent frame follow it.
        glm::vec3 amounts;
    };
    /// For each vertex.
    struct Shape {
        std::vector<glm::vec3> positions;
        std::vector<glm::vec3> normals;
    };

    std::vector<std::uint32_t> quads;   ///< Four vertices each.
    std::vector<std::uint32_t> points;  ///< For each vertex, its point. The vertices of a seam share one.
    CornerChannel fans;                 ///< For each vertex, its normal. See Refinement::corner_fans.
    std::vector<Offset> offsets;        ///< A quad has one for each of its vertices, or none.

    /// Takes the limit positions of the points. All vertices at a point move by the mean of their offsets, so no seam
    /// opens. The normals are those of the displaced quads.
    [[nodiscard]] Shape shape(std::vector<glm::vec3> places) const;
};

}  // namespace burnish
