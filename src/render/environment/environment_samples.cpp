#include "render/environment/environment_samples.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace burnish::render {
namespace {

constexpr double pi = std::numbers::pi;
constexpr std::uint32_t cell_columns = hlsl::ENVIRONMENT_COLUMNS;
constexpr std::uint32_t cell_rows = hlsl::ENVIRONMENT_ROWS;
static_assert(cell_columns == RadianceGrid::width && cell_rows == RadianceGrid::height);

/// The cell at a place along Morton's curve, which keeps neighbours in the list neighbours on the sphere.
std::uint32_t cell_on_curve(std::uint32_t place) {
    const auto every_other_bit = [](std::uint32_t bits) {
        bits &= 0x55555555;
        bits = (bits | bits >> 1) & 0x33333333;
        bits = (bits | bits >> 2) & 0x0f0f0f0f;
        bits = (bits | bits >> 4) & 0x00ff00ff;
        return (bits | bits >> 8) & 0xffff;
    };
    return every_other_bit(place >> 1) * cell_columns + every_other_bit(place);
}

/// Counts each cell's picks in its alpha, and returns whether there are any. Only what is brighter than the mean is
/// picked, as the BSDF's samples find the rest better (Karlik et al. 2019, "MIS Compensation").
bool pick_cells(std::vector<glm::vec4>& cells, std::vector<std::uint32_t>& picks) {
    std::array<double, cell_rows> shares{};
    for (std::uint32_t row = 0; row < cell_rows; ++row) {
        constexpr double step = pi / cell_rows;
        shares[row] = (std::cos(row * step) - std::cos((row + 1) * step)) / (2 * cell_columns);
    }
    const auto excess = [&](std::uint32_t cell, double level) {
        return std::max(luminance_of(cells[cell]) - level, 0.0) * shares[cell / cell_columns];
    };
    const auto total_excess = [&](double level) {
        double total = 0;
        for (std::uint32_t cell = 0; cell < cells.size(); ++cell) total += excess(cell, level);
        return total;
    };
    const double mean = total_excess(0);
    const double total = total_excess(mean);

    double passed = 0;
    std::uint32_t next = 0;
    for (std::uint32_t place = 0; place < cells.size() && total > 1e-3 * mean; ++place) {
        const std::uint32_t cell = cell_on_curve(place);
        passed += excess(cell, mean) / total * hlsl::ENVIRONMENT_PICKS;
        for (; next + 0.5 < passed; ++next) {
            picks[next] = cell;
            cells[cell].a += 1;
        }
    }
    return next > 0;
}

}  // namespace

EnvironmentSamples make_environment_samples(gpu::Graph& graph, std::vector<glm::vec4> cells) {
    for (glm::vec4& cell : cells) cell.a = 0;
    const bool even = cells.size() == 1;
    std::vector<std::uint32_t> picks(hlsl::ENVIRONMENT_PICKS);
    EnvironmentSamples samples{.even = even || !pick_cells(cells, picks)};
    samples.cells = graph.device().create_texture(
        "environment cells", {even ? 1 : cell_columns, even ? 1 : cell_rows, DXGI_FORMAT_R32G32B32A32_FLOAT});
    graph.upload(samples.cells, std::as_bytes(std::span(cells)));
    samples.picks = graph.create_buffer("environment picks", picks, DXGI_FORMAT_R32_UINT);
    return samples;
}

}  // namespace burnish::render
