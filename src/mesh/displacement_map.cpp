#include "mesh/displacement_map.h"

#include <algorithm>
#include <cmath>

#include "scene/vertices.h"

namespace burnish {
namespace {

/// Applies the map's transform. Where the UVs stay within one repeat of the image, `sampler` is changed to clamp, or
/// the far side of a UDIM tile would bleed into its border.
std::vector<glm::vec2> place_in_image(std::span<const Vec2> uvs, const TextureRef& map, Sampler& sampler) {
    const glm::mat2 turn(std::cos(map.rotation), -std::sin(map.rotation), std::sin(map.rotation),
                         std::cos(map.rotation));
    std::vector<glm::vec2> places;
    Box box;
    for (const Vec2& uv : uvs)
        box.add({places.emplace_back(turn * (to_glm(uv) * to_glm(map.scale)) + to_glm(map.offset)), 0});
    for (int axis = 0; axis < 2; ++axis) {
        Wrap& wrap = axis == 0 ? sampler.wrap_u : sampler.wrap_v;
        const double tile = std::floor(box.center()[axis]);
        if (wrap != Wrap::repeat || box.min[axis] < tile - 0.002 || box.max[axis] > tile + 1.002) continue;
        wrap = Wrap::clamp;
        for (glm::vec2& place : places) place[axis] -= static_cast<float>(tile);
    }
    return places;
}

}  // namespace

std::vector<glm::vec3> DisplacementMap::amounts_at(std::span<const Vec2> uvs, double spacing) const {
    Sampler sampler = placement.sampler;
    const std::vector<glm::vec2> places = place_in_image(uvs, placement, sampler);
    std::vector<glm::vec3> amounts;
    // From the mip that has two texels between vertices, as patches do.
    for (const glm::vec4& texel : read(places, sampler, static_cast<float>(std::log2(std::max(spacing / 2, 1.0))))) {
        const glm::vec3 amount = glm::vec3(texel) * factor + offset;
        amounts.push_back(std::ranges::all_of(to_array(amount), is_usable) ? amount : glm::vec3(0));
    }
    return amounts;
}

}  // namespace burnish
