// All of a world's vertices, triangles and clusters, in a few buffers.
#pragma once

#include <map>

#include "render/core/growing_buffer.h"
#include "render/geometry/coarse_clusters.h"

namespace burnish::render {

/// Where a primitive is in the buffers. Its levels of detail follow it in each, and are not counted here.
struct Placement {
    std::uint32_t first_vertex = 0;
    std::uint32_t vertex_count = 0;
    std::uint32_t extras_offset = 0;
    std::uint32_t first_cluster = 0;  ///< Its chunks follow its clusters, and their table follows those.
    std::uint32_t cluster_count = 0;
    std::uint32_t first_triangle = 0;
    std::uint32_t triangle_count = 0;
    std::uint32_t flags = 0;
    std::uint32_t level_chunk_count = 0;  ///< 0 if it has no levels of detail.
    Box box;
    std::uint64_t serial = 0;    ///< No other primitive's triangles ever have it, in any pool.
    std::uint64_t revision = 0;  ///< Grows when its vertices are written again.

    [[nodiscard]] std::uint32_t first_chunk() const { return first_cluster + cluster_count; }
    [[nodiscard]] std::uint32_t chunk_count() const { return gpu::divide_up(cluster_count, hlsl::CHUNK_CAPACITY); }
    [[nodiscard]] std::uint32_t chunk_table() const { return first_chunk() + chunk_count(); }
};

struct Geometry {
    gpu::Buffer positions;
    gpu::Buffer attributes;
    gpu::Buffer extras;
    gpu::Buffer triangles;
    gpu::Buffer clusters;

    /// What geometry.hlsli declares, but for the instances.
    [[nodiscard]] gpu::Bindings bindings() const;
};

class GeometryPool {
public:
    /// Holds a primitive's place in the pool, which must outlive it.
    class Entry {
    public:
        Entry(const Entry&) = delete;
        Entry& operator=(const Entry&) = delete;
        ~Entry();
        [[nodiscard]] const Placement& placement() const { return placement_; }
        /// Call this when a shader writes its vertices.
        void mark_rewritten() { ++placement_.revision; }

    private:
        friend class GeometryPool;
        explicit Entry(GeometryPool& pool) : pool_(pool) {}

        GeometryPool& pool_;
        Placement placement_;
        Allocation vertices_;
        Allocation extras_;
        Allocation triangles_;
        Allocation clusters_;
    };
    using Handle = std::unique_ptr<Entry>;

    Handle add(const ClusteredPrimitive& primitive, const CoarseClusters& levels = {});
    /// Writes other vertices and bounds over those of add(). It must have the same triangles, and no levels.
    void rewrite(Entry& entry, const ClusteredPrimitive& primitive);

    /// The triangles of `original` over vertices and bounds of their own, which the GPU will write. `clusters` are as
    /// they were given to add().
    Handle add_deformed_copy(const Placement& original, std::span<const hlsl::Cluster> clusters, bool own_extras);
    /// Triangles and clusters whose vertices and bounds the GPU will write.
    Handle add_generated(const ClusteredPrimitive& primitive);

    void flush(gpu::Graph& graph);
    /// As of the last flush.
    [[nodiscard]] const Geometry& buffers() const { return buffers_; }
    /// The ranges of vertices that have INSTANCE_DEFORMED, as a map from the first vertex to the end.
    [[nodiscard]] const std::map<std::uint32_t, std::uint32_t>& deformed_vertices() const { return deformed_; }

private:
    Handle reserve(Placement placement, bool extras, const CoarseClusters& levels = {});
    void add_triangles(Entry& entry, std::span<const std::uint32_t> triangles,
                       std::span<const std::uint32_t> coarse = {});
    void write_vertices(const Entry& entry, const ClusteredPrimitive& primitive, std::uint32_t offset = 0);
    void write_clusters(const Placement& placement, std::span<const hlsl::Cluster> clusters,
                        const CoarseClusters& levels = {});
    void write_levels(const Placement& placement, const CoarseClusters& levels);
    void mark_deformed(Placement& placement);

    gpu::RangeAllocator vertex_space_;
    gpu::RangeAllocator extras_space_;
    gpu::RangeAllocator triangle_space_;
    gpu::RangeAllocator cluster_space_;
    StagedBuffer<hlsl::VertexPosition> positions_{"vertex positions"};
    StagedBuffer<hlsl::VertexAttributes> attributes_{"vertex attributes"};
    StagedBuffer<hlsl::VertexExtras> extras_{"vertex extras"};
    StagedBuffer<std::uint32_t> triangles_{"triangles", DXGI_FORMAT_R32_UINT};
    StagedBuffer<hlsl::Cluster> clusters_{"clusters"};
    std::map<std::uint32_t, std::uint32_t> deformed_;
    Geometry buffers_;
};

}  // namespace burnish::render
