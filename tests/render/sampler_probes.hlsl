// The path tracer's samplers, one question at a time. A question's w says what is asked: 0 turns its random numbers
// into a direction, whose w is 1 if it counts, and 1 gives the density of its direction.
//! cs reflection
//! cs transmission
//! cs sky

#define MATERIAL 2
#include "materials/glass.hlsli"
#include "tracing/path_environment.hlsli"

struct SampledSurface {
    float view_cosine;
    float roughness;
    float metallic;
    float anisotropy;
    float clearcoat;
    float diffuse_transmission;
    float thickness;
    float eta;
};

ConstantBuffer<SampledSurface> root;
StructuredBuffer<float4> questions;
RWStructuredBuffer<float4> answers;

float3 to_eye() { return float3(sqrt(1 - square(root.view_cosine)), 0, root.view_cosine); }

[numthreads(64, 1, 1)]
void reflection(uint index : SV_DispatchThreadID) {
    Surface surface = (Surface)0;
    surface.normal = float3(0, 0, 1);
    surface.to_eye = to_eye();
    Material material = (Material)0;
    material.base_color = material.diffuse_transmission_color = 0.6;
    material.metallic = root.metallic;
    material.roughness = root.roughness;
    material.normal = material.clearcoat_normal = surface.normal;
    material.dielectric_f0 = 0.2;
    material.dielectric_f90 = 1;
    material.anisotropy = root.anisotropy;
    material.anisotropy_direction = float3(0.6, 0.8, 0);
    material.clearcoat = root.clearcoat;
    material.sheen_color = root.clearcoat;
    material.sheen_roughness = 0.6;
    material.clearcoat_roughness = 0.4;
    material.diffuse_transmission = root.diffuse_transmission;
    Bsdf bsdf = make_bsdf(material, surface);
    LobeOdds odds = lobe_odds(bsdf, true, false);

    float4 question = questions[index];
    Choice choice = choose_reflection(bsdf, odds, question.xy);
    answers[index] = question.w == 0 ? float4(choice.direction, !choice.folded) : reflection_density(bsdf, odds, question.xyz);
}

[numthreads(64, 1, 1)]
void transmission(uint index : SV_DispatchThreadID) {
    Glass glass = {float3(0, 0, 1), to_eye(), root.thickness > 0, root.eta, square(root.roughness)};
    float4 question = questions[index];
    Refraction refraction = sample_glass(glass, question.xy, question.z);
    answers[index] = question.w == 0 ? float4(refraction.direction, refraction.crosses && !refraction.folded) : glass_density(glass, question.xyz);
}

// With Y and Z exchanged, so that the cells of the test's histogram are bands of latitude.
[numthreads(64, 1, 1)]
void sky(uint index : SV_DispatchThreadID) {
    Sky turned_sky = {float2(0.6, 0.8), 1};
    float4 question = questions[index];
    float2 uv = latlong_from_direction(sky_from_world(turned_sky, question.xzy));
    answers[index] = question.w == 0 ? float4(sample_sky(turned_sky, question.x, question.yz).direction.xzy, 1) : sky_cell(turned_sky, uv, question.xzy).density;
}
