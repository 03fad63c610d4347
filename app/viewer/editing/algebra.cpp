#include "viewer/editing/algebra.h"

#include <cmath>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

namespace burnish::app {
namespace {

glm::dquat as_quaternion(const DVec4& rotation) {
    return glm::normalize(glm::dquat(rotation[3], rotation[0], rotation[1], rotation[2]));
}

}  // namespace

glm::dmat4 as_matrix(const Transform& transform) {
    if (transform.matrix) return as_matrix(*transform.matrix);
    const glm::dmat4 moved = glm::translate(glm::dmat4(1), std::bit_cast<glm::dvec3>(transform.translation));
    return glm::scale(moved * glm::mat4_cast(as_quaternion(transform.rotation)),
                      std::bit_cast<glm::dvec3>(transform.scale));
}

Transform as_transform(const glm::dmat4& matrix) {
    glm::dmat3 axes(matrix);
    glm::dvec3 scale(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
    if (glm::determinant(axes) < 0) scale.x = -scale.x;
    for (int i = 0; i < 3; ++i) axes[i] /= scale[i];
    const double shear = std::abs(glm::dot(axes[0], axes[1])) + std::abs(glm::dot(axes[1], axes[2])) +
                         std::abs(glm::dot(axes[2], axes[0]));
    if (!(shear < 1e-5)) return {.matrix = std::bit_cast<DMat4>(matrix)};
    const glm::dquat turn = glm::quat_cast(axes);
    return {{matrix[3].x, matrix[3].y, matrix[3].z}, {turn.x, turn.y, turn.z, turn.w}, std::bit_cast<DVec3>(scale)};
}

DVec3 angles_from_rotation(const DVec4& rotation) {
    const glm::dmat3 m = glm::mat3_cast(as_quaternion(rotation));
    const double level = std::hypot(m[0].x, m[0].y);
    const bool locked = level < 1e-7;
    glm::dvec3 angles(locked ? std::atan2(-m[2].y, m[1].y) : std::atan2(m[1].z, m[2].z), std::atan2(-m[0].z, level),
                      locked ? 0 : std::atan2(m[0].y, m[0].x));
    angles = glm::degrees(angles);
    // Of the two answers, the one that turns less: 120 degrees about Y is not 180, 60 and 180.
    const glm::dvec3 other(std::remainder(angles.x + 180, 360), std::remainder(180 - angles.y, 360),
                           std::remainder(angles.z + 180, 360));
    return std::bit_cast<DVec3>((glm::length(other) < glm::length(angles) ? other : angles) + 0.0);
}

DVec4 rotation_from_angles(const DVec3& degrees) {
    const glm::dquat turn(glm::radians(std::bit_cast<glm::dvec3>(degrees)));
    return {turn.x, turn.y, turn.z, turn.w};
}

}  // namespace burnish::app
