// The surface that a ray has hit, as the code that shades pixels takes it.
#ifndef BURNISH_CONTACT_HLSLI
#define BURNISH_CONTACT_HLSLI

#include "shading/patch_surface.hlsli"
#include "tracing/path.hlsli"

struct Contact {
    Surface surface;  // Rays meet both sides of everything, so it always faces the ray.
    bool from_front;
    bool double_sided;
    float margin;  // More than the rounding error of its position.
    float cone_width;
};

// How the weights of a triangle's corners change for a step beside the ray.
float3 weights_beside(TrianglePoint at, float3 direction, float3 beside) {
    Tangents edges = {at.edge1, at.edge2};
    float2 along = step_along(edges, direction, beside);
    return float3(-along.x - along.y, along);
}

Contact contact_of(Arrival arrival, Path path, uint slots) {
    Hit hit = arrival.hit;
    VisibleCluster visible = (VisibleCluster)0;
    visible.instance_index = hit.instance;
    visible.instance = load_instance(hit.instance);
    Instance instance = visible.instance;

    uint3 vertices = hit.first_vertex + (uint3(hit.corners, hit.corners >> 8, hit.corners >> 16) & 0xff);
    TrianglePoint at = point_of_triangle(instance, vertices, float3(1 - hit.weights.x - hit.weights.y, hit.weights), -path.direction);

    // The cone's section is an ellipse, whose long axis lies in the plane of incidence.
    Contact contact;
    contact.cone_width = path.cone_width + path.cone_spread * abs(hit.distance);
    float3 across, along;
    basis_around(path.direction, across, along);
    across = normalize_or(cross(path.direction, at.normal), across) * contact.cone_width;
    along = cross(path.direction, across);
    bool is_line = (instance.flags & (INSTANCE_LINES | INSTANCE_POINTS)) != 0;
    at.weights_dx = is_line ? 0 : weights_beside(at, path.direction, across);
    at.weights_dy = is_line ? 0 : weights_beside(at, path.direction, along);
#if PATCHES
    bool is_copy = (instance.flags & INSTANCE_DISPLACED_COPY) != 0;
    float3 on_copy = at.position;
    if (is_copy) {
        at.weights_dx = float3(-1, 1, 0);
        at.weights_dy = float3(-1, 0, 1);
        if (arrival.source != TRACED) at.position = path.origin + path.direction * hit.distance;
    }
#endif

    Surface surface = interpolate_surface(visible, at, 0);
    surface.to_eye = -path.direction;
    // Only rays that leave on the path's side start above a coarser level of detail, whose error is an estimate.
    float3 lift = 2 * (surface.position - at.position);
    surface.shadow_offset = dot(lift, path.direction) > 0 ? -lift : lift;
    surface.position = at.position;
#if PATCHES
    [branch] if (is_copy) {
        float3 base_normal = surface.normal;
        add_patch_detail(surface, at, instance, across, along, slots);
        if (arrival.source != TRACED) leave_copy(surface, at, on_copy, base_normal, arrival.source == RASTERISED_BACK ? -1 : 1);
    }
#endif
    contact.double_sided = (instance.flags & INSTANCE_DOUBLE_SIDED) || is_line;
    contact.from_front = dot(surface.geometric_normal, path.direction) < 0;
    surface.flags |= INSTANCE_DOUBLE_SIDED;
    face_the_eye(surface);
    contact.surface = surface;
    contact.margin = 2e-6 * (max3(abs(at.position) + abs(at.edge1) + abs(at.edge2)) + max3(abs(world_point(instance, 0))));
    return contact;
}

// Where a ray in this direction starts.
float3 origin_beside(Contact contact, float3 direction) {
    float3 normal = contact.surface.geometric_normal;
    bool crosses = dot(normal, direction) < 0;
    return contact.surface.position + (crosses ? -normal * contact.margin : normal * contact.margin + contact.surface.shadow_offset);
}

// Smooth normals can send a ray to the wrong side of the flat triangle. Its mirror image keeps the energy.
float3 on_its_side(Contact contact, float3 direction, bool crosses) {
    float3 flat = contact.surface.geometric_normal;
    return (dot(direction, flat) < 0) != crosses ? reflect(direction, flat) : direction;
}

#endif
