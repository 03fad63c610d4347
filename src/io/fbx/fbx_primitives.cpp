#include "io/fbx/fbx_primitives.h"

#include "io/fbx/fbx_cages.h"
#include "io/fbx/fbx_normals.h"
#include "io/models/models.h"
#include "mesh/parallel.h"

namespace burnish::io::fbx {
namespace {

constexpr std::uint32_t no_vertex = ~0U;

/// Gives the corners of a point that agree in all attributes one vertex.
class Welder {
public:
    explicit Welder(const Geometry& geometry) : geometry_(geometry), latest_(geometry.points.size(), no_vertex) {}

    /// Sets the primitive's indices, and returns a corner for each of its vertices.
    std::vector<std::uint32_t> weld(const Part& part, Primitive& primitive) {
        std::vector<std::uint32_t> vertices;
        std::vector<Vec3> outline;
        for (const std::uint32_t polygon : part.polygons) {
            vertices.clear();
            outline.clear();
            for (std::uint32_t corner = geometry_.starts[polygon]; corner < geometry_.starts[polygon + 1]; ++corner) {
                vertices.push_back(vertex_of(corner, part));
                outline.push_back(geometry_.points[geometry_.corners[corner]]);
            }
            if (vertices.size() <= 3) {
                primitive.indices.insert(primitive.indices.end(), vertices.begin(), vertices.end());
            } else {
                for (const std::size_t place : triangulate_face(outline)) primitive.indices.push_back(vertices[place]);
            }
        }
        for (const std::uint32_t corner : corners_) latest_[geometry_.corners[corner]] = no_vertex;
        earlier_.clear();
        return std::exchange(corners_, {});
    }

private:
    [[nodiscard]] bool agree(std::uint32_t a, std::uint32_t b, const Part& part) const {
        const auto in = [&](const auto* layer) { return layer == nullptr || !*layer || (*layer)[a] == (*layer)[b]; };
        return in(&geometry_.normals) && in(part.uvs[0]) && in(part.uvs[1]) && (!part.colored || in(&geometry_.colors));
    }

    std::uint32_t vertex_of(std::uint32_t corner, const Part& part) {
        std::uint32_t& latest = latest_[geometry_.corners[corner]];
        // The tip of a faceted cone has as many vertices as polygons, so only the last few are tried.
        std::uint32_t vertex = latest;
        for (int tries = 0; tries < 16 && vertex != no_vertex; ++tries, vertex = earlier_[vertex]) {
            if (agree(corner, corners_[vertex], part)) return vertex;
        }
        earlier_.push_back(std::exchange(latest, static_cast<std::uint32_t>(corners_.size())));
        corners_.push_back(corner);
        return latest;
    }

    const Geometry& geometry_;
    std::vector<std::uint32_t> latest_;   ///< For each point, its last vertex.
    std::vector<std::uint32_t> earlier_;  ///< For each vertex, the one before it at its point.
    std::vector<std::uint32_t> corners_;
};

template <class T>
std::vector<T> at_corners(const Attribute<T>& attribute, std::span<const std::uint32_t> corners) {
    std::vector<T> values(attribute ? corners.size() : 0);
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = attribute[corners[i]];
    return values;
}

/// `by_point` has `width` elements for each point.
template <class T>
std::vector<T> at_points(const std::vector<T>& by_point, const Geometry& geometry,
                         std::span<const std::uint32_t> corners, std::size_t width = 1) {
    std::vector<T> values(corners.size() * width);
    for (std::size_t i = 0; i < corners.size(); ++i) {
        for (std::size_t k = 0; k < width; ++k)
            values[i * width + k] = by_point[geometry.corners[corners[i]] * width + k];
    }
    return values;
}

void add_morph_targets(const Geometry& geometry, std::span<const ShapeChannel> channels,
                       std::span<const std::vector<std::uint32_t>> corners, std::span<Primitive> primitives,
                       Load& load) {
    std::vector<std::pair<const Record*, std::span<const float>>> shapes;
    for (const ShapeChannel& channel : channels) {
        for (const ShapeChannel::Shape& shape : channel.shapes) shapes.emplace_back(shape.record, channel.mask);
    }
    if (shapes.empty()) return;
    for (Primitive& primitive : primitives) {
        load.claim_geometry(shapes.size() * (sizeof(MorphTarget) + primitive.positions.size() * 2 * sizeof(Vec3)));
        primitive.targets.resize(shapes.size());
    }
    std::optional<NormalShifts> normal_shifts;
    if (geometry.normals) normal_shifts.emplace(geometry);
    parallel_for(shapes.size(), [&](std::size_t i) {
        const std::vector<Vec3> offsets =
            shape_offsets(*shapes[i].first, shapes[i].second, geometry.points.size(), load);
        const Attribute<Vec3> shifts = normal_shifts ? normal_shifts->of(offsets) : Attribute<Vec3>();
        for (std::size_t part = 0; part < primitives.size(); ++part) {
            MorphTarget& target = primitives[part].targets[i];
            target.positions = at_points(offsets, geometry, corners[part]);
            if (!primitives[part].normals.empty()) target.normals = at_corners(shifts, corners[part]);
        }
    });
}

}  // namespace

std::vector<Primitive> make_primitives(const Geometry& geometry, const Deformers& deformers,
                                       const std::optional<ControlCage>& subdivision, std::span<const Part> parts,
                                       Load& load) {
    load.claim_geometry(geometry.points.size() * sizeof(std::uint32_t));
    Welder welder(geometry);
    std::vector<Primitive> primitives;
    std::vector<std::vector<std::uint32_t>> all_corners;
    for (const Part& part : parts) {
        Primitive& primitive = primitives.emplace_back(Primitive{.topology = part.topology, .material = part.material});
        const std::vector<std::uint32_t>& corners = all_corners.emplace_back(welder.weld(part, primitive));
        const SkinWeights& skin = deformers.skin;
        load.vertices.claim(corners.size());
        load.claim_geometry((primitive.indices.size() + corners.size() * (10 + 2 * skin.influences)) * sizeof(float));

        primitive.positions = at_points(geometry.points, geometry, corners);
        if (part.topology == Topology::triangles) primitive.normals = at_corners(geometry.normals, corners);
        for (std::size_t set = 0; set < 2; ++set) {
            if (part.uvs.at(set) != nullptr) primitive.uvs.at(set) = at_corners(*part.uvs.at(set), corners);
        }
        if (part.colored) primitive.colors = at_corners(geometry.colors, corners);
        primitive.influences = skin.influences;
        primitive.joints = at_points(skin.joints, geometry, corners, skin.influences);
        primitive.weights = at_points(skin.weights, geometry, corners, skin.influences);
        if (subdivision && part.topology == Topology::triangles)
            primitive.cage = make_cage(*subdivision, geometry, part, corners, load);
    }
    add_morph_targets(geometry, deformers.channels, all_corners, primitives, load);
    return primitives;
}

}  // namespace burnish::io::fbx
