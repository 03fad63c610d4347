// Sorts the frame's fragments by bin, so that one dispatch with one descriptor table shades each bin:
// `gather` counts them, `allot` gives each bin a range, and `gather` with WRITE fills the ranges.
//! cs gather WRITE=0,1
//! cs allot
//! cs gather_blocks

#include "raster/fragment.hlsli"
#include "shading/bin_lists.hlsli"

ConstantBuffer<BinningConstants> root;
Texture2D<uint> identities;
Texture2D<uint> shading_rate;  // 1 where a quad of pixels may be shaded at once.
RWBuffer<uint> fragment_output;
RWBuffer<uint> feedback;

#define GATHER_SIDE 16u

// Of the texels of a quad that share a fragment, the first speaks for all.
uint find_fragment(uint2 texel, out Fragment fragment) {
    fragment = single_texel(texel);
    if (any(texel >= atlas_texels())) return NO_BIN;
    uint identity = identities[texel];
    if (identity == 0) return NO_BIN;

    bool shares = frame.samples > 1;
    if (root.variable_rate) shares = shading_rate[texel / RATE_TILE] != 0 && all((texel | 1) < frame.size);
    if (shares) {
        fragment.mask = 0;
        [unroll] for (uint index = 0; index < 4; index++) {
            if (identities[quad_texel(fragment, index)] == identity) fragment.mask |= 1u << index;
        }
        if (firstbitlow(fragment.mask) != index_in_quad(texel)) return NO_BIN;
    }
    return load_visible(visible_of(identity)).instance.bin;
}

[numthreads(GATHER_SIDE, GATHER_SIDE, 1)]
void gather(uint2 group : SV_GroupID, uint lane : SV_GroupIndex) {
    // 32 threads cover 8x4 texels, so that neighbours in the list are neighbours on the screen.
    uint2 within = uint2((lane & 7) | (lane >> 2 & 8), (lane >> 3 & 3) | (lane >> 4 & 12));
    Fragment fragment;
    uint bin = find_fragment(group * GATHER_SIDE + within, fragment);
    uint place = place_in_bin(bin, lane);
#if WRITE
    if (bin != NO_BIN) fragment_output[place] = pack_fragment(fragment);
#endif
}

// If one bin has every surface, it is enough to list the blocks of pixels that show any. `allot` comes after this.
[numthreads(8, 8, 1)]
void gather_blocks(uint2 block : SV_DispatchThreadID) {
    uint2 corner = block * uint2(BLOCK_WIDTH, BLOCK_HEIGHT);
    uint2 texels[BLOCK_WIDTH * BLOCK_HEIGHT];
    uint shown = 0;
    [unroll] for (uint i = 0; i < BLOCK_WIDTH * BLOCK_HEIGHT; i++) {
        texels[i] = min(corner + uint2(i % BLOCK_WIDTH, i / BLOCK_WIDTH), frame.atlas_size - 1);
        shown |= identities[texels[i]];
    }
    if (shown == 0 || any(corner >= frame.atlas_size)) return;
    uint first;
    InterlockedAdd(bin_counters[root.only_bin], BLOCK_WIDTH * BLOCK_HEIGHT, first);
    [unroll] for (uint j = 0; j < BLOCK_WIDTH * BLOCK_HEIGHT; j++) fragment_output[first + j] = pack_fragment(single_texel(texels[j]));
}

[numthreads(ALLOT_GROUP, 1, 1)]
void allot(uint lane : SV_GroupIndex) {
    begin_allotting(lane);
    [loop] for (uint bin = lane; bin < root.bins; bin += ALLOT_GROUP) {
        if (bin_counters[bin] > 0 && root.layer > 0) InterlockedMax(feedback[FEEDBACK_LAYERS], root.layer);
        bin_counters[bin] = allot_range(bin);
    }
}
