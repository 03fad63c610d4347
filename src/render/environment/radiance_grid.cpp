#include "render/environment/radiance_grid.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <numbers>

namespace burnish::render {
namespace {

constexpr double half_turn = std::numbers::pi;
constexpr std::uint32_t grid_width = RadianceGrid::width;
constexpr std::uint32_t grid_height = RadianceGrid::height;

// A sun fits in a cone of 5 degrees, with its glare. It is far brighter than the ring around that, and gives a good
// part of all the light.
constexpr double sun_cone = 5 * half_turn / 180;
constexpr float least_sun_contrast = 20;
constexpr double least_sun_share = 0.1;

float band_solid_angle(double top, double bottom) {
    return static_cast<float>(2 * half_turn * (std::cos(top * half_turn) - std::cos(bottom * half_turn)));
}

/// The solid angle of one cell in each row.
using RowAngles = std::array<float, grid_height>;
RowAngles cell_solid_angles() {
    RowAngles angles{};
    for (std::uint32_t y = 0; y < grid_height; ++y) {
        angles[y] = band_solid_angle(y / double{grid_height}, (y + 1) / double{grid_height}) / grid_width;
    }
    return angles;
}

/// Where a row or column of texels overlaps one of cells, on an axis from 0 to 1.
struct Overlap {
    std::size_t texel;
    std::size_t cell;
    double from;
    double to;
    float cosine;  ///< Of the angle at its middle.
    float sine;
};

std::vector<Overlap> overlaps(std::size_t texels, std::size_t cells, double first_angle, double last_angle) {
    std::vector<Overlap> result;
    const auto whole = static_cast<double>(texels * cells);
    for (std::size_t at = 0; at < texels * cells;) {
        const std::size_t end = std::min((at / cells + 1) * cells, (at / texels + 1) * texels);
        const double from = static_cast<double>(at) / whole;
        const double to = static_cast<double>(end) / whole;
        const double angle = std::lerp(first_angle, last_angle, (from + to) / 2);
        result.push_back({at / cells, at / texels, from, to, static_cast<float>(std::cos(angle)),
                          static_cast<float>(std::sin(angle))});
        at = end;
    }
    return result;
}

/// Adds up light from many directions.
struct LightSum {
    void add(const glm::vec3& light, const glm::vec3& center) {
        illuminance += glm::dvec3(light);
        moment += glm::dvec3(center) * double{luminance_of(light)};
        weight += luminance_of(light);
    }
    glm::dvec3 illuminance{0};
    glm::dvec3 moment{0};
    double weight = 0;
};

}  // namespace

RadianceGrid::RadianceGrid(const Image& radiance) : cells_(std::size_t{width} * height) {
    // A trace of light everywhere gives black cells a centre too.
    constexpr float trace = 1e-20F;
    const std::vector<Overlap> columns = overlaps(radiance.width, width, -half_turn, half_turn);
    const RowAngles solid_angles = cell_solid_angles();
    for (const Overlap& row : overlaps(radiance.height, height, 0, half_turn)) {
        const float row_share = band_solid_angle(row.from, row.to) / solid_angles[row.cell];
        const std::uint8_t* texels = &radiance.data[row.texel * radiance.width * sizeof(glm::vec4)];
        for (const Overlap& column : columns) {
            glm::vec3 light;
            std::memcpy(&light, texels + column.texel * sizeof(glm::vec4), sizeof(light));
            const float share = row_share * static_cast<float>(column.to - column.from);
            const glm::vec3 direction(row.sine * column.cosine, row.cosine, row.sine * column.sine);
            Cell& cell = cells_[row.cell * width + column.cell];
            cell.radiance += light * share;
            cell.center += direction * ((luminance_of(light) + trace) * share);
        }
    }
    for (Cell& cell : cells_) cell.center /= luminance_of(cell.radiance) + trace;
}

std::optional<RadianceGrid::FoundSun> RadianceGrid::find_sun() const {
    const auto brightness = [](const Cell& cell) { return luminance_of(cell.radiance); };
    const Cell& peak = *std::ranges::max_element(cells_, {}, brightness);
    hlsl::SunCone cone{glm::normalize(peak.center), static_cast<float>(std::cos(sun_cone))};
    const double ring_cosine = std::cos(1.5 * sun_cone);

    const RowAngles solid_angles = cell_solid_angles();
    std::vector<std::size_t> inside;
    double total = 0;
    glm::vec3 ring(0);
    float ring_cells = 0;
    for (std::size_t i = 0; i < cells_.size(); ++i) {
        total += brightness(cells_[i]) * solid_angles[i / width];
        const float cosine = glm::dot(cells_[i].center, cone.direction);
        if (cosine > cone.cosine) {
            inside.push_back(i);
        } else if (cosine > ring_cosine) {
            ring += cells_[i].radiance;
            ring_cells += 1;
        }
    }
    cone.ceiling = 2.0F * ring / ring_cells;
    if (brightness(peak) <= least_sun_contrast * luminance_of(cone.ceiling)) return std::nullopt;

    LightSum sum;
    for (const std::size_t i : inside) {
        sum.add(glm::max(cells_[i].radiance - cone.ceiling, 0.0F) * solid_angles[i / width], cells_[i].center);
    }
    if (sum.weight <= least_sun_share * total) return std::nullopt;

    // The mean direction over an even disc of radius r has length (1 + cos r) / 2.
    constexpr double real_sun = 0.00465;
    const double radius = std::acos(std::min(2 * glm::length(sum.moment) / sum.weight - 1, std::cos(real_sun)));
    return FoundSun{{glm::normalize(sum.moment), sum.illuminance, static_cast<float>(radius)}, cone};
}

void RadianceGrid::remove(const hlsl::SunCone& cone) {
    for (Cell& cell : cells_) {
        if (glm::dot(cell.center, cone.direction) > cone.cosine) cell.radiance = glm::min(cell.radiance, cone.ceiling);
    }
}

std::vector<glm::vec4> RadianceGrid::radiances() const {
    std::vector<glm::vec4> result(cells_.size());
    std::ranges::transform(cells_, result.begin(), [](const Cell& cell) { return glm::vec4(cell.radiance, 1); });
    return result;
}

RadianceGrid::Parts RadianceGrid::split() const {
    const RowAngles solid_angles = cell_solid_angles();
    Parts parts{};
    std::vector<glm::vec4> background = radiances();
    std::vector<std::pair<float, std::uint32_t>> ranking(cells_.size());
    for (std::uint32_t i = 0; i < cells_.size(); ++i) {
        ranking[i] = {luminance_of(cells_[i].radiance) * solid_angles[i / width], i};
    }

    // The strongest cells become spots, with the light by which they exceed the strongest of the other cells.
    std::ranges::partial_sort(ranking, ranking.begin() + hlsl::BRIGHT_SPOTS + 1, std::ranges::greater());
    const float threshold = ranking[hlsl::BRIGHT_SPOTS].first;
    for (std::uint32_t spot = 0; spot < hlsl::BRIGHT_SPOTS; ++spot) {
        const auto [strength, i] = ranking[spot];
        const glm::vec3 kept = cells_[i].radiance * (strength > 0 ? threshold / strength : 0);
        background[i] = glm::vec4(kept, 1);
        parts.spots.directions[spot] = glm::vec4(glm::normalize(cells_[i].center), 0);
        parts.spots.illuminances[spot] = glm::vec4((cells_[i].radiance - kept) * solid_angles[i / width], 0);
    }

    constexpr std::uint32_t side = 16;
    static_assert(width / side * height / side == hlsl::ALL_SPOTS - hlsl::BRIGHT_SPOTS);
    for (std::uint32_t piece = 0; piece < hlsl::ALL_SPOTS - hlsl::BRIGHT_SPOTS; ++piece) {
        const std::uint32_t corner = (piece / (width / side) * width + piece % (width / side)) * side;
        LightSum sum;
        float solid_angle = 0;
        for (std::uint32_t j = 0; j < side * side; ++j) {
            const std::uint32_t i = corner + j / side * width + j % side;
            sum.add((glm::vec3(background[i]) + 1e-20F) * solid_angles[i / width], cells_[i].center);
            solid_angle += solid_angles[i / width];
        }
        parts.spots.directions[hlsl::BRIGHT_SPOTS + piece] = glm::vec4(glm::normalize(sum.moment), solid_angle);
        parts.spots.illuminances[hlsl::BRIGHT_SPOTS + piece] = glm::vec4(sum.illuminance, 0);
    }

    parts.background = {"environment background", width, height, 1, 1, PixelFormat::rgba32f};
    parts.background.data.resize(background.size() * sizeof(glm::vec4));
    std::memcpy(parts.background.data.data(), background.data(), parts.background.data.size());
    return parts;
}

}  // namespace burnish::render
