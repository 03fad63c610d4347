#include "render/patches/patch_splitting.h"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <utility>

#include "render/patches/patch_budget.h"
#include "scene/vertices.h"

namespace burnish::render {
namespace {

constexpr float longest_edge_texels = 64;  // D3D12_TESSELLATOR_MAX_TESSELLATION_FACTOR
/// A small map has few texels, each with a crease along its sides. So an edge is also at most this share of its mesh.
constexpr double longest_edge_share = 1.0 / 16;

using Indices = std::vector<std::uint32_t>;

class PatchSplitter {
public:
    PatchSplitter(PatchNet& net, const PatchRecipe& recipe)
        : net_(net), recipe_(recipe), longest_edge_(2 * box_around(net.mesh.positions).radius() * longest_edge_share) {}

    /// Halves the edges that are too long. Returns false if it did nothing.
    bool split_long_edges(std::size_t most_patches) {
        std::unordered_set<std::uint64_t> long_edges;
        for (std::size_t patch = 0; patch < net_.patch_count(); ++patch) {
            for (std::uint32_t i = 0; i < net_.corner_count(); ++i) {
                if (too_long(net_.corner(patch, i), net_.corner(patch, i + 1))) long_edges.insert(net_.edge(patch, i));
            }
        }
        if (long_edges.empty()) return false;
        if (net_.mesh.topology != Topology::triangles) return quarter_all(most_patches);
        if (net_.patch_count() + 2 * long_edges.size() > most_patches) return false;

        Indices split;
        for (std::size_t patch = 0; patch < net_.patch_count(); ++patch) split_triangle(patch, long_edges, split);
        net_.mesh.indices = std::move(split);
        return true;
    }

    /// Quads stay quads only if all are split.
    bool quarter_all(std::size_t most_patches = most_split_patches) {
        if (net_.patch_count() * 4 > most_patches) return false;
        Indices split;
        for (std::size_t patch = 0; patch < net_.patch_count(); ++patch) {
            net_.mesh.topology == Topology::bezier_patches ? quarter_bezier(patch, split) : quarter_quad(patch, split);
        }
        net_.mesh.indices = std::move(split);
        return true;
    }

private:
    [[nodiscard]] bool too_long(std::uint32_t a, std::uint32_t b) const {
        if (net_.points[a] == net_.points[b]) return false;
        const float uvs = glm::distance(net_.uv(a, recipe_.uv_set), net_.uv(b, recipe_.uv_set));
        return uvs * recipe_.texels_per_uv > longest_edge_texels ||
               glm::distance(glm::dvec3(net_.position(a)), glm::dvec3(net_.position(b))) > longest_edge_;
    }

    void split_triangle(std::size_t patch, const std::unordered_set<std::uint64_t>& long_edges, Indices& split) {
        // The ring of corners and new vertices, from which the corners after a new vertex are cut off one by one.
        Indices ring;
        Indices middles;
        for (std::uint32_t i = 0; i < 3; ++i) {
            ring.push_back(net_.corner(patch, i));
            if (!long_edges.contains(net_.edge(patch, i))) continue;
            middles.push_back(middle(net_.corner(patch, i), net_.corner(patch, i + 1)));
            ring.push_back(middles.back());
        }
        const auto is_middle = [&](std::uint32_t vertex) { return std::ranges::count(middles, vertex) > 0; };
        while (ring.size() > 3) {
            // Between two new vertices if there is such a corner, and of those across the shortest cut.
            const auto neighbours = [&](std::size_t i) {
                return std::pair(ring[(i + ring.size() - 1) % ring.size()], ring[(i + 1) % ring.size()]);
            };
            std::pair<int, float> best(0, 0);
            std::size_t ear = 0;
            for (std::size_t i = 0; i < ring.size(); ++i) {
                const auto [before, after] = neighbours(i);
                const std::pair cost(-int{is_middle(before)} - int{is_middle(after)},
                                     glm::distance(net_.position(before), net_.position(after)));
                if (!is_middle(ring[i]) && cost < best) std::tie(best, ear) = std::pair(cost, i);
            }
            split.insert(split.end(), {neighbours(ear).first, ring[ear], neighbours(ear).second});
            ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(ear));
        }
        split.insert(split.end(), ring.begin(), ring.end());
    }

    void quarter_quad(std::size_t patch, Indices& split) {
        std::array<std::uint32_t, 4> middles{};
        for (std::uint32_t i = 0; i < 4; ++i) middles[i] = middle(net_.corner(patch, i), net_.corner(patch, i + 1));
        const std::uint32_t center = middle(middles[0], middles[2]);
        for (std::uint32_t i = 0; i < 4; ++i)
            split.insert(split.end(), {net_.corner(patch, i), middles[i], center, middles[(i + 3) % 4]});
    }

    /// De Casteljau's construction: the control points of a cubic's two halves.
    std::array<std::uint32_t, 7> halve_cubic(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
        const std::array first{middle(a, b), middle(b, c), middle(c, d)};
        const std::array second{middle(first[0], first[1]), middle(first[1], first[2])};
        return {a, first[0], second[0], middle(second[0], second[1]), second[1], first[2], d};
    }

    void quarter_bezier(std::size_t patch, Indices& split) {
        std::array<std::array<std::uint32_t, 7>, 4> rows{};
        for (std::size_t row = 0; row < 4; ++row) {
            const std::uint32_t* in = &net_.mesh.indices[patch * 16 + row * 4];
            rows[row] = halve_cubic(in[0], in[1], in[2], in[3]);
        }
        std::array<std::array<std::uint32_t, 7>, 7> columns{};
        for (std::size_t x = 0; x < 7; ++x) columns[x] = halve_cubic(rows[0][x], rows[1][x], rows[2][x], rows[3][x]);
        for (std::size_t quarter = 0; quarter < 4; ++quarter) {
            for (std::size_t i = 0; i < 16; ++i)
                split.push_back(columns[quarter % 2 * 3 + i % 4][quarter / 2 * 3 + i / 4]);
        }
    }

    /// The heaviest of both vertices' joints.
    void blend_influences(std::size_t vertex, std::size_t other) {
        Primitive& mesh = net_.mesh;
        std::map<std::uint32_t, float> weights;
        for (const std::size_t end : {vertex, other}) {
            for (std::size_t i = end * mesh.influences; i < (end + 1) * mesh.influences; ++i)
                weights[mesh.joints[i]] += mesh.weights[i] / 2;
        }
        for (std::size_t i = vertex * mesh.influences; i < (vertex + 1) * mesh.influences; ++i) {
            const auto heaviest = std::ranges::max_element(weights, {}, [](const auto& entry) { return entry.second; });
            mesh.joints[i] = heaviest->first;
            mesh.weights[i] = std::exchange(heaviest->second, 0);
        }
    }

    /// The mean of two vertices' values, by their control weights.
    template <class Vector>
    [[nodiscard]] Vector blend(std::uint32_t a, std::uint32_t b, const Vector& of_a, const Vector& of_b) const {
        const std::vector<float>& weights = net_.mesh.control_weights;
        if (weights.empty()) return (of_a + of_b) / 2.0F;
        return (of_a * weights[a] + of_b * weights[b]) / (weights[a] + weights[b]);
    }

    /// The vertex halfway between two, made once.
    std::uint32_t middle(std::uint32_t a, std::uint32_t b) {
        const auto [known, fresh] = vertices_.try_emplace(edge_key(a, b));
        if (!fresh) return known->second;
        const std::uint32_t vertex = known->second = net_.copy_vertex(a);
        for_each_attribute(net_.mesh, [&]<class T>(std::vector<T>& array, std::size_t /*width*/) {
            if constexpr (std::is_class_v<T>) array[vertex] = to_array(blend(a, b, to_glm(array[a]), to_glm(array[b])));
        });
        if (std::vector<float>& weights = net_.mesh.control_weights; !weights.empty())
            weights[vertex] = (weights[a] + weights[b]) / 2;
        blend_influences(vertex, b);
        if (net_.points[a] != net_.points[b]) place_middle(vertex, a, b);
        return vertex;
    }

    void place_middle(std::uint32_t vertex, std::uint32_t a, std::uint32_t b) {
        const std::uint64_t edge = edge_key(net_.points[a], net_.points[b]);
        Middle& shared = points_.try_emplace(edge, Middle{vertex}).first->second;
        net_.points[vertex] = shared.point;
        const bool pinned = net_.pinned.contains(edge);
        if (pinned)
            net_.pinned.insert({edge_key(net_.points[a], shared.point), edge_key(shared.point, net_.points[b])});

        // At a hard edge the side that curves more has its way.
        const glm::vec3 bulge = recipe_.smooth && !pinned ? net_.bulge(a, b) : glm::vec3(0);
        if (glm::length(bulge) < shared.bulge) return;
        shared.bulge = glm::length(bulge);
        net_.mesh.positions[shared.point] = to_array(blend(a, b, net_.position(a), net_.position(b)) + bulge / 4.0F);
    }

    struct Middle {
        std::uint32_t point = 0;
        float bulge = 0;
    };

    PatchNet& net_;
    const PatchRecipe& recipe_;
    double longest_edge_;
    std::unordered_map<std::uint64_t, std::uint32_t> vertices_;  ///< By the vertices at the ends.
    std::unordered_map<std::uint64_t, Middle> points_;           ///< By the points at the ends.
};

}  // namespace

std::uint32_t bezier_control(const PatchNet& net, std::size_t patch, std::uint32_t corner, int along, int across) {
    glm::ivec2 at(along, across);
    for (std::uint32_t turn = 0; turn < corner; ++turn) at = {3 - at.y, at.x};
    return net.mesh.indices[patch * 16 + static_cast<std::size_t>(at.y * 4 + at.x)];
}

void find_bezier_normals(PatchNet& net) {
    net.mesh.normals.assign(net.mesh.positions.size(), {0, 1, 0});
    for (std::size_t patch = 0; patch < net.patch_count(); ++patch) {
        for (std::uint32_t corner = 0; corner < 4; ++corner) {
            const auto to = [&](int along, int across) {
                return glm::dvec3(net.position(bezier_control(net, patch, corner, along, across))) -
                       glm::dvec3(net.position(net.corner(patch, corner)));
            };
            // A little way inside, where a patch with a collapsed edge still has both tangents.
            constexpr double inset = 1e-3;
            Vec3& normal = net.mesh.normals[net.corner(patch, corner)];
            normal = to_array(direction_or(glm::cross(glm::mix(to(1, 0), to(1, 1) - to(0, 1), inset),
                                                      glm::mix(to(0, 1), to(1, 1) - to(1, 0), inset)),
                                           to_glm(normal)));
        }
    }
}

bool split_patches(PatchNet& net, const PatchRecipe& recipe, std::size_t most_patches) {
    PatchSplitter splitter(net, recipe);
    // A quarter of a Bezier patch turns little enough for its corners to give the direction of its displacement.
    if (net.mesh.topology == Topology::bezier_patches) splitter.quarter_all();
    bool any = false;
    while (recipe.displaced && splitter.split_long_edges(most_patches)) any = true;
    return any;
}

Primitive triangulate_patches(const Primitive& primitive) {
    PatchNet net = weld_patches(primitive, {PointFinder()});
    if (primitive.topology == Topology::bezier_patches) {
        const PatchRecipe plain;
        PatchSplitter splitter(net, plain);
        for (int round = 0; round < 3; ++round) splitter.quarter_all();
        find_bezier_normals(net);
    }
    Indices triangles;
    for (std::size_t patch = 0; patch < net.patch_count(); ++patch) {
        for (const std::uint32_t corner : {0, 1, 3, 2, 3, 1}) triangles.push_back(net.corner(patch, corner));
    }
    for (std::uint32_t vertex = 0; vertex < net.points.size(); ++vertex)
        net.mesh.positions[vertex] = to_array(net.position(vertex));
    net.mesh.topology = Topology::triangles;
    net.mesh.control_weights.clear();
    net.mesh.indices = std::move(triangles);
    return std::move(net.mesh);
}

}  // namespace burnish::render
