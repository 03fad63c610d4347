// Sorts the slots that are not done by the bin that they have hit: `gather` counts them, `allot` gives each bin a
// range, and `gather` with WRITE fills the ranges. The counters are followed by as many cursors.
//! cs gather WRITE=0,1
//! cs allot

#include "shading/bin_lists.hlsli"
#include "tracing/path.hlsli"
#include "tracing/sort_key.hlsli"

ConstantBuffer<TraceConstants> root;
Buffer<uint> keys;
RWBuffer<uint> list_output;
RWBuffer<uint> tally;

groupshared uint group_rays[2];

[numthreads(SHADE_GROUP, 1, 1)]
void gather(uint3 group : SV_GroupID, uint lane : SV_GroupIndex) {
    uint index = flat_group(group) * SHADE_GROUP + lane;
    uint slot;
    bool listed = find_live_slot(root.fresh_slots, group, lane, slot);
    uint key = listed ? keys[index] : NO_KEY;
    uint bin = (key & NO_KEY) == NO_KEY ? NO_BIN : key & NO_KEY;
#if WRITE
    uint place = place_in_bin(bin == NO_BIN ? NO_BIN : bin + paths.bins + 2, lane);
    if (bin != NO_BIN) list_output[place] = slot;
#else
    if (lane < 2) group_rays[lane] = 0;
    place_in_bin(bin, lane);
    InterlockedAdd(group_rays[0], rays_in_key(key, 0) | rays_in_key(key, 1) << 16);
    InterlockedAdd(group_rays[1], rays_in_key(key, 2));
    GroupMemoryBarrierWithGroupSync();
    if (lane < 3) InterlockedAdd(tally[TALLY_RAYS + lane], group_rays[lane / 2] >> (lane % 2 * 16) & 0xffff);
#endif
}

[numthreads(ALLOT_GROUP, 1, 1)]
void allot(uint lane : SV_GroupIndex) {
    begin_allotting(lane);
    uint bins = paths.bins + 2;
    [loop] for (uint bin = lane; bin < bins; bin += ALLOT_GROUP) {
        bin_counters[bins + bin] = allot_range(bin);
        bin_counters[bin] = 0;
    }
    GroupMemoryBarrierWithGroupSync();
    if (lane != 0) return;
    write_range(bins, 0, allotted);
    tally[TALLY_LIVE] = allotted;
}
