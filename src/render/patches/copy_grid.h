// How a displaced copy cuts each patch, in the order that displaced_copy.hlsl and patch_merge.hlsl count in.
#pragma once

#include "render/geometry/clusters.h"
#include "render/patches/patches.h"

namespace burnish::render {

/// See PatchMeshRecord.
struct CopyGrid {
    /// As fine as the heights and the curves ask, within so many triangles. `radius` is the mesh's.
    CopyGrid(const PatchMeasures& patches, double radius, double most_triangles);

    std::uint32_t divisions = 1;
    std::uint32_t splits = 1;

    /// Along a patch's edge.
    [[nodiscard]] std::uint32_t segments() const { return divisions * splits; }
};

struct CopyLayout {
    ClusteredPrimitive clusters;  ///< And their triangles, without the vertices.
    std::uint32_t pieces_per_cluster = 0;
};

CopyLayout lay_out_copy(const PatchMeasures& patches, const CopyGrid& grid);

}  // namespace burnish::render
