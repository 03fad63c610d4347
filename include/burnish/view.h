#pragma once

#include <burnish/error.h>
#include <burnish/image.h>
#include <burnish/settings.h>

#include <memory>
#include <span>

namespace burnish {

enum class Encoding : std::uint8_t {
    srgb8,   ///< rgba8 for display: exposed, tone-mapped, sRGB, with straight alpha.
    linear,  ///< rgba32f premultiplied radiance before exposure. r32f for depth and id, rgb32f for normal.
};

/// One of several pictures from one render.
struct Output {
    Show show = Show::beauty;
    Encoding encoding = Encoding::srgb8;
};

/// What the newest finished frame cost.
struct FrameStats {
    double gpu_ms = 0;
    double cpu_ms = 0;                                          ///< Spent recording, without waiting for the GPU.
    std::vector<std::pair<std::string, double>> passes;         ///< GPU milliseconds.
    std::uint64_t triangles = 0;                                ///< In the scene, before culling and tessellation.
    std::vector<std::pair<std::string, std::uint64_t>> counts;  ///< Visible clusters, patches and so on.
    std::uint64_t peak_gpu_bytes = 0;
    std::uint64_t texture_bytes = 0;
    std::string raster;  ///< The rasteriser in use.
};

/// What one pixel of a picture shows.
struct PixelInfo {
    Vec4 value{};        ///< Premultiplied radiance before exposure or, in a view of data, the colour that shows it.
    float distance = 0;  ///< Along the view axis, to the nearest surface at the pixel's centre.
    int node = no_index;
    int material = no_index;
};

/// A picture that the GPU is still working on.
struct PendingPicture {
    struct State;
    std::shared_ptr<State> state;
};

/// Draws a world through one camera at a time, and keeps that camera's history: the last frame for TAA and motion
/// vectors, its exposure, its shadow maps and what it saw. No view disturbs another. See Renderer::add_view.
class View {
public:
    ~View();
    View(View&&) noexcept;
    View& operator=(View&&) noexcept;

    /// A finished picture, which does not depend on what was drawn before.
    Image render(const Settings& settings, Encoding encoding = Encoding::srgb8, const ProgressCallback& progress = {});
    /// The two halves of render(), so that the CPU can go on. The scene may change between them.
    PendingPicture start(const Settings& settings, Encoding encoding = Encoding::srgb8);
    Image finish(const PendingPicture& picture);
    /// Several pictures of one view, each as start() would make it with that Settings::show. They share the
    /// culling, rasterising and tessellating of each frame, its shadow maps and its paths.
    std::vector<PendingPicture> start(const Settings& settings, std::span<const Output> outputs);

    /// Submits the next frame of a moving picture, without reading it back or waiting for it.
    void draw(const Settings& settings);
    /// Submits a little more of the picture that render() would make, and returns the share of it that is done.
    /// Until every pixel has its first paths, it returns 0 and the last picture stays.
    /// It starts anew with other settings, after a change to the world, and after draw().
    float refine(const Settings& settings);
    /// A pixel of the newest picture of draw() or refine(). Waits for the GPU.
    PixelInfo inspect(std::uint32_t x, std::uint32_t y);
    /// That whole picture, as PixelInfo::value has it, in rgba32f. It is empty if there is none. Waits for the GPU.
    Image newest_picture();
    [[nodiscard]] FrameStats stats() const;

    /// The exposure of the newest picture that was started or drawn, in EV. 0 if it is linear, or a view of data.
    [[nodiscard]] float exposure() const;
    /// One exposure for pictures that belong together, which all have the same `env` and `exposure`. If that is
    /// the default or automatic, this draws a few of them small, and meters their light together.
    Exposure meter(std::span<const Settings> views);

protected:
    friend class HostedRenderer;
    friend class Renderer;
    friend class Window;
    struct State;
    explicit View(std::unique_ptr<State> state);

    std::unique_ptr<State> view_;
};

}  // namespace burnish
