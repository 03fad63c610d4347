#include "render/indirect/cells.h"

#include <algorithm>
#include <cmath>

#include "shared/path_types.h"

namespace burnish::render {

SharpSurfaces::SharpSurfaces(const GpuScene& scene) {
    constexpr float sharp_roughness = 0.1F;
    const Materials& materials = scene.materials();
    for (std::uint32_t number = 1; number <= scene.posed().scene().materials.size(); ++number) {
        if (materials.users(number).empty()) continue;
        const Material& material = materials[number];
        mirrors |= material.metallic > 0.9F && material.roughness < sharp_roughness;
        solid_glass |= material.transmission > 0 && material.thickness > 0;
        any_glass |= material.transmission > 0;
    }
}

std::uint32_t finest_stride(Size size, std::uint32_t most_cells) {
    return static_cast<std::uint32_t>(std::ceil(std::sqrt(static_cast<double>(size.width) * size.height / most_cells)));
}

std::uint32_t finished_stride(bool sharp, Size size, const Tuning& tuning) {
    // Bounced light is smooth, so half the resolution does as well, unless the picture is tiny.
    constexpr double tiny_picture = 128 * 128;
    const double pixels = static_cast<double>(size.width) * size.height;
    const std::uint32_t least = sharp || pixels <= tiny_picture ? 1 : 2;
    return std::max(least, finest_stride(size, tuning.finished_cells));
}

glm::uvec2 cells_in_finished_picture(const GpuScene& scene, Size size, const Tuning& tuning) {
    const SharpSurfaces sharp(scene);
    const std::uint32_t tile_pixels = finished_stride(sharp.mirrors || sharp.solid_glass, size, tuning) * PATH_TILE;
    return glm::uvec2(gpu::divide_up(size.width, tile_pixels), gpu::divide_up(size.height, tile_pixels)) * PATH_TILE;
}

}  // namespace burnish::render
