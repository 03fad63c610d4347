// Draws patches with the hardware's tessellator, into depth and (patch, place). Nothing is shaded here.
//! vs fetch_control SHAPE=0,1,2
//! hs pass_control SHAPE=0,1,2 PARTITIONING=0,1,2
//! ds displace SHAPE=0,1,2
//! ps write_place

#include "geometry/facing.hlsli"
#include "raster/patch_draws.hlsli"
#include "patches/patch_stages.hlsli"

#ifndef PARTITIONING
#define PARTITIONING 0
#endif

Buffer<uint> patch_budget;

float budget_scale() { return asfloat(patch_budget[BUDGET_STEPS]); }

// ControlPoint::draw is the patch's index in `patch_draws`, its instance, and that one's flags.
ControlPoint fetch_control(uint vertex : SV_VertexID, uint batch : SV_InstanceID) {
    uint index = mesh.first_draw + batch + vertex / CORNERS;
    PatchDraw draw = load_patch_draw(index);
    Instance instance = load_instance(draw.instance);
    uint corner_index = sorted_corner(draw.patch, vertex % CORNERS);
    PatchCorner corner = load_patch_corner(draw.patch, corner_index);

    ControlPoint control = load_control_point(draw.patch, corner_index);
    float factor = min(factor_by_size(instance, control.position.xyz, corner.length), tessellation.cap);
    set_detail(control, corner, max(factor * budget_scale(), 1));
    control.draw.xyz = uint3(index, draw.instance, instance.flags);
    return control;
}

struct Factors {
    float edges[CORNERS] : SV_TessFactor;
#if CORNERS == 3
    float inside : SV_InsideTessFactor;
#else
    float inside[2] : SV_InsideTessFactor;
#endif
};

// By a sphere that holds the patch at any height, and the cone of its normals.
bool is_hidden(ControlPoint controls[CORNERS], PatchDraw draw) {
    float3 center = 0;
    float3 axis = 0;
    [unroll] for (uint i = 0; i < CORNERS; i++) {
        center += controls[i].position.xyz / CORNERS;
        axis += controls[i].direction.xyz * controls[i].direction.w / CORNERS;
    }
    float3 reach = 0;
    [unroll] for (uint k = 0; k < CORNERS; k++) {
        reach = max(reach, float3(distance(controls[k].position.xyz, center), patch_bend(controls[k]),
                                  distance(controls[k].direction.xyz * controls[k].direction.w, axis)));
    }
    float radius = reach.x + 2 * reach.y + 2 * reach.z * greatest_displacement() + (mesh.height_range.y - mesh.height_range.x) / 2;
    center += axis * (mesh.height_range.x + mesh.height_range.y) / 2;

    Instance instance = load_instance(draw.instance);
    Cluster bounds = (Cluster)0;
    bounds.center = center;
    bounds.extent.x = radius;
    bounds.cone_axis = draw.cone_axis;
    bounds.cone_sine = draw.cone_sine;
    bool single_sided = !(instance.flags & INSTANCE_DOUBLE_SIDED);
    return outside_frustum(instance, center, radius) || (single_sided && faces_away(bounds, eye_in_mesh(instance, tessellation.eye)));
}

Factors set_factors(InputPatch<ControlPoint, CORNERS> patch) {
    ControlPoint controls[CORNERS];
    [unroll] for (uint i = 0; i < CORNERS; i++) controls[i] = patch[i];
    PatchDraw draw = load_patch_draw(controls[0].draw.x);
    float4 edges = scaled_factors(draw.edges, budget_scale());
    float2 inside = scaled_factors(draw.inside.xyxy, budget_scale()).xy;
    // Only an edge factor of 0 culls a patch.
    if (tessellation.culling && is_hidden(controls, draw)) edges = 0;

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

#if CORNERS == 3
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
[outputtopology("triangle_cw")]  // Keeps the corners' order, whichever way they turn on the screen.
[outputcontrolpoints(CORNERS)]
[patchconstantfunc("set_factors")]
ControlPoint pass_control(InputPatch<ControlPoint, CORNERS> patch, uint id : SV_OutputControlPointID) { return patch[id]; }

[domain(DOMAIN_NAME)]
PatchVaryings displace(Factors factors, DomainLocation location : SV_DomainLocation, const OutputPatch<ControlPoint, CORNERS> patch) {
    ControlPoint controls[CORNERS];
    [unroll] for (uint i = 0; i < CORNERS; i++) controls[i] = patch[i];
    // Transposing a patch reverses its winding, which a mirror reverses again.
    bool mirrored = (controls[0].draw.z & INSTANCE_MIRRORED) != 0;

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
