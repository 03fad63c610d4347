// Meshes on the GPU. One goes there when a node first shows it, and stays until it is removed.
#pragma once

#include "render/geometry/deformation.h"
#include "render/patches/patch_meshes.h"
#include "render/world/subdivided_meshes.h"

namespace burnish::render {

/// The settings that decide what a mesh becomes on the GPU.
struct MeshOptions {
    PatchOptions patches;
    Subdivision subdivision = Subdivision::automatic;
    std::optional<std::uint32_t> subdivision_levels;
    Lod lod = Lod::off;  ///< `automatic` only where that may use them.
    bool operator==(const MeshOptions&) const = default;
};

MeshOptions mesh_options(const Settings& settings);

/// What all the nodes with one mesh share of one of its primitives.
struct MeshPart {
    std::size_t primitive = 0;
    std::uint32_t material = 0;
    std::optional<PatchRecipe> recipe;
    GeometryPool::Handle geometry;  ///< Null for patches that nothing can deform.
    std::size_t layout = 0;         ///< A hash of all that must stay the same if `geometry` is written again.
    std::optional<DeformSource> deformation;
    std::shared_ptr<const PatchSource> patches;
    std::shared_ptr<PatchMesh> patch_mesh;  ///< For the nodes that do not deform it.
};

struct GpuMesh {
    int index = no_index;
    std::vector<MeshPart> parts;        ///< Without the primitives that have nothing to draw.
    std::uint64_t planned_copies = 0;   ///< The number of instances that its displaced copies were sized for.
    std::set<std::uint32_t> materials;  ///< Those of which it is a user.
    std::vector<int> nodes;
    std::uint64_t copies = 0;  ///< In all its nodes.
    std::optional<SubdivisionRecipe> subdivision;
    std::uint64_t level_vertices = 0;
    std::vector<double> patch_areas;  ///< For each part with patches: roughly that of all its instances.
    bool lacks_levels = false;  ///< Some part could have levels of detail, which were not wanted when it was added.
};

class GpuMeshes {
public:
    GpuMeshes(gpu::Graph& graph, const Tuning& tuning, const Scene& scene, Materials& materials, GeometryPool& geometry,
              Deformation& deformation, PatchPool& patches)
        : graph_(graph),
          tuning_(tuning),
          scene_(scene),
          materials_(materials),
          geometry_(geometry),
          deformation_(deformation),
          patches_(patches),
          subdivided_(graph, tuning, scene, materials) {}

    /// Takes the variant and the options. Returns true if they have changed.
    bool choose(int variant, const MeshOptions& options);
    /// Says whether meshes that are added from now on get levels of detail, for a scene of so many triangles. Returns
    /// true if those that are there may lack theirs.
    bool want_levels(std::uint64_t triangles);
    [[nodiscard]] bool wants_levels() const { return wants_levels_; }
    /// Says whether a mesh's vertices are being edited. Its levels would then have to be made again and again.
    void set_edited(int mesh, bool edited);
    /// Says that a texture has other texels.
    void invalidate(std::uint64_t serial) { subdivided_.invalidate(serial); }

    /// Null unless it is on the GPU.
    [[nodiscard]] GpuMesh* find(int mesh) const { return mesh < std::ssize(meshes_) ? meshes_[mesh].get() : nullptr; }
    struct Wanted {
        int mesh;
        std::uint64_t copies;
        double scale;  ///< The greatest of its nodes.
    };
    /// The slow part of the work is done on all cores.
    void add(std::span<const Wanted> wanted);
    /// No node may have it.
    void remove(GpuMesh& mesh);
    /// Writes the scene's present vertices over the old ones. Returns false if the triangles are others too.
    bool rewrite(GpuMesh& mesh);

    /// Whether its patches, subdivision and levels are still what its materials, the options and so many instances ask
    /// for.
    [[nodiscard]] bool is_current(const GpuMesh& mesh, std::uint64_t copies) const;
    /// Gives the parts their present materials, and makes the mesh a user of those. Returns true if any part has
    /// another.
    bool use_materials(GpuMesh& mesh);
    void release_materials(GpuMesh& mesh);

private:
    /// All of a scene's primitives that have patches.
    struct Tessellated {
        double area = 0;
        std::size_t primitives = 0;
        void add(std::span<const std::unique_ptr<GpuMesh>> meshes);
    };

    [[nodiscard]] std::uint32_t material_of(const Primitive& primitive) const;
    [[nodiscard]] std::optional<PatchRecipe> recipe_of(const GpuMesh& mesh, const Primitive& primitive) const;
    [[nodiscard]] std::optional<SubdivisionRecipe> subdivision_of(const Mesh& mesh) const;
    /// The vertices that more levels of detail may take, so that they never keep a scene from fitting in its buffers.
    [[nodiscard]] std::uint64_t room_for_levels() const;
    /// `levels` are those of make_missing_levels, or none. A primitive goes without if they need more than `room`.
    void add_parts(GpuMesh& mesh, const Mesh& source, std::span<const DetailLevels> levels, std::uint64_t& room,
                   const Tessellated& all);
    void measure_patches(GpuMesh& mesh, double scale) const;
    /// See Surroundings. Empty if the mesh has one material.
    [[nodiscard]] PointFinder material_finder(const Mesh& mesh) const;
    void add_clusters(MeshPart& part, const Primitive& primitive, const ClusteredPrimitive& clustered,
                      const CoarseClusters& levels = {});

    gpu::Graph& graph_;
    const Tuning& tuning_;
    const Scene& scene_;
    Materials& materials_;
    GeometryPool& geometry_;
    Deformation& deformation_;
    PatchPool& patches_;
    SubdividedMeshes subdivided_;
    std::vector<std::unique_ptr<GpuMesh>> meshes_;
    MeshOptions options_;
    bool wants_levels_ = false;
    std::set<int> edited_;
    int variant_ = no_index;
};

/// Throws a usage error unless the scene has a variant of that name. Without a name, the index is no_index.
int find_variant(const Scene& scene, const std::string& name);

}  // namespace burnish::render
