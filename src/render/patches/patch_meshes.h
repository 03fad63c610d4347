// A scene's tessellated primitives on the GPU.
//
// Each has patches, which the camera draws, and one displaced copy: ordinary clusters in the scene's geometry, made
// by the same function at a fixed factor, and made again only when its heights or its pose change. The primitive's
// instances are instances of that copy. So whatever reads the scene's geometry, as shadow views and ray tracing do,
// finds displaced triangles there and needs to know nothing of patches; only the camera skips INSTANCE_PATCHED.
// The copy's vertices and bounds exist on the GPU alone (INSTANCE_DEFORMED), and its normals are the undisplaced ones.
#pragma once

#include <burnish/settings.h>

#include <list>
#include <optional>

#include "render/geometry/geometry.h"
#include "render/materials/materials.h"
#include "render/patches/patches.h"
#include "render/patches/relief.h"

namespace burnish::render {

/// The settings that decide which primitives have patches.
struct PatchOptions {
    bool tessellate = true;
    bool smooth = false;
    bool operator==(const PatchOptions&) const = default;
};

PatchOptions patch_options(const Settings& settings);

/// What a material asks of the primitives that have it.
PatchRecipe patch_recipe(const Materials& materials, std::uint32_t number, const std::vector<Image>& images,
                         PatchOptions options);

/// Nothing, for a primitive that is drawn as it is.
std::optional<PatchRecipe> patch_recipe(const Primitive& primitive, PatchRecipe material, PatchOptions options);

/// A primitive's patches, and the vertices that they refer to.
struct PatchSource {
    PatchSource(gpu::Graph& graph, const PatchedPrimitive& patches, const ClusteredPrimitive& vertices);

    std::uint32_t shape;
    std::uint32_t patch_count;
    std::uint32_t geometry_flags;
    float longest_texels;
    float greatest_bulge;
    Box box;
    gpu::Buffer corners;
    Geometry vertices;  ///< Without triangles or clusters.

    /// Of a patch's edge in the copy, which is coarser the more instances there are.
    [[nodiscard]] std::uint32_t copy_divisions(std::uint64_t instances) const;
};

/// The patches of one primitive in one pose, and all their instances.
struct PatchMesh {
    PatchSource source;
    std::uint32_t material = 0;
    std::optional<Placement> posed;  ///< Where skinning and morphing leave the source's vertices.
    GeometryPool::Handle copy;
    hlsl::PatchMeshConstants constants{};
    std::map<std::uint32_t, std::uint32_t> instances;  ///< Runs of them, from first to end.
    gpu::Buffer instance_buffer;                       ///< Empty if it is out of date.
    gpu::Texture relief;
    bool patched = false;  ///< Or else the camera too draws the copy.
    bool stale = true;     ///< The copy is out of date.

    /// What patch.hlsli declares, but for the table. It replaces the scene's vertices.
    [[nodiscard]] gpu::Bindings bindings(gpu::Graph& graph) const;
    /// What to run in place of a shader that evaluates its patches.
    [[nodiscard]] const gpu::Shader& shader(const Materials& materials, const gpu::Shader& embedded) const {
        return constants.by_shader != 0 ? materials.bin_of(material).shader(embedded) : embedded;
    }
    /// How far a point may be from the undisplaced, unsmoothed mesh.
    [[nodiscard]] double reach() const;
};

class PatchMeshes {
public:
    PatchMeshes(gpu::Graph& graph, GeometryPool& geometry, Materials& materials)
        : graph_(graph), geometry_(geometry), materials_(materials) {}

    /// The mesh lasts as long as the pointer, which must not outlive this. `instances` is how many there will be.
    std::shared_ptr<PatchMesh> add(PatchSource source, std::uint32_t material, const std::optional<Placement>& posed,
                                   std::uint64_t instances);

    void add_instances(PatchMesh& mesh, std::uint32_t first, std::uint32_t count);
    void remove_instances(PatchMesh& mesh, std::uint32_t first);

    /// Takes the present values of a mesh's material.
    void read_material(PatchMesh& mesh);
    /// The same for all meshes that have instances and this material. Returns true if the reach of any has changed.
    bool read_material(std::uint32_t material);
    /// Says that a texture has other texels, or is gone.
    void invalidate(std::uint64_t serial) { reliefs_.erase(serial); }
    /// Says that a material is in another bin.
    void invalidate_bins() { arranged_ = false; }

    /// Decides which meshes the tessellator draws. Returns those for which that has changed.
    std::vector<const PatchMesh*> arrange();

    /// Makes the copies stale that a shader with this trait displaces.
    void invalidate_copies(bool ShaderTraits::*trait);
    /// Makes the stale copies anew. Returns true if there were any. `scene` is GpuScene::bindings.
    bool update_copies(const gpu::Bindings& scene);

    [[nodiscard]] const std::list<PatchMesh>& meshes() const { return meshes_; }
    /// The patches, and the clusters of their copies, in all the instances that the tessellator draws.
    [[nodiscard]] std::uint32_t patch_count() const { return patch_count_; }
    [[nodiscard]] std::uint32_t cluster_count() const { return cluster_count_; }

private:
    gpu::Graph& graph_;
    GeometryPool& geometry_;
    Materials& materials_;
    std::list<PatchMesh> meshes_;
    std::map<std::uint64_t, Relief> reliefs_;  ///< By the serial of their texture.
    bool arranged_ = true;
    std::uint32_t patch_count_ = 0;
    std::uint32_t cluster_count_ = 0;
};

}  // namespace burnish::render
