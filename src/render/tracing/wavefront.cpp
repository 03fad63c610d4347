#include "render/tracing/wavefront.h"

#include <cstring>

#include "render/core/fill.h"
#include "render/core/frame.h"
#include "shaders/shade_hits.h"
#include "shaders/sort_hits.h"
#include "shaders/trace_rays.h"
#include "shared/shading_types.h"

namespace burnish::render {
namespace {

std::uint64_t range_offset(std::uint32_t range) {
    return std::uint64_t{range} * hlsl::BIN_WORDS * sizeof(std::uint32_t);
}

}  // namespace

Wavefront::Wavefront(gpu::Graph& graph, const hlsl::PathConstants& constants, std::uint32_t capacity)
    : constants_(constants), capacity_(capacity) {
    const auto rows = [&](std::string_view name, std::uint64_t each) {
        return scratch_rows(graph, name, capacity * each);
    };
    // The ranges are those of the bins, the ground, the slots with nothing to shade, and the whole list.
    const std::uint64_t ranges = constants.bins + 3;
    for (List* list : {&list_, &next_list_})
        *list = {scratch_words(graph, "slots", capacity), scratch_words(graph, "ranges", ranges * hlsl::BIN_WORDS)};
    sums_ = scratch_floats(graph, "job sums", std::uint64_t{capacity} * constants.sums);
    states_ = scratch_words(graph, "job states", capacity);
    counters_ = scratch_words(graph, "hit counters", 2 * ranges);
    tally_ = scratch_words(graph, "tally", hlsl::TALLY_WORDS);
    if ((constants.flags & hlsl::PATHS_RASTER_HITS) != 0) raster_hits_ = rows("raster hits", hlsl::RASTER_HIT_ROWS);
    const gpu::Buffer rays = rows("waiting rays", constants.slot_rows);
    const gpu::Buffer arrivals = rows("arrivals", hlsl::ARRIVAL_ROWS);
    const gpu::Buffer keys = scratch_words(graph, "sort keys", capacity);
    buffers_ = {{"job_sums", sums_},          {"job_states", states_}, {"bin_counters", counters_},  {"tally", tally_},
                {"waiting_rays", rays},       {"ray_output", rays},    {"arrivals", arrivals},       {"keys", keys},
                {"arrival_output", arrivals}, {"key_output", keys},    {"raster_hits", raster_hits_}};
}

void Wavefront::begin(gpu::Graph& graph, std::uint32_t slots) {
    graph.pass("film");
    fill_with_zeros(graph, sums_, slots * constants_.sums);
    fill_with_zeros(graph, states_, slots);
    fill_with_zeros(graph, counters_);
    fill_with_zeros(graph, tally_);
    fresh_slots_ = slots;
    tallies_.clear();
}

gpu::Bindings Wavefront::list_bindings() const {
    return {gpu::root_constants(hlsl::TraceConstants{fresh_slots_}),
            {"slot_list", list_.slots},
            {"slot_ranges", list_.ranges},
            {"list_output", next_list_.slots},
            {"range_output", next_list_.ranges}};
}

void Wavefront::for_each_slot(gpu::Graph& graph, const gpu::Shader& shader, const gpu::Bindings& bindings) const {
    if (fresh_slots_ > 0)
        return graph.dispatch(shader, bindings, groups_in_rows(gpu::divide_up(fresh_slots_, SHADE_GROUP)));
    graph.bind(shader, bindings, list_.ranges);
    graph.dispatch_indirect(range_offset(constants_.bins + 2));
}

void Wavefront::trace(gpu::Graph& graph, const GpuScene& scene, const gpu::Bindings& bindings, bool top_level) const {
    graph.pass("trace rays");
    const bool area_lights = (constants_.flags & hlsl::PATHS_AREA_LIGHTS) != 0;
    for_each_slot(graph, shaders::trace_rays::trace_rays(area_lights, top_level, !scene.patches().batches().empty()),
                  bindings + list_bindings());
}

void Wavefront::sort(gpu::Graph& graph, gpu::Bindings bindings) {
    bindings += list_bindings();
    graph.pass("sort hits");
    for_each_slot(graph, shaders::sort_hits::gather(0), bindings);
    graph.dispatch(shaders::sort_hits::allot(), bindings, {});
    for_each_slot(graph, shaders::sort_hits::gather(1), bindings);
    std::swap(list_, next_list_);
    fresh_slots_ = 0;
}

void Wavefront::shade(gpu::Graph& graph, const GpuScene& scene, gpu::Bindings bindings, std::uint32_t maps) const {
    graph.pass("shade hits");
    bindings += {gpu::root_constants(hlsl::HitConstants{constants_.bins}),
                 {"slot_list", list_.slots},
                 {"slot_ranges", list_.ranges}};
    const auto embedded_for = [](const Bin& bin) {
        return &shaders::shade_hits::shade(static_cast<int>(bin.level), bin.patch_meshes > 0);
    };
    scene.materials().prepare_variants(embedded_for);
    const gpu::Shader* bound = nullptr;
    for (const auto& [key, bin] : scene.materials().bins()) {
        const gpu::Shader& shader = bin.shader(*embedded_for(bin));
        if (&shader != std::exchange(bound, &shader)) graph.bind(shader, bindings, list_.ranges);
        graph.set_root(gpu::root_constants(hlsl::HitConstants{bin.number, bin.slots & maps}));
        graph.set_table(bin.table);
        graph.dispatch_indirect(range_offset(bin.number));
    }
    if ((constants_.flags & hlsl::PATHS_GROUND) == 0) return;
    graph.bind(shaders::shade_hits::shade_ground(), bindings, list_.ranges);
    graph.dispatch_indirect(range_offset(constants_.bins));
}

void Wavefront::submit_steps(gpu::Graph& graph, const GpuScene& scene, const gpu::Bindings& bindings,
                             const Steps& steps) {
    const gpu::Bindings all = bindings + buffers_;
    for (std::uint32_t step = 0; step < steps.count; ++step) {
        trace(graph, scene, all, steps.top_level);
        sort(graph, all);
        shade(graph, scene, all, steps.maps);
    }
    tallies_.push_back(graph.read_back(tally_));
    graph.submit();
}

void Wavefront::record_band(gpu::Graph& graph, const GpuScene& scene, const gpu::Bindings& bindings, const Steps& steps,
                            const gpu::Shader& launch, const gpu::Bindings& launch_bindings) {
    const gpu::Bindings all = bindings + buffers_;
    graph.pass("launch paths");
    for_each_slot(graph, launch, all + list_bindings() + launch_bindings);
    for (std::uint32_t step = 0; step < steps.count; ++step) {
        if (step > 0) trace(graph, scene, all, steps.top_level);
        sort(graph, all);
        shade(graph, scene, all, steps.maps);
    }
}

bool Wavefront::finished(gpu::Graph& graph) {
    if (tallies_.size() < 2) return false;
    std::array<std::uint32_t, hlsl::TALLY_WORDS> tally{};
    std::memcpy(tally.data(), graph.read(tallies_.front()).data(), sizeof(tally));
    tallies_.pop_front();
    rays_ = {tally[hlsl::TALLY_RAYS], tally[hlsl::TALLY_RAYS + 1], tally[hlsl::TALLY_RAYS + 2]};
    return tally[hlsl::TALLY_LIVE] == 0;
}

}  // namespace burnish::render
