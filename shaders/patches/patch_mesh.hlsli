// The tessellated primitive that a thread works on. One dispatch or draw takes a batch of any number of them.
#ifndef BURNISH_PATCH_MESH_HLSLI
#define BURNISH_PATCH_MESH_HLSLI

#include "shared/patch_types.h"

ConstantBuffer<PatchBatchConstants> batch;
Buffer<uint4> patch_meshes;
Buffer<uint4> patch_runs;

static PatchMeshRecord mesh;

// The rows that a shader does not use are never fetched.
void enter_mesh(uint number) {
    uint row = number * 7;
    float4 u = asfloat(patch_meshes[row]);
    float4 v = asfloat(patch_meshes[row + 1]);
    float4 range_and_size = asfloat(patch_meshes[row + 2]);
    uint4 flags = patch_meshes[row + 3];
    uint4 source = patch_meshes[row + 4];
    uint4 grid = patch_meshes[row + 5];
    uint4 copy = patch_meshes[row + 6];
    PatchMeshRecord record = {u.xyz, u.w, v.xyz, v.w, range_and_size.xy, range_and_size.zw,
                              flags.x, asfloat(flags.y), flags.z, flags.w,
                              source.x, source.y, source.z, source.w,
                              grid.x, grid.y, grid.z, grid.w,
                              copy.x, copy.y, copy.z, copy.w};
    mesh = record;
}

// The run that has one of the batch's slots.
PatchRun find_run(uint slot) {
    uint index = batch.first_run;
    [loop] for (uint count = batch.run_count; count > 1; count -= count / 2) {
        if (patch_runs[index + count / 2].x <= slot) index += count / 2;
    }
    uint4 row = patch_runs[index];
    PatchRun run = {row.x, row.y, row.z, row.w};
    return run;
}

uint pieces_in_patch(uint splits, uint strands) { return splits * (strands > 0 ? strands : splits); }

#endif
