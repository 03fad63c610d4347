#ifndef BURNISH_SHARED_AMBIENT_OCCLUSION_H
#define BURNISH_SHARED_AMBIENT_OCCLUSION_H

#include "shared/types.h"

SHARED_BEGIN

struct OcclusionConstants {
    uint2 size;   // Of the grid of pixels that search for horizons.
    uint stride;  // From one of them to the next.
};
SHARED_SIZE(OcclusionConstants, 12)

SHARED_END
#endif
