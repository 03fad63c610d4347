// GLM for the viewer, and the way between it and the library's plain arrays.
#pragma once

#include <burnish/scene.h>

#include <bit>
#include <glm/glm.hpp>

namespace burnish::app {

inline glm::dmat4 as_matrix(const DMat4& matrix) {
    return std::bit_cast<glm::dmat4>(matrix);
}

inline glm::dvec3 transformed(const glm::dmat4& matrix, const glm::dvec3& point) {
    return matrix * glm::dvec4(point, 1);
}

glm::dmat4 as_matrix(const Transform& transform);

/// As a translation, a rotation and a scale, which an animation can replace one by one. A sheared or flattened one
/// stays a matrix.
Transform as_transform(const glm::dmat4& matrix);

/// A rotation as degrees about X, then Y, then Z, as in a scene file.
DVec3 angles_from_rotation(const DVec4& rotation);
DVec4 rotation_from_angles(const DVec3& degrees);

}  // namespace burnish::app
