// The environment on the CPU, at a size small enough to search: for its sun, and for its brightest spots.
#pragma once

#include <burnish/image.h>

#include <optional>

#include "shared/environment_types.h"

namespace burnish::render {

inline float luminance_of(const glm::vec3& color) {
    return 0.2126F * color.r + 0.7152F * color.g + 0.0722F * color.b;
}

struct Sun {
    glm::vec3 direction;  ///< Toward it.
    glm::vec3 illuminance;
    float angular_radius;
};

/// Cells of longitude and latitude. Each has the exact mean of the radiance over it, and that light's centroid.
class RadianceGrid {
public:
    static constexpr std::uint32_t width = 512;
    static constexpr std::uint32_t height = 256;

    /// From finite rgba32f texels.
    explicit RadianceGrid(const Image& radiance);

    struct FoundSun {
        Sun sun;
        hlsl::SunCone cone;
    };
    /// The one small source that gives much of the light, if there is one.
    [[nodiscard]] std::optional<FoundSun> find_sun() const;
    /// Takes the sun out, by clamping the radiance within its cone to the cone's ceiling.
    void remove(const hlsl::SunCone& cone);

    /// Row by row, with an alpha of 1.
    [[nodiscard]] std::vector<glm::vec4> radiances() const;

    /// The same light, as environment_filter.hlsl takes it.
    struct Parts {
        hlsl::Spots spots;
        Image background;
    };
    [[nodiscard]] Parts split() const;

private:
    struct Cell {
        glm::vec3 radiance{0};
        glm::vec3 center{0};  ///< The mean of unit directions, by luminance. The wider the light, the shorter it is.
    };
    std::vector<Cell> cells_;
};

}  // namespace burnish::render
