// The surface of a tessellated mesh at one pixel. Its displaced copy gives the attributes of the undisplaced surface,
// the depth buffer the position, and the height map the normal, at the pixel's own scale. So shading does not change
// with the factors, and is the same where the copy itself is drawn.
#ifndef BURNISH_PATCH_SURFACE_HLSLI
#define BURNISH_PATCH_SURFACE_HLSLI

#include "raster/fragment.hlsli"
#include "patches/height_map.hlsli"
#include "materials/material_rows.hlsli"
#include "patches/patch_stages.hlsli"
#include "shading/surface.hlsli"

// Where a sample shows an instance with INSTANCE_PATCHED: its depth with BACK_FACE, and its place in its triangle.
Texture2D<uint2> patch_places;

// The derivatives of a surface along the two edges of a triangle of the copy.
struct Tangents {
    float3 first;
    float3 second;
};

// A normal map supplies what is finer than this many pixels, and than this many texels of the height map: it is
// filtered better, and has more bits for a slope.
static const float2 NORMAL_MAP_TAKES_OVER = float2(3, 4);

// `first` and `second` are the tangents in texels, and a pixel spans so many `texels`.
FineRelief fine_relief(Tangents tangents, float3 normal, float2 first, float2 second, float2 size, float texels) {
    float scale = max(max3(max(abs(tangents.first), abs(tangents.second))), 1e-30);
    float3 plane = cross(tangents.first / scale, tangents.second / scale);
    float volume = dot(plane, normal) * scale;
    float3 along_first = cross(tangents.second / scale, normal) / volume;
    float3 along_second = cross(normal, tangents.first / scale) / volume;

    FineRelief relief = (FineRelief)0;
    relief.map_from_world = float3x3((first.x * along_first + second.x * along_second) / size.x,
                                     (first.y * along_first + second.y * along_second) / size.y, normal);
    relief.mip = log2(max(texels, 1));
    // The copy's heights are read two texels of their mip apart, so it lacks what is shorter than some two segments.
    float segment = sqrt(abs(first.x * second.y - first.y * second.x));
    relief.reach = 3 * scale * sqrt(length(plane)) * smoothstep(2, 4, segment / max(texels, 1));
    return relief;
}

// Adds the height map's slope to the tangents (Blinn 1978, "Simulation of Wrinkled Surfaces"). `surface` has its UVs'
// derivatives along the edges.
void add_relief(inout Tangents tangents, inout Surface surface, float3 direction, float pixel_size, bool has_normal_map) {
    SlotMapping mapping = load_mapping(surface.material, SLOT_DISPLACEMENT);
    float2 size;
    height_map.GetDimensions(size.x, size.y);
    float2 uv = map_uv(mapping, surface.uvs, 1);
    float2 first = map_uv(mapping, surface.uvs_dx, 0) * size;
    float2 second = map_uv(mapping, surface.uvs_dy, 0) * size;

    float area = length(cross(tangents.first / pixel_size, tangents.second / pixel_size));
    float slant = max(abs(dot(surface.normal, surface.to_eye)), 0.25);
    float texels = sqrt(abs(first.x * second.y - first.y * second.x) / max(area * slant, 1e-30));
    float width = has_normal_map ? max(texels * NORMAL_MAP_TAKES_OVER.x, NORMAL_MAP_TAKES_OVER.y) : max(texels, 1);

    surface.relief = fine_relief(tangents, surface.normal, first, second, size, texels);
    surface.relief.uv = uv;
    surface.relief.height = material_row(surface.material, ROW_DISPLACEMENT).x * dot(direction, surface.normal);

    float mip = log2(width);
    float3 reach = float3(0.5 * width / size, 0);
    float2 slope = float2(read_height(uv + reach.xz, mip) - read_height(uv - reach.xz, mip),
                          read_height(uv + reach.zy, mip) - read_height(uv - reach.zy, mip));
    slope *= material_row(surface.material, ROW_DISPLACEMENT).x / width;
    tangents.first += direction * dot(slope, first);
    tangents.second += direction * dot(slope, second);
    surface.relief_width = 1.4 * width * rsqrt(abs(mapping.u.x * mapping.v.y - mapping.u.y * mapping.v.x) * size.x * size.y + 1e-30);
}

#ifdef USER_DISPLACES
#include "custom/user_relief.hlsli"
#endif

// How far along each tangent a step beside a ray leads, by Cramer's rule.
float2 step_along(Tangents tangents, float3 ray, float3 beside) {
    float size = max(max3(max(abs(tangents.first), abs(tangents.second))), 1e-30);
    float3 first = tangents.first / size;
    float3 second = tangents.second / size;
    float3 plane = cross(first, second);
    // The drawn surface may show where the smooth one is edge-on.
    float volume = dot(plane, ray);
    volume = (volume < 0 ? -1 : 1) * max(abs(volume), 0.1 * length(plane) + 1e-30);
    return float2(dot(cross(beside, second), ray), dot(cross(first, beside), ray)) / volume / size;
}

// Turns the shading frame to a new normal.
void tilt_frame(inout Surface surface, float3 normal) {
    float3 halfway = (surface.normal + normal) / max(1 + dot(surface.normal, normal), 1e-6);
    surface.tangent -= halfway * dot(surface.tangent, normal);
    surface.bitangent -= halfway * dot(surface.bitangent, normal);
    surface.normal = normal;
}

// Beneath its copy a point would be in that one's shadow, and so would a slope that only the copy turns from the light.
void lift_over_copy(inout Surface surface, TrianglePoint at, float3 on_copy, float3 up) {
    float size = (length(at.edge1) + length(at.edge2)) / 2;
    float disagreement = length(cross(surface.normal, surface.shadow_normal));
    // A coarser patch is beside its place on the copy too, which beside a steep slope is beneath it.
    float3 to_copy = on_copy - at.position;
    surface.shadow_offset = to_copy + up * (max(-dot(to_copy, up), 0) + 0.25 * size * disagreement);
}

// Makes the surface of a displaced copy that of the patch. `surface` has its UVs' derivatives along the edges of `at`,
// and gets them for these steps beside its ray.
void add_patch_detail(inout Surface surface, TrianglePoint at, Instance instance, float3 step_x, float3 step_y, uint slots) {
    // The copy's edges, with their own relief taken out.
    float3x3 m = linear_part(instance);
    float3 direction = mul(m, normalize_or(mul(surface.normal, m), 0));
    float3 flatten = direction / max(dot(direction, surface.normal), 1e-30);
    Tangents tangents = {at.edge1 - flatten * dot(at.edge1, surface.normal), at.edge2 - flatten * dot(at.edge2, surface.normal)};
    bool displaced = (slots & (1u << SLOT_DISPLACEMENT)) != 0;
    [branch] if (displaced) add_relief(tangents, surface, direction, length(step_x), (slots & (1u << SLOT_NORMAL)) != 0);
#ifdef USER_DISPLACES
    [branch] if (displacement_bound(surface.material) > 0) {
        add_user_relief(tangents, surface, at, direction, length(step_x));
        displaced = true;
    }
#endif
    [branch] if (displaced) {
        float3 normal = normalize_or(cross(normalize_or(tangents.first, 0), normalize_or(tangents.second, 0)), surface.normal);
        tilt_frame(surface, dot(normal, surface.normal) < 0 ? -normal : normal);
    }

    float2 dx = step_along(tangents, surface.to_eye, step_x);
    float2 dy = step_along(tangents, surface.to_eye, step_y);
    surface.position_dx = tangents.first * dx.x + tangents.second * dx.y;
    surface.position_dy = tangents.first * dy.x + tangents.second * dy.y;
    float4 first_uvs = surface.uvs_dx;
    surface.uvs_dx = first_uvs * dx.x + surface.uvs_dy * dx.y;
    surface.uvs_dy = first_uvs * dy.x + surface.uvs_dy * dy.y;
    surface.normal_variance *= (dot(dx, dx) + dot(dy, dy)) / 2;
}

// For a point that the tessellator drew. `side` is -1 for a back face, and `up` the undisplaced normal.
void leave_copy(inout Surface surface, TrianglePoint at, float3 on_copy, float3 up, float side) {
    lift_over_copy(surface, at, on_copy, up * side);
    // The smooth normal stands for the triangle's, on the side of it that was drawn.
    float short_by = max(0.02 - side * dot(surface.normal, surface.to_eye), 0);
    surface.geometric_normal = normalize(surface.normal + surface.to_eye * side * short_by);
}

// As interpolate_surface, for any instance.
Surface patch_surface(VisibleCluster visible, TrianglePoint at, Fragment fragment, uint slots) {
    Instance instance = visible.instance;
    bool is_copy = (instance.flags & INSTANCE_DISPLACED_COPY) != 0;
    bool patched = (instance.flags & INSTANCE_PATCHED) != 0;
    float2 pixel = fragment_position(fragment);

    uint2 stored = 0;
    float3 on_copy = at.position;
    if (patched) {
        stored = patch_places[first_texel(fragment)];
        float2 place = unpack_place(stored.y);
        on_copy += at.edge1 * (place.x - at.weights.y) + at.edge2 * (place.y - at.weights.z);
        at.weights = float3(1 - place.x - place.y, place);
        at.position = world_from_depth(fragment_position(single_texel(first_texel(fragment))), asfloat(stored.x & ~BACK_FACE));
    }
    if (is_copy) {
        at.weights_dx = float3(-1, 1, 0);
        at.weights_dy = float3(-1, 0, 1);
    }
    Surface surface = interpolate_surface(visible, at, pixel);
    if (!is_copy) return surface;

    float3 base_normal = surface.normal;
    add_patch_detail(surface, at, instance, frame.origin_dx + frame.direction_dx * surface.view_distance,
                     frame.origin_dy + frame.direction_dy * surface.view_distance, slots);
    if (patched) leave_copy(surface, at, on_copy, base_normal, (stored.x & BACK_FACE) ? -1 : 1);
    return surface;
}

#endif
