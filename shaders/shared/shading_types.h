// What binning and shading share.
#ifndef BURNISH_SHARED_SHADING_H
#define BURNISH_SHARED_SHADING_H

#include "shared/types.h"

SHARED_BEGIN

// A fragment is what is shaded once: some of the four texels of a 2x2 quad that show one triangle. The quad is a
// multisampled pixel, or four pixels. Its word is quad x | quad y << 14 | texels << 28.
SHARED_CONST uint FRAGMENT_Y_SHIFT = 14;
SHARED_CONST uint FRAGMENT_MASK_SHIFT = 28;

#define SHADE_GROUP 128u

// For each bin, `bin_ranges` holds dispatch arguments, its first fragment and its number of fragments.
SHARED_CONST uint BIN_FIRST = 3;
SHARED_CONST uint BIN_COUNT = 4;
SHARED_CONST uint BIN_WORDS = 5;

// The pixels that a CPU's vector shades at once.
#define BLOCK_WIDTH 4u
#define BLOCK_HEIGHT 2u

// A texel of the shading rate covers this many pixels each way.
SHARED_CONST uint RATE_TILE = 8;

// The values of a shader's MATERIAL: each adds to the one before, so that a plain material pays for nothing else.
SHARED_CONST uint MATERIAL_FACTORS = 0;
SHARED_CONST uint MATERIAL_MAPS = 1;
SHARED_CONST uint MATERIAL_LAYERS = 2;
SHARED_CONST uint MATERIAL_LAYER_MAPS = 3;

struct BinningConstants {
    uint bins;
    uint variable_rate;
    uint layer;     // Counts transparent layers from 1. 0 is the opaque surface.
    uint only_bin;  // For gather_blocks.
};

struct RateConstants {
    float exposure;
};

struct ShadeConstants {
    uint bin;
    uint slots;        // A bit for each slot that the bin has a map in.
    uint every_pixel;  // There is one bin and no list: a thread takes the pixel of its own number.
    uint raw;          // Depth, normals and ids are written as numbers, not as colours.
    uint layer;        // As in BinningConstants.
    uint behind_mips;
    uint specular_aa;
    float footprint;  // Scales texture filters and specular anti-aliasing: samples that are averaged later need less
                      // blur.
    uint ambient_occlusion;
    uint reflections;
    uint meter_stride;  // Pixels this far apart are counted by light_meter.hlsli. 0 for none.
    uint meters_emission;
    float3 backdrop;     // The radiance that looks like the background, for what tinted glass shows of it.
    uint see_through;    // Glass shows a background that is not the sky.
    uint2 light_groups;  // The range that this pass takes.
    uint has_earlier_light;
    float exposure;      // 0 for a linear picture.
    uint own_exposures;  // Each view's is in `view_exposures`, on top of that one.
    uint displays;       // See display.hlsli.
    uint traced;         // Real-time global illumination has found each sample's light.
};

struct SkyConstants {
    float4 background;  // As in PostConstants.
    float exposure;
    uint displays;
};

// The light meter's histogram, with the light that leaves white at a radiance of 1 in the middle.
SHARED_CONST uint METER_BINS = 512;
SHARED_CONST float METER_BINS_PER_STOP = 8;

// As burnish::Show.
SHARED_CONST uint SHOW_BEAUTY = 0;
SHARED_CONST uint SHOW_DEPTH = 1;
SHARED_CONST uint SHOW_NORMAL = 2;
SHARED_CONST uint SHOW_ALBEDO = 3;
SHARED_CONST uint SHOW_ID = 4;
SHARED_CONST uint SHOW_ALPHA = 5;
SHARED_CONST uint SHOW_METALLIC = 6;
SHARED_CONST uint SHOW_ROUGHNESS = 7;
SHARED_CONST uint SHOW_OCCLUSION = 8;
SHARED_CONST uint SHOW_EMISSIVE = 9;
SHARED_CONST uint SHOW_F0 = 10;
SHARED_CONST uint SHOW_UV = 11;
SHARED_CONST uint SHOW_GEOMETRIC_NORMAL = 12;
SHARED_CONST uint SHOW_TANGENT = 13;
SHARED_CONST uint SHOW_MIP_LEVEL = 14;
SHARED_CONST uint SHOW_CLEARCOAT = 15;
SHARED_CONST uint SHOW_SHEEN = 16;
SHARED_CONST uint SHOW_TRANSMISSION = 17;
SHARED_CONST uint SHOW_IRIDESCENCE = 18;
SHARED_CONST uint SHOW_ANISOTROPY = 19;
SHARED_CONST uint SHOW_NO_NORMAL_MAPS = 20;
SHARED_CONST uint SHOW_DIFFUSE = 21;
SHARED_CONST uint SHOW_SPECULAR = 22;
SHARED_CONST uint SHOW_LIGHT_COUNT = 23;
SHARED_CONST uint SHOW_CASCADES = 24;
SHARED_CONST uint SHOW_SHADING_RATE = 25;
SHARED_CONST uint SHOW_MOTION = 26;
SHARED_CONST uint SHOW_AO = 27;
SHARED_CONST uint SHOW_SPLIT_SUM = 28;
SHARED_CONST uint SHOW_PREFILTERED = 29;
SHARED_CONST uint SHOW_WIREFRAME = 30;
SHARED_CONST uint SHOW_FACTORS = 31;
SHARED_CONST uint SHOW_PATCHES = 32;
SHARED_CONST uint SHOW_BARYCENTRICS = 33;
SHARED_CONST uint SHOW_DENSITY = 34;
SHARED_CONST uint SHOW_MATERIAL_ID = 35;
SHARED_CONST uint SHOW_INSTANCE_ID = 36;
SHARED_CONST uint SHOW_POSITION = 37;
SHARED_CONST uint SHOW_FLOW = 38;

SHARED_END
#endif
