// Turns each cell's filtered signals into a TracedLight.
//
// The sky is a control variate. Paths measure all of a lobe's light, what the sky would give with nothing in the way,
// and how much of that arrives. The share that arrives is left for shading to read from the filtered environment, and
// is taken out of the paths' light. So where nothing blocks the sky there is no noise at all.
//! cs resolve

#include "shading/traced_light.hlsli"
#include "tracing/signal.hlsli"

Texture2D<uint4> signals;
Texture2D<uint4> skies;
RWTexture2D<uint4> light_output;

// `sky` is the unblocked light, and the luminance that arrives. A lobe that no path has taken goes by the other.
float4 without_sky(float3 light, float4 sky, float4 other_sky) {
    float4 both = sky + 0.01 * other_sky;
    float share = saturate(both.a / max(luminance(both.rgb), 1e-30));
    return float4(light - share * sky.rgb, share);
}

[numthreads(16, 16, 1)]
void resolve(uint2 texel : SV_DispatchThreadID) {
    FilmPlace place = film_place(texel);
    if (any(place.pixel >= paths.size)) return;
    float unit = light_unit(place.view);
    uint4 bits = signals[texel];
    float3 diffuse = unpack_signal(bits.xy).rgb;
    float3 specular = unpack_signal(bits.zw).rgb;
    float picture = film_mean(texel, SUM_PICTURE);

    TracedLight light;
    [branch] if (picture > 0) {
        float3 whole = film_color(texel, SUM_SEEN) + diffuse * modulation(place, SUM_DIFFUSE_ALBEDO) + specular * modulation(place, SUM_SPECULAR_ALBEDO);
        float4 sky = float4(film_color(texel, SUM_DIFFUSE_SKY), film_mean(texel, SUM_DIFFUSE_SKY + 3));
        bool mirror = picture == PICTURE_MIRROR;
        light.diffuse = mirror ? float4(0, 0, 0, UNKNOWN_SHARE) : float4(film_color(texel, SUM_CLEAR), GLASS_SHARE);
        light.specular = without_sky(whole / unit, mirror ? sky / unit : 0, 0);
    } else {
        uint4 sky_bits = skies[texel];
        float4 scale = float4((sky_unit(place.view) / unit).xxx, 1);
        float4 diffuse_sky = unpack_signal(sky_bits.xy) * scale;
        float4 specular_sky = unpack_signal(sky_bits.zw) * scale;
        float4 radiance = float4(((1 + LEAST_MODULATION) / SIGNAL_WHITE).xxx, 1);
        light.diffuse = without_sky(diffuse, diffuse_sky, specular_sky) * radiance;
        light.specular = without_sky(specular, specular_sky, diffuse_sky) * radiance;
        if (luminance(film_color(texel, SUM_DIFFUSE_ALBEDO)) <= LEAST_ALBEDO) light.diffuse.a = UNKNOWN_SHARE;
        if (luminance(film_color(texel, SUM_SPECULAR_ALBEDO)) <= LEAST_ALBEDO) light.specular.a = UNKNOWN_SHARE;
    }
    light_output[texel] = pack_traced_light(light);
}
