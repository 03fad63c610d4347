#ifndef BURNISH_SHARED_POST_H
#define BURNISH_SHARED_POST_H

#include "shared/types.h"

SHARED_BEGIN

struct PostConstants {
    float4 background;  // Premultiplied sRGB, to go behind the picture.
    uint2 size;
    float exposure;      // 0 makes anti-aliasing take plain means.
    float amount;        // How much of the new sample or the bloom is taken. 1 for normals that are kept without alpha.
    uint column_shift;   // As in FrameConstants.
    uint own_exposures;  // Each view's is in `view_exposures`, on top of the one above.
    uint displayed;      // The target already holds the views whose own exposure is 0.
};
SHARED_SIZE(PostConstants, 44)

struct BloomConstants {
    uint2 size;
    float2 source_texel;  // In UV.
    uint2 view_size;      // Of the tiles of an atlas.
    uint column_shift;
    float own_share;
};
SHARED_SIZE(BloomConstants, 32)

struct ChannelConstants {
    float3 origin;     // The GPU's, in the scene's own space.
    uint raw;          // Numbers, not colours.
    uint first_posed;  // See ViewInstances.
    uint posed_count;
};
SHARED_SIZE(ChannelConstants, 24)

#define PACKED_COLUMN 4u

struct PackConstants {
    uint2 size;  // Of what is taken of each view.
    uint first_row;
    uint column_shift;
    uint components;
    uint whole_numbers;
};

// For custom/pass.hlsli.
struct PassConstants {
    uint2 size;
    float time;
    uint unused;
};
SHARED_SIZE(PassConstants, 16)

SHARED_END
#endif
