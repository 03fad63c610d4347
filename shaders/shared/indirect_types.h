// What the passes of real-time global illumination share. docs/global-illumination.md describes the method.
#ifndef BURNISH_SHARED_INDIRECT_H
#define BURNISH_SHARED_INDIRECT_H

#include "shared/types.h"

SHARED_BEGIN

// A view is cut into square cells. Each is a texel of a film, and traces one path in a frame.
struct IndirectConstants {
    float4 eye;  // A point, or with w = 0 the direction toward an orthographic camera.
    float4 previous_eye;

    uint stride;         // The pixels across a cell.
    uint frames;         // That have been traced since the history was dropped.
    uint settling;       // The frame has been traced before. Each layer of the band traces it once more.
    uint light_changed;  // Something that light depends on is not as in the last frame.

    float most_history;  // In frames.
    uint most_settling;  // The frames that a view needs when none of its light comes straight from the sky.
    uint least_settling;
    uint view_tiles;
};
SHARED_SIZE(IndirectConstants, 64)

// What a tile adds to its view's levels, in rows of four floats.
struct TileLevels {
    float3 roots;  // Of all the light, of the unblocked sky's, and of the light that has noise.
    float albedo;
    float2 last_bounces;
    float surfaces;  // The cells that show one.
    float unused;
};
SHARED_SIZE(TileLevels, 32)
SHARED_CONST uint LEVEL_TILE_ROWS = 2;

SHARED_END
#endif
