#include "render/tracing/path_tracer.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "render/core/fill.h"
#include "render/lighting/ground.h"
#include "render/tracing/denoiser.h"
#include "render/tracing/path_setup.h"
#include "shaders/develop.h"
#include "shaders/raster_hits.h"

namespace burnish::render {
namespace {

constexpr std::uint32_t pilot_samples = 8;
constexpr std::uint32_t pilot_side = 32;
/// Longer jobs could overflow a band's count of rays.
constexpr std::uint32_t most_job_samples = 32;

std::uint64_t pixels_of(Size size) {
    return std::uint64_t{size.width} * size.height;
}

std::uint32_t most_paths_in_pixel(const Frame& frame) {
    const Tuning& tuning = frame.tuning;
    const std::uint64_t share = std::bit_floor(tuning.paths_in_picture / pixels_of(frame.settings.size));
    return frame.settings.samples.value_or(
        std::clamp<std::uint64_t>(share, tuning.least_paths_in_pixel, tuning.most_paths_in_pixel));
}

/// A small picture needs several layers to fill the wavefront, and any needs two to know its variance. This must not
/// depend on the number of views, or a view would differ in a batch.
std::uint32_t most_layers_in_round(const Frame& frame, bool raster_hits) {
    if (raster_hits) return std::max(frame.tuning.still_samples / 4, 4U);  // Each is one sample of the anti-aliasing.
    return std::clamp<std::uint64_t>(std::bit_floor(frame.tuning.path_slots / pixels_of(frame.settings.size)), 2, 8);
}

hlsl::PathConstants picture_constants(const TracedWorld& world, std::uint32_t samples) {
    const Frame& frame = world.frame;
    const Settings& settings = frame.settings;
    const bool composite = frame.needs().composite;
    hlsl::PathConstants constants = path_constants(frame, world.scene);
    constants.sequence_length = std::bit_ceil(std::max(samples, pilot_samples));
    constants.ground_level = static_cast<float>(frame.tight_bounds.min.y);
    constants.clamp = 20 * std::sqrt(static_cast<float>(samples));
    if (has_ground(settings) && composite && frame.tight_bounds.radius() > 0) constants.flags |= hlsl::PATHS_GROUND;
    if (settings.show == Show::diffuse || settings.show == Show::specular) constants.flags |= hlsl::PATHS_LOBES_APART;
    if (needs_raster_hits(world.scene)) constants.flags |= hlsl::PATHS_RASTER_HITS;
    const bool usual = (constants.flags & (hlsl::PATHS_SEE_THROUGH | hlsl::PATHS_GROUND)) == 0;
    constants.sums = usual ? hlsl::USUAL_SUMS : hlsl::ALL_SUMS;
    return constants;
}

}  // namespace

bool needs_raster_hits(const GpuScene& scene) {
    return !scene.patches().batches().empty() ||
           std::ranges::any_of(scene.instances().all(), [](const hlsl::Instance& instance) {
               return (instance.flags & (hlsl::INSTANCE_LINES | hlsl::INSTANCE_POINTS)) != 0;
           });
}

PathTracer::PathTracer(const TracedWorld& world, const Lens& lens)
    : size_(world.frame.settings.size),
      view_count_(world.frame.views),
      most_samples_(most_paths_in_pixel(world.frame)),
      constants_(picture_constants(world, most_samples_)),
      raster_hits_((constants_.flags & hlsl::PATHS_RASTER_HITS) != 0),
      most_layers_(most_layers_in_round(world.frame, raster_hits_)),
      lights_(world.frame, world.scene, world.environment, constants_),
      pace_(world.frame.tuning.submission_ms) {
    gpu::Graph& graph = world.frame.graph;
    views_ = upload_path_views(world.frame, lens);
    constants_.slot_rows = slot_rows(constants_, world.scene);
    const std::uint64_t tiles =
        std::uint64_t{gpu::divide_up(size_.width, PATH_TILE)} * gpu::divide_up(size_.height, PATH_TILE);
    const std::uint64_t jobs = tiles * hlsl::TILE_PIXELS * view_count_ * most_layers_;
    wavefront_.emplace(graph, constants_, std::min<std::uint64_t>(std::bit_ceil(jobs), world.frame.tuning.path_slots));
    begin_pilot(graph);
    lights_.begin_round(graph, world.scene, 0);
}

gpu::Bindings PathTracer::job_bindings(gpu::Graph& graph) const {
    return film_->bindings() +
           gpu::Bindings{{"paths", graph.constants(constants_)}, {"path_views", views_}, {"view_levels", whites_}};
}

void PathTracer::plan_round(std::uint32_t samples, std::uint32_t most_layers) {
    constants_.first_sample = finished_samples_;
    constants_.end_sample = finished_samples_ + samples;
    constants_.blur_samples = static_cast<float>(constants_.end_sample);
    constants_.job_samples = std::min(std::bit_ceil(gpu::divide_up(samples, most_layers)), most_job_samples);
    constants_.first_tile = constants_.first_layer = 0;
    round_layers_ = gpu::divide_up(samples, constants_.job_samples);
}

void PathTracer::begin_pilot(gpu::Graph& graph) {
    const glm::uvec2 size(size_.width, size_.height);
    const std::uint32_t shrink = std::max(gpu::divide_up(std::max(size.x, size.y), pilot_side), 4U);
    constants_.size = (size + shrink - 1U) / shrink;
    constants_.pixel_scale = glm::vec2(size) / glm::vec2(constants_.size);
    constants_.flags &= ~hlsl::PATHS_RASTER_HITS;
    constants_.most_depth = 7;
    film_.emplace(graph, constants_, view_count_);
    whites_ = scratch_floats(graph, "whites", view_count_);
    fill_with_zeros(graph, whites_);
    plan_round(pilot_samples, pilot_samples);
}

void PathTracer::begin_film(const TracedWorld& world) {
    gpu::Graph& graph = world.frame.graph;
    whites_ = film_->find_whites(graph, job_bindings(graph));
    piloting_ = false;
    constants_.size = {size_.width, size_.height};
    constants_.pixel_scale = {1, 1};
    constants_.flags |= raster_hits_ ? hlsl::PATHS_RASTER_HITS : 0;
    constants_.most_depth = 62;
    film_.emplace(graph, constants_, view_count_);
    plan_round(std::min(most_samples_, world.frame.tuning.first_paths_in_pixel), most_layers_);
}

/// Each round doubles the samples, which keeps them stratified wherever a tile stops. If none may, rounds only give
/// a viewer something to show, and fewer will do.
void PathTracer::begin_round(const TracedWorld& world) {
    constexpr std::uint32_t largest_round = 1024;
    const std::uint32_t more = finished_samples_ * (world.frame.settings.samples ? 3 : 1);
    plan_round(std::min({more, most_samples_ - finished_samples_, largest_round}), most_layers_);
    lights_.begin_round(world.frame.graph, world.scene, rounds_);
}

/// A band is some whole layers, or a part of one.
void PathTracer::begin_band(const TracedWorld& world) {
    gpu::Graph& graph = world.frame.graph;
    const std::uint32_t room = std::min(pace_.slots(), wavefront_->capacity()) / hlsl::TILE_PIXELS;
    const std::uint32_t tiles_left = film_->open_tiles() - constants_.first_tile;
    constants_.band_tiles = gpu::divide_up(tiles_left, gpu::divide_up(tiles_left, room));
    const bool whole = constants_.band_tiles == film_->open_tiles();
    constants_.band_layers = whole ? std::min(room / tiles_left, round_layers_ - constants_.first_layer) : 1;
    wavefront_->begin(graph, constants_.band_tiles * constants_.band_layers * hlsl::TILE_PIXELS);
    in_band_ = true;

    if ((constants_.flags & hlsl::PATHS_RASTER_HITS) == 0) return;
    for (std::uint32_t layer = 0; layer < constants_.band_layers; ++layer) {
        hlsl::RasterHitConstants root{layer};
        world.rasterise(
            earlier_layers_ + constants_.first_layer + layer, [&](const Frame& frame, const Visibility& visibility) {
                graph.pass("raster hits");
                graph.dispatch(shaders::raster_hits::take(),
                               frame.bindings + world.scene.bindings() + visibility.bindings() + job_bindings(graph) +
                                   gpu::Bindings{gpu::root_constants(root), {"hit_output", wavefront_->raster_hits()}},
                               groups_in_rows(constants_.band_tiles));
                root.only_lines = 1;
            });
    }
}

void PathTracer::end_band(const TracedWorld& world) {
    gpu::Graph& graph = world.frame.graph;
    film_->add_jobs(graph, job_bindings(graph), wavefront_->sums(), constants_.band_tiles);
    pace_.end_band(constants_.band_tiles * constants_.band_layers * hlsl::TILE_PIXELS);
    rays_ += wavefront_->rays();
    in_band_ = false;

    constants_.first_tile += constants_.band_tiles;
    if (constants_.first_tile < film_->open_tiles()) return;
    constants_.first_tile = 0;
    constants_.first_layer += constants_.band_layers;
    if (constants_.first_layer < round_layers_) return;
    piloting_ ? begin_film(world) : end_round(world);
}

void PathTracer::end_round(const TracedWorld& world) {
    gpu::Graph& graph = world.frame.graph;
    finished_samples_ = constants_.end_sample;
    earlier_layers_ += round_layers_;
    ++rounds_;
    if (finished_samples_ < most_samples_ && !world.frame.settings.samples) {
        constants_.band_tiles = film_->open_tiles();
        film_->close_tiles(graph, job_bindings(graph), world.frame.tuning.tolerated_noise);
    }
    done_ = finished_samples_ == most_samples_ || film_->open_tiles() == 0;
    done_ ? wavefront_.reset() : begin_round(world);
}

void PathTracer::step(const TracedWorld& world) {
    const Frame& frame = world.frame;
    gpu::Graph& graph = frame.graph;
    if (!in_band_) begin_band(world);
    const std::uint32_t steps = pace_.steps();
    wavefront_->submit_steps(graph, world.scene,
                             frame.bindings + world.scene.bindings() + world.bvh +
                                 lights_.bindings(frame, world.scene, world.environment) + job_bindings(graph),
                             {steps, maps_read(frame.settings), world.top_level});
    const double waited = graph.waited_ms();
    const bool finished = wavefront_->finished(graph);
    pace_.note_steps(steps, graph.waited_ms() - waited);
    if (finished) end_band(world);
}

float PathTracer::progress() const {
    return done_ ? 1 : static_cast<float>(finished_samples_) / static_cast<float>(most_samples_);
}

void PathTracer::denoise(const Frame& frame) {
    if (frame.settings.denoise == false) return;
    denoised_light_ = denoised_ground_ = {};
    denoised_light_ = render::denoise(frame.graph, *film_, job_bindings(frame.graph), Signal::light).signals;
    if ((constants_.flags & hlsl::PATHS_GROUND) != 0)
        denoised_ground_ = render::denoise(frame.graph, *film_, job_bindings(frame.graph), Signal::ground).signals;
}

gpu::Bindings PathTracer::develop_bindings(const Frame& frame, std::optional<float> exposure,
                                           const gpu::Buffer& view_exposures) const {
    const Settings& settings = frame.settings;
    const hlsl::DevelopConstants constants{
        .backdrop = backdrop_radiance(settings.background, exposure),
        .exposure = exposure ? std::exp2(*exposure) : 0,
        .shares = {settings.show == Show::specular ? 0 : 1, settings.show == Show::diffuse ? 0 : 1},
        .denoised = denoised_light_ ? 1U : 0U,
        .meter_stride = meter_stride(size_),
        .meters_emission = settings.exposure.automatic ? 1U : 0U,
        .own_exposures = view_exposures ? 1U : 0U};
    return job_bindings(frame.graph) + gpu::Bindings{gpu::root_constants(constants),
                                                     {"view_exposures", view_exposures},
                                                     {"denoised_light", denoised_light_},
                                                     {"denoised_ground", denoised_ground_}};
}

void PathTracer::meter(const Frame& frame, const gpu::Buffer& histogram) const {
    const std::uint32_t step = 8 * meter_stride(size_);
    frame.graph.dispatch(shaders::develop::meter(),
                         develop_bindings(frame, std::nullopt, {}) + gpu::Bindings{{"light_histogram", histogram}},
                         {gpu::divide_up(size_.width, step), gpu::divide_up(size_.height, step), view_count_});
}

gpu::Texture PathTracer::develop(const Frame& frame, std::optional<float> exposure,
                                 const gpu::Buffer& view_exposures) const {
    frame.graph.pass("develop");
    const glm::uvec2 size = frame.constants.atlas_size;
    gpu::Texture color = frame.graph.texture("scene colour", {size.x, size.y, DXGI_FORMAT_R32G32B32A32_FLOAT});
    frame.graph.dispatch(shaders::develop::develop(),
                         develop_bindings(frame, exposure, view_exposures) + gpu::Bindings{{"target", color}},
                         {gpu::divide_up(size_.width, 16), gpu::divide_up(size_.height, 16), view_count_});
    return color;
}

}  // namespace burnish::render
