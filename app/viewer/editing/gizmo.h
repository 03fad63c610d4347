// The handles that move, turn and scale a thing: where they are in the picture, and what dragging them does.
#pragma once

#include "viewer/editing/algebra.h"

namespace burnish::app {

/// Between the world and a picture's pixels.
class Projector {
public:
    Projector(const Viewpoint& viewpoint, Size size);

    struct Ray {
        glm::dvec3 origin;
        glm::dvec3 direction;  ///< Of length 1.
    };
    [[nodiscard]] Ray ray(glm::dvec2 pixel) const;
    /// Nothing for a point behind the camera.
    [[nodiscard]] std::optional<glm::dvec2> pixel(const glm::dvec3& point) const;
    /// The length that one pixel spans at this point.
    [[nodiscard]] double pixel_length(const glm::dvec3& point) const;
    [[nodiscard]] glm::dmat3 camera_axes() const { return {world_from_view_}; }

private:
    [[nodiscard]] double divisor(const glm::dvec3& in_view) const { return orthographic_ ? 1 : -in_view.z; }

    glm::dmat4 world_from_view_;
    glm::dmat4 view_from_world_;
    Intrinsics lens_;
    bool orthographic_;
};

enum class Tool : std::uint8_t { move, turn, scale };

/// It moves and turns along the world's axes, and scales along the thing's own, which therefore does not shear.
class Gizmo {
public:
    /// Handles 0 to 2 are the axes. This one moves across the picture, or scales evenly.
    static constexpr int middle = 3;

    /// `reach` is the length of an axis in pixels.
    Gizmo(Tool tool, const glm::dmat4& world_from_node, const glm::dvec3& pivot, const Projector& projector,
          double reach);

    /// A line through pixels. The middle is one pixel. One that is hidden, or points at the camera, is empty.
    [[nodiscard]] std::vector<glm::dvec2> outline(int handle) const;
    [[nodiscard]] std::optional<int> handle_at(glm::dvec2 pixel) const;

    /// The node's new world matrix. With `snap` it goes in round steps.
    [[nodiscard]] glm::dmat4 dragged(int handle, glm::dvec2 from, glm::dvec2 to, bool snap) const;

private:
    [[nodiscard]] glm::dvec3 toward_camera() const;
    /// Where a pixel's ray meets the plane through the pivot, as seen from the pivot.
    [[nodiscard]] std::optional<glm::dvec3> on_plane(glm::dvec2 pixel, const glm::dvec3& normal) const;
    [[nodiscard]] std::optional<double> along_axis(glm::dvec2 pixel, int axis) const;
    [[nodiscard]] glm::dvec3 movement(int handle, glm::dvec2 from, glm::dvec2 to, bool snap) const;
    [[nodiscard]] double angle(int axis, glm::dvec2 from, glm::dvec2 to) const;
    [[nodiscard]] double growth(int handle, glm::dvec2 from, glm::dvec2 to) const;

    Tool tool_;
    glm::dmat4 world_from_node_;
    glm::dvec3 pivot_;
    Projector projector_;
    double reach_;
    double length_;  ///< The reach, in the world.
    glm::dmat3 axes_{1};
};

}  // namespace burnish::app
