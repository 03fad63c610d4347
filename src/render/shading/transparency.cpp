#include "render/shading/transparency.h"

#include <algorithm>

#include "render/raster/patch_raster.h"
#include "render/raster/raster_target.h"
#include "render/textures/textures.h"
#include "shaders/behind.h"

namespace burnish::render {
namespace {

/// Layers are peeled from the front and shaded from the back. At most this many are kept at once, and those in front of
/// them are peeled again.
constexpr std::uint32_t kept_layers = 64;

/// Where peeling has got to. Patches have identities of their own for it.
struct Peeled {
    Peeling clusters;
    gpu::Texture diced_identity;
};

/// The next layers, nearest first. Only that one keeps its depth. Moves `peeled` past them.
std::vector<Visibility> peel_layers(const Frame& frame, const RasterRun& run, const PatchLayers& patches,
                                    Peeled& peeled, std::uint32_t count) {
    frame.graph.pass("peel");
    std::vector<Visibility> layers;
    while (layers.size() < count) {
        const RasterTarget target = camera_target(frame);
        clear_views(run, target);
        ComputeRaster raster(run, target, &peeled.clusters);
        const gpu::Texture places = patches.peel(raster, target, peeled.clusters, peeled.diced_identity);
        layers.push_back(
            {layers.empty() ? target : RasterTarget{.identity = target.identity}, run.visible_clusters, places});
        peeled.clusters.nearer = target;
    }
    return layers;
}

}  // namespace

gpu::Texture copy_behind(const Frame& frame, const gpu::Texture& color, std::uint32_t mips) {
    gpu::Graph& graph = frame.graph;
    const glm::uvec2 size = frame.texels();
    gpu::Texture behind = graph.texture(
        "behind",
        {.width = size.x, .height = size.y, .format = color.desc().format, .mips = mips, .layers = frame.views});
    if (!frame.tuning.copy_in_compute && frame.views == 1) {
        graph.copy(behind, color);
    } else {
        graph.dispatch(shaders::behind::copy(),
                       frame.bindings + gpu::Bindings{{"atlas", color}, {"target", behind.mip(0)}},
                       frame.groups(size, 16));
    }
    for (std::uint32_t mip = 1; mip < mips; ++mip) {
        graph.dispatch(shaders::behind::halve(), {{"source", behind.mip(mip - 1)}, {"target", behind.mip(mip)}},
                       frame.groups(mip_size(behind, mip), 8));
    }
    return behind;
}

void draw_transparency(const Shading& shading, const Visibility& opaque, const gpu::Texture& color,
                       const TraceLayer& trace_nearest, PatchCounter& counter) {
    if (!shading.scene.cull_items().any_transparent() || !shading.frame.needs().composite) return;
    gpu::Graph& graph = shading.frame.graph;
    RasterJob job = camera_job(shading.frame, shading.scene);
    job.first_bucket = job.last_bucket = hlsl::BUCKET_TRANSPARENT;
    job.raster = Raster::compute;
    job.cull_pass = "peel";
    const RasterRun run(graph, shading.scene, shading.feedback, job, job.views);
    cull(run);
    const PatchLayers patches(shading.frame, run, counter);

    std::uint32_t layer = shading.feedback.capacity(hlsl::FEEDBACK_LAYERS);
    std::vector<Peeled> starts{{{opaque.target.depth}}};
    while (starts.size() * kept_layers < layer) {
        starts.push_back(starts.back());
        peel_layers(shading.frame, run, patches, starts.back(), kept_layers);
        graph.submit();
    }

    const bool blurred = shading.scene.materials().any_bin(&Bin::transmits);
    const std::uint32_t mips = blurred ? mip_count(shading.frame.texels().x, shading.frame.texels().y) : 1;
    for (; !starts.empty(); starts.pop_back()) {
        std::vector<Visibility> layers =
            peel_layers(shading.frame, run, patches, starts.back(), (layer - 1) % kept_layers + 1);
        std::ranges::reverse(layers);
        for (const Visibility& visibility : layers) {
            Shading own = shading;
            if (layer == 1 && trace_nearest) own.traced = trace_nearest(visibility);
            graph.pass("shade layers");
            shade_layer(own, visibility, layer--, copy_behind(shading.frame, color, mips), color);
        }
        if (layer > 0) graph.submit();
    }
}

}  // namespace burnish::render
