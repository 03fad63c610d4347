// How finely a patch is cut: by its size on the screen, and by how far its heights and its curves would stray from
// fewer triangles. The includer defines SHAPE.
#ifndef BURNISH_PATCH_FACTORS_HLSLI
#define BURNISH_PATCH_FACTORS_HLSLI

#include "geometry/facing.hlsli"
#include "patches/relief_map.hlsli"
#include "raster/patch_draws.hlsli"

// Within a box of UVs, in the mesh's units: the range of the heights, their slope and their bend for each texel.
float3 relief_within(float2 low, float2 high) {
    float4 most = survey_within(low, high);
    return mesh.texels_per_uv > 0 ? float3(most.x + most.y, most.zw) * abs(mesh.height_factor) : 0;
}

// What the factor of a line across the surface depends on.
struct Span {
    float3 middle;
    float3 direction;
    float length;
    float texels;
    float bend;     // How far the surface strays from the line, were the height map flat.
    float3 relief;  // See relief_within.
};

// Cut into n pieces, a curve strays from them by its bend over n squared.
float choose_factor(Instance instance, Span span) {
    float factor = factor_by_size(instance, span.middle, span.length);
    // Nothing is known of a shader's heights.
    if (tessellation.mode < MODE_FIXED && !mesh.by_shader) {
        // An error is allowed of 1% of the relief, within bounds on the screen.
        float pixels = pixels_per_unit(instance, span.middle);
        float relief_pixels = (mesh.height_range.y - mesh.height_range.x) * pixels;
        float limit = tessellation.edge_pixels / 12;
        float allowed = (relief_pixels > 0 ? clamp(relief_pixels / 100, limit / 5, limit) : limit / 2) / pixels;
        float by_heights = min(span.texels * sqrt(span.relief.z / (8 * allowed)), span.texels * span.relief.y / allowed);
        // Heights that all lie within the error need no vertices, however rough they are.
        by_heights = min(by_heights, 2 * span.texels) * saturate(span.relief.x / allowed - 0.5);
        factor = min(factor, length(float2(by_heights, sqrt(span.bend / allowed))));

        // Errors show most against the background.
        float3 to_eye = tessellation.eye.xyz - world_point(instance, span.middle) * tessellation.eye.w;
        float facing = dot(normalize_or(to_eye, 0), normalize_or(mul(normal_matrix(instance), span.direction), 0));
        factor *= 1.25 - 0.25 * smoothstep(0, 0.3, abs(facing));
    }
    return clamp(factor, 1, tessellation.cap);
}

// Depends on the edge's two ends alone, and takes them in the order that the other patch does.
Span edge_span(uint patch, uint edge) {
    PatchCorner start = load_patch_corner(patch, edge);
    PatchCorner end = load_patch_corner(patch, edge + 1);
    bool forward = start.welded < end.welded;
    uint2 welded = forward ? uint2(start.welded, end.welded) : uint2(end.welded, start.welded);
    float2 first_uv = height_uv(forward ? start.next : end.previous);
    float2 second_uv = height_uv(forward ? end.previous : start.next);
    float3 first = load_position(welded.x);
    float3 second = load_position(welded.y);
    float3 turn = patch_normal(welded.y) - patch_normal(welded.x);

    Span span;
    span.middle = (first + second) / 2;
    span.direction = patch_normal(welded.x) + turn / 2;
    span.length = distance(first, second);
    span.texels = length((second_uv - first_uv) * mesh.map_size);
    span.relief = relief_within(min(first_uv, second_uv), max(first_uv, second_uv));
#if IS_BEZIER
    float3 near = load_position(forward ? start.curve_start : end.curve_start + 1);
    float3 far = load_position(forward ? end.curve_start + 1 : start.curve_start);
    span.length = distance(first, near) + distance(near, far) + distance(far, second);
    span.bend = 0.75 * max(length(first - 2 * near + far), length(near - 2 * far + second));
    span.bend = max(span.bend, span.length * length(turn) / 4);  // The surface may twist about a straight edge.
#else
    span.bend = length(edge_bulge(start, end)) / 4;
#endif
    span.bend += greatest_displacement() * dot(turn, turn) / 8;
    return span;
}

// Bounds the normals of the displaced patch, as those of its corners widened by its steepest slope.
void find_cone(inout Cluster bounds, ControlPoint controls[CORNERS], float slope) {
    float3 a = controls[1].position.xyz - controls[0].position.xyz;
    float3 b = controls[CORNERS - 1].position.xyz - controls[0].position.xyz;
    float size = max(length(a), length(b));
    float3 plane = cross(a / size, b / size);
    float width = length(plane) * size;
    float3 axis = normalize_or(plane, 0);

    float spread = 0;
    float texels = 0;
    bool even = !mesh.by_shader;
    [unroll] for (uint i = 0; i < CORNERS; i++) {
        ControlPoint control = controls[i];
        float turn = distance(control.direction.xyz, axis);
        float off_plane = abs(dot(control.position.xyz - controls[0].position.xyz, axis));
        spread = max(spread, turn + 2 * (greatest_displacement() * turn + 2 * patch_bend(control) + off_plane) / width);
        texels = max(texels, length((control.uvs.xy - controls[0].uvs.xy) * mesh.map_size));
        // Heights step at a seam, and toward a pinned corner.
        even = even && all(control.uvs.xy == control.uvs.zw) && all(control.uvs.xyxy == control.edge_uvs) && control.direction.w > 0;
    }
    // The slope is doubled for the triangles that stand for it, and angles are taken at their tangents' size.
    float angle = spread + 2 * slope * texels / width + 0.05;
    bounds.cone_axis = pack_direction(axis);
    bounds.cone_sine = even && angle < 1.4 ? sin(angle) : NO_CONE;
}

// By a sphere that holds the patch at any height, and the cone of its normals.
bool is_hidden(ControlPoint controls[CORNERS], Instance instance, float slope) {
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

    Cluster bounds = (Cluster)0;
    bounds.center = center;
    bounds.extent.x = radius;
    find_cone(bounds, controls, slope);
    bool single_sided = !(instance.flags & INSTANCE_DOUBLE_SIDED);
    return outside_frustum(instance, center, radius) || (single_sided && faces_away(bounds, eye_in_mesh(instance, tessellation.eye)));
}

void choose_factors(inout PatchDraw draw, Instance instance) {
    ControlPoint controls[CORNERS] = EACH_CORNER(load_control_point, draw.patch);
    float2 low = 3e38;
    float2 high = -3e38;
    Span whole = (Span)0;
    [unroll] for (uint i = 0; i < CORNERS; i++) {
        low = min(low, controls[i].uvs.xy);
        high = max(high, controls[i].uvs.xy);
        whole.middle += controls[i].position.xyz / CORNERS;
        whole.direction += controls[i].direction.xyz;
        whole.bend = max(whole.bend, patch_bend(controls[i]) / 2);
    }
    whole.relief = relief_within(low, high);
    draw.hidden = tessellation.culling && is_hidden(controls, instance, whole.relief.y);

    // The inside is cut as the edges that run alongside it, but by its own relief.
    float4 lengths = 0;
    float4 texels = 0;
    draw.edges = 0;
    [loop] for (uint edge = 0; edge < CORNERS; edge++) {
        Span span = edge_span(draw.patch, edge);
        bool4 is_this = edge == uint4(0, 1, 2, 3);
        draw.edges = is_this ? choose_factor(instance, span) : draw.edges;
        lengths = is_this ? span.length : lengths;
        texels = is_this ? span.texels : texels;
        whole.bend = max(whole.bend, span.bend);
    }
#if CORNERS == 3
    whole.length = dot(lengths, 1.0 / 3);
    whole.texels = dot(texels, 1.0 / 3);
    draw.inside = choose_factor(instance, whole);
#else
    float3 twist = controls[0].position.xyz - controls[1].position.xyz + controls[2].position.xyz - controls[3].position.xyz;
    whole.bend += abs(dot(twist, normalize_or(whole.direction, 0))) / 4;
    [unroll] for (uint axis = 0; axis < 2; axis++) {
        whole.length = max(lengths[axis], lengths[axis + 2]);
        whole.texels = max(texels[axis], texels[axis + 2]);
        draw.inside[axis] = choose_factor(instance, whole);
    }
#endif
    // A grid needs a line for each point of its border.
    float2 finest = max(draw.edges.xy, draw.edges.zw);
    if (tessellation.diced || IS_ISOLINE) draw.inside = max(draw.inside, CORNERS == 3 ? max(finest, finest.yx) : finest);
}

#endif
