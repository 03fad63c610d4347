#include "render/tracing/denoiser.h"

#include "shaders/denoise.h"

namespace burnish::render {

Denoised denoise(gpu::Graph& graph, const Film& film, const gpu::Bindings& bindings, Signal signal,
                 std::uint32_t widest) {
    graph.pass("denoise");
    const gpu::TextureDesc desc{film.texels().x, film.texels().y, DXGI_FORMAT_R32G32B32A32_UINT};
    const gpu::Texture guides = graph.texture("guides", desc);
    const bool skies = signal == Signal::light_and_sky;
    Denoised last;
    const auto run = [&](const gpu::Shader& shader, std::uint32_t spacing, bool writes_skies) {
        const Denoised next{graph.texture("signals", desc), writes_skies ? graph.texture("skies", desc) : last.skies};
        const hlsl::DenoiseConstants constants{spacing, signal == Signal::ground ? 1U : 0U};
        graph.dispatch(shader,
                       bindings + gpu::Bindings{gpu::root_constants(constants),
                                                {"signals", last.signals},
                                                {"skies", last.skies},
                                                {"guides", guides},
                                                {"signal_output", next.signals},
                                                {"sky_output", next.skies},
                                                {"guide_output", guides}},
                       gpu::tiles(desc.width, desc.height, 16));
        last = next;
    };
    run(shaders::denoise::prepare(skies), 0, skies);
    run(shaders::denoise::pool_variance(), 0, false);
    for (std::uint32_t spacing = 1; spacing <= widest; spacing *= 2)
        run(shaders::denoise::smooth(skies), spacing, skies);
    return last;
}

}  // namespace burnish::render
