// What the denoiser filters: light over the albedo that reflected it, so that no texture is blurred.
#ifndef BURNISH_SIGNAL_HLSLI
#define BURNISH_SIGNAL_HLSLI

#include "core/packing.hlsli"
#include "tracing/film.hlsli"

// A texel holds two signals in half floats, each a colour and its standard deviation. White is this much.
static const float SIGNAL_WHITE = 16;
static const float MOST_SIGNAL = 60000;
static const float LEAST_ALBEDO = 1e-4;      // With less, a signal is not known.
static const float LEAST_MODULATION = 0.02;  // Of the albedo's peak.

uint2 pack_signal(float4 signal) {
    signal = clamp(signal, -MOST_SIGNAL, MOST_SIGNAL);
    return uint2(pack_halves(signal.rg), pack_halves(signal.ba));
}

float4 unpack_signal(uint2 bits) { return float4(unpack_halves(bits.x), unpack_halves(bits.y)); }

// What a signal is multiplied by to give light again. A channel that reflects next to nothing would only add noise.
float3 modulation(FilmPlace place, uint albedo_word) {
    float3 albedo = max(film_color(place.texel, albedo_word), 0);
    return (albedo + LEAST_MODULATION * max3(albedo) + 1e-5) * (light_unit(place.view) / SIGNAL_WHITE);
}

// The share of its light that the ground has lost, on the same scale.
float ground_modulation(FilmPlace place) { return max(film_mean(place.texel, SUM_UNBLOCKED), 1e-30) / SIGNAL_WHITE; }

#endif
