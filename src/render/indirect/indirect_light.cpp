#include "render/indirect/indirect_light.h"

#include <algorithm>
#include <bit>

#include "render/core/fill.h"
#include "render/core/rows.h"
#include "render/indirect/unsettled.h"
#include "render/tracing/denoiser.h"
#include "render/tracing/path_setup.h"
#include "render/tracing/wavefront.h"
#include "shaders/launch_paths.h"
#include "shaders/light_levels.h"
#include "shaders/reproject.h"
#include "shaders/resolve_cells.h"
#include "shaders/settle.h"
#include "shaders/upsample.h"

namespace burnish::render {
namespace {

constexpr std::uint32_t traced_bounces = 5;
constexpr std::uint32_t history_at_rest = 48;
/// While the world changes, and for as long afterwards as the old light takes to fade.
constexpr std::uint32_t history_in_change = 7;
constexpr std::uint32_t fine_history_in_change = 4;  ///< With a path for every pixel.
constexpr std::uint32_t fading_frames = 24;
/// So many samples of a finished picture share one settled film. With more, each has its own.
constexpr std::uint32_t sharing_samples = 4;
/// settle.hlsl has a bit for each.
constexpr std::uint32_t most_frames_in_band = 32;

/// A settling picture estimates its later bounces anew after each round of frames. Returns where the round that starts
/// at `frames` ends, which is soon while the estimate rests on few paths.
std::uint32_t end_of_round(std::uint32_t frames, glm::uvec2 cells) {
    constexpr std::uint32_t enough_paths = 2048;
    return frames * (cells.x * cells.y * frames < enough_paths ? 2 : 8);
}

glm::vec4 eye_of(const Frame& frame) {
    const hlsl::FrameConstants& camera = frame.constants;
    return camera.orthographic != 0 ? glm::vec4(-camera.ray_direction, 0) : glm::vec4(camera.ray_origin, 1);
}

gpu::Buffer new_levels(const Frame& frame) {
    return scratch_floats(frame.graph, "levels", std::uint64_t{frame.views} * LEVEL_COUNT);
}

gpu::Texture cell_texture(gpu::Graph& graph, std::string_view name, const Film& film, DXGI_FORMAT format) {
    return graph.texture(name, {film.texels().x, film.texels().y, format});
}

}  // namespace

void IndirectLight::follow_sources(const LitSurfaces& surfaces) {
    const Settings& settings = surfaces.frame.settings;
    const Versions& versions = surfaces.scene.versions();
    const Sources now{surfaces.edits,        versions.surfaces(),    versions.appearance, settings.time,
                      settings.env_rotation, settings.env_intensity, settings.shadows,    settings.env_shadows};
    const bool changed = sources_ != now;
    constants_.light_changed = changed ? 1 : 0;
    frames_since_change_ = !sources_ ? fading_frames : changed ? 0 : frames_since_change_ + 1;
    if (!changed) return;
    sources_ = now;
    sharp_.emplace(surfaces.scene);
    paths_ = path_constants(surfaces.frame, surfaces.scene);
    lights_.emplace(surfaces.frame, surfaces.scene, surfaces.environment, paths_);
    lights_->begin_round(surfaces.frame.graph, surfaces.scene, 0);
}

/// Fills in the constants of this frame, and drops a history that has other cells.
void IndirectLight::plan(const LitSurfaces& surfaces, bool moving) {
    const Frame& frame = surfaces.frame;
    follow_sources(surfaces);
    const Size size = frame.settings.size;
    const bool through_glass = surfaces.transparent && sharp_->solid_glass;
    const bool sharp = surfaces.transparent ? through_glass : sharp_->mirrors;
    const std::uint32_t stride =
        moving ? finest_stride(size, frame.tuning.moving_cells) : finished_stride(sharp, size, frame.tuning);
    paths_.size = (frame.constants.size + stride - 1U) / stride;
    paths_.view_tiles = (paths_.size + PATH_TILE - 1U) / PATH_TILE;
    paths_.pixel_scale = glm::vec2(static_cast<float>(stride));
    paths_.flags |= hlsl::PATHS_REAL_TIME | (surfaces.transparent ? hlsl::PATHS_SOLID_GLASS : 0);
    paths_.job_samples = 1;
    paths_.sums = hlsl::REAL_TIME_SUMS;
    paths_.slot_rows = slot_rows(paths_, surfaces.scene);
    paths_.most_depth = traced_bounces + (through_glass ? 5 : sharp_->mirrors || sharp_->solid_glass ? 2 : 0);
    paths_.clamp = 256;  // A patch of sunlight that lights a room is about a hundred times its white.
    paths_.blur_samples = 1;
    views_ = upload_path_views(frame, {});

    constants_.previous_eye = std::exchange(constants_.eye, eye_of(frame));
    constants_.view_tiles = paths_.view_tiles.x * paths_.view_tiles.y;
    if (std::exchange(constants_.stride, stride) != stride) film_.reset();
}

void IndirectLight::drop_history(const Frame& frame) {
    film_.reset();
    film_.emplace(frame.graph, paths_, frame.views);
    surfaces_ = {};
    levels_ = new_levels(frame);
    fill_with_zeros(frame.graph, levels_);
    constants_.frames = 0;
}

gpu::Bindings IndirectLight::bindings(const Frame& frame) const {
    return frame.bindings + film_->bindings() +
           gpu::Bindings{{"paths", frame.graph.constants(paths_)},
                         {"indirect", frame.graph.constants(constants_)},
                         {"path_views", views_},
                         {"view_levels", levels_},
                         {"cell_surfaces", surfaces_}};
}

/// Traces a path from each cell of the band's tiles in each of its layers. Returns their sums.
gpu::Buffer IndirectLight::trace_band(const LitSurfaces& surfaces, std::uint32_t capacity, const gpu::Bindings& own,
                                      const gpu::Bindings& launch) {
    const Frame& frame = surfaces.frame;
    const GpuScene& scene = surfaces.scene;
    gpu::Graph& graph = frame.graph;
    Wavefront wavefront(graph, paths_, capacity);
    wavefront.begin(graph, paths_.band_layers * paths_.band_tiles * hlsl::TILE_PIXELS);
    // A shadow ray takes a step for each surface of glass that it passes, and so does a branch. Any ray takes one to
    // ask a shader whether its surface is there.
    const bool crossings = sharp_->any_glass || scene.materials().any_shader(&ShaderTraits::cuts);
    const std::uint32_t steps = paths_.most_depth + 1 + (crossings ? 4 : 0);
    wavefront.record_band(graph, scene,
                          own + scene.bindings() + surfaces.bvh + lights_->bindings(frame, scene, surfaces.environment),
                          {steps, maps_read(frame.settings), surfaces.top_level},
                          shaders::launch_paths::launch(frame.many()), surfaces.visibility.bindings() + launch);
    return wavefront.sums();
}

void IndirectLight::plan_band(std::uint32_t tiles, std::uint32_t frames) {
    paths_.band_tiles = tiles;
    paths_.band_layers = frames;
    paths_.first_sample = traced_frames_ % paths_.sequence_length;
    paths_.end_sample = paths_.first_sample + frames;
    traced_frames_ += frames;
}

void IndirectLight::find_levels(const Frame& frame, const gpu::Buffer& tile_levels) {
    const gpu::Buffer levels = new_levels(frame);
    frame.graph.dispatch(shaders::light_levels::find_levels(),
                         bindings(frame) + gpu::Bindings{{"tile_sums", tile_levels}, {"level_output", levels}},
                         {frame.views});
    levels_ = levels;
}

/// Adds one path from each cell to the film, which follows the surfaces' motion. Returns a TileLevels for each tile.
gpu::Buffer IndirectLight::trace_frame(const LitSurfaces& surfaces, const PreviousPose& previous) {
    const Frame& frame = surfaces.frame;
    gpu::Graph& graph = frame.graph;
    const std::uint32_t tiles = film_->open_tiles();
    constants_.settling = 0;
    plan_band(tiles, 1);
    const gpu::Texture previous_surfaces = surfaces_;
    surfaces_ = cell_texture(graph, "cell surfaces", *film_, DXGI_FORMAT_R32G32B32A32_UINT);
    const gpu::Texture movements = cell_texture(graph, "cell movements", *film_, DXGI_FORMAT_R32G32B32A32_FLOAT);
    const gpu::Bindings own = bindings(frame);
    const gpu::Buffer sums =
        trace_band(surfaces, tiles * hlsl::TILE_PIXELS, own,
                   previous.bindings(surfaces.scene) +
                       gpu::Bindings{{"surface_output", surfaces_}, {"movement_output", movements}});

    graph.pass("reproject");
    gpu::Buffer tile_levels =
        graph.buffer("tile levels", {std::uint64_t{tiles} * hlsl::LEVEL_TILE_ROWS, 16, DXGI_FORMAT_R32G32B32A32_FLOAT});
    // The first frame reads no history, and so needs no second film.
    const bool first = constants_.frames == 0;
    const gpu::Texture layers = first ? film_->layers() : graph.texture("film", film_->layers().desc());
    const gpu::Bindings all = own + gpu::Bindings{{"finished_sums", sums},
                                                  {"tile_output", tile_levels},
                                                  {"previous_surfaces", previous_surfaces},
                                                  {"cell_movements", movements},
                                                  {"film", first ? gpu::Texture() : film_->layers()},
                                                  {"film_output", layers}};
    graph.dispatch(shaders::light_levels::sum_tiles(), all, groups_in_rows(tiles));
    find_levels(frame, tile_levels);
    graph.dispatch(shaders::reproject::reproject(), all + gpu::Bindings{{"view_levels", levels_}},
                   groups_in_rows(tiles));
    film_->replace_layers(layers);
    ++constants_.frames;
    return tile_levels;
}

/// Traces the same frame again on some tiles, as often at once as the wavefront has slots for, up to `end_frame`.
void IndirectLight::repeat_frame(const LitSurfaces& surfaces, std::span<const std::uint32_t> tiles,
                                 std::uint32_t end_frame, const gpu::Buffer& tile_levels) {
    gpu::Graph& graph = surfaces.frame.graph;
    const auto count = static_cast<std::uint32_t>(tiles.size());
    const std::uint32_t frames = std::min(end_frame - constants_.frames, most_frames_in_band);
    // A wavefront of the first frame's size takes over its buffers. Only a small picture may have a larger one.
    const std::uint32_t frame_slots = film_->open_tiles() * hlsl::TILE_PIXELS;
    const std::uint32_t affordable = std::max(surfaces.frame.tuning.path_slots / 2 / frame_slots, 1U);
    const std::uint32_t wanted = std::bit_ceil(gpu::divide_up(count * frames, film_->open_tiles()));
    const std::uint32_t capacity = frame_slots * std::min(wanted, affordable);
    plan_band(count, std::min(capacity / hlsl::TILE_PIXELS / count, frames));

    const gpu::Bindings own =
        bindings(surfaces.frame) +
        gpu::Bindings{{"job_tiles", upload_scratch(graph, "job tiles", tiles, DXGI_FORMAT_R32_UINT)}};
    const gpu::Buffer sums =
        trace_band(surfaces, capacity, own,
                   PreviousPose().bindings(surfaces.scene) +
                       gpu::Bindings{{"surface_output", gpu::View()}, {"movement_output", gpu::View()}});
    graph.pass("film");
    graph.dispatch(
        shaders::settle::add_frames(),
        own + gpu::Bindings{{"finished_sums", sums}, {"tile_output", tile_levels}, {"film_output", film_->layers()}},
        groups_in_rows(count));
    constants_.frames += paths_.band_layers;
    graph.submit();
}

/// Traces the frame anew, as often as each view asks for. This waits for the GPU to say how often that is.
void IndirectLight::settle(const LitSurfaces& surfaces, std::uint32_t most_frames) {
    const Frame& frame = surfaces.frame;
    drop_history(frame);
    constants_.most_settling = most_frames;
    // A tiny picture has too few paths in a frame for any filter to find its shadows.
    constants_.least_settling =
        std::clamp((1U << 15) / (paths_.size.x * paths_.size.y), 2U, std::clamp(most_frames, 2U, 8U));
    const gpu::Buffer tile_levels = trace_frame(surfaces, {});
    const Unsettled unsettled(frame.graph, *film_, levels_, tile_levels);

    constants_.settling = 1;
    // Levels are measured anew after the same frames whatever the bands hold, so a view is the same in any batch.
    std::uint32_t round_end = end_of_round(1, paths_.size);
    for (std::vector tiles = unsettled.tiles(1); !tiles.empty(); tiles = unsettled.tiles(constants_.frames)) {
        if (constants_.frames == round_end) {
            find_levels(frame, tile_levels);
            round_end = end_of_round(round_end, paths_.size);
        }
        repeat_frame(surfaces, tiles, std::min(round_end, unsettled.most_frames()), tile_levels);
    }
}

void IndirectLight::resolve(const Frame& frame) {
    const gpu::Bindings own = bindings(frame);
    // A few paths cannot tell a shadow from noise, so the filter must not span the things in a small picture.
    const std::uint32_t widest = std::clamp(std::max(paths_.size.x, paths_.size.y) / 16, 2U, 16U);
    const Denoised denoised = denoise(frame.graph, *film_, own, Signal::light_and_sky, widest);
    cell_lights_ = {};
    cell_lights_ = cell_texture(frame.graph, "cell lights", *film_, DXGI_FORMAT_R32G32B32A32_UINT);
    frame.graph.dispatch(
        shaders::resolve_cells::resolve(),
        own + gpu::Bindings{{"signals", denoised.signals}, {"skies", denoised.skies}, {"light_output", cell_lights_}},
        gpu::tiles(film_->texels().x, film_->texels().y, 16));
}

TracedLight IndirectLight::upsample(const LitSurfaces& surfaces) const {
    const Frame& frame = surfaces.frame;
    const gpu::TextureDesc& size = surfaces.visibility.target.identity.desc();
    frame.graph.pass("upsample");
    const gpu::Texture samples =
        frame.graph.texture("traced light", {size.width, size.height, DXGI_FORMAT_R32G32B32A32_UINT});
    frame.graph.dispatch(shaders::upsample::upsample(frame.many()),
                         bindings(frame) + gpu::Bindings{{"depth", surfaces.visibility.target.depth_view()},
                                                         {"cell_lights", cell_lights_},
                                                         {"light_output", samples}},
                         frame.groups(frame.texels(), 16));
    return {samples, levels_};
}

TracedLight IndirectLight::next_frame(const LitSurfaces& surfaces, const PreviousPose& previous) {
    const Frame& frame = surfaces.frame;
    plan(surfaces, true);
    paths_.sequence_length = 256;
    const std::uint32_t in_change = constants_.stride == 1 ? fine_history_in_change : history_in_change;
    constants_.most_history = frames_since_change_ < fading_frames ? in_change : history_at_rest;
    if (film_) {
        trace_frame(surfaces, previous);
    } else {
        settle(surfaces, frame.tuning.settling_frames);
    }
    resolve(frame);
    return upsample(surfaces);
}

TracedLight IndirectLight::next_sample(const LitSurfaces& surfaces, std::uint32_t samples, std::uint32_t most) {
    const Frame& frame = surfaces.frame;
    const bool shared = samples <= sharing_samples && !frame.settings.aperture;
    if (!film_ || !shared) {
        const std::uint32_t frames = shared ? most : std::clamp(most * sharing_samples / samples, most / 2, most);
        plan(surfaces, false);
        paths_.sequence_length = std::bit_ceil(frames * (shared ? 1 : std::min(samples, 4096U)));
        // Not from the frames that were traced, which depend on the other views of a batch.
        traced_frames_ = shared ? 0 : frame.constants.index * frames;
        settle(surfaces, frames);
        resolve(frame);
    }
    return upsample(surfaces);
}

}  // namespace burnish::render
