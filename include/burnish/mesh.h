#pragma once

#include <burnish/vectors.h>

#include <cstdint>
#include <string>
#include <vector>

namespace burnish {

enum class Topology : std::uint8_t {
    triangles,
    lines,
    points,
    quad_patches,     ///< 4 indices each, in order around a counter-clockwise quad: height fields.
    bezier_patches,   ///< 16 indices each, row by row: bicubic surfaces. From the front, rows run up and columns right.
    isoline_patches,  ///< As `bezier_patches`, but drawn as curves in the direction of the rows: cables and hair.
};

/// Offsets from a primitive's attributes. Each array is empty or has one element for each vertex.
struct MorphTarget {
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;
    std::vector<Vec3> tangents;
    std::array<std::vector<Vec2>, 2> uvs;
    std::vector<Vec4> colors;
};

/// How strongly subdivision keeps an edge sharp or, if both points are the same, a corner. 10 keeps it wholly.
struct Crease {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    float sharpness = 0;
};

/// The polygons that a primitive's triangles were cut from, for Catmull-Clark subdivision. They join control points,
/// which are numbered across the whole mesh, so that polygons stay joined at seams and between primitives.
struct ControlCage {
    /// For each vertex, its control point. A point has the position, joints and morph offsets of any of its vertices,
    /// and has none if all triangles around it were left out.
    std::vector<std::uint32_t> vertex_points;
    std::vector<std::uint32_t> face_sizes;   ///< Each is at least 3.
    std::vector<std::uint32_t> face_points;  ///< For each corner of each face.
    std::array<std::vector<Vec2>, 2> uvs;    ///< Each is empty or has one element for each corner.
    std::vector<Crease> creases;
    std::uint32_t levels = 0;    ///< How often the file asks for it to be subdivided.
    bool sharp_corners = false;  ///< Whether a point with only one face stays in its place.
};

/// The most triangles, and the most distinct vertices, in one cluster.
inline constexpr std::uint32_t cluster_capacity = 128;

/// Ever coarser clusters that can stand for a primitive's own. Neighbouring clusters form a group, which is simplified
/// and cut into new clusters. Baking makes them, and a renderer makes them when it needs them and finds none.
struct DetailLevels {
    std::uint32_t checksum = 0;  ///< Of the primitive that they were made for. They are ignored if that has changed.
    std::vector<Vec3> positions;
    std::vector<std::uint32_t> vertices;  ///< For each position, the primitive's vertex that gives its attributes.
    std::vector<std::uint32_t> indices;
    std::vector<std::uint32_t> cluster_sizes;

    /// For each group, a sphere around it, and how far its new clusters are from the primitive. Group 0 is nothing.
    std::vector<Vec4> spheres;
    std::vector<float> errors;
    /// For each of the primitive's clusters and then of these: the group that it was made from, and the one it is in.
    std::vector<std::uint32_t> origins;
    std::vector<std::uint32_t> groups;
};

/// Geometry with one material. Each attribute is empty or has one element for each position.
struct Primitive {
    Topology topology = Topology::triangles;
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;   ///< Without them triangles are flat, and lines and points are unlit.
    std::vector<Vec4> tangents;  ///< w is the bitangent's sign. Without them each triangle's UVs give the frame.
    std::array<std::vector<Vec2>, 2> uvs;
    std::vector<Vec4> colors;            ///< Linear.
    std::vector<std::uint32_t> indices;  ///< Always a list: no strips, no fans. Fronts are counter-clockwise.

    /// The triangles in each run of `indices` that makes a compact cluster. If empty, runs are cut as they fill.
    std::vector<std::uint32_t> cluster_sizes;

    /// `joints` and `weights` hold this many elements for each vertex.
    std::uint32_t influences = 0;
    std::vector<std::uint32_t> joints;
    std::vector<float> weights;
    std::vector<MorphTarget> targets;

    int material = no_index;             ///< Without one, glTF's default material.
    std::vector<int> variant_materials;  ///< Empty, or for each of Scene::variants a material or no_index.

    ControlCage cage;  ///< Empty if the polygons are not known. Subdivision then finds quads among the triangles.
    DetailLevels detail;
    std::vector<float> control_weights;  ///< Above 0. They make Bezier patches rational, as those of NURBS are.
    /// The curves of each isoline patch, up to 64. The first is its first row, and curve i is i / strands of the way
    /// across.
    std::uint32_t strands = 1;
};

struct Mesh {
    std::string name;
    std::vector<Primitive> primitives;
};

}  // namespace burnish
