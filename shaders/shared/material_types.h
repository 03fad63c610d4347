// How materials lie in GPU memory: rows of four floats, so that a shader fetches only those that it needs.
#ifndef BURNISH_SHARED_MATERIAL_H
#define BURNISH_SHARED_MATERIAL_H

#include "shared/types.h"

SHARED_BEGIN

// As burnish::Slot. The first five have samplers of their own.
SHARED_CONST uint SLOT_BASE_COLOR = 0;
SHARED_CONST uint SLOT_METALLIC_ROUGHNESS = 1;
SHARED_CONST uint SLOT_NORMAL = 2;
SHARED_CONST uint SLOT_OCCLUSION = 3;
SHARED_CONST uint SLOT_EMISSIVE = 4;
SHARED_CONST uint SLOT_DISPLACEMENT = 5;
SHARED_CONST uint SLOT_SPECULAR = 6;
SHARED_CONST uint SLOT_SPECULAR_COLOR = 7;
SHARED_CONST uint SLOT_CLEARCOAT = 8;
SHARED_CONST uint SLOT_CLEARCOAT_ROUGHNESS = 9;
SHARED_CONST uint SLOT_CLEARCOAT_NORMAL = 10;
SHARED_CONST uint SLOT_SHEEN_COLOR = 11;
SHARED_CONST uint SLOT_SHEEN_ROUGHNESS = 12;
SHARED_CONST uint SLOT_ANISOTROPY = 13;
SHARED_CONST uint SLOT_IRIDESCENCE = 14;
SHARED_CONST uint SLOT_IRIDESCENCE_THICKNESS = 15;
SHARED_CONST uint SLOT_TRANSMISSION = 16;
SHARED_CONST uint SLOT_THICKNESS = 17;
SHARED_CONST uint SLOT_DIFFUSE_TRANSMISSION = 18;
SHARED_CONST uint SLOT_DIFFUSE_TRANSMISSION_COLOR = 19;
SHARED_CONST uint CORE_SLOTS = 5;
SHARED_CONST uint SAMPLED_SLOTS = 6;  // Displacement has a sampler too.
SHARED_CONST uint SLOT_COUNT = 20;

SHARED_CONST uint ROW_BASE_COLOR = 0;
SHARED_CONST uint ROW_SURFACE = 1;                // Metallic, roughness, normal scale, occlusion strength.
SHARED_CONST uint ROW_EMISSIVE = 2;               // Radiance; MATERIAL_ flags.
SHARED_CONST uint ROW_SPECULAR = 3;               // Colour; weight.
SHARED_CONST uint ROW_CLEARCOAT = 4;              // Weight, roughness, normal scale; the base's index of refraction.
SHARED_CONST uint ROW_SHEEN = 5;                  // Colour; roughness.
SHARED_CONST uint ROW_ANISOTROPY = 6;             // Strength; cosine and sine of the rotation.
SHARED_CONST uint ROW_IRIDESCENCE = 7;            // Weight, index of refraction, least and greatest thickness.
SHARED_CONST uint ROW_TRANSMISSION = 8;           // Weight, thickness, dispersion.
SHARED_CONST uint ROW_ABSORPTION = 9;             // For each unit of distance.
SHARED_CONST uint ROW_DIFFUSE_TRANSMISSION = 10;  // Colour; weight.
SHARED_CONST uint ROW_MASK = 11;  // Integers: the mask's place in the pool or NO_MASK, width, height, mips.
// The least alpha that hides what is behind; the least that shows at all.
SHARED_CONST uint ROW_MASK_CUTOFF = 12;
SHARED_CONST uint ROW_DISPLACEMENT = 13;  // Factor; the bound of a shader that displaces.
// Only in material 0, for every program's own shader: the GPU's world origin in the scene; the time.
SHARED_CONST uint ROW_CLOCK = 14;
// Two rows for each slot: (u from uv1, UV_ flags) and (v from uv1, 0).
SHARED_CONST uint ROW_SLOTS = 15;
// The values of a shader's globals. Its maps come after the slots in the bin's table.
SHARED_CONST uint ROW_PARAMETERS = ROW_SLOTS + 2 * SLOT_COUNT;
#define PARAMETER_ROWS 16u
SHARED_CONST uint MOST_SHADER_MAPS = 8;
SHARED_CONST uint MATERIAL_ROWS = ROW_PARAMETERS + PARAMETER_ROWS;

SHARED_CONST uint MATERIAL_UNLIT = 1u << 0;
SHARED_CONST uint MATERIAL_BLEND = 1u << 1;
SHARED_CONST uint MATERIAL_SPECULAR_GLOSSINESS = 1u << 2;
SHARED_CONST uint MATERIAL_NORMAL_XY = 1u << 3;  // The normal map has two channels.
SHARED_CONST uint MATERIAL_CLEARCOAT_NORMAL_XY = 1u << 4;
SHARED_CONST uint MATERIAL_UV_TRANSFORMS = 1u << 5;  // A core slot has a transform, or the second UV set.
SHARED_CONST uint MATERIAL_SHADER_CUTS = 1u << 6;    // Only its shader knows its alpha.
SHARED_CONST uint MATERIAL_SHADER_EMITS = 1u << 7;
SHARED_CONST uint MATERIAL_STARTS_OPAQUE = 1u << 8;  // Its shader starts from an alpha of 1.

SHARED_CONST uint UV_SECOND_SET = 1u << 0;
SHARED_CONST uint UV_NEAREST = 1u << 1;
SHARED_CONST uint UV_WRAP_U_SHIFT = 2;  // Two bits each, as burnish::Wrap.
SHARED_CONST uint UV_WRAP_V_SHIFT = 4;
SHARED_CONST uint WRAP_MIRROR = 1;
SHARED_CONST uint WRAP_CLAMP = 2;

SHARED_CONST uint NO_MASK = 0xffffffffu;

SHARED_END
#endif
