#include "render/lighting/shadows.h"

#include <algorithm>

#include "render/core/view_tiles.h"
#include "render/lighting/atlas_space.h"

namespace burnish::render {

static_assert(static_cast<std::uint32_t>(ShadowEdges::contact) == hlsl::EDGES_CONTACT);

const PlannedMap* ShadowAtlas::cached_map_for(const PlannedMap& map) const {
    const auto name = [](const PlannedMap& other) { return std::tuple(other.first_view, other.light, other.part); };
    const auto found = std::ranges::lower_bound(maps_, name(map), {}, name);
    return found != maps_.end() && name(*found) == name(map) ? &*found : nullptr;
}

/// Returns false if the gaps between the maps that keep their places are too small for the rest.
bool ShadowAtlas::place(std::vector<PlannedMap>& maps, bool keep_places) const {
    std::vector<AtlasSquare> kept;
    std::vector<PlannedMap*> unplaced;
    for (PlannedMap& map : maps) {
        const PlannedMap* last = keep_places ? cached_map_for(map) : nullptr;
        if (last != nullptr && last->view.size == map.view.size) {
            map.corner = last->corner;
            kept.push_back({map.corner, map.view.size});
        } else {
            unplaced.push_back(&map);
        }
    }
    std::ranges::stable_sort(unplaced, std::greater(), [](const PlannedMap* map) { return map->view.size; });
    AtlasSpace space(size_, std::move(kept));
    for (PlannedMap* map : unplaced) {
        const std::optional<glm::uvec2> corner = space.take(map->view.size);
        if (!corner) return false;
        map->corner = *corner;
    }
    return true;
}

/// The hardware rasteriser's rounding depends on where a map lies in the atlas. So a picture's first frame lays the
/// atlas out afresh, which makes it independent of earlier pictures. Later frames move as few maps as they can.
void ShadowAtlas::arrange(const Frame& frame, std::vector<PlannedMap>& maps) {
    const bool afresh = frame.constants.index == 0;
    const std::uint64_t texels = texels_in(maps);
    const Size size = atlas_size(texels);
    // A batch keeps any atlas that is large enough: its slices need many sizes, and making an atlas takes longer than
    // drawing it.
    if (afresh && frame.views == 1 ? size != size_ : texels > std::uint64_t{size_.width} * size_.height) {
        maps_.clear();
        atlas_ = {};
        atlas_ = {frame.graph.device().create_texture("shadow atlas", raster_texture_desc(size))};
        size_ = size;
    }
    if (afresh || !place(maps, true)) place(maps, false);
}

void ShadowAtlas::upload_tables(gpu::Graph& graph, const ShadowPlan& plan, std::size_t lights) {
    std::vector<hlsl::ShadowMap> shapes;
    cascaded_light_ = lights_ = static_cast<std::uint32_t>(lights);
    for (const PlannedMap& map : plan.maps) {
        shapes.push_back(shadow_map(map.view, map.corner, map.source_radius));
        if (map.view.orthographic) cascaded_light_ = std::min(cascaded_light_, map.light);
    }
    std::vector<hlsl::ShadowMap> rows;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> links;
    for (const auto& [view, index] : plan.uses) {
        const PlannedMap& map = plan.maps[index];
        if (map.part == 0) links.emplace_back(view * lights_ + map.light, static_cast<std::uint32_t>(rows.size()));
        links.back().second += 1U << hlsl::MAP_COUNT_SHIFT;
        rows.push_back(shapes[index]);
    }

    if (!std::ranges::equal(std::as_bytes(std::span(rows)), std::as_bytes(std::span(rows_)))) {
        if (rows.size() == rows_.size()) {
            graph.upload(map_rows_, std::as_bytes(std::span(rows)));
        } else {
            map_rows_ = create_rows(graph, "shadow maps", rows, 0, DXGI_FORMAT_R32G32B32A32_FLOAT);
        }
        rows_ = std::move(rows);
    }
    if (links != links_ || light_maps_.desc().count < lights * plan.views) {
        std::vector<std::uint32_t> words(lights * plan.views);
        for (const auto& [light, word] : links) words[light] = word;
        light_maps_ = graph.create_buffer("maps of lights", words, DXGI_FORMAT_R32_UINT);
        links_ = std::move(links);
    }
}

gpu::Bindings ShadowAtlas::bindings(const Frame& frame) const {
    const hlsl::ShadowConstants constants{
        1.0F / glm::max(glm::vec2(size_.width, size_.height), 1.0F),
        static_cast<std::uint32_t>(frame.settings.shadow_edges.value_or(ShadowEdges::filtered)),
        maps_.empty() ? 0U : 1U, cascaded_light_, lights_};
    return {{"shadows", frame.graph.constants(constants)},
            {"shadow_atlas", atlas_.depth_view()},
            {"light_maps", light_maps_},
            {"shadow_map_rows", map_rows_}};
}

ShadowAtlas::PlanInputs ShadowAtlas::inputs_of(const Frame& frame, const GpuScene& scene,
                                               const std::optional<PlacedLight>& sun) {
    const Settings& settings = frame.settings;
    return {frame.constants.steady_clip_from_world,
            settings.size,
            settings.shadows,
            settings.ground,
            scene.lights().version(),
            sun,
            frame.tiles != nullptr ? frame.tiles->serial() : 0};
}

std::uint32_t ShadowAtlas::views_that_fit(const Frame& frame, const GpuScene& scene,
                                          const std::optional<PlacedLight>& sun) {
    return next_plan_
        .emplace(inputs_of(frame, scene, sun),
                 plan_shadows(frame, scene.lights(), sun, frame.tuning.atlas_shadow_texels))
        .second.views;
}

gpu::Bindings ShadowAtlas::draw(const Frame& frame, const GpuScene& scene, const Feedback& feedback,
                                const std::optional<PlacedLight>& sun) {
    maps_drawn_ = 0;
    const CasterState casters(frame, scene);
    const bool same_casters = frame.settings.shadow_cache && casters == casters_;
    const PlanInputs inputs = inputs_of(frame, scene, sun);
    if (same_casters && inputs == inputs_ && frame.constants.index > 0) return bindings(frame);

    ShadowPlan plan = next_plan_ && next_plan_->first == inputs ? std::exchange(next_plan_, std::nullopt)->second
                                                                : plan_shadows(frame, scene.lights(), sun, UINT64_MAX);
    std::vector<PlannedMap>& maps = plan.maps;
    if (maps.empty()) {
        *this = {};
    } else {
        arrange(frame, maps);
        std::vector<hlsl::RasterView> stale;
        for (const PlannedMap& map : maps) {
            const PlannedMap* last = same_casters ? cached_map_for(map) : nullptr;
            if (last == nullptr || last->view != map.view || last->corner != map.corner || last->pose != map.pose) {
                stale.push_back(raster_view(map.view, map.corner));
                stale.back().pose = map.pose;
            }
        }
        maps_drawn_ = stale.size();
        draw_casters(frame, scene, feedback, std::move(stale), atlas_, &occlusion_);
        upload_tables(frame.graph, plan, scene.lights().all().size() + 1);
    }
    maps_ = std::move(maps);
    inputs_ = inputs;
    casters_ = casters;
    return bindings(frame);
}

}  // namespace burnish::render
