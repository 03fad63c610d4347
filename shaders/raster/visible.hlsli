// From a pixel's identity to its cluster, instance and view.
#ifndef BURNISH_VISIBLE_HLSLI
#define BURNISH_VISIBLE_HLSLI

#include "geometry/geometry.hlsli"
#include "shared/raster_types.h"

Buffer<uint2> visible_clusters;

struct VisibleCluster {
    uint instance_index;
    uint cluster_index;
    uint view;
    Instance instance;
    Cluster cluster;
};

// An entry of the visible clusters, or of the chunks that they are culled from.
uint2 pack_entry(uint instance, uint cluster, uint view) {
    return uint2(instance | view << INSTANCE_BITS, cluster | view >> (32 - INSTANCE_BITS) << CLUSTER_BITS);
}

VisibleCluster load_entry(uint2 entry) {
    VisibleCluster visible;
    visible.instance_index = entry.x & ((1u << INSTANCE_BITS) - 1);
    visible.cluster_index = entry.y & ((1u << CLUSTER_BITS) - 1);
    visible.view = entry.x >> INSTANCE_BITS | entry.y >> CLUSTER_BITS << (32 - INSTANCE_BITS);
    visible.instance = load_instance(visible.instance_index);
    visible.cluster = load_cluster(visible.cluster_index);
    return visible;
}

VisibleCluster load_visible(uint index) { return load_entry(visible_clusters[index]); }

uint identity_of(uint visible, uint index) { return visible << TRIANGLE_BITS | index; }
uint visible_of(uint identity) { return identity >> TRIANGLE_BITS; }
uint triangle_of(uint identity) { return identity & (CLUSTER_CAPACITY - 1); }

// Direct3D's standard pattern for 4 samples, from the pixel's centre.
float2 sample_offset(uint index) {
    return float2((uint2(0xa2e6, 0xea62) >> (index * 4)) & 15) / 16 - 0.5;
}

#endif
