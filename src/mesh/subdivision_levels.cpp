#include "mesh/subdivision_levels.h"

#include <burnish/error.h>
#include <burnish/escape.h>

#include <cmath>

#include "mesh/edges.h"

namespace burnish {
namespace {

/// Other programs draw the refined control points, and need more levels for that than points on the limit surface do.
/// So a file's own number of levels counts only up to this.
constexpr double most_levels_asked = 4;

/// An edge that turns by a radian strays from its chord by an eighth of its length, and each level quarters that. The
/// aim is half a pixel, where the mesh fills a picture.
double levels_for_smoothness(const Mesh& mesh, const ControlMesh& control) {
    const auto at = [&](std::size_t corner) {
        const ControlMesh::Vertex vertex = control.corners[corner].vertex;
        return glm::dvec3(to_glm(mesh.primitives[vertex.primitive].positions[vertex.index]));
    };
    Box box;
    double lengths = 0;
    for_each_side(control.face_sizes, [&](std::size_t from, std::size_t to) {
        box.add(at(from));
        lengths += glm::distance(at(from), at(to));
    });
    const double chord_error = lengths / static_cast<double>(control.corners.size()) / 8;
    const double levels = chord_error > 0 ? std::log2(chord_error / (box.radius() / 1000)) / 2 : 0;
    double asked = control.levels;
    for (const Crease& crease : control.creases) {
        if (crease.sharpness < 10) asked = std::max(asked, crease.sharpness + 1.0);  // Until it is rounded off.
    }
    return std::max(levels, std::min(asked, most_levels_asked));
}

}  // namespace

std::vector<double> count_covered_texels(const ControlMesh& control, const SubdivisionJob& job) {
    std::vector<double> texels(job.maps.size());
    std::span<const ControlMesh::Corner> rest = control.corners;
    for (const std::uint32_t size : control.face_sizes) {
        const std::span face = rest.first(size);
        rest = rest.subspan(size);
        const std::uint32_t primitive = face[0].vertex.primitive;
        if (job.maps.empty() || !job.maps[primitive]) continue;
        const DisplacementMap& map = *job.maps[primitive];
        const auto uv = [&](std::size_t i) { return glm::dvec2(to_glm(face[i].uvs[map.placement.uv_set])); };
        double area = 0;
        for (std::size_t i = 2; i < size; ++i) area += glm::determinant(glm::dmat2(uv(i - 1) - uv(0), uv(i) - uv(0)));
        texels[primitive] +=
            std::abs(area * map.placement.scale[0] * map.placement.scale[1]) / 2 * map.size.x * map.size.y;
    }
    return texels;
}

std::uint32_t choose_levels(const Mesh& mesh, const ControlMesh& control, const SubdivisionJob& job) {
    const auto corners = static_cast<double>(control.corners.size());
    const auto triangles_at = [&](std::uint32_t levels) { return corners * std::exp2(2.0 * levels - 1); };
    std::uint32_t levels = job.levels.value_or(1);
    if (!job.levels) {
        const std::vector<double> texels = count_covered_texels(control, job);
        const double wanted_triangles = 2 * std::accumulate(texels.begin(), texels.end(), 0.0);
        const double wanted_levels = levels_for_smoothness(mesh, control);
        // A morph target takes about half the memory that the surface does.
        std::size_t targets = 0;
        for (const Primitive& primitive : mesh.primitives) targets = std::max(targets, primitive.targets.size());
        const double budget = static_cast<double>(job.triangle_budget) / (1 + 0.5 * static_cast<double>(targets));
        while ((levels < wanted_levels || triangles_at(levels) < wanted_triangles) &&
               triangles_at(levels + 1) <= budget)
            ++levels;
    }
    if (triangles_at(levels) <= most_subdivided_triangles) return levels;
    throw Error(Error::Kind::usage, "mesh '" + escape_controls(mesh.name) + "' would have more than " +
                                        std::to_string(most_subdivided_triangles) + " triangles at subdivision level " +
                                        std::to_string(levels) + ": use fewer levels, or --subdivision off");
}

}  // namespace burnish
