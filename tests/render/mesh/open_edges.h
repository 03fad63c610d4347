#pragma once

#include <burnish/mesh.h>

#include <algorithm>
#include <map>

namespace burnish {

/// The edges, by the bits of their ends, that no triangle runs back along.
inline int count_open_edges(const Mesh& mesh) {
    std::map<std::pair<Vec3, Vec3>, int> balance;
    for (const Primitive& part : mesh.primitives) {
        for (std::size_t i = 0; i < part.indices.size(); ++i) {
            const Vec3& from = part.positions[part.indices[i]];
            const Vec3& to = part.positions[part.indices[i - i % 3 + (i + 1) % 3]];
            balance[std::minmax(from, to)] += from < to ? 1 : to < from ? -1 : 0;
        }
    }
    return static_cast<int>(std::ranges::count_if(balance, [](const auto& edge) { return edge.second != 0; }));
}

}  // namespace burnish
