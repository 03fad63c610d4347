// Shades the fragments of one bin.
//! cs shade MATERIAL=0,1,2,3 LIGHTS=0,1 PATCHES=0,1
//! cs shade_layer MATERIAL=1,2,3 LIGHTS=0,1 PATCHES=0,1
//! cs inspect PATCHES=0,1
//! cs gather_lights PATCHES=0,1

#ifndef MATERIAL
#define MATERIAL 3
#define LIGHTS 1
#endif

#include "shading/ambient.hlsli"
#include "shading/direct_light.hlsli"
#include "shading/display.hlsli"
#include "raster/fragment.hlsli"
#include "shading/inspect.hlsli"
#include "shading/inspect_lights.hlsli"
#include "shading/light_meter.hlsli"
#include "core/packing.hlsli"
#include "shading/patch_surface.hlsli"
#include "shading/reflector.hlsli"
#include "shading/transmission.hlsli"

ConstantBuffer<ShadeConstants> root;
Buffer<uint> bin_ranges;
Buffer<uint> fragments;
Texture2D<uint> identities;
Texture2D<uint2> screen_openness;
Texture2D<uint4> traced_lights;
Buffer<float> view_levels;        // Each view's white comes first.
Texture2D<float4> earlier_light;  // From gather_lights, or from area_shading.hlsl.
Buffer<float> view_exposures;     // In EV.
RWTexture2D<float4> color;
RWTexture2D<uint4> reflectors;

// What one thread shades.
struct Job {
    Fragment fragment;
    VisibleCluster visible;
    TrianglePoint at;
    Surface surface;
};

// Returns false if this thread has nothing to do.
bool find_job(uint3 group, uint lane, out Job job) {
    job = (Job)0;
    if (root.every_pixel) {
        uint2 pixel = group.xy * uint2(8, SHADE_GROUP / 8) + uint2(lane % 8, lane / 8);
        if (any(pixel >= atlas_texels())) return false;
        job.fragment = single_texel(pixel);
    } else {
        uint index = flat_group(group) * SHADE_GROUP + lane;
        if (index >= bin_ranges[root.bin * BIN_WORDS + BIN_COUNT]) return false;
        job.fragment = unpack_fragment(fragments[bin_ranges[root.bin * BIN_WORDS + BIN_FIRST] + index]);
    }
    uint identity = identities[first_texel(job.fragment)];
    if (identity == 0) return false;

    enter_view_at(first_texel(job.fragment));
    float2 pixel = fragment_position(job.fragment);
    job.visible = load_visible(visible_of(identity));
    job.at = locate(job.visible, triangle_of(identity), pixel);
#if PATCHES
    job.surface = patch_surface(job.visible, job.at, job.fragment, root.slots);
#else
    job.surface = interpolate_surface(job.visible, job.at, pixel);
#endif
    face_the_eye(job.surface);
    job.surface.normal_variance *= square(root.footprint);
    job.surface.position_dx *= root.footprint;
    job.surface.position_dy *= root.footprint;
    job.surface.uvs_dx *= root.footprint;
    job.surface.uvs_dy *= root.footprint;
    return true;
}

Bsdf load_bsdf(Surface surface, uint slots) {
    Material material = read_material(surface, slots);
    if (root.specular_aa) {
        material.roughness = antialiased_roughness(material.roughness, surface.normal_variance);
        material.clearcoat_roughness = antialiased_roughness(material.clearcoat_roughness, surface.normal_variance);
    }
    return make_bsdf(material, surface);
}

Openness openness_at(Surface surface) {
    Openness openness = all_open();
    [branch] if (root.ambient_occlusion) openness = unpack_openness(screen_openness[view_corner + uint2(surface.pixel)]);
    return openness;
}

TracedLight traced_light_at(Fragment fragment) {
    TracedLight traced = {float4(0, 0, 0, 1), float4(0, 0, 0, 1)};
    [branch] if (root.traced) {
        float white = view_levels[view_index];
        traced = unpack_traced_light(traced_lights[first_texel(fragment)], white > 0 ? white : 1);
    }
    return traced;
}

void add_earlier_light(Fragment fragment, inout Radiance light, inout float incident) {
    [branch] if (root.has_earlier_light) {
        float4 earlier = earlier_light[first_texel(fragment)];
        light.diffuse += frame.show == SHOW_SPECULAR ? 0 : earlier.rgb;
        light.specular += frame.show == SHOW_SPECULAR ? earlier.rgb : 0;
        incident += earlier.a;
    }
}

// What the view shows of it, for a later pass to add.
void write_gathered_light(Fragment fragment, Radiance light, float incident) {
    float3 shown = (frame.show == SHOW_SPECULAR ? 0 : light.diffuse) + (frame.show == SHOW_DIFFUSE ? 0 : light.specular);
    color[first_texel(fragment)] = float4(shown, incident);
}

// Of the punctual lights in root.light_groups, and of earlier passes. Adds their illuminance over pi to `incident`.
Radiance punctual_light(Bsdf bsdf, Surface surface, Fragment fragment, inout float incident) {
    Radiance light = direct_light(bsdf, surface, root.light_groups, root.meter_stride > 0, incident);
    add_earlier_light(fragment, light, incident);
    return light;
}

Radiance reflected_light(Bsdf bsdf, Job job, TracedLight traced, out float3 mirrored) {
    Surface surface = job.surface;
    Openness openness = openness_at(surface);
    if (root.traced) bsdf.material.occlusion = 1;  // Paths find what the map stands for.
    Radiance result = with_traced_light(bsdf, ambient_light(bsdf, openness, root.reflections || root.traced, mirrored), traced);
    float incident = incident_light(bsdf.material.normal, openness, traced);
#if LIGHTS
    Radiance direct = punctual_light(bsdf, surface, job.fragment, incident);
    result.diffuse += direct.diffuse;
    result.specular += direct.specular;
#endif
    [branch] if (root.meter_stride > 0 && all(uint2(surface.pixel) % root.meter_stride == 0)) {
        meter_light(bsdf.material, incident, result.diffuse + result.specular, root.meters_emission);
    }
    return result;
}

// One bad vertex or texel must not spread through the filters that follow.
float3 total_light(Bsdf bsdf, Radiance reflected) {
    Material material = bsdf.material;
    float3 light = reflected.diffuse + reflected.specular + material.emissive * bsdf.under_coat;
    if (material.flags & MATERIAL_UNLIT) light = material.base_color;
    return all_finite(float4(light, 0)) ? max(light, 0) : 0;
}

void write_fragment(Fragment fragment, float4 value) {
    [loop] for (uint rest = fragment.mask; rest != 0; rest &= rest - 1) color[quad_texel(fragment, firstbitlow(rest))] = value;
}

void write_reflector(Fragment fragment, Bsdf bsdf, float3 share) {
    Reflector reflector = {specular_direction(bsdf), bsdf.material.roughness, bsdf.specular_albedo, share};
    if (bsdf.material.flags & MATERIAL_UNLIT) reflector.roughness = 1;
    uint4 bits = pack_reflector(reflector);
    [loop] for (uint rest = fragment.mask; rest != 0; rest &= rest - 1) reflectors[quad_texel(fragment, firstbitlow(rest))] = bits;
}

[numthreads(SHADE_GROUP, 1, 1)]
void shade(uint3 group : SV_GroupID, uint lane : SV_GroupIndex) {
    Job job;
    if (!find_job(group, lane, job)) return;
    Bsdf bsdf = load_bsdf(job.surface, root.slots);
    float3 mirrored;
    float3 light = total_light(bsdf, reflected_light(bsdf, job, traced_light_at(job.fragment), mirrored));
    write_fragment(job.fragment, float4(light, 1));
    [branch] if (root.displays) display[first_texel(job.fragment)] = displayed(light * root.exposure);
    [branch] if (root.reflections) write_reflector(job.fragment, bsdf, mirrored / max(light, 1e-30));
}

// A blended or transmissive layer, over all that lies behind it.
[numthreads(SHADE_GROUP, 1, 1)]
void shade_layer(uint3 group : SV_GroupID, uint lane : SV_GroupIndex) {
    Job job;
    if (!find_job(group, lane, job)) return;
    Bsdf bsdf = load_bsdf(job.surface, root.slots);
    float3 mirrored;
    // Only the nearest layer is traced. Those behind it take the light of the opaque surface.
    TracedLight traced = traced_light_at(job.fragment);
    Transmitted through = {traced.specular.rgb, traced.diffuse.rgb};
    bool refracted = HAS_LAYERS && is_traced_glass(traced) && is_solid_glass(bsdf.material);
    if (is_traced_glass(traced)) traced.diffuse = traced.specular = refracted ? 0 : float4(traced.specular.rgb, 0);
    Radiance light = reflected_light(bsdf, job, traced, mirrored);
    float4 own = float4(total_light(bsdf, light), 1);
#if HAS_LAYERS
    [branch] if (bsdf.material.transmission > 0 && !(bsdf.material.flags & MATERIAL_UNLIT)) {
        [branch] if (!refracted) through = transmitted_light(bsdf, job.surface, root.behind_mips, root.see_through);
        float gain = MANY_VIEWS && root.own_exposures ? exp2(view_exposures[view_index]) : 1;
        float4 added = float4(through.light, 0) + background_through(through.clear, root.backdrop / gain, own.rgb * (root.exposure * gain));
        if (all_finite(added)) own = max(own + added, 0);
    }
#endif
    [loop] for (uint rest = job.fragment.mask; rest != 0; rest &= rest - 1) {
        uint2 texel = quad_texel(job.fragment, firstbitlow(rest));
        color[texel] = lerp(behind[uint3(texel - view_corner * texels_across_pixel(), view_index)], own, bsdf.material.alpha);
    }
}

Bsdf inspected_bsdf(Surface surface) {
    uint normal_maps = 1u << SLOT_NORMAL | 1u << SLOT_CLEARCOAT_NORMAL;
    return load_bsdf(surface, frame.show == SHOW_NO_NORMAL_MAPS ? root.slots & ~normal_maps : root.slots);
}

// Some of the lights, where there are more than one thread may loop over: the radiance that the view shows of them,
// and their incident light.
[numthreads(SHADE_GROUP, 1, 1)]
void gather_lights(uint3 group : SV_GroupID, uint lane : SV_GroupIndex) {
    Job job;
    if (!find_job(group, lane, job)) return;
    float incident = 0;
    Radiance light = punctual_light(inspected_bsdf(job.surface), job.surface, job.fragment, incident);
    write_gathered_light(job.fragment, light, incident);
}

// Every view but the finished picture.
[numthreads(SHADE_GROUP, 1, 1)]
void inspect(uint3 group : SV_GroupID, uint lane : SV_GroupIndex) {
    Job job;
    if (!find_job(group, lane, job)) return;
    Bsdf bsdf = inspected_bsdf(job.surface);
    float3 mirrored;
    Radiance light = reflected_light(bsdf, job, traced_light_at(job.fragment), mirrored);

    float3 value = inspect_surface(job.surface, job.at, bsdf.material, root.slots, root.raw);
    if (frame.show == SHOW_NO_NORMAL_MAPS) value = total_light(bsdf, light);
    if (frame.show == SHOW_DIFFUSE) value = light.diffuse;
    if (frame.show == SHOW_SPECULAR) value = light.specular;
    if (frame.show == SHOW_AO) value = show_number(openness_at(job.surface).open, root.raw);
    if (frame.show == SHOW_LIGHT_COUNT) value = show_light_count(job.surface, root.raw);
    if (frame.show == SHOW_CASCADES) value = show_cascades(job.surface, root.raw);
#if PATCHES
    if (frame.show >= SHOW_WIREFRAME && (job.surface.flags & INSTANCE_PATCHED)) {
        value = unpack_fractions(patch_places[first_texel(job.fragment)].y);
        if (frame.show == SHOW_BARYCENTRICS) value = show_number(value, root.raw);
    }
#endif
    if (frame.show == SHOW_SHADING_RATE) value = heat(countbits(job.fragment.mask) / 4.0);
    write_fragment(job.fragment, float4(all_finite(float4(value, 0)) ? value : 0, 1));
}
