#include "io/splitting.h"

#include <algorithm>

#include "scene/vertices.h"

namespace burnish::io {
namespace {

/// A face goes with the triangle along its first side, and a crease with one that has its edge or its point.
void split_cage(const ControlCage& cage, std::span<Primitive> parts) {
    std::map<std::pair<std::uint32_t, std::uint32_t>, ControlCage*> owners;  // Of each side of each triangle.
    for (Primitive& part : parts) {
        const auto point = [&](std::size_t corner) { return part.cage.vertex_points[part.indices[corner]]; };
        for (std::size_t i = 0; i < part.indices.size(); ++i)
            owners[{point(i), point(i - i % 3 + (i + 1) % 3)}] = &part.cage;
    }
    std::size_t first = 0;
    for (const std::uint32_t size : cage.face_sizes) {
        const auto owner = owners.find({cage.face_points[first], cage.face_points[first + 1]});
        for (std::size_t i = first; owner != owners.end() && i < first + size; ++i) {
            ControlCage& to = *owner->second;
            if (i == first) to.face_sizes.push_back(size);
            to.face_points.push_back(cage.face_points[i]);
            for (std::size_t set = 0; set < 2; ++set) {
                if (!cage.uvs.at(set).empty()) to.uvs.at(set).push_back(cage.uvs.at(set)[i]);
            }
        }
        first += size;
    }
    for (const Crease& crease : cage.creases) {
        auto owner = owners.find({crease.from, crease.to});
        if (owner == owners.end()) owner = owners.find({crease.to, crease.from});
        if (crease.from == crease.to) owner = owners.lower_bound({crease.from, 0});
        if (owner != owners.end()) owner->second->creases.push_back(crease);
    }
}

}  // namespace

std::vector<Primitive> split_primitive(Primitive whole, std::span<const std::uint32_t> parts, std::size_t count) {
    if (count == 1) {
        std::vector<Primitive> only;
        only.push_back(std::move(whole));
        return only;
    }
    std::vector<const void*> arrays;
    for_each_attribute(whole, [&](const auto& array, std::size_t /*width*/) { arrays.push_back(array.data()); });
    const std::vector<std::uint32_t> indices = std::exchange(whole.indices, {});
    whole.cluster_sizes.clear();
    ControlCage cage = std::move(whole.cage);
    whole.cage = {
        .vertex_points = std::move(cage.vertex_points), .levels = cage.levels, .sharp_corners = cage.sharp_corners};
    Primitive pattern = whole;  // With one vertex, it still tells which attributes there are.
    gather_vertices(pattern, std::array{0U});

    std::vector<Primitive> result(count, pattern);
    const std::size_t corners = indices_in_element(whole.topology);
    for (std::size_t i = 0; i < parts.size() * corners; ++i) result[parts[i / corners]].indices.push_back(indices[i]);

    // One table serves all parts, so that the time does not grow with their number.
    constexpr std::uint32_t unused = ~0U;
    std::vector<std::uint32_t> numbers(whole.positions.size(), unused);
    for (Primitive& part : result) {
        std::vector<std::uint32_t> sources;
        for (std::uint32_t& index : part.indices) {
            if (numbers[index] == unused) {
                numbers[index] = static_cast<std::uint32_t>(sources.size());
                sources.push_back(index);
            }
            index = numbers[index];
        }
        for (const std::uint32_t source : sources) numbers[source] = unused;
        auto next = arrays.begin();
        for_each_attribute(part, [&]<class T>(std::vector<T>& array, std::size_t width) {
            const T* from = static_cast<const T*>(*next++);
            array.resize(sources.size() * width);
            for (std::size_t i = 0; i < sources.size(); ++i)
                std::copy_n(from + sources[i] * width, width, &array[i * width]);
        });
    }
    if (!cage.face_sizes.empty() && whole.topology == Topology::triangles) split_cage(cage, result);
    return result;
}

int MaterialCopies::add(int original) {
    load_.materials.claim(1);
    scene_.materials.push_back(Material(scene_.materials[original]));
    const auto copy = static_cast<int>(scene_.materials.size() - 1);
    load_.material_originals[copy] = original;
    return copies_.emplace(original, copy)->second;
}

void MaterialCopies::animate() {
    for (Animation& animation : scene_.animations) {
        std::vector<Channel> added;
        for (const Channel& channel : animation.channels) {
            if (channel.target != Channel::Target::material) continue;
            for (auto [copy, end] = copies_.equal_range(channel.index); copy != end; ++copy) {
                load_.claim_geometry(sizeof(Channel) + (channel.times.size() + channel.values.size()) * sizeof(float));
                added.emplace_back(channel).index = copy->second;
            }
        }
        std::ranges::move(added, std::back_inserter(animation.channels));
    }
}

}  // namespace burnish::io
