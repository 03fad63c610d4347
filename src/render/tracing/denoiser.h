// Filters the noise out of a film.
#pragma once

#include "render/tracing/film.h"

namespace burnish::render {

enum class Signal : std::uint8_t { light, light_and_sky, ground };

/// Each has two signals in a texel, as signal.hlsli packs them.
struct Denoised {
    gpu::Texture signals;
    gpu::Texture skies;  ///< For Signal::light_and_sky.
};

/// `bindings` are what film.hlsli declares.
Denoised denoise(gpu::Graph& graph, const Film& film, const gpu::Bindings& bindings, Signal signal,
                 std::uint32_t widest = 16);

}  // namespace burnish::render
