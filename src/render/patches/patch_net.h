// A primitive on its way to becoming patches: welded, so that seams and hard edges are known, and split.
#pragma once

#include <burnish/mesh.h>

#include <unordered_set>

#include "mesh/edges.h"
#include "render/patches/point_finder.h"
#include "scene/vertices.h"

namespace burnish::render {

inline bool is_surface(const Primitive& primitive) {
    return primitive.topology != Topology::lines && primitive.topology != Topology::points &&
           primitive.topology != Topology::isoline_patches;
}

inline bool can_deform(const Primitive& primitive) {
    return primitive.influences > 0 || !primitive.targets.empty();
}

/// What decides how a primitive is cut into patches.
struct PatchRecipe {
    bool displaced = false;
    bool smooth = false;
    std::uint32_t uv_set = 0;
    float texels_per_uv = 0;  ///< Of the height map, rounded up a little so that small edits change nothing.
    bool animated = false;    ///< An animation changes its heights.
    bool by_shader = false;
    bool for_each_node = false;  ///< The shader asks where it is, so no two nodes can share a copy.
    bool only_copy = false;      ///< Isolines, when nothing is tessellated.
    bool operator==(const PatchRecipe&) const = default;
};

/// The rest of a primitive's mesh, which tells where it borders on other materials.
struct Surroundings {
    const PointFinder& materials;  ///< The vertices of the mesh's surfaces, numbered by their materials.
    std::uint32_t own_material = 0;
};

struct PatchNet {
    /// Triangles and quads have normals here, and Bezier patches have UVs.
    Primitive mesh;
    /// For each vertex, the first of all that are in its place. That one's position counts for them all.
    std::vector<std::uint32_t> points;
    /// By the edge_key of their points: the edges that border on another primitive, and must not leave it.
    std::unordered_set<std::uint64_t> pinned;

    [[nodiscard]] std::uint32_t corner_count() const { return mesh.topology == Topology::triangles ? 3 : 4; }
    [[nodiscard]] std::size_t patch_count() const;
    /// The vertex at a patch's corner. Corners are counted counter-clockwise, round and round.
    [[nodiscard]] std::uint32_t corner(std::size_t patch, std::uint32_t index) const;
    /// The edge_key of the points from this corner to the next.
    [[nodiscard]] std::uint64_t edge(std::size_t patch, std::uint32_t index) const {
        return edge_key(points[corner(patch, index)], points[corner(patch, index + 1)]);
    }
    [[nodiscard]] glm::vec3 position(std::uint32_t vertex) const { return to_glm(mesh.positions[points[vertex]]); }
    [[nodiscard]] glm::vec2 uv(std::uint32_t vertex, std::uint32_t set) const {
        return mesh.uvs[set].empty() ? glm::vec2(0) : to_glm(mesh.uvs[set][vertex]);
    }
    /// As edge_bulge of patch.hlsli, with these two vertices' normals.
    [[nodiscard]] glm::vec3 bulge(std::uint32_t start, std::uint32_t end) const;

    /// Appends a copy of a vertex, and returns its number.
    std::uint32_t copy_vertex(std::uint32_t vertex);
};

PatchNet weld_patches(const Primitive& primitive, const Surroundings& around);

}  // namespace burnish::render
