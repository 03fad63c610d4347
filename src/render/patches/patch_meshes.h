// A scene's tessellated primitives on the GPU.
//
// Each has patches, which the camera draws, and one displaced copy: ordinary clusters in the scene's geometry, made
// by the same function at a fixed factor, and made again only when its heights or its pose change. The primitive's
// instances are instances of that copy. So whatever reads the scene's geometry, as shadow views and ray tracing do,
// finds displaced triangles there and needs to know nothing of patches; only the camera skips INSTANCE_PATCHED.
// The copy's vertices and bounds exist on the GPU alone (INSTANCE_DEFORMED), and its normals are the undisplaced ones.
#pragma once

#include <list>

#include "render/patches/patch_source.h"
#include "render/patches/relief.h"

namespace burnish::render {

/// The patches of one primitive in one pose, and all their instances.
struct PatchMesh {
    std::shared_ptr<const PatchSource> source;
    std::uint32_t material = 0;
    std::optional<Placement> posed;       ///< Where skinning and morphing leave the source's vertices in the scene's.
    GeometryPool::Handle posed_vertices;  ///< And where they are taken to.
    GeometryPool::Handle copy;
    Allocation number;  ///< Of its record.
    hlsl::PatchMeshRecord record{};
    std::map<std::uint32_t, std::uint32_t> instances;  ///< Runs of them, from first to end.
    std::uint32_t instance_count = 0;
    gpu::Texture relief;
    bool patched = false;  ///< Or else the camera too draws the copy.
    bool stale = true;     ///< The copy is out of date.

    /// How far a point may be from the undisplaced, unsmoothed mesh.
    [[nodiscard]] double reach() const;
};

/// The meshes that one dispatch or draw takes, however many they are.
struct PatchBatch {
    const PatchMesh* any = nullptr;  ///< They all have its shape, its relief and its material's bin.
    std::uint32_t bucket = 0;
    hlsl::PatchBatchConstants constants{};

    [[nodiscard]] int shape() const { return static_cast<int>(any->source->measures.shape); }
    [[nodiscard]] const gpu::Table& table(const Materials& materials) const {
        return materials.bin_of(any->material).table;
    }
    /// What to run in place of a shader that evaluates its patches.
    [[nodiscard]] const gpu::Shader& shader(const Materials& materials, const gpu::Shader& embedded) const {
        return any->record.by_shader != 0 ? materials.bin_of(any->material).shader(embedded) : embedded;
    }
};

class PatchMeshes {
public:
    PatchMeshes(gpu::Graph& graph, GeometryPool& geometry, Materials& materials)
        : graph_(graph), geometry_(geometry), materials_(materials) {}

    [[nodiscard]] PatchPool& pool() { return pool_; }

    /// The mesh lasts as long as the pointer, which must not outlive this. `instances` is how many there will be.
    std::shared_ptr<PatchMesh> add(std::shared_ptr<const PatchSource> source, std::uint32_t material,
                                   const std::optional<Placement>& posed, std::uint64_t instances);

    void add_instances(PatchMesh& mesh, std::uint32_t first, std::uint32_t count);
    void remove_instances(PatchMesh& mesh, std::uint32_t first);

    /// Takes the present values of a mesh's material.
    void read_material(PatchMesh& mesh);
    /// The same for all meshes that have instances and this material. Returns true if the reach of any has changed.
    bool read_material(std::uint32_t material);
    /// Says that a texture has other texels, or is gone.
    void invalidate(std::uint64_t serial) { reliefs_.erase(serial); }
    /// Says that a material is in another bin, or is rasterised in another way.
    void invalidate_bins() { arranged_ = false; }

    /// Decides which meshes the tessellators draw. Returns those for which that has changed.
    std::vector<const PatchMesh*> arrange();

    /// Makes the copies stale that a shader with this trait displaces.
    void invalidate_copies(bool ShaderTraits::*trait);
    /// Makes the stale copies anew. Returns true if there were any. `scene` is GpuScene::bindings.
    bool update_copies(const gpu::Bindings& scene);

    [[nodiscard]] bool empty() const { return meshes_.empty(); }
    /// Of all the instances that the tessellators draw, by their buckets. A slot is a patch.
    [[nodiscard]] std::span<const PatchBatch> batches() const { return batches_; }
    /// The clusters of the copies in those instances.
    [[nodiscard]] std::uint32_t cluster_count() const { return cluster_count_; }
    /// What patch.hlsli declares, but for a batch's constants and table. It replaces the scene's vertices.
    [[nodiscard]] gpu::Bindings bindings() const;

private:
    gpu::Graph& graph_;
    GeometryPool& geometry_;
    Materials& materials_;
    PatchPool pool_;
    gpu::RangeAllocator numbers_;
    MirroredBuffer<hlsl::PatchMeshRecord> records_{"patch meshes"};
    MirroredBuffer<hlsl::PatchRun> runs_{"patch runs"};
    std::list<PatchMesh> meshes_;
    std::map<std::uint64_t, Relief> reliefs_;  ///< By the serial of their texture.
    bool arranged_ = true;
    std::vector<PatchBatch> batches_;
    std::uint32_t cluster_count_ = 0;
};

}  // namespace burnish::render
