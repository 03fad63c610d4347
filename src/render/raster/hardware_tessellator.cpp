#include "render/raster/hardware_tessellator.h"

#include <algorithm>

#include "shaders/patch_views.h"
#include "shaders/tessellation.h"

namespace burnish::render {

HardwareTessellator::HardwareTessellator(const Frame& frame, const RasterRun& run, const PatchList& list,
                                         const gpu::Bindings& phase)
    : frame_(frame), run_(run), list_(list) {
    const auto target = [&](std::string_view name, DXGI_FORMAT format, gpu::Usage usage) {
        return frame.graph.texture(name,
                                   {run.job.size.width, run.job.size.height, format, usage, 1, 1, run.job.samples});
    };
    targets_ = {.colors = {target("patch places", DXGI_FORMAT_R32G32_UINT, gpu::Usage::render_target)},
                .depth = target("patch depth", DXGI_FORMAT_D32_FLOAT, gpu::Usage::depth),
                .clear = true};
    // A draw of nothing clears them, since Mesa 22's lavapipe crashes if a query begins before a list's first draw.
    bind(list.batches.front(), phase);
    frame.graph.draw(0);
    targets_.clear = false;
}

void HardwareTessellator::draw(const gpu::Bindings& phase) const {
    for (const PatchBatch& batch : list_.batches) {
        bind(batch, phase);
        frame_.graph.draw_indirect(batch.constants.number * sizeof(D3D12_DRAW_ARGUMENTS));
    }
}

void HardwareTessellator::bind(const PatchBatch& batch, const gpu::Bindings& phase) const {
    namespace stages = shaders::tessellation;
    const Materials& materials = run_.scene.materials();
    const int shape = batch.shape();
    const bool view = frame_.needs().patch_views;
    const gpu::GraphicsDesc pipeline{
        .vertex = &stages::fetch_control(std::min<int>(shape, hlsl::SHAPE_BEZIER)),
        .hull = &stages::pass_control(shape, static_cast<int>(frame_.settings.partitioning)),
        .domain = &batch.shader(materials, stages::displace(shape)),
        .pixel = view ? &shaders::patch_views::write_view() : &stages::write_place(),
        .control_points = shape == hlsl::SHAPE_TRIANGLE ? 3U : 4U,
        .cull = batch.bucket == hlsl::BUCKET_SINGLE_SIDED ? D3D12_CULL_MODE_BACK : D3D12_CULL_MODE_NONE,
        .geometry = view ? &shaders::patch_views::mark_corners() : nullptr};
    frame_.graph.bind(pipeline, targets_, list_.bindings + batch_bindings(run_, batch) + phase, list_.arguments);
    frame_.graph.set_table(batch.table(materials));
}

}  // namespace burnish::render
