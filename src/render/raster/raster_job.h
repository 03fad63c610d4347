// What to rasterise, and where to.
#pragma once

#include "render/core/feedback.h"
#include "render/world/gpu_scene.h"

namespace burnish::render {

/// What the rest of a frame reads, whichever rasteriser drew it. With 4 samples a pixel is 2x2 texels.
struct RasterTarget {
    gpu::Texture depth;     ///< The bits of reversed float depth: see depth_view.
    gpu::Texture identity;  ///< May be empty.

    /// What a Texture2D<float> sees.
    [[nodiscard]] gpu::View depth_view() const { return depth.view(DXGI_FORMAT_R32_FLOAT); }
};

/// Both of a target's textures are like this.
inline gpu::TextureDesc raster_texture_desc(Size size, std::uint32_t samples = 1) {
    const std::uint32_t scale = samples == 1 ? 1 : 2;
    return {
        .width = size.width * scale, .height = size.height * scale, .format = DXGI_FORMAT_R32_UINT, .typeless = true};
}

/// Where no clock has decided, as for a single picture, the choice must be the same on every run.
inline Raster rasterizer_of(Raster setting) {
    return setting == Raster::automatic ? Raster::compute : setting;
}

struct RasterJob {
    std::vector<hlsl::RasterView> views;  ///< Each is cleared and drawn. The rest of the target is kept.
    Size size;                            ///< Of the whole target, in pixels.
    std::uint32_t samples = 1;
    std::uint32_t first_bucket = hlsl::BUCKET_SINGLE_SIDED;
    std::uint32_t last_bucket = hlsl::BUCKET_MASKED;  ///< Blended surfaces that it takes in are cut at half alpha.
    std::uint32_t skipped_instances = 0;              ///< INSTANCE_ flags.
    std::uint32_t reserved_entries = 0;  ///< Of the visible clusters, from 1 on, which are left to the caller.
    bool two_sided = false;
    Raster raster = Raster::compute;  ///< Not `automatic`.
    bool culling = true;
    float lod_error = 0;  ///< In pixels. 0 draws every mesh whole.
    std::string_view cull_pass = "cull";
    std::string_view draw_pass = "visibility";
};

/// A job of at most MAX_VIEWS views, while it is recorded.
struct RasterRun {
    RasterRun(gpu::Graph& graph, const GpuScene& scene, const Feedback& feedback, const RasterJob& job,
              std::span<const hlsl::RasterView> views);

    gpu::Graph& graph;
    const GpuScene& scene;
    const Feedback& feedback;
    const RasterJob& job;
    std::span<const hlsl::RasterView> views;
    CullItems::Bucket work;  ///< For one view.
    gpu::Buffer visible_clusters;
    gpu::Buffer draw_ranges;
    gpu::Bindings bindings;  ///< The scene's, and all of the above.
    bool diced = false;      ///< Its clusters are those of dicing.hlsl.
};

}  // namespace burnish::render
