// What the passes of the path tracer share. docs/path-tracing.md describes the method.
#ifndef BURNISH_SHARED_PATH_H
#define BURNISH_SHARED_PATH_H

#include "shared/types.h"

SHARED_BEGIN

// A job is a run of samples of one pixel, which one slot of the wavefront traces one after the other. A layer is one
// job for each pixel of every tile that is still sampled, and a band is the layers and tiles that are traced at once.
#define PATH_TILE 8u
SHARED_CONST uint TILE_PIXELS = PATH_TILE * PATH_TILE;
#define TILE_GROUP 64u

// A camera, as in FrameConstants, and the environment as it sees it.
struct PathView {
    float3 ray_origin;
    float near_distance;
    float3 origin_dx;
    float far_distance;
    float3 origin_dy;
    float lens_radius;
    float3 ray_direction;
    float focus;
    float3 direction_dx;
    float unused;
    float3 direction_dy;
    float environment_intensity;
    float2 environment_rotation;  // Cosine and sine.
    float2 cone;                  // A pixel's width at the eye, and how fast it grows.
};
SHARED_SIZE(PathView, 112)
SHARED_CONST uint PATH_VIEW_ROWS = 7;

// The floats that a job sums. A path's guide vertex is its first that is not a mirror.
SHARED_CONST uint SUM_SEEN = 0;       // RGB: lights and sky that are seen directly, in mirrors or through clear glass.
SHARED_CONST uint SUM_TONED = 3;      // The peak of that, through the curve of tone_mean.hlsli.
SHARED_CONST uint SUM_MISSED = 4;     // The samples in which the camera's ray meets nothing.
SHARED_CONST uint SUM_GLOW = 5;       // The luminance of the emissive surfaces in SUM_SEEN.
SHARED_CONST uint SUM_UNLIT = 6;      // The samples that show an unlit one.
SHARED_CONST uint SUM_GUIDED = 7;     // The weight of the normals and distances below.
SHARED_CONST uint SUM_DIFFUSE = 8;    // RGB: what the guide vertex scatters widely, or lets through a rough surface.
SHARED_CONST uint SUM_SPECULAR = 11;  // RGB: what its specular lobes reflect.
SHARED_CONST uint SUM_DIFFUSE_ALBEDO = 14;
SHARED_CONST uint SUM_SPECULAR_ALBEDO = 17;
SHARED_CONST uint SUM_NORMAL = 20;
SHARED_CONST uint SUM_DISTANCE = 23;
SHARED_CONST uint USUAL_SUMS = 24;
// These are kept only with PATHS_SEE_THROUGH or PATHS_GROUND.
SHARED_CONST uint SUM_CLEAR = 24;      // RGB: the share of the background that shows through glass.
SHARED_CONST uint SUM_COVERED = 27;    // The samples that show the ground.
SHARED_CONST uint SUM_GROUND = 28;     // RGB: the light on it.
SHARED_CONST uint SUM_UNBLOCKED = 31;  // The luminance that that would have without the scene.
SHARED_CONST uint ALL_SUMS = 32;
// PATHS_REAL_TIME has these in place of the ground's.
SHARED_CONST uint SUM_DIFFUSE_SKY = 27;  // RGB: a lobe's light from an unblocked sky. Then the luminance that arrives.
SHARED_CONST uint SUM_SPECULAR_SKY = 31;
SHARED_CONST uint SUM_PICTURE = 35;  // A PICTURE_ if the first surface shows other surfaces sharply, or else 0.
SHARED_CONST uint SUM_ROUGHNESS = 36;
SHARED_CONST uint SUM_SPECULAR_FRAMES = 36;  // On the film, in its place: FILM_JOBS for the specular light.
SHARED_CONST uint SUM_LAST_BOUNCES = 37;     // The luminance from the last bounce but one, and from the last.
SHARED_CONST uint REAL_TIME_SUMS = 39;
SHARED_CONST float PICTURE_MIRROR = 1;
SHARED_CONST float PICTURE_GLASS = 2;

// What is known of each view's light. `view_levels` has one level of all the views, and then the next.
SHARED_CONST uint LEVEL_WHITE = 0;    // The radiance that it would show as white, or 0. A still has no other level.
SHARED_CONST uint LEVEL_SKY = 1;      // The same if nothing blocked the sky, and there were no other light.
SHARED_CONST uint LEVEL_RESCALE = 2;  // The last frame's white over this one's. 0 drops the history.
SHARED_CONST uint LEVEL_LAST_BOUNCES = 3;   // Two running means of SUM_LAST_BOUNCES.
SHARED_CONST uint LEVEL_LATER_BOUNCES = 5;  // The light of the bounces that are not traced, over that of the last.
SHARED_CONST uint LEVEL_FRAMES = 6;         // That a finished picture needs.
#define LEVEL_COUNT 7u

// The layers of the film. Squares are of each job's sum of luminance, over its samples, in units of white.
SHARED_CONST uint FILM_SAMPLES = 0;
SHARED_CONST uint FILM_JOBS = 1;
SHARED_CONST uint FILM_SQUARES = 2;  // Seen, diffuse, specular, and what the ground has lost.
#define FILM_SUMS 6u

// A vertex sends one shadow ray for each kind of light that the scene has, so that a bright light which is blocked
// cannot starve the others. The first two kinds have no area, so only shadow rays find them.
SHARED_CONST uint KIND_SUNS = 0;
SHARED_CONST uint KIND_LAMPS = 1;
SHARED_CONST uint KIND_ENVIRONMENT = 2;
SHARED_CONST uint KIND_EMITTERS = 3;

// In the list of punctual lights.
SHARED_CONST uint CASTS_NO_SHADOW = 1u << 31;
SHARED_CONST uint ENVIRONMENT_SUN = CASTS_NO_SHADOW - 1;

// Rows of 16 bytes in a slot: see path.hlsli.
SHARED_CONST uint PATH_ROWS = 4;
SHARED_CONST uint ARRIVAL_ROWS = 6;
SHARED_CONST uint RASTER_HIT_ROWS = 4;

SHARED_CONST uint PATHS_SKY = 1u << 0;          // The camera sees it.
SHARED_CONST uint PATHS_SEE_THROUGH = 1u << 1;  // Glass shows a background that is not the sky.
SHARED_CONST uint PATHS_GROUND = 1u << 2;
SHARED_CONST uint PATHS_RASTER_HITS = 1u << 3;  // The camera's rays come from raster_hits.hlsl.
SHARED_CONST uint PATHS_LOBES_APART = 1u << 4;  // The first surface is the guide vertex, and its emission is left out.
SHARED_CONST uint PATHS_AREA_LIGHTS = 1u << 5;
SHARED_CONST uint PATHS_REAL_TIME = 1u << 6;    // They start on rasterised surfaces: see launched_vertex.hlsli.
SHARED_CONST uint PATHS_SOLID_GLASS = 1u << 7;  // And go through those that are solid glass.

struct PathConstants {
    uint2 size;        // Of a view.
    uint2 view_tiles;  // The views lie side by side on the film, each padded to whole tiles.
    uint columns;
    uint flags;
    float2 pixel_scale;  // The camera's pixels in one of the film's.

    uint first_tile;  // Of the band, in the list.
    uint band_tiles;
    uint first_layer;
    uint band_layers;

    uint first_sample;  // Of the round.
    uint end_sample;
    uint job_samples;
    uint sequence_length;  // A power of two, and no less than any pixel's samples.

    uint sums;       // USUAL_SUMS or ALL_SUMS.
    uint slot_rows;  // Of the rays that wait in a slot.
    uint kinds;      // A bit for each kind of light.
    uint most_depth;

    float3 sun_direction;  // In the environment's own space.
    float sun_radius;
    float3 sun_illuminance;
    float ground_level;

    uint suns;  // The list of punctual lights has these, and then the lamps.
    uint lamps;
    uint candidates;  // The lights of one kind from which a shadow ray's is chosen.
    uint emitter_points;

    uint bins;            // Of materials. The ground's comes next, and then one for slots that have nothing to shade.
    float clamp;          // The most that indirect light counts for in one sample, in units of white.
    float display_white;  // The radiance that the exposure shows as white, as far as that is known.
    uint views;

    float3 padding;
    float blur_samples;  // Textures are blurred as suits a pixel with this many samples.
};
SHARED_SIZE(PathConstants, 160)

struct HitConstants {
    uint bin;
    uint slots;  // A bit for each map.
};

struct TraceConstants {
    uint fresh_slots;  // In a band's first step there is no list yet, and this many slots begin.
};

struct RasterHitConstants {
    uint layer;       // Within the band.
    uint only_lines;  // Keeps what is there, except where this frame shows a line or a point.
};

// The words of a band's tally.
SHARED_CONST uint TALLY_LIVE = 0;
SHARED_CONST uint TALLY_RAYS = 1;  // From the camera, from a surface, and toward a light.
SHARED_CONST uint TALLY_WORDS = 4;

// A node of a sum tree holds the sum of this many nodes of the level below.
SHARED_CONST uint SUM_TREE_WIDTH = 16;
// The points on emitters form a grid with this many to a row, so that a pair of random numbers stays stratified.
SHARED_CONST uint EMITTER_ROW = 64;

struct EmitterConstants {
    uint items;  // Cull items, after which come the lights with an area.
    uint leaves;
    uint points;
    uint seed;
    uint bin;
    uint slots;
    uint level_first;  // The level of a sum tree that is read.
    uint level_count;
};

struct DenoiseConstants {
    uint spacing;
    uint ground;  // The signal is the ground's shadow, and not the diffuse and specular light.
};

struct DevelopConstants {
    float3 backdrop;  // As in ShadeConstants.
    float exposure;   // 0 for a linear picture.
    float2 shares;    // Of the diffuse and the specular light.
    uint denoised;
    uint meter_stride;
    uint meters_emission;
    uint own_exposures;  // Each view has one more in `view_exposures`.
};

SHARED_END
#endif
