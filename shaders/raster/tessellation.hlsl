// Draws patches with the hardware's tessellator, into depth and (patch, place). Nothing is shaded here.
//! vs fetch_control SHAPE=0,1,2
//! hs pass_control SHAPE=0,1,2,3 PARTITIONING=0,1,2
//! ds displace SHAPE=0,1,2,3
//! ps write_place

#include "raster/patch_draws.hlsli"
#include "patches/patch_stages.hlsli"

#ifndef PARTITIONING
#define PARTITIONING 0
#endif

static const uint MIRRORED = 1u << 31;

// ControlPoint::draw is the patch's index in `patch_draws`, its instance, and its mesh.
ControlPoint fetch_control(uint vertex : SV_VertexID, uint single : SV_InstanceID) {
    uint index = batch.first_draw + single + vertex / CORNERS;
    PatchDraw draw = load_patch_draw(index);
    enter_mesh(draw.mesh);
    Instance instance = load_instance(draw.instance);
    ControlPoint control = drawn_control_point(draw.patch, vertex % CORNERS, instance, budget_scale());
    control.draw.xyz = uint3(index, draw.instance, draw.mesh | ((instance.flags & INSTANCE_MIRRORED) ? MIRRORED : 0));
    return control;
}

#if IS_ISOLINE
struct Factors {
    float strands_and_segments[2] : SV_TessFactor;
};

Factors set_factors(InputPatch<ControlPoint, CORNERS> patch) {
    PatchDraw draw = load_patch_draw(patch[0].draw.x);
    Factors factors;
    factors.strands_and_segments[0] = is_drawn_in_phase(draw) ? draw.strands : 0;
    factors.strands_and_segments[1] = scaled_factors(draw.inside.x, budget_scale()).x;
    return factors;
}
#else
struct Factors {
    float edges[CORNERS] : SV_TessFactor;
#if CORNERS == 3
    float inside : SV_InsideTessFactor;
#else
    float inside[2] : SV_InsideTessFactor;
#endif
};

Factors set_factors(InputPatch<ControlPoint, CORNERS> patch) {
    PatchDraw draw = load_patch_draw(patch[0].draw.x);
    float4 edges = scaled_factors(draw.edges, budget_scale());
    float2 inside = scaled_factors(draw.inside.xyxy, budget_scale()).xy;
    // See `displace`.
    if (patch[0].draw.z & MIRRORED) {
        edges = CORNERS == 3 ? edges.zyxw : edges.wzyx;
        inside = inside.yx;
    }
    // Only an edge factor of 0 culls a patch.
    if (!is_drawn_in_phase(draw)) edges = 0;

    Factors factors;
#if CORNERS == 3
    // Direct3D numbers a triangle's edges by the corners opposite them.
    factors.edges[0] = edges.y;
    factors.edges[1] = edges.z;
    factors.edges[2] = edges.x;
    factors.inside = inside.x;
#else
    // And a quad's as u = 0, v = 0, u = 1 and v = 1.
    factors.edges[0] = edges.w;
    factors.edges[1] = edges.x;
    factors.edges[2] = edges.y;
    factors.edges[3] = edges.z;
    factors.inside[0] = inside.x;
    factors.inside[1] = inside.y;
#endif
    return factors;
}
#endif

#if IS_ISOLINE
#define DOMAIN_NAME "isoline"
#define DomainLocation float2
#elif CORNERS == 3
#define DOMAIN_NAME "tri"
#define DomainLocation float3
#else
#define DOMAIN_NAME "quad"
#define DomainLocation float2
#endif

[domain(DOMAIN_NAME)]
#if PARTITIONING == 0
[partitioning("integer")]
#elif PARTITIONING == 1
[partitioning("fractional_odd")]
#else
[partitioning("fractional_even")]
#endif
#if IS_ISOLINE
[outputtopology("line")]
#else
[outputtopology("triangle_cw")]  // Keeps the corners' order, whichever way they turn on the screen.
#endif
[outputcontrolpoints(CORNERS)]
[patchconstantfunc("set_factors")]
ControlPoint pass_control(InputPatch<ControlPoint, CORNERS> patch, uint id : SV_OutputControlPointID) { return patch[id]; }

[domain(DOMAIN_NAME)]
PatchVaryings displace(Factors factors, DomainLocation location : SV_DomainLocation, const OutputPatch<ControlPoint, CORNERS> patch) {
    ControlPoint controls[CORNERS];
    [unroll] for (uint i = 0; i < CORNERS; i++) controls[i] = patch[i];
    enter_mesh(controls[0].draw.z & ~MIRRORED);
    // Transposing a patch reverses its winding, which a mirror reverses again.
    bool mirrored = !IS_ISOLINE && (controls[0].draw.z & MIRRORED) != 0;

    PatchVaryings output;
#if CORNERS == 3
    float4 weights = float4(mirrored ? location.xzy : location, 0);
    output.place = weights.yz;
#else
    output.place = mirrored ? location.yx : location;
    float4 weights = quad_weights(output.place, 1 - output.place);
#endif
    float3 world = world_point(load_instance(controls[0].draw.y), evaluate_patch(controls, weights).position);
    output.position = mul(frame.clip_from_world, float4(world, 1));
    output.draw = controls[0].draw.x;
    return output;
}

uint2 write_place(PatchVaryings input, bool front : SV_IsFrontFace) : SV_Target {
    return uint2(input.draw | (front ? 0 : BACK_FACE), pack_place(input.place));
}
