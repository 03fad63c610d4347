#include "render/raster/visibility.h"

#include "render/core/camera.h"

namespace burnish::render {

RasterJob camera_job(const Frame& frame, const GpuScene& scene) {
    return {.views = camera_views(frame),
            .size = frame.atlas(),
            .samples = frame.constants.samples,
            .raster = rasterizer_of(frame.settings.raster),
            .culling = frame.settings.culling,
            .lod_error = scene.lod_error(frame.settings)};
}

RasterTarget camera_target(const Frame& frame) {
    const gpu::TextureDesc desc = raster_texture_desc(frame.atlas(), frame.constants.samples);
    return {frame.graph.texture("depth", desc), frame.graph.texture("identity", desc)};
}

Visibility draw_visibility(const Frame& frame, const GpuScene& scene, const Feedback& feedback, CullHistory& history,
                           Tessellator& tessellator) {
    RasterJob job = camera_job(frame, scene);
    if (!frame.needs().composite) job.last_bucket = hlsl::BUCKET_TRANSPARENT;
    job.skipped_instances = hlsl::INSTANCE_PATCHED;
    job.reserved_entries = scene.patches().cluster_count();
    Visibility visibility{camera_target(frame)};
    DrawFirst draw_patches = [&](const RasterRun& run) {
        visibility.patch_places = tessellator.draw(frame, run, visibility.target);
    };
    if (scene.patches().patch_count() == 0) {
        tessellator.forget_counts();
        draw_patches = {};
    }
    visibility.visible_clusters =
        rasterize(frame.graph, scene, feedback, job, visibility.target, &history, draw_patches);
    return visibility;
}

}  // namespace burnish::render
