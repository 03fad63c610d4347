#include "io/fbx/fbx_cages.h"

#include <algorithm>

#include "io/models/models.h"

namespace burnish::io::fbx {
namespace {

/// ZBrush asks for two levels in every file, also of a finished sculpt. It is told by leaving its name empty.
std::uint32_t read_levels(const Record& mesh, const Document& document) {
    if (mesh["Smoothness"].value().integer <= 0 || document.application() == "") return 0;
    const Record& levels = mesh[mesh["RenderDivisionLevels"] ? "RenderDivisionLevels" : "PreviewDivisionLevels"];
    return static_cast<std::uint32_t>(std::clamp<std::int64_t>(levels.value().integer, 0, 16));
}

/// FBX's creases run from 0 to 1.
std::vector<Crease> read_creases(const Object& object, const Geometry& geometry, Load& load) {
    std::vector<Crease> creases;
    const auto add = [&](std::uint32_t from, std::uint32_t to, float stored) {
        if (stored > 0) creases.push_back({from, to, std::min(10 * stored, 10.0F)});
    };
    const auto by_edge = object.record["LayerElementEdgeCrease"]["EdgeCrease"].numbers<float>(load);
    const std::vector<Edge> edges = by_edge.empty() ? std::vector<Edge>() : read_edges(object, geometry, load);
    for (std::size_t i = 0; i < std::min(edges.size(), by_edge.size()); ++i) {
        if (edges[i][0] != edges[i][1]) add(edges[i][0], edges[i][1], by_edge[i]);
    }
    const auto by_point = object.record["LayerElementVertexCrease"]["VertexCrease"].numbers<float>(load);
    for (std::uint32_t i = 0; i < std::min(geometry.points.size(), by_point.size()); ++i) add(i, i, by_point[i]);
    return creases;
}

}  // namespace

std::optional<ControlCage> read_subdivision(const Object& object, const Geometry& geometry, const Document& document,
                                            Load& load) {
    const std::uint32_t levels = read_levels(object.record, document);
    if (levels == 0 && geometry.polygon_count() > most_polygons_unasked) return std::nullopt;
    ControlCage cage{.creases = read_creases(object, geometry, load),
                     .levels = levels,
                     .sharp_corners = object.record["BoundaryRule"].value().integer == 1};
    if (levels == 0 && cage.creases.empty() && geometry.corners.size() <= 3 * geometry.polygon_count())
        return std::nullopt;
    return cage;
}

ControlCage make_cage(const ControlCage& whole, const Geometry& geometry, const Part& part,
                      std::span<const std::uint32_t> vertex_corners, Load& load) {
    ControlCage cage = whole;
    for (const std::uint32_t corner : vertex_corners) cage.vertex_points.push_back(geometry.corners[corner]);
    for (const std::uint32_t polygon : part.polygons) {
        cage.face_sizes.push_back(geometry.starts[polygon + 1] - geometry.starts[polygon]);
        for (std::uint32_t corner = geometry.starts[polygon]; corner < geometry.starts[polygon + 1]; ++corner) {
            cage.face_points.push_back(geometry.corners[corner]);
            for (std::size_t set = 0; set < 2; ++set) {
                if (part.uvs.at(set) != nullptr) cage.uvs.at(set).push_back((*part.uvs.at(set))[corner]);
            }
        }
    }
    load.claim_geometry(cage.creases.size() * sizeof(Crease) + cage.face_points.size() * 6 * sizeof(float));
    std::vector<std::uint32_t> own_points = cage.creases.empty() ? std::vector<std::uint32_t>() : cage.vertex_points;
    std::ranges::sort(own_points);
    std::erase_if(cage.creases, [&](const Crease& crease) {
        return !std::ranges::binary_search(own_points, crease.from) ||
               !std::ranges::binary_search(own_points, crease.to);
    });
    cage.creases.shrink_to_fit();
    return cage;
}

}  // namespace burnish::io::fbx
