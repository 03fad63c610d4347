// Small tools for the edges of faces, and for what they join.
#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace burnish {

/// Names an edge by its two ends, in either order.
inline std::uint64_t edge_key(std::uint32_t a, std::uint32_t b) {
    return std::uint64_t{std::min(a, b)} << 32 | std::max(a, b);
}

/// The corner that follows another in a list of triangles.
constexpr std::size_t next_corner(std::size_t corner) {
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

/// Calls `visit` with each corner of faces of these sizes, and the corner that follows it.
template <class Visit>
void for_each_side(std::span<const std::uint32_t> face_sizes, const Visit& visit) {
    std::size_t first = 0;
    for (const std::uint32_t size : face_sizes) {
        for (std::size_t i = 0; i < size; ++i) visit(first + i, first + (i + 1) % size);
        first += size;
    }
}

/// Union-find with path halving. Each set is named by its lowest member.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0U); }

    std::uint32_t root(std::uint32_t member) {
        while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
        return member;
    }
    /// Returns the name of the union.
    std::uint32_t join(std::uint32_t a, std::uint32_t b) {
        a = root(a);
        b = root(b);
        return parents_[std::max(a, b)] = std::min(a, b);
    }

private:
    std::vector<std::uint32_t> parents_;
};

}  // namespace burnish
