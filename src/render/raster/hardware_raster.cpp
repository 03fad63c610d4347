#include "render/raster/hardware_raster.h"

#include "render/raster/index_list.h"
#include "render/raster/raster_target.h"
#include "shaders/hardware_raster.h"

namespace burnish::render {

HardwareRaster::HardwareRaster(const RasterRun& run, const RasterTarget& target) : run_(run), target_(target) {
    const auto texture = [&](std::string_view name, DXGI_FORMAT format, gpu::Usage usage) {
        return run.graph.texture(name, {.width = run.job.size.width,
                                        .height = run.job.size.height,
                                        .format = format,
                                        .usage = usage,
                                        .samples = run.job.samples});
    };
    own_.depth = texture("hardware depth", DXGI_FORMAT_D32_FLOAT, gpu::Usage::depth);
    if (target.identity)
        own_.colors.push_back(texture("hardware identity", DXGI_FORMAT_R32_UINT, gpu::Usage::render_target));
    own_.clear = true;
}

void HardwareRaster::draw() {
    namespace stages = shaders::hardware_raster;
    run_.graph.pass(run_.job.cull_pass);
    const IndexList list = list_indices(run_, static_cast<bool>(target_.identity));
    run_.graph.pass(run_.job.draw_pass);
    for (std::uint32_t bucket = run_.job.first_bucket; bucket <= run_.job.last_bucket; ++bucket) {
        if (run_.scene.cull_items().buckets[bucket].clusters == 0) continue;
        const bool masked = bucket >= hlsl::BUCKET_MASKED;
        gpu::GraphicsDesc pipeline{.vertex = &stages::place_vertex(masked ? 1 : 0)};
        if (target_.identity) {
            pipeline.pixel = masked ? &stages::write_masked() : &stages::write_identity(0);
        } else if (masked) {
            pipeline.pixel = &stages::write_masked_depth();
        }
        if (bucket == hlsl::BUCKET_SINGLE_SIDED && !run_.job.two_sided) pipeline.cull = D3D12_CULL_MODE_BACK;

        run_.graph.bind(pipeline, own_, run_.bindings, list.draws, list.indices);
        run_.graph.draw_indirect(bucket * sizeof(D3D12_DRAW_INDEXED_ARGUMENTS));
        own_.clear = false;
    }
}

void HardwareRaster::merge_depth() {
    merge_views(run_, target_, own_.depth, {});
}

void HardwareRaster::merge_all() {
    merge_views(run_, target_, own_.depth, target_.identity ? own_.colors[0] : gpu::Texture());
}

}  // namespace burnish::render
