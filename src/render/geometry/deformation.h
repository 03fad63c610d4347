// Skins and morph targets. Each deformed instance has its own copy of the vertices, which all views share.
#pragma once

#include "render/geometry/geometry.h"
#include "scene/posed_scene.h"
#include "shared/deformation_types.h"

namespace burnish::render {

bool is_deformed(const Node& node, const Primitive& primitive);

/// What all the deformed instances of a primitive share.
struct DeformSource {
    hlsl::DeformJob job{};
    std::vector<hlsl::Cluster> clusters;
    Box box;
    std::vector<Box> joint_boxes;   ///< Around the vertices that each joint moves.
    Box unweighted_box;             ///< Around those that none does.
    std::vector<Box> target_boxes;  ///< Around each target's offsets.
    Allocation rest;
    Allocation cluster_ranges;
    Allocation influences;
    Allocation deltas;
};

class Deformation {
public:
    /// The source must not outlive this.
    DeformSource add_source(const Primitive& primitive, const ClusteredPrimitive& clustered);

    struct Posed {
        glm::dmat4 world_from_mesh{1};
        /// In the mesh's space. It holds every vertex, with some room to spare. Empty if a joint is no usable number.
        Box box;
    };
    /// Takes a node's joints and weights from the scene, for run() to write the vertices of `copy` with.
    Posed pose(const PosedScene& scene, int node, const DeformSource& source, const Placement& copy);
    /// Drops the poses that run() has not seen. Call this or run() before posing the same copy again.
    void cancel();

    void run(gpu::Graph& graph, const Geometry& geometry);

private:
    void add_influences(const Primitive& primitive, const ClusteredPrimitive& clustered, DeformSource& source);
    void add_targets(const Primitive& primitive, const ClusteredPrimitive& clustered, DeformSource& source);

    gpu::RangeAllocator rest_space_;
    gpu::RangeAllocator cluster_space_;
    gpu::RangeAllocator influence_space_;
    gpu::RangeAllocator delta_space_;
    StagedBuffer<hlsl::VertexPosition> rest_positions_{"rest positions"};
    StagedBuffer<hlsl::VertexAttributes> rest_attributes_{"rest attributes"};
    StagedBuffer<glm::uvec2> cluster_ranges_{"deformed clusters", DXGI_FORMAT_R32G32_UINT};
    StagedBuffer<glm::uvec2> influences_{"joint weights", DXGI_FORMAT_R32G32_UINT};
    StagedBuffer<glm::vec4> deltas_{"morph targets", DXGI_FORMAT_R32G32B32A32_FLOAT};
    bool staged_ = false;

    std::vector<hlsl::DeformJob> jobs_;
    std::vector<glm::vec4> pose_;
    std::uint32_t groups_ = 0;
};

}  // namespace burnish::render
