// Catmull-Clark refinement of a control mesh into quads, and of any values on it, by OpenSubdiv.
#pragma once

#include <memory>
#include <span>

#include "mesh/control_mesh.h"
#include "scene/math.h"

namespace burnish {

/// The joints that move a point most, with the greatest weight first.
struct JointWeights {
    static constexpr std::size_t capacity = 8;
    std::array<std::uint32_t, capacity> joints{};
    std::array<float, capacity> weights{};

    void add(std::uint32_t joint, float weight);
};

/// Values that may differ between the corners at one point, as UVs do at a seam. OpenSubdiv calls them face-varying.
struct CornerChannel {
    std::uint32_t count = 0;
    std::vector<std::uint32_t> values;  ///< For each corner, which one it has.
};

/// Each corner of the control mesh becomes 4^(levels - 1) quads, and they keep the order of their faces.
class Refinement {
public:
    /// Throws if a face or a point has too many edges.
    Refinement(const ControlMesh& control, std::span<const CornerChannel> channels, std::uint32_t levels);
    ~Refinement();

    /// For each corner of each quad.
    [[nodiscard]] std::vector<std::uint32_t> corner_points() const;
    [[nodiscard]] std::vector<std::uint32_t> corner_values(std::size_t channel) const;
    /// Numbers the fans. A fan is the corners around a point that no sharp edge separates, and which so share a normal.
    [[nodiscard]] CornerChannel corner_fans() const;

    /// These take values of the control mesh, and return those of the limit surface.
    [[nodiscard]] std::vector<glm::vec3> at_points(std::vector<glm::vec3> values) const;
    [[nodiscard]] std::vector<JointWeights> at_points(std::vector<JointWeights> values) const;
    [[nodiscard]] std::vector<glm::vec4> in_channel(std::size_t channel, std::vector<glm::vec4> values) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace burnish
