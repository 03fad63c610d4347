// Rebuilds what a vertex shader would have interpolated, from a triangle's identity and a place on the screen.
// The camera's ray is intersected with the triangle, and so are its derivatives (Igehy 1999, "Tracing Ray
// Differentials"), which gives exact texture footprints even where neighbouring pixels show other triangles.
#ifndef BURNISH_SURFACE_HLSLI
#define BURNISH_SURFACE_HLSLI

#include "core/frame.hlsli"
#include "raster/visible.hlsli"

// A point of a triangle, and how it moves for a step of one pixel.
struct TrianglePoint {
    uint3 vertices;
    float3 weights;
    float3 weights_dx;
    float3 weights_dy;
    float3 position;
    float3 edge1;  // In world space, from the first corner.
    float3 edge2;
    float3 normal;  // Toward the side from which the corners go counter-clockwise.
};

// What relief_shadow.hlsli needs to know of the height map at a point.
struct FineRelief {
    float3x3 map_from_world;  // Takes a step to the map's UVs, and to a height along the undisplaced normal.
    float2 uv;
    float mip;
    float height;  // Along that normal, of a texel of 1.
    float reach;   // Of the shadows that the displaced copy lacks. 0 if it is as fine as the picture.
};

struct Surface {
    uint instance_index;
    uint flags;  // INSTANCE_.
    uint material;
    float2 pixel;  // Where on the screen it is shaded.
    float3 position;
    float3 position_dx;
    float3 position_dy;
    float3 to_eye;
    float view_distance;      // Along the view axis.
    float3 geometric_normal;  // These four are turned toward the eye's side.
    float3 normal;
    float3 tangent;
    float3 bitangent;
    float normal_variance;  // Of the smooth normal within the pixel.
    float3 bulge;           // From the flat triangle to the curved surface that its normals describe.
    float4 uvs;             // Both sets.
    float4 uvs_dx;
    float4 uvs_dy;
    float4 color;
    float3 mesh_scale;
    // From `position` to where shadow maps are read and rays start: they know only a coarser copy of a patch.
    float3 shadow_offset;
    float3 shadow_normal;  // Of the triangle that they know there, on either side.
    float relief_width;  // In UVs. `normal` already has the slopes of a height map down to this scale.
    FineRelief relief;
};

// The barycentric coordinates of an offset within the triangle's plane, given the basis that is dual to its edges.
float3 weights_of(float3 offset, float3 dual1, float3 dual2, float total) {
    float2 last = float2(dot(offset, dual1), dot(offset, dual2));
    return float3(total - last.x - last.y, last);
}

TrianglePoint locate(VisibleCluster visible, uint index, float2 pixel) {
    TrianglePoint at;
    at.vertices = visible.cluster.first_vertex + load_corners(visible.cluster, index);
    bool is_line = (visible.instance.flags & (INSTANCE_LINES | INSTANCE_POINTS)) != 0;
    if (is_line) at.vertices = visible.cluster.first_vertex + index / 2 * 4 + uint3(0, 2, 0);

    float3 first = load_position(at.vertices.x);
    float3 corner = world_point(visible.instance, first);
    at.edge1 = mul(linear_part(visible.instance), load_position(at.vertices.y) - first);
    at.edge2 = mul(linear_part(visible.instance), load_position(at.vertices.z) - first);

    float3 origin = camera_ray_origin(pixel);
    float3 direction = camera_ray_direction(pixel);
    // A line becomes a triangle that faces the eye, and a point one of any size.
    if (is_line) at.edge2 = cross(at.edge1, direction);

    // Working at the triangle's own scale keeps products of four lengths in range.
    float inverse_size = rcp(max(max3(max(abs(at.edge1), abs(at.edge2))), 1e-30));
    float3 edge1 = at.edge1 * inverse_size;
    float3 edge2 = at.edge2 * inverse_size;
    float3 plane = cross(edge1, edge2);
    float area_squared = dot(plane, plane);
    bool degenerate = area_squared < 1e-30;
    at.normal = degenerate ? -normalize(direction) : plane * rsqrt(area_squared);
    float3 dual1 = degenerate ? 0 : cross(edge2, plane) / area_squared * inverse_size;
    float3 dual2 = degenerate ? 0 : cross(plane, edge1) / area_squared * inverse_size;

    float approach = dot(direction, at.normal);
    float inverse_approach = (approach < 0 ? -1 : 1) / max(abs(approach), 1e-6);
    float along = dot(corner - origin, at.normal) * inverse_approach;
    float3 step_x = frame.origin_dx + frame.direction_dx * along;
    float3 step_y = frame.origin_dy + frame.direction_dy * along;
    at.weights_dx = weights_of(step_x - direction * (dot(step_x, at.normal) * inverse_approach), dual1, dual2, 0);
    at.weights_dy = weights_of(step_y - direction * (dot(step_y, at.normal) * inverse_approach), dual1, dual2, 0);

    // Snapping can put a sample just outside its triangle, which is far outside for one that is seen edge-on.
    at.weights = saturate(weights_of(origin - corner + direction * along, dual1, dual2, 1));
    if (is_line) at.weights = float3(1 - at.weights.y, at.weights.y, 0);
    at.weights /= at.weights.x + at.weights.y + at.weights.z;
    at.position = corner + at.edge1 * at.weights.y + at.edge2 * at.weights.z;
    return at;
}

// Without its derivatives. One that has no area gets the normal `otherwise`.
TrianglePoint point_of_triangle(Instance instance, uint3 vertices, float3 weights, float3 otherwise) {
    TrianglePoint at = (TrianglePoint)0;
    at.vertices = vertices;
    at.weights = weights;
    float3 first = load_position(vertices.x);
    at.edge1 = mul(linear_part(instance), load_position(vertices.y) - first);
    at.edge2 = mul(linear_part(instance), load_position(vertices.z) - first);
    at.position = world_point(instance, first) + at.edge1 * weights.y + at.edge2 * weights.z;
    at.normal = normalize_or(cross(normalize_or(at.edge1, 0), normalize_or(at.edge2, 0)), otherwise);
    return at;
}

// By differences, so that a constant stays exactly constant and large coordinates lose nothing.
float4 interpolate(float4 a, float4 b, float4 c, float3 weights, float total) {
    return a * total + (b - a) * weights.y + (c - a) * weights.z;
}

// Each corner's is made a unit vector before they are blended, or an uneven scale would change their weights.
// The matrix has entries of about 1.
float3 world_direction(float3x3 m, uint packed) {
    float3 direction = mul(m, unpack_direction(packed));
    return direction * rsqrt(max(dot(direction, direction), 1e-36));
}

float3x3 world_directions(float3x3 m, uint a, uint b, uint c) {
    return float3x3(world_direction(m, a), world_direction(m, b), world_direction(m, c));
}

// The directions in which u grows and v shrinks, for a mesh without tangents.
void frame_from_uvs(inout Surface surface, TrianglePoint at, float2 uv1, float2 uv2) {
    float side = uv1.x * uv2.y - uv1.y * uv2.x < 0 ? -1 : 1;
    float3 along_u = (at.edge1 * uv2.y - at.edge2 * uv1.y) * side;
    float3 along_v = (at.edge2 * uv1.x - at.edge1 * uv2.x) * side;
    basis_around(surface.normal, surface.tangent, surface.bitangent);
    surface.tangent = normalize_or(along_u - surface.normal * dot(along_u, surface.normal), surface.tangent);
    surface.bitangent = cross(surface.normal, surface.tangent);
    if (dot(surface.bitangent, along_v) > 0) surface.bitangent = -surface.bitangent;
}

// The mean height above a point of the corners' tangent planes (Hanika 2021, "Hacking the Shadow Terminator").
float bulge_height(TrianglePoint at, float3x3 normals) {
    float3 offset = at.edge1 * at.weights.y + at.edge2 * at.weights.z;
    return dot(at.weights, float3(dot(-offset, normals[0]), dot(at.edge1 - offset, normals[1]),
                                  dot(at.edge2 - offset, normals[2])));
}

// The surface as its front sees it.
Surface interpolate_surface(VisibleCluster visible, TrianglePoint at, float2 pixel) {
    Instance instance = visible.instance;
    float mirror = (instance.flags & INSTANCE_MIRRORED) ? -1 : 1;

    Surface surface;
    surface.instance_index = visible.instance_index;
    surface.flags = instance.flags;
    surface.material = instance.material;
    surface.pixel = pixel;
    surface.shadow_offset = 0;
    surface.relief_width = 0;
    surface.relief = (FineRelief)0;
    surface.position = at.position;
    surface.position_dx = at.edge1 * at.weights_dx.y + at.edge2 * at.weights_dx.z;
    surface.position_dy = at.edge1 * at.weights_dy.y + at.edge2 * at.weights_dy.z;
    surface.to_eye = -normalize(camera_ray_direction(pixel));
    surface.view_distance = -affine_row(frame.view_from_world[2], at.position);
    surface.geometric_normal = at.normal * mirror;
    surface.shadow_normal = surface.geometric_normal;
    float3x3 axes = transpose(linear_part(instance));
    surface.mesh_scale = float3(length(axes[0]), length(axes[1]), length(axes[2]));

    surface.normal = surface.geometric_normal;
    surface.normal_variance = 0;
    surface.bulge = 0;
    if (instance.flags & INSTANCE_NORMALS) {
        float3x3 normals = world_directions(normal_matrix(instance), vertex_positions[at.vertices.x].w,
                                            vertex_positions[at.vertices.y].w, vertex_positions[at.vertices.z].w);
        surface.normal = normalize_or(mul(at.weights, normals), surface.normal);
        float3 change_x = mul(at.weights_dx, normals);
        float3 change_y = mul(at.weights_dy, normals);
        surface.normal_variance = dot(change_x, change_x) + dot(change_y, change_y);
        surface.bulge = surface.normal * bulge_height(at, normals);
    }

    uint4 a = vertex_attributes[at.vertices.x];
    uint4 b = vertex_attributes[at.vertices.y];
    uint4 c = vertex_attributes[at.vertices.z];
    float4 uvs_a = float4(asfloat(a.xy), 0, 0);
    float4 uvs_b = float4(asfloat(b.xy), 0, 0);
    float4 uvs_c = float4(asfloat(c.xy), 0, 0);
    float4 color_a, color_b, color_c;
    load_extras(instance, at.vertices.x, uvs_a.zw, color_a);
    load_extras(instance, at.vertices.y, uvs_b.zw, color_b);
    load_extras(instance, at.vertices.z, uvs_c.zw, color_c);
    surface.uvs = interpolate(uvs_a, uvs_b, uvs_c, at.weights, 1);
    surface.uvs_dx = interpolate(uvs_a, uvs_b, uvs_c, at.weights_dx, 0);
    surface.uvs_dy = interpolate(uvs_a, uvs_b, uvs_c, at.weights_dy, 0);
    surface.color = interpolate(color_a, color_b, color_c, at.weights, 1);

    // What shadows and rays see may be above a coarser level by that one's error. Kept in `shadow_offset`, this would
    // cost every scene some registers.
    float level_error = (instance.flags & INSTANCE_DISPLACED_COPY) ? 0 : asfloat(a.w << 16) * max3(surface.mesh_scale);
    surface.position += at.normal * (dot(at.normal, surface.to_eye) < 0 ? -level_error : level_error);

    surface.tangent = 0;
    surface.bitangent = 0;
    if (instance.flags & INSTANCE_TANGENTS) {
        float3x3 turn = linear_part(instance) / largest_entry(linear_part(instance));
        surface.tangent = normalize_or(mul(at.weights, world_directions(turn, a.z, b.z, c.z)), 0);
        surface.bitangent = cross(surface.normal, surface.tangent) * (asfloat(a.w) < 0 ? -mirror : mirror);
    } else {
        frame_from_uvs(surface, at, uvs_b.xy - uvs_a.xy, uvs_c.xy - uvs_a.xy);
    }
    return surface;
}

// glTF lights a back face with its whole frame reversed. Lines and points have no back.
void face_the_eye(inout Surface surface) {
    float side = dot(surface.geometric_normal, surface.to_eye) < 0 ? -1 : 1;
    surface.geometric_normal *= side;
    if (!(surface.flags & INSTANCE_DOUBLE_SIDED) || (surface.flags & (INSTANCE_LINES | INSTANCE_POINTS))) return;
    surface.normal *= side;
    surface.tangent *= side;
    surface.bitangent *= side;
}

#endif
