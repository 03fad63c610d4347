// What real-time global illumination finds out about a sample, and shading reads.
#ifndef BURNISH_TRACED_LIGHT_HLSLI
#define BURNISH_TRACED_LIGHT_HLSLI

#include "core/packing.hlsli"

// A lobe gets the share `a` of the environment's unblocked light, and the radiance `rgb` besides. So the sky is read at
// the sample's own normal and roughness, however coarse and blurred the traced light is.
//
// Solid glass instead has all that it reflects and refracts in `specular.rgb`, and in `diffuse.rgb` how much of the
// background shows.
struct TracedLight {
    float4 diffuse;
    float4 specular;
};

// In place of a share.
static const float UNKNOWN_SHARE = -1;
static const float GLASS_SHARE = -2;

bool is_traced_glass(TracedLight light) { return light.diffuse.a == GLASS_SHARE; }

uint4 pack_traced_light(TracedLight light) {
    float4 diffuse = clamp(light.diffuse, -60000, 60000);
    float4 specular = clamp(light.specular, -60000, 60000);
    return uint4(pack_halves(diffuse.rg), pack_halves(diffuse.ba), pack_halves(specular.rg), pack_halves(specular.ba));
}

// Radiance is kept in units of its view's white.
TracedLight unpack_traced_light(uint4 bits, float unit) {
    TracedLight light = {float4(unpack_halves(bits.x), unpack_halves(bits.y)), float4(unpack_halves(bits.z), unpack_halves(bits.w))};
    light.diffuse.rgb *= is_traced_glass(light) ? 1 : unit;
    light.specular.rgb *= unit;
    return light;
}

#endif
