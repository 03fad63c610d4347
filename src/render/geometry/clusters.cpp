#include "render/geometry/clusters.h"

#include <algorithm>
#include <cmath>
#include <glm/packing.hpp>
#include <span>

namespace burnish::render {
namespace {

static_assert(cluster_capacity == CLUSTER_CAPACITY);

/// Fills one cluster after another, copying the vertices that each uses.
class ClusterCutter {
public:
    ClusterCutter(const Primitive& primitive, ClusteredPrimitive& output)
        : primitive_(primitive), output_(output), newest_copy_(primitive.positions.size(), none) {}

    void add_triangle(std::span<const std::uint32_t, 3> corners) {
        const auto missing = std::ranges::count_if(corners, [&](std::uint32_t source) { return !holds(source); });
        close_if_full(static_cast<std::uint32_t>(missing), 1);
        for (const std::uint32_t source : corners) {
            if (!holds(source)) copy_vertex(source);
        }
        const auto local = [&](int i) { return newest_copy_[corners[i]] - open_.first_vertex; };
        add_corners(local(0), local(1), local(2));
    }

    void add_segment(std::uint32_t start, std::uint32_t end) {
        close_if_full(4, 2);
        const std::uint32_t first = open_.vertex_count;
        for (const std::uint32_t source : {start, start, end, end}) copy_vertex(source);
        add_corners(first, first + 1, first + 2);
        add_corners(first + 2, first + 1, first + 3);
    }

    void close() {
        if (open_.triangle_count == 0) return;
        Box box;
        for (std::uint32_t i = 0; i < open_.vertex_count; ++i) box.add(position(i));
        set_box(open_, box);
        output_.box.add(box);
        find_cone();
        output_.clusters.push_back(open_);
        open_ = {.first_vertex = open_.first_vertex + open_.vertex_count,
                 .first_triangle = open_.first_triangle + open_.triangle_count};
    }

private:
    static constexpr std::uint32_t none = ~0U;

    [[nodiscard]] bool holds(std::uint32_t source) const {
        return newest_copy_[source] != none && newest_copy_[source] >= open_.first_vertex;
    }

    [[nodiscard]] glm::dvec3 position(std::uint32_t local) const {
        return to_glm(primitive_.positions[output_.sources[open_.first_vertex + local]]);
    }

    void close_if_full(std::uint32_t vertices, std::uint32_t triangles) {
        if (std::max(open_.vertex_count + vertices, open_.triangle_count + triangles) > cluster_capacity) close();
    }

    void copy_vertex(std::uint32_t source) {
        newest_copy_[source] = open_.first_vertex + open_.vertex_count++;
        output_.sources.push_back(source);
    }

    void add_corners(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        output_.triangles.push_back(a | b << 8 | c << 16);
        ++open_.triangle_count;
    }

    void find_cone() {
        std::array<glm::dvec3, cluster_capacity> normals{};
        std::size_t count = 0;
        glm::dvec3 sum(0);
        for (const std::uint32_t corners : std::span(output_.triangles).last(open_.triangle_count)) {
            const glm::dvec3 a = position(corners & 0xff);
            const glm::dvec3 normal = glm::cross(position(corners >> 8 & 0xff) - a, position(corners >> 16) - a);
            if (normal != glm::dvec3(0)) sum += normals[count++] = glm::normalize(normal);
        }
        open_.cone_sine = hlsl::NO_CONE;
        if (glm::length(sum) < 1e-3) return;

        const glm::dvec3 axis = glm::normalize(sum);
        double cosine = 1;
        for (const glm::dvec3& normal : std::span(normals).first(count))
            cosine = std::min(cosine, glm::dot(axis, normal));
        open_.cone_axis = pack_direction(axis);
        // The margin covers the axis' rounding.
        if (cosine > 0.05) open_.cone_sine = static_cast<float>(std::sqrt(1 - cosine * cosine) + 0.01);
    }

    const Primitive& primitive_;
    ClusteredPrimitive& output_;
    std::vector<std::uint32_t> newest_copy_;
    hlsl::Cluster open_{};
};

void cut_triangles(const Primitive& primitive, ClusterCutter& cutter) {
    auto next_size = primitive.cluster_sizes.begin();
    std::uint32_t in_run = 0;
    for (std::size_t i = 0; i + 3 <= primitive.indices.size(); i += 3) {
        cutter.add_triangle(std::span(primitive.indices).subspan(i).first<3>());
        if (next_size != primitive.cluster_sizes.end() && ++in_run >= *next_size) {
            cutter.close();
            ++next_size;
            in_run = 0;
        }
    }
}

void pack_vertices(const Primitive& primitive, ClusteredPrimitive& output) {
    const bool normals = !primitive.normals.empty();
    // glTF ignores tangents that come without normals.
    const bool tangents = normals && !primitive.tangents.empty();
    const bool extras = !primitive.uvs[1].empty() || !primitive.colors.empty();
    output.flags |= (normals ? hlsl::INSTANCE_NORMALS : 0) | (tangents ? hlsl::INSTANCE_TANGENTS : 0) |
                    (extras ? hlsl::INSTANCE_EXTRAS : 0);

    output.positions.reserve(output.sources.size());
    output.attributes.reserve(output.sources.size());
    for (const std::uint32_t i : output.sources) {
        const auto uv = [&](int set) {
            return primitive.uvs[set].empty() ? glm::vec2(0) : to_glm(primitive.uvs[set][i]);
        };
        const glm::vec4 tangent = tangents ? to_glm(primitive.tangents[i]) : glm::vec4(1, 0, 0, 1);
        output.positions.push_back(
            {to_glm(primitive.positions[i]), normals ? pack_direction(to_glm(primitive.normals[i])) : 0});
        output.attributes.push_back({uv(0), pack_direction(tangent), tangent.w < 0 ? -1.0F : 1.0F});
        if (!extras) continue;
        constexpr float largest_half = 65504;
        const glm::vec4 color = primitive.colors.empty()
                                    ? glm::vec4(1)
                                    : glm::clamp(to_glm(primitive.colors[i]), -largest_half, largest_half);
        output.extras.push_back(
            {uv(1), {glm::packHalf2x16({color.r, color.g}), glm::packHalf2x16({color.b, color.a})}});
    }
}

}  // namespace

ClusteredPrimitive make_clusters(const Primitive& primitive) {
    ClusteredPrimitive output;
    ClusterCutter cutter(primitive, output);
    const std::vector<std::uint32_t>& indices = primitive.indices;
    if (primitive.topology == Topology::triangles) {
        cut_triangles(primitive, cutter);
    } else if (primitive.topology == Topology::lines) {
        output.flags = line_flags;
        for (std::size_t i = 0; i + 2 <= indices.size(); i += 2) cutter.add_segment(indices[i], indices[i + 1]);
    } else if (primitive.topology == Topology::points) {
        output.flags = hlsl::INSTANCE_POINTS | hlsl::INSTANCE_DOUBLE_SIDED | hlsl::INSTANCE_NO_SHADOW;
        for (const std::uint32_t index : indices) cutter.add_segment(index, index);
    }
    cutter.close();
    pack_vertices(primitive, output);
    return output;
}

ClusteredPrimitive make_loose_vertices(const Primitive& primitive) {
    ClusteredPrimitive output;
    for (std::uint32_t vertex = 0; vertex < primitive.positions.size(); ++vertex) {
        if (vertex % cluster_capacity == 0) output.clusters.push_back({.first_vertex = vertex});
        ++output.clusters.back().vertex_count;
        output.sources.push_back(vertex);
        output.box.add(to_glm(primitive.positions[vertex]));
    }
    pack_vertices(primitive, output);
    for (std::size_t vertex = 0; vertex < primitive.control_weights.size(); ++vertex)
        output.attributes[vertex].bitangent_sign = primitive.control_weights[vertex];
    return output;
}

void set_box(hlsl::Cluster& cluster, const Box& box) {
    cluster.center = box.center();
    const glm::dvec3 center(cluster.center);
    cluster.extent = glm::max(box.max - center, center - box.min) * (1 + 1e-6);
}

hlsl::Cluster make_chunk(std::span<const hlsl::Cluster> clusters, std::uint32_t first) {
    hlsl::Cluster chunk{.first_triangle = first, .triangle_count = static_cast<std::uint32_t>(clusters.size())};
    Box box;
    for (const hlsl::Cluster& cluster : clusters) {
        box.add(glm::dvec3(cluster.center) - glm::dvec3(cluster.extent));
        box.add(glm::dvec3(cluster.center) + glm::dvec3(cluster.extent));
    }
    set_box(chunk, box);
    return chunk;
}

std::uint32_t pack_direction(glm::vec3 direction) {
    const float sum = std::abs(direction.x) + std::abs(direction.y) + std::abs(direction.z);
    if (!(sum > 0) || !std::isfinite(sum)) return 0;
    glm::vec2 p = glm::vec2(direction) / sum;
    if (direction.z < 0) p = {std::copysign(1 - std::abs(p.y), p.x), std::copysign(1 - std::abs(p.x), p.y)};
    return glm::packSnorm2x16(p);
}

}  // namespace burnish::render
