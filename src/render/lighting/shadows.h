// Every shadow map of a frame, in one atlas that keeps those which have not changed.
#pragma once

#include "render/lighting/shadow_plan.h"

namespace burnish::render {

class ShadowAtlas {
public:
    /// How many of the frame's first views have room for their maps.
    std::uint32_t views_that_fit(const Frame& frame, const GpuScene& scene, const std::optional<PlacedLight>& sun);

    /// Draws the maps that are missing. Returns what shadows.hlsli declares.
    gpu::Bindings draw(const Frame& frame, const GpuScene& scene, const Feedback& feedback,
                       const std::optional<PlacedLight>& sun);

    /// The same for the maps that are there, which at first are none.
    [[nodiscard]] gpu::Bindings bindings(const Frame& frame) const;

    [[nodiscard]] std::uint64_t map_count() const { return maps_.size(); }
    /// By the last call of draw().
    [[nodiscard]] std::uint64_t maps_drawn() const { return maps_drawn_; }
    [[nodiscard]] std::uint64_t texel_count() const { return texels_in(maps_); }

private:
    /// What plan_shadows depends on, besides the scene's surfaces.
    struct PlanInputs {
        glm::mat4 clip_from_world{0};
        Size size;
        Shadows shadows = Shadows::off;
        bool ground = false;
        std::uint64_t lights_version = 0;
        std::optional<PlacedLight> sun;
        std::uint64_t tiles = 0;
        bool operator==(const PlanInputs&) const = default;
    };

    static PlanInputs inputs_of(const Frame& frame, const GpuScene& scene, const std::optional<PlacedLight>& sun);
    [[nodiscard]] const PlannedMap* cached_map_for(const PlannedMap& map) const;
    bool place(std::vector<PlannedMap>& maps, bool keep_places) const;
    void arrange(const Frame& frame, std::vector<PlannedMap>& maps);
    void upload_tables(gpu::Graph& graph, const ShadowPlan& plan, std::size_t lights);

    std::optional<std::pair<PlanInputs, ShadowPlan>> next_plan_;  ///< From views_that_fit.
    PlanInputs inputs_;
    CasterState casters_;
    std::vector<PlannedMap> maps_;  ///< What the atlas holds.
    RasterTarget atlas_;
    Size size_{0, 0};
    CullHistory occlusion_;
    std::uint64_t maps_drawn_ = 0;

    std::vector<std::pair<std::uint32_t, std::uint32_t>> links_;  ///< The words of `light_maps_` that are not zero.
    std::vector<hlsl::ShadowMap> rows_;
    gpu::Buffer light_maps_;
    gpu::Buffer map_rows_;
    std::uint32_t lights_ = 0;  ///< The words of `light_maps_` for each view.
    std::uint32_t cascaded_light_ = 0;
};

}  // namespace burnish::render
