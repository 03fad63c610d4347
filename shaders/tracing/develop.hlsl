// Makes the picture from the film and the denoiser's signals, and counts its light for the exposure.
//! cs develop
//! cs meter

#define MATERIAL 0
#define MANY_VIEWS 1
#include "core/tone_mean.hlsli"
#include "lighting/ground_fade.hlsli"
#include "shading/light_meter.hlsli"
#include "shading/see_through.hlsli"
#include "tracing/signal.hlsli"

ConstantBuffer<DevelopConstants> root;
Buffer<float> view_exposures;  // In EV.
Texture2D<uint4> denoised_light;
Texture2D<uint4> denoised_ground;
RWTexture2D<float4> target;

// What is too bright for a signal is added back unfiltered.
float3 light_at(FilmPlace place, uint word, uint albedo_word, uint2 bits) {
    float3 light = film_color(place.texel, word);
    float3 scale = modulation(place, albedo_word);
    return root.denoised ? unpack_signal(bits).rgb * scale + max(light - MOST_SIGNAL * scale, 0) : light;
}

float3 reflected_at(FilmPlace place, float2 shares) {
    uint4 bits = root.denoised ? denoised_light[place.texel] : 0;
    return light_at(place, SUM_DIFFUSE, SUM_DIFFUSE_ALBEDO, bits.xy) * shares.x + light_at(place, SUM_SPECULAR, SUM_SPECULAR_ALBEDO, bits.zw) * shares.y;
}

// How much of the pixel the ground's shadow covers.
float shadow_at(FilmPlace place) {
    float lost = root.denoised ? unpack_signal(denoised_ground[place.texel].xy).g : film_lost(place.texel) / ground_modulation(place);
    float shadow = saturate(lost / SIGNAL_WHITE);
    return ((paths.flags & PATHS_SKY) ? shadow : faded_for_page(shadow, place.pixel + 0.5, paths.size)) * film_mean(place.texel, SUM_COVERED);
}

// The z of a dispatch is the view. In the picture, they lie side by side without padding.
[numthreads(16, 16, 1)]
void develop(uint3 thread : SV_DispatchThreadID) {
    if (any(thread.xy >= paths.size)) return;
    FilmPlace place = place_in_view(thread.z, thread.xy);
    uint2 texel = place.texel;
    float missed = saturate(film_mean(texel, SUM_MISSED));
    float covered = missed > 0.99999 ? 0 : 1 - missed;
    float3 seen = film_color(texel, SUM_SEEN);
    float shadow = 0;
    [branch] if (paths.flags & PATHS_GROUND) {
        shadow = shadow_at(place);
        if (paths.flags & PATHS_SKY) seen *= 1 - shadow / max(max(missed, film_mean(texel, SUM_COVERED)), 1e-6);
    }
    float3 reflected = reflected_at(place, root.shares);
    float4 color = float4(seen + reflected, (paths.flags & PATHS_SKY) ? 1 : covered);

    // At the edge of a lamp, the two sides are averaged as the display would show them.
    [branch] if (root.exposure > 0 && any(seen > 0) && color.a > 0) {
        float toned = expand_tone(float4(film_mean(texel, SUM_TONED).xxx, color.a), 1 / display_white(white_of(place.view))).x;
        color.rgb = seen * min(toned / max3(film_color(texel, SUM_SEEN)), 1) + reflected;
    }
    [branch] if ((paths.flags & PATHS_SEE_THROUGH) && covered > 0) {
        float gain = root.own_exposures ? exp2(view_exposures[place.view]) : 1;
        color += background_through(film_color(texel, SUM_CLEAR) / covered, root.backdrop / gain, color.rgb * (root.exposure * gain / covered)) * covered;
    }
    if (!(paths.flags & PATHS_SKY)) color.a = min(color.a + shadow, 1);
    target[cell_of_view(place.view) * paths.size + place.pixel] = all_finite(color) ? max(color, 0) : 0;
}

// A surface that only mirrors or passes the sky is lit by what it shows.
[numthreads(8, 8, 1)]
void meter(uint3 thread : SV_DispatchThreadID) {
    FilmPlace place = place_in_view(thread.z, thread.xy * root.meter_stride);
    if (any(place.pixel >= paths.size)) return;
    uint2 texel = place.texel;
    Material material = (Material)0;
    material.alpha = 1 - saturate(film_mean(texel, SUM_MISSED));
    if (material.alpha < 0.01) return;
    material.emissive = film_mean(texel, SUM_GLOW) / material.alpha;
    material.flags = film_mean(texel, SUM_UNLIT) > material.alpha / 2 ? MATERIAL_UNLIT : 0;
    float3 reflected = reflected_at(place, 1);
    float albedo = luminance(film_color(texel, SUM_DIFFUSE_ALBEDO) + film_color(texel, SUM_SPECULAR_ALBEDO));
    float incident = albedo > 1e-4 ? luminance(reflected) / albedo : luminance(film_color(texel, SUM_SEEN));
    view_index = place.view;
    meter_light(material, incident, reflected / material.alpha, root.meters_emission);
}
