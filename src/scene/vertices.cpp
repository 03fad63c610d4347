#include "scene/vertices.h"

#include <algorithm>
#include <bit>
#include <string_view>

namespace burnish {

std::size_t indices_in_element(Topology topology) {
    switch (topology) {
        case Topology::points: return 1;
        case Topology::lines: return 2;
        case Topology::quad_patches: return 4;
        case Topology::bezier_patches:
        case Topology::isoline_patches: return 16;
        default: return 3;
    }
}

bool remove_unusable_numbers(Primitive& primitive) {
    const std::size_t indices = primitive.indices.size();
    erase_elements(primitive, [&](std::span<const std::uint32_t> corners) {
        return !std::ranges::all_of(corners,
                                    [&](auto i) { return std::ranges::all_of(primitive.positions[i], is_usable); });
    });
    if (primitive.indices.size() != indices) primitive.cluster_sizes.clear();

    bool found = false;
    const auto repair = [&](float& value) {
        if (is_usable(value)) return;
        value = 0;
        found = true;
    };
    for_each_attribute(primitive, [&]<class T>(std::vector<T>& array, std::size_t /*width*/) {
        if constexpr (std::is_same_v<T, float>) std::ranges::for_each(array, repair);
        if constexpr (std::is_class_v<T>) std::ranges::for_each(array, [&](T& v) { std::ranges::for_each(v, repair); });
    });
    return found;
}

Box box_around(std::span<const Vec3> positions) {
    Box box;
    for (const Vec3& position : positions) box.add(to_glm(position));
    return box;
}

void gather_vertices(Primitive& primitive, std::span<const std::uint32_t> sources) {
    for_each_attribute(primitive, [&]<class T>(std::vector<T>& array, std::size_t width) {
        std::vector<T> gathered(sources.size() * width);
        for (std::size_t i = 0; i < sources.size(); ++i) {
            for (std::size_t k = 0; k < width; ++k) gathered[i * width + k] = array[sources[i] * width + k];
        }
        array = std::move(gathered);
    });
}

std::vector<std::uint32_t> first_equal_vertices(std::size_t count, std::span<const std::span<const std::byte>> arrays) {
    const auto element = [count](std::span<const std::byte> array, std::size_t vertex) {
        const std::size_t size = array.size() / count;
        return std::string_view(reinterpret_cast<const char*>(array.data()) + vertex * size, size);
    };
    // An open-addressed table that is at most half full.
    constexpr std::uint32_t vacant = ~0U;
    std::vector<std::uint32_t> table(std::bit_ceil(2 * count + 1), vacant);
    std::vector<std::uint32_t> first(count);
    for (std::uint32_t vertex = 0; vertex < count; ++vertex) {
        std::size_t hash = 0;
        for (const auto array : arrays) hash = hash * 31 + std::hash<std::string_view>()(element(array, vertex));
        for (;; ++hash) {
            std::uint32_t& entry = table[hash & (table.size() - 1)];
            if (entry == vacant) entry = vertex;
            const auto agrees = [&](auto array) { return element(array, vertex) == element(array, entry); };
            if (entry == vertex || std::ranges::all_of(arrays, agrees)) {
                first[vertex] = entry;
                break;
            }
        }
    }
    return first;
}

}  // namespace burnish
