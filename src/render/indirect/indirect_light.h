// Real-time global illumination: a path from each cell of the picture in each frame, onto a film that follows motion.
// docs/global-illumination.md describes it.
#pragma once

#include "render/indirect/cells.h"
#include "render/post/motion.h"
#include "render/shading/shading.h"
#include "render/tracing/film.h"
#include "render/tracing/path_lights.h"
#include "shared/indirect_types.h"

namespace burnish::render {

/// The surfaces that a frame shows, and the world that lights them.
struct LitSurfaces {
    const Frame& frame;
    const GpuScene& scene;
    const EnvironmentLight& environment;
    const gpu::Bindings& bvh;
    bool top_level;       ///< Whether that has one.
    std::uint64_t edits;  ///< See World::edits.
    const Visibility& visibility;
    bool transparent;  ///< They are a transparent layer.
};

/// Belongs to one layer of one picture, moving or finished.
class IndirectLight {
public:
    /// Of a moving picture. The first frame settles, so that it is no noisier than the rest.
    TracedLight next_frame(const LitSurfaces& surfaces, const PreviousPose& previous);
    /// Of a finished picture that is the mean of `samples`. It settles in at `most` frames.
    TracedLight next_sample(const LitSurfaces& surfaces, std::uint32_t samples, std::uint32_t most);

private:
    /// All that the light on a surface depends on.
    struct Sources {
        std::uint64_t edits = 0;
        std::uint64_t surfaces = 0;
        std::uint64_t appearance = 0;
        std::optional<double> time;
        float env_rotation = 0;
        float env_intensity = 0;
        Shadows shadows = Shadows::all;
        std::optional<bool> env_shadows;
        bool operator==(const Sources&) const = default;
    };

    void follow_sources(const LitSurfaces& surfaces);
    void plan(const LitSurfaces& surfaces, bool moving);
    void drop_history(const Frame& frame);
    void settle(const LitSurfaces& surfaces, std::uint32_t most_frames);
    void plan_band(std::uint32_t tiles, std::uint32_t frames);
    gpu::Buffer trace_band(const LitSurfaces& surfaces, std::uint32_t capacity, const gpu::Bindings& own,
                           const gpu::Bindings& launch);
    void find_levels(const Frame& frame, const gpu::Buffer& tile_levels);
    gpu::Buffer trace_frame(const LitSurfaces& surfaces, const PreviousPose& previous);
    void repeat_frame(const LitSurfaces& surfaces, std::span<const std::uint32_t> tiles, std::uint32_t end_frame,
                      const gpu::Buffer& tile_levels);
    void resolve(const Frame& frame);
    [[nodiscard]] TracedLight upsample(const LitSurfaces& surfaces) const;
    [[nodiscard]] gpu::Bindings bindings(const Frame& frame) const;

    std::optional<Sources> sources_;
    std::optional<SharpSurfaces> sharp_;
    std::optional<PathLights> lights_;
    hlsl::PathConstants paths_{};
    hlsl::IndirectConstants constants_{};
    std::uint32_t frames_since_change_ = 0;
    std::uint32_t traced_frames_ = 0;  ///< Also those before the history was dropped.

    std::optional<Film> film_;
    gpu::Buffer views_;
    gpu::Buffer levels_;
    gpu::Texture surfaces_;
    gpu::Texture cell_lights_;
};

}  // namespace burnish::render
