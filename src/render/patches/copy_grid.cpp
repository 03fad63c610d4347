#include "render/patches/copy_grid.h"

#include <algorithm>
#include <cmath>

#include "render/core/rows.h"

namespace burnish::render {
namespace {

/// A quad's piece then fills one cluster.
constexpr double most_divisions = 8;
constexpr double most_splits = 32;
/// A copy that is made again in every frame has whole patches for pieces, and at most this many triangles.
constexpr double most_moving_triangles = 1 << 19;

struct Piece {
    Piece(std::uint32_t shape, std::uint32_t divisions) {
        if (shape == hlsl::SHAPE_ISOLINE) {
            for (; vertices < 4 * divisions; vertices += 4) {
                add(vertices, vertices + 1, vertices + 2);
                add(vertices + 2, vertices + 1, vertices + 3);
            }
            return;
        }
        const bool quad = shape != hlsl::SHAPE_TRIANGLE;
        for (std::uint32_t row = 0; row <= divisions; ++row) {
            const std::uint32_t width = divisions + 1 - (quad ? 0 : row);
            for (std::uint32_t column = 0; row < divisions && column + 1 < width; ++column) {
                const std::uint32_t low = vertices + column;
                const std::uint32_t high = low + width;
                add(low, low + 1, high);
                if (quad || column + 2 < width) add(high + 1, high, low + 1);
            }
            vertices += width;
        }
    }
    void add(std::uint32_t a, std::uint32_t b, std::uint32_t c) { triangles.push_back(a | b << 8 | c << 16); }

    std::uint32_t vertices = 0;
    std::vector<std::uint32_t> triangles;
};

}  // namespace

CopyGrid::CopyGrid(const PatchMeasures& patches, double radius, double most_triangles) {
    double wanted = std::ceil(patches.longest_texels / 2);
    if (patches.greatest_bulge > 0) {
        const double for_curves = std::ceil(std::sqrt(2000 * patches.greatest_bulge / radius));
        wanted = std::max(wanted, std::min(for_curves, most_divisions));
    }
    if (patches.shape == hlsl::SHAPE_BEZIER) wanted = std::max(wanted, most_divisions);
    if (patches.moves) {
        wanted = std::min(wanted, most_divisions);
        most_triangles = std::min(most_triangles, most_moving_triangles);
    }
    const double for_each = most_triangles / patches.count;
    double affordable = std::sqrt(for_each / (patches.shape == hlsl::SHAPE_TRIANGLE ? 1 : 2));
    if (patches.shape == hlsl::SHAPE_ISOLINE) {
        wanted = 2 * most_divisions;
        affordable = for_each / (2 * patches.strands);
    }

    const double segments = std::floor(std::clamp(std::min(wanted, affordable), 1.0, most_divisions * most_splits));
    splits = static_cast<std::uint32_t>(std::ceil(segments / most_divisions));
    divisions = static_cast<std::uint32_t>(segments) / splits;
}

CopyLayout lay_out_copy(const PatchMeasures& patches, const CopyGrid& grid) {
    const Piece piece(patches.shape, grid.divisions);
    const auto triangles = static_cast<std::uint32_t>(piece.triangles.size());
    const std::uint64_t pieces =
        std::uint64_t{patches.count} * grid.splits * (patches.strands > 0 ? patches.strands : grid.splits);
    check_buffer_size(pieces * std::max(piece.vertices, triangles), "patches");

    CopyLayout layout{.pieces_per_cluster = cluster_capacity / std::max(piece.vertices, triangles)};
    ClusteredPrimitive& copy = layout.clusters;
    copy.flags = patches.strands > 0 ? line_flags : hlsl::INSTANCE_DISPLACED_COPY;
    copy.triangles.reserve(pieces * triangles);
    for (std::uint32_t number = 0; number < pieces; ++number) {
        if (number % layout.pieces_per_cluster == 0)
            copy.clusters.push_back({number * piece.vertices, number * triangles});
        hlsl::Cluster& cluster = copy.clusters.back();
        for (const std::uint32_t corners : piece.triangles)
            copy.triangles.push_back(corners + cluster.vertex_count * 0x010101);
        cluster.vertex_count += piece.vertices;
        cluster.triangle_count += triangles;
    }
    return layout;
}

}  // namespace burnish::render
