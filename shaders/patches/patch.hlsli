// The surface of a patch: the one function that the domain shader and the displaced copy both evaluate.
// The includer defines SHAPE.
//
// Two patches meet without a crack only if they compute the same bits along their edge. Floats do not add
// associatively, a compiler may fuse either product of a*x + b*y, and vkd3d's ignores `precise`. So a patch's control
// points are sorted by their numbers in the mesh and summed in one chain of mads: on an edge all weights but two are
// exactly 0, and both patches add those two in the same order.
#ifndef BURNISH_PATCH_HLSLI
#define BURNISH_PATCH_HLSLI

#include "geometry/geometry.hlsli"
#include "patches/height_map.hlsli"
#include "patches/patch_mesh.hlsli"
#include "shared/material_types.h"
#ifdef USER_DISPLACES
#include "custom/user_surface.hlsli"
#endif

#ifndef SHAPE
#define SHAPE 0
#endif
#if SHAPE == 0
#define CORNERS 3
#else
#define CORNERS 4
#endif
// vkd3d 2.1 can give every element of an array of structures the last one that was assigned. Initialisers are safe.
#if CORNERS == 3
#define EACH_CORNER(load, patch) {load(patch, 0), load(patch, 1), load(patch, 2)}
#else
#define EACH_CORNER(load, patch) {load(patch, 0), load(patch, 1), load(patch, 2), load(patch, 3)}
#endif
#define IS_BEZIER (SHAPE >= 2)
#define IS_ISOLINE (SHAPE == 3)

// The vertices of geometry.hlsli are those of the patches, and not the scene's.
Buffer<uint4> patch_corners;

// Corners are counted round and round.
PatchCorner load_patch_corner(uint patch, uint index) {
    uint row = (mesh.first_corner + patch * CORNERS + index % CORNERS) * 2;
    uint4 first = patch_corners[row] + mesh.first_vertex;
    uint4 second = patch_corners[row + 1];
    second.z += mesh.first_vertex;
    if (second.w != NO_CURVE) second.w += mesh.first_vertex;
    PatchCorner corner = {first.x, first.y, first.z, first.w, asfloat(second.x), asfloat(second.y), second.z, second.w};
    return corner;
}

// What load_extras needs to know of the patches' vertices.
Instance patch_instance() {
    Instance source = (Instance)0;
    source.flags = mesh.geometry_flags;
    source.extras_offset = mesh.extras_offset;
    return source;
}

float3 patch_normal(uint vertex) { return unpack_direction(vertex_positions[vertex].w); }

// A Bezier patch has no tangents, so its weights take the place of their signs.
float control_weight(uint vertex) { return asfloat(vertex_attributes[vertex & CORNER_VERTEX].w); }

float2 height_uv(uint vertex) {
    uint index = vertex & CORNER_VERTEX;
    float3 uv = float3(asfloat(vertex_attributes[index].xy), 1);
    [branch] if (mesh.map_flags & UV_SECOND_SET) {
        uv.xy = (mesh.geometry_flags & INSTANCE_EXTRAS) ? asfloat(vertex_extras[index + mesh.extras_offset].xy) : 0;
    }
    return float2(dot(mesh.map_u, uv), dot(mesh.map_v, uv));
}

// At t, a smoothed edge is this times t (1 - t) off its chord: Phong tessellation (Boubekeur and Alexa 2008) with the
// shape factor 1/2, which fits circles. Both sides of the edge start from the same end.
float3 edge_bulge(PatchCorner start, PatchCorner end) {
    float3 bulge = 0;
    [branch] if (start.curve_end != NO_CURVE) {
        float3 chord = load_position(max(start.welded, end.welded)) - load_position(min(start.welded, end.welded));
        float3 first = patch_normal(start.curve_start);
        float3 second = patch_normal(start.curve_end);
        bulge = 0.5 * (second * dot(chord, second) - first * dot(chord, first));
    }
    return bulge;
}

// In the mesh's own space.
struct ControlPoint {
    float4 position : POSITION;    // w: see set_detail.
    float4 direction : DIRECTION;  // w: 0 if it is pinned, or else 1.
    float4 uvs : UVS;              // Inside the patch, and at the corner.
    float4 edge_uvs : EDGE_UVS;    // Along its edge, and along the one before.
    float4 curve : CURVE;          // Its edge's bulge, or the next control point along it. w: the corner's index.
#if IS_BEZIER
    float4 previous : PREVIOUS;
    float4 inner : INNER;  // w: see patch_bend.
    float4 weights : WEIGHTS;  // Of `position`, `curve`, `previous` and `inner`.
#endif
    uint4 draw : DRAW;  // y: its instance. See tessellation.hlsl, and for w set_detail.
};

uint sorted_corner(uint patch, uint rank) { return load_patch_corner(patch, rank).own >> CORNER_ORDER_SHIFT & 3; }

// Vertices would swim over fine detail as they move, so they read a mip with two texels between them. Filtering
// spreads each reading over those two; any more would wear peaks down. A shader is told how far apart they are.
void set_detail(inout ControlPoint control, PatchCorner corner, float factor) {
    control.position.w = mesh.by_shader ? corner.length / factor : log2(max(0.5 * corner.uv_length * mesh.texels_per_uv / factor, 1));
    control.draw.w = asuint(corner.uv_length / factor);
}

// Its detail is left at 0.
ControlPoint load_control_point(uint patch, uint index) {
    PatchCorner corner = load_patch_corner(patch, index);
    ControlPoint control = (ControlPoint)0;
    control.position = float4(load_position(corner.welded), 0);
    control.direction = float4(patch_normal(corner.welded), (corner.own & CORNER_PINNED) ? 0.0 : 1.0);
    control.uvs = float4(height_uv(corner.own), height_uv(corner.welded));
    control.edge_uvs = float4(height_uv(corner.next), height_uv(corner.previous));
#if IS_BEZIER
    control.curve = float4(load_position(corner.curve_start), index);
    control.previous = float4(load_position(corner.curve_start + 1), 0);
    control.weights = float4(control_weight(corner.own), control_weight(corner.curve_start), control_weight(corner.curve_start + 1),
                             control_weight(corner.curve_start + 2));
    // A flat patch has its control points at the thirds.
    float3 along = (load_position(load_patch_corner(patch, index + 1).welded) - control.position.xyz) / 3;
    float3 across = (load_position(load_patch_corner(patch, index + 3).welded) - control.position.xyz) / 3;
    float3 inner = load_position(corner.curve_start + 2);
    control.inner = float4(inner, max3(float3(distance(control.curve.xyz, control.position.xyz + along),
                                              distance(control.previous.xyz, control.position.xyz + across),
                                              distance(inner, control.position.xyz + along + across))));
#else
    control.curve = float4(edge_bulge(corner, load_patch_corner(patch, index + 1)), index);
#endif
    return control;
}

float greatest_displacement() { return max(-mesh.height_range.x, mesh.height_range.y); }

// How far the undisplaced surface near a corner may be from the flat patch, at most.
float patch_bend(ControlPoint control) {
#if IS_BEZIER
    return control.inner.w;
#else
    return length(control.curve.xyz);
#endif
}

// How far the surface at any one height may be from the flat patch between its corners at that height.
float patch_stray(ControlPoint controls[CORNERS]) {
    float stray = 0;
    [unroll] for (uint i = 0; i < CORNERS; i++) {
        float3 turn = controls[i].direction.xyz - controls[0].direction.xyz;
        stray = max(stray, 2 * patch_bend(controls[i]) + greatest_displacement() * dot(turn, turn));
    }
    return stray;
}

// A quad's corners are (0, 0), (1, 0), (1, 1) and (0, 1). `rest` is 1 - place.
float4 quad_weights(float2 place, float2 rest) {
    return float4(rest.x * rest.y, place.x * rest.y, place.x * place.y, rest.x * place.y);
}

// Of one end of a segment of an isoline. As Direct3D has it, no strand lies on the far edge, which is the next patch's.
float4 strand_weights(float2 along_and_rest, uint strand, uint strands) {
    float across = float(strand) / float(strands);
    return quad_weights(float2(along_and_rest.x, across), float2(along_and_rest.y, 1 - across));
}

// The weights as a corner sees them: its own, the next corner's, the opposite one's and the previous one's.
float4 weights_from(ControlPoint control, float4 w) {
    float index = control.curve.w;
#if CORNERS == 3
    return index == 0 ? w.xywz : index == 1 ? w.yzwx : w.zxwy;
#else
    return index == 0 ? w : index == 1 ? w.yzwx : index == 2 ? w.zwxy : w.wxyz;
#endif
}

// The first two cubic Bernstein polynomials.
float2 bernstein(float toward, float away) { return toward * toward * float2(toward, 3 * away); }

// Where the undisplaced surface is. `weights` has one for each corner, and 0 for the fourth of a triangle.
float3 base_position(ControlPoint controls[CORNERS], float4 weights) {
#if IS_BEZIER
    float4 sum = 0;
    [unroll] for (uint i = 0; i < CORNERS; i++) {
        float4 w = weights_from(controls[i], weights);
        float2 along = bernstein(w.x + w.w, w.y + w.z);
        float2 across = bernstein(w.x + w.y, w.z + w.w);
        float4 shares = along.xyxy * across.xxyy * controls[i].weights;
        sum = mad(float4(controls[i].position.xyz, 1), shares.x, sum);
        sum = mad(float4(controls[i].curve.xyz, 1), shares.y, sum);
        sum = mad(float4(controls[i].previous.xyz, 1), shares.z, sum);
        sum = mad(float4(controls[i].inner.xyz, 1), shares.w, sum);
    }
    return sum.xyz / sum.w;
#else
    float3 sum = 0;
    [unroll] for (uint edge = 0; edge < CORNERS; edge++) {
        float4 w = weights_from(controls[edge], weights);
        // A quad's bulges fade linearly across it, as in a Coons patch.
        sum = mad(controls[edge].curve.xyz, w.x * (w.y + w.z), sum);
    }
    [unroll] for (uint i = 0; i < CORNERS; i++) sum = mad(controls[i].position.xyz, weights_from(controls[i], weights).x, sum);
    return sum;
#endif
}

struct PatchPoint {
    float3 base;
    float3 direction;  // How far it moves for a displacement of 1.
    float3 position;
};

PatchPoint evaluate_patch(ControlPoint controls[CORNERS], float4 weights) {
    float4 direction = 0;
    float4 uv_and_detail = 0;
    [unroll] for (uint i = 0; i < CORNERS; i++) {
        // Across a UV seam, both patches read the border's heights from the same side (McDonald 2011, "Tessellation
        // on Any Budget").
        float4 w = weights_from(controls[i], weights);
        bool on_next = w.z + w.w == 0;
        bool on_previous = w.y + w.z == 0;
        float2 uv = on_next ? (on_previous ? controls[i].uvs.zw : controls[i].edge_uvs.xy)
                            : (on_previous ? controls[i].edge_uvs.zw : controls[i].uvs.xy);
        uv_and_detail = mad(float4(uv, controls[i].position.w, asfloat(controls[i].draw.w)), w.x, uv_and_detail);
        direction = mad(controls[i].direction, w.x, direction);
    }
    PatchPoint result;
    result.base = base_position(controls, weights);
    result.direction = direction.xyz * (direction.w * rsqrt(max(dot(direction.xyz, direction.xyz), 1e-12)));
#ifdef USER_DISPLACES
    float height = user_height(controls[0].draw.y, result.base, normalize_or(direction.xyz, float3(0, 1, 0)), uv_and_detail.xy, uv_and_detail.zw);
#else
    float height = read_height(uv_and_detail.xy, uv_and_detail.z) * mesh.height_factor + mesh.height_offset;
#endif
    result.position = result.base + result.direction * height;
    return result;
}

#endif
