#include "render/raster/patch_raster.h"

#include <algorithm>
#include <bit>

#include "render/core/fill.h"
#include "render/raster/raster_target.h"
#include "shaders/patch_merge.h"
#include "shaders/patch_occlusion.h"

namespace burnish::render {
namespace {

std::span<const PatchBatch> batches_of(const GpuScene& scene, const RasterJob& job) {
    const std::span<const PatchBatch> all = scene.patches().batches();
    return {std::ranges::lower_bound(all, job.first_bucket, {}, &PatchBatch::bucket),
            std::ranges::upper_bound(all, job.last_bucket, {}, &PatchBatch::bucket)};
}

/// The hull and domain stages have a pixel shader that tests no mask, and their debug views take triangles.
bool wants_dicing(const Frame& frame, std::span<const PatchBatch> batches) {
    const Raster asked = frame.settings.raster;
    if (asked == Raster::compute || (asked == Raster::automatic && frame.tuning.dice_by_default)) return true;
    return std::ranges::any_of(batches, [&](const PatchBatch& batch) {
        return batch.constants.masked != 0 || (batch.shape() == hlsl::SHAPE_ISOLINE && frame.needs().patch_views);
    });
}

/// A byte for each patch, so that few share a bit.
std::uint32_t history_words(const PatchList& list) {
    return std::bit_ceil(std::max(list.draws / 4, 1U));
}

gpu::Bindings phase_bindings(gpu::Graph& graph, const PatchList& list, std::uint32_t phase,
                             const gpu::Buffer& history = {}, const gpu::Buffer& visible = {},
                             std::uint32_t pyramid_mips = 0) {
    return {{"patch_phase", graph.constants(hlsl::PatchPhaseConstants{phase, history_words(list), pyramid_mips})},
            {"patch_history", history},
            {"visible_patches", visible}};
}

/// Returns the samples' places.
gpu::Texture merge_patches(gpu::Graph& graph, const gpu::Shader& shader, const gpu::Bindings& drawn,
                           const RasterTarget& target) {
    const gpu::TextureDesc& size = target.depth.desc();
    gpu::Texture places = graph.texture("places", {size.width, size.height, DXGI_FORMAT_R32G32_UINT});
    graph.dispatch(shader,
                   drawn + gpu::Bindings{{"depth_target", target.depth},
                                         {"identity_target", target.identity},
                                         {"place_target", places}},
                   gpu::tiles(size.width, size.height, 16));
    return places;
}

}  // namespace

PatchRaster::PatchRaster(const Frame& frame, const GpuScene& scene, const RasterJob& job, PatchCounter& counter)
    : frame_(frame), counter_(counter), batches_(batches_of(scene, job)) {}

std::uint64_t PatchRaster::count() const {
    std::uint64_t sum = 0;
    for (const PatchBatch& batch : batches_) sum += batch.constants.slots;
    return sum;
}

void PatchRaster::draw(const gpu::Bindings& phase, bool again) {
    if (dicer_) dicer_->dice(phase);
    frame_.graph.pass("patches");
    if (compute_) compute_->draw_depth();
    if (hardware_) counter_.count_drawn(frame_.graph, again, [&] { hardware_->draw(phase); });
}

void PatchRaster::draw_first_phase(const RasterRun& run, const RasterTarget& target, const CullHistory* history) {
    const bool diced = wants_dicing(frame_, batches_);
    run_ = &run;
    target_ = target;
    list_ = list_patches(frame_, run, batches_, diced);
    if (history != nullptr && history->patches && history->patches.desc().count == history_words(list_))
        history_ = history->patches;
    const gpu::Bindings phase =
        phase_bindings(frame_.graph, list_, history_ ? hlsl::PHASE_FIRST : hlsl::PHASE_ONLY, history_);
    if (diced) {
        compute_.emplace(dicer_.emplace(run, list_).run(), target);
    } else {
        frame_.graph.pass("patches");
        hardware_.emplace(frame_, run, list_, phase);
    }
    draw(phase, false);
    if (hardware_ && history != nullptr) merge_views(run, target, hardware_->depth(), {});
}

void PatchRaster::draw_second_phase(const gpu::Texture& pyramid, CullHistory& history) {
    gpu::Graph& graph = frame_.graph;
    history.patches = scratch_words(graph, "patch history", history_words(list_));
    fill_with_zeros(graph, history.patches);
    const gpu::Bindings phase =
        phase_bindings(graph, list_, hlsl::PHASE_SECOND, history_, history.patches, pyramid.desc().mips);
    for (const PatchBatch& batch : list_.batches) {
        graph.dispatch(shaders::patch_occlusion::test(std::min<int>(batch.shape(), hlsl::SHAPE_BEZIER)),
                       list_.bindings + batch_bindings(*run_, batch) + phase +
                           gpu::Bindings{{"depth_pyramid", pyramid}, {"visible_patch_output", history.patches}},
                       groups_in_rows(gpu::divide_up(batch.constants.slots, PATCH_GROUP)));
    }
    if (history_) draw(phase, true);
}

void PatchRaster::merge() {
    gpu::Graph& graph = frame_.graph;
    if (compute_ && dicer_) {
        graph.pass("patches");
        compute_->draw_identity();
        counter_.count_diced(graph, dicer_->counts());
        graph.pass("merge patches");
        places_ = merge_patches(graph, shaders::patch_merge::merge_diced(frame_.needs().patch_views ? 1 : 0),
                                list_.bindings + dicer_->geometry(), target_);
    } else if (hardware_) {
        graph.pass("merge patches");
        places_ = merge_patches(graph, shaders::patch_merge::merge(frame_.constants.samples > 1 ? 1 : 0),
                                list_.bindings + hardware_->drawn(), target_);
    }
}

PatchLayers::PatchLayers(const Frame& frame, const RasterRun& run, PatchCounter& counter) {
    const std::span<const PatchBatch> batches = batches_of(run.scene, run.job);
    if (batches.empty()) return;
    list_ = list_patches(frame, run, batches, true);
    const Dicer& dicer = dicer_.emplace(run, list_);
    dicer.dice(phase_bindings(frame.graph, list_, hlsl::PHASE_ONLY));
    counter.count_diced(frame.graph, dicer.counts());
}

gpu::Texture PatchLayers::peel(ComputeRaster& clusters, const RasterTarget& target, Peeling peeling,
                               gpu::Texture& diced_identity) const {
    if (!dicer_) {
        clusters.draw_depth();
        clusters.draw_identity();
        return {};
    }
    const RasterRun& run = dicer_->run();
    const RasterTarget own{target.depth, run.graph.texture("diced identity", target.identity.desc())};
    peeling.nearer.identity = std::exchange(diced_identity, own.identity);
    clear_views(run, own);
    ComputeRaster patches(run, own, &peeling);
    clusters.draw_depth();
    patches.draw_depth();
    clusters.draw_identity();
    patches.draw_identity();
    return merge_patches(run.graph, shaders::patch_merge::merge_layer(),
                         list_.bindings + dicer_->geometry() + gpu::Bindings{{"diced_identities", own.identity}},
                         target);
}

}  // namespace burnish::render
