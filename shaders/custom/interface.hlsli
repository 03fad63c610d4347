// What a material's own shader sees, and then that shader. docs/shaders.md describes each field.
//
// Nothing in this folder is compiled by the build. src/render/custom/ puts the program's code in place of USER_CODE,
// with `your_` before each of its own names, and `User` before Surface, Material and Pixel.
#ifndef BURNISH_INTERFACE_HLSLI
#define BURNISH_INTERFACE_HLSLI

#include "custom/noise.hlsli"
#include "materials/material_rows.hlsli"

struct UserSurface {
    float3 position;
    float3 position_dx;
    float3 position_dy;
    float3 normal;
    float3 geometric_normal;
    float3 tangent;
    float3 bitangent;
    float3 local_position;
    float3 local_position_dx;
    float3 local_position_dy;
    float3 local_normal;
    float2 uv;
    float2 uv_dx;
    float2 uv_dy;
    float2 second_uv;
    float2 second_uv_dx;
    float2 second_uv_dy;
    float4 color;
    float3 view;
    float time;
    uint instance;
};

struct UserMaterial {
    float3 base_color;
    float alpha;
    float metallic;
    float roughness;
    float3 normal;
    float occlusion;
    float3 emissive;
    bool unlit;
    float ior;
    float specular;
    float3 specular_color;
    float clearcoat;
    float clearcoat_roughness;
    float3 clearcoat_normal;
    float3 sheen_color;
    float sheen_roughness;
    float anisotropy;
    float3 anisotropy_direction;
    float iridescence;
    float iridescence_ior;
    float iridescence_thickness;
    float transmission;
    float thickness;
    float dispersion;
    float diffuse_transmission;
    float3 diffuse_transmission_color;
};

float4 read_map(Texture2D<float4> map, float2 uv, float2 uv_dx, float2 uv_dy) { return map.SampleGrad(layer_sampler, uv, uv_dx, uv_dy); }

uint4 parameter_row(uint owner, uint row) { return material_words(owner, ROW_PARAMETERS + row); }

USER_CODE

#endif
