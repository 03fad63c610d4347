#include "render/patches/patches.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "render/geometry/geometry.h"
#include "render/patches/patch_splitting.h"

namespace burnish::render {
namespace {

/// Decides all that the patches around a point, or along an edge, must agree on.
class CornerBuilder {
public:
    CornerBuilder(PatchNet& net, const PatchRecipe& recipe, PatchedPrimitive& output)
        : net_(net), recipe_(recipe), output_(output), sides_(net.corner_count()) {
        check_buffer_size(net.patch_count() * sides_ * 2, "patches");
        output.corners.resize(net.patch_count() * sides_, {.curve_start = hlsl::NO_CURVE, .curve_end = hlsl::NO_CURVE});
    }

    /// Adds a vertex for each point, with the mean of the normals there, weighted by their patches' angles.
    void agree_on_points() {
        struct Point {
            glm::dvec3 direction{0};
            glm::dvec3 sums{0};  ///< Lengths, UV lengths and the number of edges.
            std::uint32_t dominant = none;
            std::uint32_t welded = none;
            bool pinned = false;
        };
        std::vector<Point> points(net_.points.size());
        for (std::size_t corner = 0; corner < output_.corners.size(); ++corner) {
            const std::uint32_t own = vertex(corner);
            Point& point = points[net_.points[own]];
            std::array<glm::vec3, 2> edges{};
            for (std::uint32_t i = 0; i < 2; ++i) {
                const std::uint32_t other = vertex(corner, i == 0 ? 1 : sides_ - 1);
                const glm::dvec3 edge(net_.position(other) - net_.position(own));
                const float uv_length = glm::distance(uv(own), uv(other));
                edges[i] = direction_or(edge);
                point.sums += glm::dvec3(glm::length(edge), uv_length, 1);
                point.pinned = point.pinned || net_.pinned.contains(edge_key(net_.points[own], net_.points[other]));
                output_.measures.longest_texels =
                    std::max(output_.measures.longest_texels, uv_length * recipe_.texels_per_uv);
            }
            const float angle = std::acos(std::clamp(glm::dot(edges[0], edges[1]), -1.0F, 1.0F));
            point.direction += angle * direction_or(to_glm(net_.mesh.normals[own]));
            if (point.dominant == none || uv_rank(own) < uv_rank(point.dominant)) point.dominant = own;
        }

        for (std::size_t corner = 0; corner < output_.corners.size(); ++corner) {
            Point& point = points[net_.points[vertex(corner)]];
            if (point.welded == none) {
                point.welded = copy_in_place(point.dominant);
                // The two faces of a sheet cancel out.
                if (glm::length(point.direction) > 1e-3)
                    net_.mesh.normals.back() = to_array(direction_or(point.direction));
            }
            hlsl::PatchCorner& out = output_.corners[corner];
            out.own = vertex(corner) | (point.pinned ? hlsl::CORNER_PINNED : 0);
            out.welded = point.welded;
            out.length = static_cast<float>(point.sums.x / point.sums.z);
            out.uv_length = static_cast<float>(point.sums.y / point.sums.z);
        }
    }

    void agree_on_edges() {
        std::vector<std::pair<std::uint64_t, std::size_t>> edges;
        edges.reserve(output_.corners.size());
        for (std::size_t corner = 0; corner < output_.corners.size(); ++corner)
            edges.emplace_back(net_.edge(corner / sides_, corner % sides_), corner);
        std::ranges::sort(edges);

        std::vector<std::size_t> users;
        for (std::size_t i = 0; i < edges.size(); ++i) {
            users.push_back(edges[i].second);
            if (i + 1 < edges.size() && edges[i + 1].first == edges[i].first) continue;
            choose_uvs(users);
            if (recipe_.smooth && !net_.pinned.contains(edges[i].first)) choose_curve(users);
            users.clear();
        }
    }

    void sort_corners() {
        for (std::size_t first = 0; first < output_.corners.size(); first += sides_) {
            const std::span corners = std::span(output_.corners).subspan(first, sides_);
            for (std::uint32_t i = 0; i < sides_; ++i) {
                std::size_t rank = 0;
                for (std::uint32_t k = 0; k < sides_; ++k)
                    rank += std::pair(corners[k].welded, k) < std::pair(corners[i].welded, i) ? 1 : 0;
                corners[rank].own |= i << hlsl::CORNER_ORDER_SHIFT;
            }
        }
    }

    void add_bezier_controls() {
        for (std::size_t corner = 0; corner < output_.corners.size(); ++corner) {
            output_.corners[corner].curve_start = static_cast<std::uint32_t>(net_.points.size());
            for (const auto& [along, across] : {std::pair(1, 0), {0, 1}, {1, 1}}) {
                const std::uint32_t control = bezier_control(net_, corner / 4, corner % 4, along, across);
                const std::uint32_t copy = copy_in_place(net_.points[control]);
                // Points in one place, as at a pole, may differ in weight.
                if (std::vector<float>& weights = net_.mesh.control_weights; !weights.empty())
                    weights[copy] = weights[control];
            }
        }
    }

private:
    static constexpr std::uint32_t none = ~0U;
    using Ends = std::pair<std::uint32_t, std::uint32_t>;

    [[nodiscard]] std::size_t after(std::size_t corner) const {
        return corner - corner % sides_ + (corner + 1) % sides_;
    }
    [[nodiscard]] std::uint32_t vertex(std::size_t corner, std::uint32_t ahead = 0) const {
        return net_.corner(corner / sides_, corner % sides_ + ahead);
    }
    [[nodiscard]] glm::vec2 uv(std::uint32_t vertex) const { return net_.uv(vertex, recipe_.uv_set); }
    /// The side of a seam that ranks lowest gives the heights. It is mostly the same side all along the seam.
    [[nodiscard]] float uv_rank(std::uint32_t vertex) const { return uv(vertex).x + 0.618F * uv(vertex).y; }

    [[nodiscard]] bool runs_forward(std::size_t corner) const {
        return output_.corners[corner].welded < output_.corners[after(corner)].welded;
    }
    /// The vertices of a corner's edge, in the order of their welded ones.
    [[nodiscard]] Ends ends(std::size_t corner) const {
        return runs_forward(corner) ? Ends(vertex(corner), vertex(corner, 1)) : Ends(vertex(corner, 1), vertex(corner));
    }

    std::uint32_t copy_in_place(std::uint32_t vertex) {
        const std::uint32_t copy = net_.copy_vertex(vertex);
        net_.mesh.positions[copy] = to_array(net_.position(vertex));
        return copy;
    }

    void choose_uvs(const std::vector<std::size_t>& users) {
        const auto [first, second] = ends(std::ranges::min(
            users, {}, [&](std::size_t corner) { return uv_rank(vertex(corner)) + uv_rank(vertex(corner, 1)); }));
        for (const std::size_t corner : users) {
            hlsl::PatchCorner& start = output_.corners[corner];
            hlsl::PatchCorner& end = output_.corners[after(corner)];
            std::tie(start.next, end.previous) = runs_forward(corner) ? Ends(first, second) : Ends(second, first);
            // An edge that has collapsed to a point has that point's height.
            if (start.welded == end.welded) start.next = end.previous = start.welded;
        }
    }

    /// At a hard edge the side that curves more has its way, so a cylinder's rim is round and a cube stays a cube.
    void choose_curve(const std::vector<std::size_t>& users) {
        const auto bulge = [&](std::size_t corner) {
            return glm::length(net_.bulge(vertex(corner), vertex(corner, 1)));
        };
        const std::size_t most = std::ranges::max(users, {}, bulge);
        output_.measures.greatest_bulge = std::max(output_.measures.greatest_bulge, bulge(most) / 2);
        for (const std::size_t corner : users)
            std::tie(output_.corners[corner].curve_start, output_.corners[corner].curve_end) = ends(most);
    }

    PatchNet& net_;
    const PatchRecipe& recipe_;
    PatchedPrimitive& output_;
    std::uint32_t sides_;
};

std::uint32_t shape_of(Topology topology) {
    switch (topology) {
        case Topology::quad_patches: return hlsl::SHAPE_QUAD;
        case Topology::bezier_patches: return hlsl::SHAPE_BEZIER;
        case Topology::isoline_patches: return hlsl::SHAPE_ISOLINE;
        default: return hlsl::SHAPE_TRIANGLE;
    }
}

}  // namespace

PatchedPrimitive make_patches(const Primitive& primitive, const PatchRecipe& recipe, const Surroundings& around,
                              std::size_t most_patches) {
    const std::uint32_t shape = shape_of(primitive.topology);
    PatchNet net = weld_patches(primitive, around);
    PatchedPrimitive output{.measures = {.shape = shape,
                                         .moves = recipe.by_shader || recipe.animated || can_deform(primitive),
                                         .only_copy = recipe.only_copy}};
    if (shape == hlsl::SHAPE_ISOLINE) {
        output.measures.strands = primitive.strands;
    } else {
        output.measures.was_split = split_patches(net, recipe, most_patches);
    }
    output.measures.unlit = shape == hlsl::SHAPE_ISOLINE && primitive.normals.empty();
    if (shape == hlsl::SHAPE_BEZIER || output.measures.unlit) find_bezier_normals(net);
    output.measures.count = static_cast<std::uint32_t>(net.patch_count());

    CornerBuilder builder(net, recipe, output);
    builder.agree_on_points();
    if (recipe.by_shader) output.measures.longest_texels = std::numeric_limits<float>::max();
    builder.agree_on_edges();
    builder.sort_corners();
    if (is_bicubic(primitive.topology)) builder.add_bezier_controls();
    output.vertices = std::move(net.mesh);
    output.vertices.indices = {};
    return output;
}

}  // namespace burnish::render
