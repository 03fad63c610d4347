// What a surface reflects of the lights with an area.
#ifndef BURNISH_AREA_REFLECTION_HLSLI
#define BURNISH_AREA_REFLECTION_HLSLI

#include "lighting/area_shadows.hlsli"
#include "materials/ltc.hlsli"
#include "shading/direct_light.hlsli"

// The material itself says more exactly than a fit how it reflects a light that is much smaller than its lobe. This is
// the share of the fit, which rises from 0 to 1 with the light's size.
float fitted_share(LightOutline outline, float lobe_width) { return smoothstep(0.15, 0.5, outline.size / min(lobe_width, 0.25)); }

// A fit reaches a little below the surface's horizon, so it fades out as the last of a light sets.
float fitted_lobe(LtcLobe lobe, LightOutline outline, float share, float n_dot_l) {
    float filled = 0;
    [branch] if (share > 0) filled = vector_form_factor(outline, lobe.cosine_from_world).z;
    return filled * share * saturate(8 * n_dot_l / lobe.alpha);
}

// For each unit of the light's radiance, from one side of the surface. `lobe` is the specular or the transmitted one.
// The diffuse lobes need no fit, and the sheen is so broad that it takes all the light from one direction.
Radiance scatter_area(Bsdf bsdf, LtcLobe lobe, LtcLobe coat, LightOutline outline, float3 form_factor, bool behind) {
    float3 l = normalize_or(form_factor, 0);
    float n_dot_l = abs(dot(bsdf.material.normal, l));
    float share = fitted_share(outline, lobe.width);
    float coat_share = HAS_LAYERS && !behind && bsdf.material.clearcoat > 0 ? fitted_share(outline, coat.width) : 0;
    bsdf.dielectric_gain *= 1 - share;
    bsdf.metal_gain *= 1 - share;
    bsdf.transmitted_color *= 1 - share;
    bsdf.coat_gain *= 1 - coat_share;

    Radiance result = scatter(bsdf, l);
    float3 matte = (behind ? bsdf.back_albedo : bsdf.diffuse_albedo) * (n_dot_l / PI);
    float illuminance = PI * dot(form_factor, l);
    result.diffuse = lerp(result.diffuse, matte, fitted_share(outline, 1)) * illuminance;
    result.specular *= illuminance;
    result.specular += (behind ? bsdf.transmitted_albedo : bsdf.specular_albedo) * fitted_lobe(lobe, outline, share, n_dot_l);
#if HAS_LAYERS
    result.specular += bsdf.coat_albedo * fitted_lobe(coat, outline, coat_share, n_dot_l);
#endif
    return result;
}

// Of the lights in a range of groups. Adds their illuminance over pi to `incident`. What lights.hlsli declares must be
// bound to the clusters of the lights with an area.
Radiance area_light(Bsdf bsdf, Surface surface, uint2 groups, inout float incident) {
    Radiance sum = (Radiance)0;
    LtcLobe lobe = specular_ltc_lobe(bsdf);
    LtcLobe coat = ltc_lobe(bsdf.coat_normal, bsdf.to_eye, bsdf.material.clearcoat_roughness);
    uint sides = HAS_LAYERS && any(bsdf.back_color + bsdf.transmitted_color > 0) ? 2 : 1;
    [loop] for (uint side = 0; side < sides; side++) {
        bool behind = HAS_LAYERS && side == 1;
        if (behind) lobe = transmitted_ltc_lobe(bsdf);
        float3 normal = behind ? -bsdf.material.normal : bsdf.material.normal;
        LightWalk walk = walk_lights(surface.pixel, surface.view_distance);
        walk.next_group = groups.x;
        walk.end_group = min(walk.end_group, groups.y);
        [loop] while (true) {
            uint index = next_light(walk, surface.position);
            if (index == NO_LIGHT) break;
            AreaLight light = load_area_light(index);
            LightOutline outline = light_outline(light, surface.position);
            float3 form_factor = vector_form_factor_about(outline, normal);
            float3 l = normalize_or(form_factor, 0);
            float3 radiance = any(l != 0) ? area_light_radiance(light, surface.position) : 0;
            if (light.casts_shadow && shadows.any_maps && hides_itself(bsdf, surface, l)) radiance = 0;
            [branch] if (any(radiance > 0)) radiance *= area_light_visibility(light, outline, shadow_receiver(surface, l));
#if PATCHES
            [branch] if (any(radiance > 0) && light.casts_shadow && shadows.any_maps) radiance *= relief_visibility(surface, l);
#endif
            [branch] if (any(radiance > 0)) {
                Radiance reflected = scatter_area(bsdf, lobe, coat, outline, form_factor, behind);
                sum.diffuse += reflected.diffuse * radiance;
                sum.specular += reflected.specular * radiance;
                if (!behind) incident += luminance(radiance) * dot(form_factor, normal);
            }
        }
    }
    return sum;
}

#endif
