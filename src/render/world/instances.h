// The instances of every node that has a mesh: one for each of its parts and each of its Node::instances, in a row.
#pragma once

#include "render/geometry/cull_items.h"
#include "render/world/box_union.h"
#include "render/world/gpu_meshes.h"
#include "shared/raster_types.h"

namespace burnish::render {

/// How often a node draws its mesh.
inline std::uint32_t copies_of(const Node& node) {
    return std::max<std::uint32_t>(1, static_cast<std::uint32_t>(node.instances.size()));
}

/// Gives an instance its transform, and returns `box` under it. If floats cannot hold either, or the transform leaves
/// no area, the instance is hidden and the result is empty.
Box place_instance(hlsl::Instance& instance, const glm::dmat4& m, const Box& box, const glm::dvec3& origin, bool shown);

/// An instance that goes wherever its node does.
struct RigidInstance {
    std::uint32_t index = 0;
    glm::dmat4 node_from_mesh{1};
    Box box;  ///< In the mesh's space.
};

class Instances {
public:
    Instances(const PosedScene& scene, const Materials& materials, GeometryPool& geometry, Deformation& deformation,
              PatchMeshes& patches)
        : scene_(scene), materials_(materials), geometry_(geometry), deformation_(deformation), patches_(patches) {}

    /// The mesh must be a user of its materials. The node must be posed before it is drawn. See MotionConstants for
    /// `birth`.
    void add(int node, GpuMesh& mesh, std::uint32_t birth);
    /// Returns the node's mesh, or null if it had no instances.
    GpuMesh* remove(int node);

    /// Takes the materials of the node's mesh, and their bins and flags. Returns true if that could change
    /// more than how the node is shaded.
    bool update_materials(int node);
    /// Takes the node's transform, joints and morph weights. `origin` is the GPU's. Returns false if the node has no
    /// instances.
    bool pose(int node, const glm::dvec3& origin);
    /// Has the next flush list all instances for culling anew, in the order of their nodes. That order breaks ties in
    /// depth, so this keeps a picture from depending on the materials and settings of earlier ones.
    void relist() { relist_ = true; }

    void flush(gpu::Graph& graph);

    /// One part of one node, whose instances lie in a row.
    struct Drawn {
        int node;
        std::uint32_t first;
        std::uint32_t copies;
        const Placement* placement;
        bool skinned;  ///< It may have another transform than the node's other parts.
        bool transparent;
        double relief;  ///< PatchMesh::reach, or 0 if it is not tessellated.
    };
    /// In the order of the nodes. The list holds until the world's shape changes.
    [[nodiscard]] std::vector<Drawn> drawn() const;
    /// All of a node's instances. Empty if any of them is deformed or displaced.
    [[nodiscard]] std::optional<std::vector<RigidInstance>> rigid_instances(int node) const;

    /// Around all that is shown, in the scene's own space.
    [[nodiscard]] Box bounds() { return boxes_.total(); }
    /// Those that are in no cull item are left over from removed nodes.
    [[nodiscard]] const std::vector<hlsl::Instance>& all() const { return instances_.values(); }
    [[nodiscard]] const gpu::Buffer& buffer() const { return instances_.buffer(); }
    [[nodiscard]] const gpu::Buffer& nodes() const { return nodes_.buffer(); }
    [[nodiscard]] const gpu::Buffer& births() const { return births_.buffer(); }
    [[nodiscard]] const CullItems& cull_items() const { return cull_list_.items(); }

private:
    /// What a node has to itself of a part that it deforms.
    struct OwnPart {
        GeometryPool::Handle copy;
        std::shared_ptr<PatchMesh> patch_mesh;
    };
    struct Record {
        GpuMesh* mesh = nullptr;
        std::uint32_t first = 0;
        std::uint32_t copies = 0;
        std::uint32_t place = 0;    ///< In GpuMesh::nodes.
        bool has_matrices = false;  ///< Node::instances.
        std::vector<OwnPart> own;   ///< Empty if it deforms nothing.
    };
    /// One part of one node.
    struct Part {
        const MeshPart& shared;
        const Placement* deformed;  ///< Null unless the node deforms it.
        PatchMesh* patch_mesh;
        const Placement& drawn;
        std::uint32_t first;
    };

    [[nodiscard]] bool has(int node) const { return node < std::ssize(records_) && records_[node].mesh != nullptr; }
    static Part part_of(const Record& record, std::size_t index);
    void make_own_parts(int node, Record& record);
    /// Returns the bucket that the part belongs in.
    std::uint32_t write_material(const Part& part, std::uint32_t copies);
    void list_anew();

    const PosedScene& scene_;
    const Materials& materials_;
    GeometryPool& geometry_;
    Deformation& deformation_;
    PatchMeshes& patches_;

    std::vector<Record> records_;  ///< For each node.
    gpu::RangeAllocator space_{1U << hlsl::INSTANCE_BITS};
    MirroredBuffer<hlsl::Instance> instances_{"instances"};
    MirroredBuffer<std::uint32_t> nodes_{"instance nodes", DXGI_FORMAT_R32_UINT};
    MirroredBuffer<std::uint32_t> births_{"instance births", DXGI_FORMAT_R32_UINT};
    std::vector<CullList::Run> runs_;  ///< At the first instance of each part.
    CullList cull_list_;
    bool relist_ = false;
    BoxUnion boxes_;
};

}  // namespace burnish::render
