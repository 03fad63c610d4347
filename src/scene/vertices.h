// Operations on all of a primitive's attributes, or all of its indices, at once.
#pragma once

#include <burnish/mesh.h>

#include <span>

#include "scene/math.h"

namespace burnish {

/// False for NaN, infinity, and numbers whose squares would overflow on the GPU.
inline constexpr auto is_usable = [](auto value) { return value > -1e18F && value < 1e18F; };

/// The indices in one triangle, line, point or patch.
std::size_t indices_in_element(Topology topology);

inline bool is_bicubic(Topology topology) {
    return topology == Topology::bezier_patches || topology == Topology::isoline_patches;
}

/// Erases each triangle, line or point for whose indices `unwanted` is true, and any that is incomplete.
template <class Predicate>
void erase_elements(Primitive& primitive, const Predicate& unwanted) {
    const std::size_t corners = indices_in_element(primitive.topology);
    std::vector<std::uint32_t>& indices = primitive.indices;
    std::size_t kept = 0;
    for (std::size_t i = 0; i + corners <= indices.size(); i += corners) {
        if (unwanted(std::span(indices).subspan(i, corners))) continue;
        for (std::size_t k = 0; k < corners; ++k) indices[kept++] = indices[i + k];
    }
    indices.resize(kept);
}

/// Calls `visit(array, elements per vertex)` for each array that has something for every vertex.
template <class AnyPrimitive, class Visit>
void for_each_attribute(AnyPrimitive& primitive, const Visit& visit) {
    const auto offer = [&](auto& array, std::size_t width = 1) {
        if (!array.empty()) visit(array, width);
    };
    offer(primitive.positions);
    offer(primitive.normals);
    offer(primitive.tangents);
    for (auto& uvs : primitive.uvs) offer(uvs);
    offer(primitive.colors);
    offer(primitive.joints, primitive.influences);
    offer(primitive.weights, primitive.influences);
    offer(primitive.cage.vertex_points);
    offer(primitive.control_weights);
    for (auto& target : primitive.targets) {
        offer(target.positions);
        offer(target.normals);
        offer(target.tangents);
        for (auto& uvs : target.uvs) offer(uvs);
        offer(target.colors);
    }
}

/// Leaves out what touches an unusable position, and zeroes every other unusable number. Returns whether any was found.
bool remove_unusable_numbers(Primitive& primitive);

Box box_around(std::span<const Vec3> positions);

/// Makes vertex i a copy of what was vertex sources[i]. The indices are the caller's to change.
void gather_vertices(Primitive& primitive, std::span<const std::uint32_t> sources);

/// For each vertex, the first one that has the same bytes in all of these arrays, each of `count` equal elements.
std::vector<std::uint32_t> first_equal_vertices(std::size_t count, std::span<const std::span<const std::byte>> arrays);

}  // namespace burnish
