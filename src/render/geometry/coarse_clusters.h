// A primitive's levels of detail, in the layout of shared/geometry_types.h.
#pragma once

#include "render/geometry/clusters.h"

namespace burnish::render {

/// Clusters are numbered from the primitive's own on, and then through these.
struct CoarseClusters {
    ClusteredPrimitive geometry;
    std::vector<hlsl::ClusterCut> cuts;  ///< For each cluster, the primitive's own too.
    std::vector<hlsl::Cluster> chunks;   ///< Likewise of all clusters, from the finest on.
};

/// `own` are the primitive's clusters. The result is empty if the levels do not fit those.
CoarseClusters make_coarse_clusters(const Primitive& primitive, const ClusteredPrimitive& own,
                                    const DetailLevels& levels);

}  // namespace burnish::render
