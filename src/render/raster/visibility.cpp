#include "render/raster/visibility.h"

#include "render/core/camera.h"
#include "render/raster/patch_raster.h"

namespace burnish::render {

RasterJob camera_job(const Frame& frame, const GpuScene& scene) {
    return {.views = camera_views(frame),
            .size = frame.atlas(),
            .samples = frame.constants.samples,
            .skipped_instances = hlsl::INSTANCE_PATCHED,
            .reserved_entries = scene.patches().cluster_count(),
            .raster = rasterizer_of(frame.settings.raster),
            .culling = frame.settings.culling,
            .lod_error = scene.lod_error(frame.settings)};
}

RasterTarget camera_target(const Frame& frame) {
    const gpu::TextureDesc desc = raster_texture_desc(frame.atlas(), frame.constants.samples);
    return {frame.graph.texture("depth", desc), frame.graph.texture("identity", desc)};
}

Visibility draw_visibility(const Frame& frame, const GpuScene& scene, const Feedback& feedback, CullHistory& history,
                           PatchCounter& counter) {
    RasterJob job = camera_job(frame, scene);
    if (!frame.needs().composite) job.last_bucket = hlsl::BUCKET_TRANSPARENT;
    Visibility visibility{camera_target(frame)};
    counter.begin_frame(frame.graph, scene);
    PatchRaster patches(frame, scene, job, counter);
    visibility.visible_clusters = rasterize(frame.graph, scene, feedback, job, visibility.target, &history,
                                            patches.count() > 0 ? &patches : nullptr);
    visibility.patch_places = patches.places();
    return visibility;
}

}  // namespace burnish::render
