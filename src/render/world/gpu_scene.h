// A world's assets as shaders see them. Keeping that up to date costs what has changed.
#pragma once

#include <burnish/settings.h>

#include "render/world/assets.h"
#include "render/world/instances.h"
#include "render/world/scene_lights.h"

namespace burnish::render {

/// Each grows when that side of a world changes, so that a cache can follow only what it depends on.
struct Versions {
    std::uint64_t shape = 0;       ///< Which triangles there are, and how they are drawn: two-sided, masked or blended.
    std::uint64_t pose = 0;        ///< Where they are, and whether they are shown.
    std::uint64_t coverage = 0;    ///< The alpha of masked and blended surfaces.
    std::uint64_t appearance = 0;  ///< Any value of a material or a texture.

    /// For what depends on triangles alone, such as a BVH.
    [[nodiscard]] std::uint64_t triangles() const { return shape + pose; }
    /// For what depends on the samples that they cover, such as a shadow map.
    [[nodiscard]] std::uint64_t surfaces() const { return shape + pose + coverage; }
};

/// For views that each put some instances elsewhere. Culling swaps such an instance for the one of the view's pose, at
/// first + pose * count + slot, and no later pass can tell.
struct ViewInstances {
    gpu::Buffer all;      ///< The scene's instances, and from `first` on those of each pose.
    gpu::Buffer slots;    ///< For each of the scene's instances, its slot or NO_INSTANCE.
    gpu::Buffer sources;  ///< For each slot, the scene's instance.
    std::uint32_t first = 0;
    std::uint32_t count = 0;  ///< 0 if all views see the scene as it is.
};

class GpuScene {
public:
    /// It is empty until the first update. Its versions go on from `versions`, so that no cache takes it for an earlier
    /// scene. Without an origin, it takes the middle of the scene.
    GpuScene(gpu::Graph& graph, const Tuning& tuning, Assets& assets, Versions versions,
             std::optional<glm::dvec3> origin);

    /// Uploads all that has changed since the last time. If this throws, for lack of memory say, the changes are lost
    /// and any buffer may be half made: make a new GpuScene.
    void update(int variant, const MeshOptions& options, double time);
    /// See SceneLights::set_rig and set_sun.
    void set_rig(std::vector<PlacedLight> rig) { lights_.set_rig(graph_, posed_, std::move(rig)); }
    void set_sun(const std::optional<PlacedLight>& sun) { lights_.set_sun(graph_, sun); }
    /// They last until they are replaced, and the scene must not change meanwhile.
    void set_view_instances(ViewInstances instances);

    /// What geometry.hlsli, material_rows.hlsli and alpha_mask.hlsli declare.
    [[nodiscard]] gpu::Bindings bindings() const;

    /// The pixels of error that a picture of the scene, as last updated, allows. 0 if it takes no levels of detail.
    [[nodiscard]] float lod_error(const Settings& settings) const;

    [[nodiscard]] const Tuning& tuning() const { return tuning_; }
    [[nodiscard]] const PosedScene& posed() const { return posed_; }
    [[nodiscard]] const Materials& materials() const { return materials_; }
    [[nodiscard]] const GeometryPool& geometry_pool() const { return geometry_; }
    [[nodiscard]] const Geometry& geometry() const { return geometry_.buffers(); }
    [[nodiscard]] const Instances& instances() const { return instances_; }
    /// For each instance, what the channel instance_id shows.
    [[nodiscard]] const gpu::Buffer& instance_ids() const;
    [[nodiscard]] const ViewInstances& view_instances() const { return view_instances_; }
    [[nodiscard]] const CullItems& cull_items() const { return instances_.cull_items(); }
    [[nodiscard]] const SceneLights& lights() const { return lights_; }
    [[nodiscard]] const PatchMeshes& patches() const { return patches_; }
    /// The nodes that hold a camera, in the order of the cameras.
    [[nodiscard]] const std::vector<int>& cameras() const { return cameras_; }
    /// The point of the scene that is the GPU's world origin.
    [[nodiscard]] const glm::dvec3& origin() const { return origin_; }
    /// Around all that is shown, in the scene's own space, with some room to spare.
    [[nodiscard]] const Box& bounds() const { return bounds_; }
    [[nodiscard]] const Versions& versions() const { return versions_; }

private:
    void remove_node(int node);
    void take_nodes_off(GpuMesh& mesh);
    IndexSet<> update_materials(const std::vector<int>& changed);
    void update_displacement(const std::vector<int>& changed, IndexSet<>& outdated);
    void update_mesh(GpuMesh& mesh);
    void update_materials_of(GpuMesh& mesh);
    void add_nodes();
    void update_meshes(IndexSet<> outdated, bool all);
    void pose_nodes(bool reshaped);
    void set_time(double time);

    gpu::Graph& graph_;
    const Tuning& tuning_;
    Assets& assets_;
    PosedScene& posed_ = assets_.posed();
    Materials materials_{graph_, tuning_, posed_.scene(), assets_.textures(), assets_.programs()};
    GeometryPool geometry_;
    Deformation deformation_;
    PatchMeshes patches_{graph_, geometry_, materials_};
    GpuMeshes meshes_{graph_, tuning_, posed_.scene(), materials_, geometry_, deformation_, patches_.pool()};
    Instances instances_{posed_, materials_, geometry_, deformation_, patches_};
    ViewInstances view_instances_;
    SceneLights lights_;
    std::vector<int> cameras_;

    Versions versions_;
    glm::dvec3 origin_;
    bool has_origin_;
    Box bounds_;
    double time_ = 0;
    mutable gpu::Buffer instance_ids_;
    mutable std::uint64_t numbered_shape_ = 0;

    // The work of the update that is under way.
    IndexSet<> to_add_;
    IndexSet<> to_pose_;
    IndexSet<> thinned_meshes_;  ///< That have lost nodes.
};

}  // namespace burnish::render
