// GLM, and conversions between it and the plain arrays of the public API.
#pragma once

#include <burnish/vectors.h>

#include <bit>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/matrix.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <limits>

namespace burnish {

template <class T, std::size_t N>
glm::vec<N, T> to_glm(const std::array<T, N>& v) {
    return std::bit_cast<glm::vec<N, T>>(v);
}
inline glm::dmat4 to_glm(const DMat4& m) {
    return std::bit_cast<glm::dmat4>(m);
}

template <class T, glm::length_t N>
std::array<T, N> to_array(const glm::vec<N, T>& v) {
    return std::bit_cast<std::array<T, N>>(v);
}
inline DMat4 to_array(const glm::dmat4& m) {
    return std::bit_cast<DMat4>(m);
}

/// The unit vector, or `fallback` if it has no length.
inline glm::vec3 direction_or(const glm::dvec3& vector, const glm::vec3& fallback = {0, 0, 0}) {
    const double length = glm::length(vector);
    return length > 0 && std::isfinite(length) ? glm::vec3(vector / length) : fallback;
}

/// An axis-aligned box, empty at first.
struct Box {
    glm::dvec3 min{std::numeric_limits<double>::infinity()};
    glm::dvec3 max{-std::numeric_limits<double>::infinity()};

    [[nodiscard]] bool empty() const { return !(min.x <= max.x); }
    [[nodiscard]] glm::dvec3 center() const { return empty() ? glm::dvec3(0) : (min + max) * 0.5; }
    [[nodiscard]] double radius() const { return empty() ? 0 : glm::distance(min, max) * 0.5; }

    void add(const glm::dvec3& point) {
        min = glm::min(min, point);
        max = glm::max(max, point);
    }
    void add(const Box& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }
    /// The box around this one after an affine transform.
    [[nodiscard]] Box transformed(const glm::dmat4& m) const {
        if (empty()) return {};
        const glm::dvec3 middle(m * glm::dvec4(center(), 1));
        const glm::dvec3 half = (max - min) * 0.5;
        const glm::dvec3 reach(glm::abs(m[0]) * half.x + glm::abs(m[1]) * half.y + glm::abs(m[2]) * half.z);
        return {middle - reach, middle + reach};
    }
};

}  // namespace burnish
