#include "render/geometry/geometry.h"

#include <algorithm>
#include <atomic>
#include <bit>

namespace burnish::render {
namespace {

Placement unplaced(const ClusteredPrimitive& primitive) {
    const hlsl::Cluster last = primitive.clusters.empty() ? hlsl::Cluster{} : primitive.clusters.back();
    return {.vertex_count = last.first_vertex + last.vertex_count,
            .cluster_count = static_cast<std::uint32_t>(primitive.clusters.size()),
            .flags = primitive.flags,
            .box = primitive.box};
}

void offset_clusters(std::span<const hlsl::Cluster> clusters, std::uint32_t first_vertex, std::uint32_t first_triangle,
                     std::span<hlsl::Cluster> placed) {
    std::ranges::transform(clusters, placed.begin(), [&](hlsl::Cluster cluster) {
        cluster.first_vertex += first_vertex;
        cluster.first_triangle += first_triangle;
        return cluster;
    });
}

/// The coarse clusters follow the table, then come the chunks of the levels, and then the cuts.
std::uint32_t first_level_chunk(const Placement& placement, const CoarseClusters& levels) {
    return placement.chunk_table() + 1 + static_cast<std::uint32_t>(levels.geometry.clusters.size());
}

hlsl::ChunkTable make_chunk_table(const Placement& placement, std::span<const hlsl::Cluster> chunks,
                                  const CoarseClusters& levels) {
    const hlsl::Cluster box = make_chunk(levels.chunks.empty() ? chunks : levels.chunks, 0);
    double radius = 0;
    for (const hlsl::ClusterCut& cut : levels.cuts) {
        if (cut.coarser_error == hlsl::NO_COARSER) continue;
        radius = std::max(radius,
                          glm::distance(glm::dvec3(cut.coarser_sphere), glm::dvec3(box.center)) + cut.coarser_sphere.w);
    }
    return {placement.first_chunk(),
            placement.chunk_count(),
            first_level_chunk(placement, levels),
            placement.level_chunk_count,
            box.center,
            static_cast<float>(radius * 1.001),
            box.extent,
            0};
}

}  // namespace

gpu::Bindings Geometry::bindings() const {
    return {{"vertex_positions", positions},
            {"vertex_attributes", attributes},
            {"vertex_extras", extras},
            {"cluster_triangles", triangles},
            {"clusters", clusters}};
}

GeometryPool::Entry::~Entry() {
    if ((placement_.flags & hlsl::INSTANCE_DEFORMED) != 0 && placement_.vertex_count > 0)
        pool_.deformed_.erase(placement_.first_vertex);
}

void GeometryPool::mark_deformed(Placement& placement) {
    placement.flags |= hlsl::INSTANCE_DEFORMED;
    if (placement.vertex_count > 0) deformed_[placement.first_vertex] = placement.first_vertex + placement.vertex_count;
}

/// Allocates the vertices and clusters that `placement` counts. Unless `extras` is set, the result refers to the same
/// extras as `placement` does.
GeometryPool::Handle GeometryPool::reserve(Placement placement, bool extras, const CoarseClusters& levels) {
    Handle entry(new Entry(*this));
    const std::size_t vertices = placement.vertex_count + levels.geometry.positions.size();
    const std::size_t of_levels = levels.geometry.clusters.size() + levels.chunks.size() + levels.cuts.size();
    entry->vertices_ = {vertex_space_, vertices, "vertices"};
    entry->clusters_ = {cluster_space_, placement.cluster_count + placement.chunk_count() + 1 + of_levels, "clusters"};
    if (extras) entry->extras_ = {extras_space_, vertices, "vertices"};
    placement.level_chunk_count = static_cast<std::uint32_t>(levels.chunks.size());
    const std::uint32_t first_extra =
        extras ? entry->extras_.first() : placement.first_vertex + placement.extras_offset;
    placement.first_vertex = entry->vertices_.first();
    placement.extras_offset = first_extra - placement.first_vertex;
    placement.first_cluster = entry->clusters_.first();
    placement.flags &= ~hlsl::INSTANCE_DEFORMED;
    static std::atomic<std::uint64_t> serials;
    placement.serial = ++serials;
    entry->placement_ = placement;
    return entry;
}

void GeometryPool::add_triangles(Entry& entry, std::span<const std::uint32_t> triangles,
                                 std::span<const std::uint32_t> coarse) {
    entry.triangles_ = {triangle_space_, triangles.size() + coarse.size(), "triangles"};
    entry.placement_.first_triangle = entry.triangles_.first();
    entry.placement_.triangle_count = static_cast<std::uint32_t>(triangles.size());
    triangles_.stage(entry.triangles_.first(), triangles);
    triangles_.stage(entry.triangles_.first() + entry.placement_.triangle_count, coarse);
}

void GeometryPool::write_vertices(const Entry& entry, const ClusteredPrimitive& primitive, std::uint32_t offset) {
    positions_.stage(entry.vertices_.first() + offset, primitive.positions);
    attributes_.stage(entry.vertices_.first() + offset, primitive.attributes);
    if (!primitive.extras.empty()) extras_.stage(entry.extras_.first() + offset, primitive.extras);
}

void GeometryPool::write_clusters(const Placement& placement, std::span<const hlsl::Cluster> clusters,
                                  const CoarseClusters& levels) {
    const std::span<hlsl::Cluster> staged =
        clusters_.stage(placement.first_cluster, placement.cluster_count + placement.chunk_count() + 1);
    offset_clusters(clusters, placement.first_vertex, placement.first_triangle, staged);
    const std::span<hlsl::Cluster> chunks = staged.subspan(placement.cluster_count, placement.chunk_count());
    for (std::uint32_t first = 0; first < placement.cluster_count; first += hlsl::CHUNK_CAPACITY) {
        chunks[first / hlsl::CHUNK_CAPACITY] =
            make_chunk(clusters.subspan(first, std::min(hlsl::CHUNK_CAPACITY, placement.cluster_count - first)),
                       placement.first_cluster + first);
    }
    staged.back() = std::bit_cast<hlsl::Cluster>(make_chunk_table(placement, chunks, levels));
}

void GeometryPool::write_levels(const Placement& placement, const CoarseClusters& levels) {
    const std::uint32_t first_coarse = placement.chunk_table() + 1;
    const std::uint32_t first_cut = first_level_chunk(placement, levels) + placement.level_chunk_count;
    offset_clusters(levels.geometry.clusters, placement.first_vertex + placement.vertex_count,
                    placement.first_triangle + placement.triangle_count,
                    clusters_.stage(first_coarse, levels.geometry.clusters.size()));
    std::ranges::transform(
        levels.chunks, clusters_.stage(first_level_chunk(placement, levels), levels.chunks.size()).begin(),
        [&](hlsl::Cluster chunk) {
            const bool own = chunk.first_triangle < placement.cluster_count;
            chunk.first_vertex = first_cut + chunk.first_triangle;
            chunk.first_triangle += own ? placement.first_cluster : first_coarse - placement.cluster_count;
            return chunk;
        });
    std::ranges::transform(levels.cuts, clusters_.stage(first_cut, levels.cuts.size()).begin(),
                           [](const hlsl::ClusterCut& cut) { return std::bit_cast<hlsl::Cluster>(cut); });
}

GeometryPool::Handle GeometryPool::add(const ClusteredPrimitive& primitive, const CoarseClusters& levels) {
    Handle entry = reserve(unplaced(primitive), !primitive.extras.empty(), levels);
    add_triangles(*entry, primitive.triangles, levels.geometry.triangles);
    write_vertices(*entry, primitive);
    write_vertices(*entry, levels.geometry, entry->placement_.vertex_count);
    write_clusters(entry->placement_, primitive.clusters, levels);
    write_levels(entry->placement_, levels);
    return entry;
}

void GeometryPool::rewrite(Entry& entry, const ClusteredPrimitive& primitive) {
    entry.placement_.box = primitive.box;
    entry.mark_rewritten();
    mark_deformed(entry.placement_);
    write_vertices(entry, primitive);
    write_clusters(entry.placement_, primitive.clusters);
}

GeometryPool::Handle GeometryPool::add_generated(const ClusteredPrimitive& primitive) {
    Handle entry = reserve(unplaced(primitive), (primitive.flags & hlsl::INSTANCE_EXTRAS) != 0);
    add_triangles(*entry, primitive.triangles);
    mark_deformed(entry->placement_);
    write_clusters(entry->placement_, primitive.clusters);
    return entry;
}

GeometryPool::Handle GeometryPool::add_deformed_copy(const Placement& original, std::span<const hlsl::Cluster> clusters,
                                                     bool own_extras) {
    Handle entry = reserve(original, own_extras);
    mark_deformed(entry->placement_);
    write_clusters(entry->placement_, clusters);
    return entry;
}

void GeometryPool::flush(gpu::Graph& graph) {
    positions_.flush(graph, vertex_space_.end());
    attributes_.flush(graph, vertex_space_.end());
    extras_.flush(graph, extras_space_.end());
    triangles_.flush(graph, triangle_space_.end());
    clusters_.flush(graph, cluster_space_.end());
    buffers_ = {positions_.buffer(), attributes_.buffer(), extras_.buffer(), triangles_.buffer(), clusters_.buffer()};
}

}  // namespace burnish::render
