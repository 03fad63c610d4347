#include "render/geometry/coarse_clusters.h"

#include <algorithm>
#include <bit>

namespace burnish::render {
namespace {

Primitive coarse_primitive(const Primitive& primitive, const DetailLevels& levels) {
    const auto gather = [&]<class T>(const std::vector<T>& values) {
        std::vector<T> gathered(values.empty() ? 0 : levels.vertices.size());
        for (std::size_t i = 0; i < gathered.size(); ++i) gathered[i] = values[levels.vertices[i]];
        return gathered;
    };
    return {.positions = levels.positions,
            .normals = gather(primitive.normals),
            .tangents = gather(primitive.tangents),
            .uvs = {gather(primitive.uvs[0]), gather(primitive.uvs[1])},
            .colors = gather(primitive.colors),
            .indices = levels.indices,
            .cluster_sizes = levels.cluster_sizes};
}

/// Stores the top 16 bits of each cluster's error, rounded up, in the low bits of its vertices' bitangent signs.
void give_vertices_their_errors(CoarseClusters& result, std::size_t first_cut) {
    for (const hlsl::Cluster& cluster : result.geometry.clusters) {
        const std::uint32_t error = (std::bit_cast<std::uint32_t>(result.cuts[first_cut++].own_error) + 0xffff) >> 16;
        for (auto& vertex : std::span(result.geometry.attributes).subspan(cluster.first_vertex, cluster.vertex_count))
            vertex.bitangent_sign = std::bit_cast<float>(std::bit_cast<std::uint32_t>(vertex.bitangent_sign) | error);
    }
}

/// A chunk holds only clusters that were made from one group, so that culling mostly takes or skips it whole.
void add_chunks(CoarseClusters& result, std::span<const hlsl::Cluster> clusters, std::uint32_t first_number,
                const std::vector<std::uint32_t>& origins) {
    for (std::uint32_t first = 0, end = 0; first < clusters.size(); first = end) {
        float coarser_error = 0;
        for (; end < std::min<std::size_t>(first + hlsl::CHUNK_CAPACITY, clusters.size()) &&
               origins[first_number + end] == origins[first_number + first];
             ++end)
            coarser_error = std::max(coarser_error, result.cuts[first_number + end].coarser_error);
        hlsl::Cluster& chunk =
            result.chunks.emplace_back(make_chunk(clusters.subspan(first, end - first), first_number + first));
        chunk.cone_sine = coarser_error;
    }
}

}  // namespace

CoarseClusters make_coarse_clusters(const Primitive& primitive, const ClusteredPrimitive& own,
                                    const DetailLevels& levels) {
    if (levels.cluster_sizes.empty()) return {};
    CoarseClusters result{make_clusters(coarse_primitive(primitive, levels))};
    if (own.clusters.size() + result.geometry.clusters.size() != levels.origins.size()) return {};
    for (std::size_t cluster = 0; cluster < levels.origins.size(); ++cluster) {
        const std::uint32_t origin = levels.origins[cluster];
        const std::uint32_t group = levels.groups[cluster];
        result.cuts.push_back({to_glm(levels.spheres[origin]),
                               to_glm(levels.spheres[group]),
                               levels.errors[origin],
                               group != 0 ? levels.errors[group] : hlsl::NO_COARSER,
                               {0, 0}});
    }
    give_vertices_their_errors(result, own.clusters.size());

    add_chunks(result, own.clusters, 0, levels.origins);
    add_chunks(result, result.geometry.clusters, static_cast<std::uint32_t>(own.clusters.size()), levels.origins);
    std::ranges::stable_sort(result.chunks, {}, &hlsl::Cluster::cone_sine);
    float least = hlsl::NO_COARSER;
    for (auto chunk = result.chunks.rbegin(); chunk != result.chunks.rend(); ++chunk) {
        least = std::min(least, result.cuts[chunk->first_triangle].own_error);
        chunk->cone_axis = std::bit_cast<std::uint32_t>(least);
    }
    return result;
}

}  // namespace burnish::render
