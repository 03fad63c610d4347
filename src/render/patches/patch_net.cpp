#include "render/patches/patch_net.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace burnish::render {
namespace {

/// Exporters round the two sides of a seam differently. This share of a mesh's size is still one place.
constexpr double weld_tolerance = 1e-6;

/// Closed lips are in one place, and must still part.
bool move_together(const Primitive& mesh, std::size_t a, std::size_t b) {
    for (std::size_t i = 0; i < mesh.influences; ++i) {
        const std::size_t first = a * mesh.influences + i;
        const std::size_t second = b * mesh.influences + i;
        if (mesh.weights[first] != mesh.weights[second]) return false;
        if (mesh.weights[first] > 0 && mesh.joints[first] != mesh.joints[second]) return false;
    }
    return std::ranges::all_of(mesh.targets, [&](const MorphTarget& target) {
        return target.positions.empty() || target.positions[a] == target.positions[b];
    });
}

/// Gives each patch vertices of its own, with what its kind needs and the primitive lacks.
void complete_attributes(PatchNet& net) {
    Primitive& mesh = net.mesh;
    const bool bezier = is_bicubic(mesh.topology);
    if (bezier || mesh.normals.empty()) mesh.tangents.clear();
    if (bezier ? !mesh.uvs[0].empty() : !mesh.normals.empty()) return;

    gather_vertices(mesh, mesh.indices);
    std::iota(mesh.indices.begin(), mesh.indices.end(), 0U);
    for (const std::uint32_t vertex : mesh.indices) {
        if (bezier) {
            mesh.uvs[0].push_back(to_array(glm::vec2(vertex % 4, 3 - vertex / 4 % 4) / 3.0F));
            continue;
        }
        const auto at = [&](std::uint32_t i) {
            return glm::dvec3(to_glm(mesh.positions[net.corner(vertex / net.corner_count(), i)]));
        };
        mesh.normals.push_back(to_array(direction_or(glm::cross(at(2) - at(0), at(3) - at(1)))));
    }
}

void find_points(PatchNet& net, double tolerance) {
    const std::vector<Vec3>& positions = net.mesh.positions;
    std::vector<PointFinder::Point> vertices;
    vertices.reserve(positions.size());
    for (std::uint32_t vertex = 0; vertex < positions.size(); ++vertex) vertices.push_back({positions[vertex], vertex});
    const PointFinder finder(std::move(vertices));
    for (std::uint32_t vertex = 0; vertex < positions.size(); ++vertex) {
        const auto can_stand_for_it = [&](std::uint32_t other) {
            return other < vertex && net.points[other] == other && move_together(net.mesh, vertex, other);
        };
        net.points.push_back(finder.find(positions[vertex], tolerance, can_stand_for_it).value_or(vertex));
    }
}

void pin_borders(PatchNet& net, double tolerance, const Surroundings& around) {
    const auto is_other = [&](std::uint32_t material) { return material != around.own_material; };
    std::vector<bool> touched(net.points.size());
    for (std::uint32_t point = 0; point < net.points.size(); ++point) {
        if (net.points[point] != point) continue;
        touched[point] = around.materials.find(net.mesh.positions[point], tolerance, is_other).has_value();
    }
    // An edge that two of these patches share is not on the border.
    for (std::size_t patch = 0; patch < net.patch_count(); ++patch) {
        for (std::uint32_t i = 0; i < net.corner_count(); ++i) {
            if (!touched[net.points[net.corner(patch, i)]] || !touched[net.points[net.corner(patch, i + 1)]]) continue;
            if (net.pinned.erase(net.edge(patch, i)) == 0) net.pinned.insert(net.edge(patch, i));
        }
    }
}

}  // namespace

std::size_t PatchNet::patch_count() const {
    return mesh.indices.size() / (is_bicubic(mesh.topology) ? 16 : corner_count());
}

std::uint32_t PatchNet::corner(std::size_t patch, std::uint32_t index) const {
    constexpr std::array bezier_corners{0, 3, 15, 12};
    if (is_bicubic(mesh.topology)) return mesh.indices[patch * 16 + bezier_corners[index % 4]];
    return mesh.indices[patch * corner_count() + index % corner_count()];
}

glm::vec3 PatchNet::bulge(std::uint32_t start, std::uint32_t end) const {
    const glm::vec3 chord = position(end) - position(start);
    const glm::vec3 first = direction_or(to_glm(mesh.normals[start]));
    const glm::vec3 second = direction_or(to_glm(mesh.normals[end]));
    return 0.5F * (second * glm::dot(chord, second) - first * glm::dot(chord, first));
}

std::uint32_t PatchNet::copy_vertex(std::uint32_t vertex) {
    for_each_attribute(mesh, [&](auto& array, std::size_t width) {
        for (std::size_t i = 0; i < width; ++i) array.push_back(array[vertex * width + i]);
    });
    points.push_back(points[vertex]);
    return static_cast<std::uint32_t>(points.size() - 1);
}

PatchNet weld_patches(const Primitive& primitive, const Surroundings& around) {
    PatchNet net{primitive};
    net.mesh.cluster_sizes.clear();
    complete_attributes(net);

    const double tolerance = weld_tolerance * 2 * box_around(net.mesh.positions).radius();
    find_points(net, tolerance);
    pin_borders(net, tolerance, around);
    return net;
}

}  // namespace burnish::render
