#include "mesh/subdivision.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "mesh/clustering.h"
#include "mesh/limit_surface.h"
#include "mesh/parallel.h"
#include "mesh/subdivision_levels.h"
#include "scene/vertices.h"

namespace burnish {
namespace {

/// What varies by corner: the two UV sets, and then the colours.
constexpr std::size_t color_attribute = 2;

/// Of a primitive or a morph target.
template <class Owner>
bool has_attribute(const Owner& owner, std::size_t attribute) {
    return attribute == color_attribute ? !owner.colors.empty() : !owner.uvs[attribute].empty();
}

template <class Owner>
glm::vec4 attribute_of(const Owner& owner, std::size_t attribute, std::uint32_t vertex) {
    if (!has_attribute(owner, attribute)) return glm::vec4(0);
    return attribute == color_attribute ? to_glm(owner.colors[vertex])
                                        : glm::vec4(to_glm(owner.uvs[attribute][vertex]), 0, 0);
}

class Subdivider {
public:
    Subdivider(const Mesh& mesh, const ControlMesh& control, const SubdivisionJob& job)
        : mesh_(mesh),
          control_(control),
          levels_(choose_levels(mesh, control, job)),
          refinement_(control, find_channels(), levels_),
          result_{.name = mesh.name} {
        find_vertices();
        for (std::size_t channel = 0; channel < attributes_.size(); ++channel) add_attribute(channel);
        add_joints();
        const std::vector<double> texels = count_covered_texels(control, job);
        for (const Part& part : parts_) {
            if (!job.maps.empty() && job.maps[part.number])
                add_offsets(part, *job.maps[part.number], texels[part.number]);
        }
        add_shapes();
    }

    Mesh take_result() { return std::move(result_); }

private:
    /// The quads and vertices of one primitive.
    struct Part {
        std::uint32_t number = 0;
        std::size_t first_corner = 0;
        std::size_t end_corner = 0;
        std::uint32_t first_vertex = 0;
        std::uint32_t end_vertex = 0;
    };
    struct Attribute {
        std::size_t number = 0;
        std::vector<std::uint32_t> control_corners;  ///< For each value, a corner that has it.
        std::vector<std::uint32_t> vertex_values;
    };

    [[nodiscard]] glm::vec4 corner_value(std::size_t attribute, const ControlMesh::Corner& corner) const {
        if (attribute != color_attribute) return {to_glm(corner.uvs[attribute]), 0, 0};
        return attribute_of(mesh_.primitives[corner.vertex.primitive], attribute, corner.vertex.index);
    }

    /// Primitives share no value, so a UDIM tile's UVs stay in that tile.
    std::vector<CornerChannel> find_channels() {
        std::vector<CornerChannel> channels;
        for (std::size_t attribute = 0; attribute <= color_attribute; ++attribute) {
            const auto has_it = [&](const Primitive& primitive) { return has_attribute(primitive, attribute); };
            if (std::ranges::none_of(mesh_.primitives, has_it)) continue;
            std::vector<std::pair<glm::vec4, std::uint32_t>> keys;
            for (const ControlMesh::Corner& corner : control_.corners)
                keys.emplace_back(corner_value(attribute, corner) + 0.0F, corner.vertex.primitive);
            std::vector<std::uint32_t> values = first_equal_vertices(
                keys.size(),
                std::array{std::as_bytes(std::span(keys)), std::as_bytes(std::span(control_.face_points))});
            attributes_.push_back({attribute, renumber_by_first_use(values, keys.size())});
            channels.push_back(
                {static_cast<std::uint32_t>(attributes_.back().control_corners.size()), std::move(values)});
        }
        return channels;
    }

    /// Corners of one primitive share a vertex if they are in one fan and have the same values.
    void find_vertices() {
        for (std::size_t corner = 0; corner < control_.corners.size(); ++corner) {
            const std::uint32_t number = control_.corners[corner].vertex.primitive;
            if (parts_.empty() || parts_.back().number != number) parts_.push_back({number, corner << 2 * levels_});
            parts_.back().end_corner = (corner + 1) << 2 * levels_;
        }
        const std::vector<std::uint32_t> points = refinement_.corner_points();
        const CornerChannel fans = refinement_.corner_fans();
        std::vector<std::vector<std::uint32_t>> values;
        for (std::size_t channel = 0; channel < attributes_.size(); ++channel)
            values.push_back(refinement_.corner_values(channel));

        surface_.fans.count = fans.count;
        // A linked list of each fan's vertices, newest first. Vertices count from 1 here, and 0 ends a list.
        std::vector<std::uint32_t> newest(fans.count);
        std::vector<std::uint32_t> earlier;
        for (Part& part : parts_) {
            part.first_vertex = part.end_vertex = static_cast<std::uint32_t>(earlier.size());
            for (std::size_t corner = part.first_corner; corner < part.end_corner; ++corner) {
                const auto differs = [&](std::uint32_t vertex) {
                    for (std::size_t i = 0; i < values.size(); ++i) {
                        if (attributes_[i].vertex_values[vertex] != values[i][corner]) return true;
                    }
                    return false;
                };
                std::uint32_t found = newest[fans.values[corner]];
                while (found > part.first_vertex && differs(found - 1)) found = earlier[found - 1];
                if (found <= part.first_vertex) {
                    found = ++part.end_vertex;
                    earlier.push_back(std::exchange(newest[fans.values[corner]], found));
                    surface_.points.push_back(points[corner]);
                    surface_.fans.values.push_back(fans.values[corner]);
                    for (std::size_t i = 0; i < values.size(); ++i)
                        attributes_[i].vertex_values.push_back(values[i][corner]);
                }
                surface_.quads.push_back(found - 1);
            }
        }
        for (const Primitive& source : mesh_.primitives) {
            const Primitive blank{.targets = std::vector<MorphTarget>(source.targets.size()),
                                  .material = source.material,
                                  .variant_materials = source.variant_materials};
            result_.primitives.push_back(source.topology == Topology::triangles ? blank : source);
            targets_ = std::max(targets_, source.targets.size());
        }
    }

    /// `owner` gives a primitive itself or one of its morph targets, and `value` what a corner has there.
    template <class Owner, class Value>
    void refine_attribute(std::size_t channel, const Owner& owner, const Value& value) {
        const Attribute& attribute = attributes_[channel];
        std::vector<glm::vec4> values;
        for (const std::uint32_t corner : attribute.control_corners) values.push_back(value(control_.corners[corner]));
        values = refinement_.in_channel(channel, std::move(values));
        for (const Part& part : parts_) {
            if (!has_attribute(owner(mesh_.primitives[part.number]), attribute.number)) continue;
            auto& to = owner(result_.primitives[part.number]);
            for (std::uint32_t vertex = part.first_vertex; vertex < part.end_vertex; ++vertex) {
                const glm::vec4 own = values[attribute.vertex_values[vertex]];
                attribute.number == color_attribute ? to.colors.push_back(to_array(own))
                                                    : to.uvs[attribute.number].push_back({own.x, own.y});
            }
        }
    }

    void add_attribute(std::size_t channel) {
        const std::size_t number = attributes_[channel].number;
        refine_attribute(
            channel, [](auto& primitive) -> auto& { return primitive; },
            [&](const ControlMesh::Corner& corner) { return corner_value(number, corner); });
        MorphTarget absent;
        for (std::size_t target = 0; target < targets_; ++target) {
            const auto owner = [&](auto& primitive) -> auto& {
                return target < primitive.targets.size() ? primitive.targets[target] : absent;
            };
            const auto has_it = [&](const Primitive& primitive) { return has_attribute(owner(primitive), number); };
            if (std::ranges::none_of(mesh_.primitives, has_it)) continue;
            refine_attribute(channel, owner, [&](const ControlMesh::Corner& corner) {
                return attribute_of(owner(mesh_.primitives[corner.vertex.primitive]), number, corner.vertex.index);
            });
        }
    }

    void add_joints() {
        if (std::ranges::none_of(mesh_.primitives, &Primitive::influences)) return;
        std::vector<JointWeights> skin;
        for (const auto [number, vertex] : control_.points) {
            const Primitive& source = mesh_.primitives[number];
            skin.emplace_back();
            for (std::size_t i = std::size_t{vertex} * source.influences;
                 i < (vertex + std::size_t{1}) * source.influences; ++i)
                skin.back().add(source.joints[i], source.weights[i]);
        }
        skin = refinement_.at_points(std::move(skin));
        const bool many = std::ranges::any_of(skin, [](const JointWeights& own) { return own.weights[4] > 0; });
        for (const Part& part : parts_) {
            if (mesh_.primitives[part.number].influences == 0) continue;
            Primitive& to = result_.primitives[part.number];
            to.influences = many ? JointWeights::capacity : 4;
            for (std::uint32_t vertex = part.first_vertex; vertex < part.end_vertex; ++vertex) {
                const JointWeights& own = skin[surface_.points[vertex]];
                to.joints.insert(to.joints.end(), own.joints.begin(), own.joints.begin() + to.influences);
                to.weights.insert(to.weights.end(), own.weights.begin(), own.weights.begin() + to.influences);
            }
        }
    }

    void add_offsets(const Part& part, const DisplacementMap& map, double texels) {
        std::vector<Vec2> uvs = result_.primitives[part.number].uvs[map.placement.uv_set];
        uvs.resize(part.end_vertex - part.first_vertex);
        const std::vector<glm::vec3> amounts =
            map.amounts_at(uvs, std::sqrt(4 * texels / static_cast<double>(part.end_corner - part.first_corner)));
        for (std::uint32_t i = 0; i < uvs.size(); ++i)
            surface_.offsets.push_back({part.first_vertex + i, map.kind, to_glm(uvs[i]), amounts[i]});
    }

    /// Without a target, the mesh at rest.
    [[nodiscard]] LimitSurface::Shape shape_at(std::optional<std::size_t> target) const {
        std::vector<glm::vec3> places;
        for (const auto [number, vertex] : control_.points) {
            const Primitive& source = mesh_.primitives[number];
            places.push_back(to_glm(source.positions[vertex]));
            if (target && *target < source.targets.size() && !source.targets[*target].positions.empty())
                places.back() += to_glm(source.targets[*target].positions[vertex]);
        }
        return surface_.shape(refinement_.at_points(std::move(places)));
    }

    void add_shapes() {
        const LimitSurface::Shape rest = shape_at(std::nullopt);
        for (const Part& part : parts_) {
            Primitive& to = result_.primitives[part.number];
            for (std::uint32_t vertex = part.first_vertex; vertex < part.end_vertex; ++vertex) {
                to.positions.push_back(to_array(rest.positions[vertex]));
                to.normals.push_back(to_array(rest.normals[vertex]));
            }
            for (std::size_t first = part.first_corner; first < part.end_corner; first += 4) {
                const auto at = [&](std::size_t i) { return rest.positions[surface_.quads[first + i]]; };
                const std::size_t start = glm::distance(at(0), at(2)) <= glm::distance(at(1), at(3)) ? 0 : 1;
                for (const std::size_t i : {0, 1, 2, 0, 2, 3})
                    to.indices.push_back(surface_.quads[first + (start + i) % 4] - part.first_vertex);
            }
        }
        parallel_for(targets_, [&](std::size_t target) {
            const LimitSurface::Shape morphed = shape_at(target);
            for (const Part& part : parts_) {
                std::vector<MorphTarget>& to = result_.primitives[part.number].targets;
                for (std::uint32_t vertex = part.first_vertex; target < to.size() && vertex < part.end_vertex;
                     ++vertex) {
                    to[target].positions.push_back(to_array(morphed.positions[vertex] - rest.positions[vertex]));
                    to[target].normals.push_back(to_array(morphed.normals[vertex] - rest.normals[vertex]));
                }
            }
        });
    }

    const Mesh& mesh_;
    const ControlMesh& control_;
    std::uint32_t levels_;
    std::vector<Attribute> attributes_;
    Refinement refinement_;
    std::vector<Part> parts_;
    LimitSurface surface_;
    std::size_t targets_ = 0;
    Mesh result_;
};

}  // namespace

Mesh subdivide(const Mesh& mesh, const SubdivisionJob& job) {
    const ControlMesh control = control_mesh_of(mesh);
    if (control.corners.empty()) return mesh;
    return Subdivider(mesh, control, job).take_result();
}

}  // namespace burnish
