// One output in the making, and the picture that it becomes.
#pragma once

#include "render/indirect/indirect_light.h"
#include "render/post/post.h"

namespace burnish::render {

struct Picture {
    gpu::Texture finished;  ///< In its encoding.
    gpu::Texture color;     ///< What that was made from: premultiplied radiance, or a view of data.
    Settings settings;      ///< Settled.
    Viewpoint viewpoint;
    Encoding encoding = Encoding::srgb8;
    float exposure = 0;  ///< In EV.

    gpu::Buffer view_exposures;      ///< In its place, if each of many views was metered.
    std::uint32_t column_shift = 0;  ///< As in FrameConstants.

    /// If they were asked for: see HostSurfaces.
    gpu::View depth;
    gpu::Texture motion;
};

/// How an output's frames are combined, and what each leaves for the next.
struct Accumulation {
    Settings settings;  ///< Settled.
    Encoding encoding = Encoding::srgb8;
    std::vector<glm::vec2> jitters;  ///< Of the frames that are averaged.
    bool temporal = false;           ///< There is one, and it is blended with the pictures before.
    bool moving = false;             ///< There is one, and it follows the last picture's.
    bool only_metered = false;       ///< Nobody will see it.

    gpu::Buffer view_exposures;  ///< If many views were metered beforehand.

    PostProcess post;
    std::array<IndirectLight, 2> indirect;  ///< Of the opaque surface, and of the nearest transparent layer.
    gpu::Texture shading_rate;
    gpu::Texture color;  ///< The frames so far: premultiplied radiance, with a texel for each pixel.

    [[nodiscard]] std::uint32_t frames() const { return static_cast<std::uint32_t>(jitters.size()); }

    /// For a picture that must not depend on earlier ones.
    void clear() {
        indirect = {};
        clear_samples();
    }
    /// For the same picture again, whose traced light still holds.
    void clear_samples() {
        post.reset(encoding, view_exposures);
        shading_rate = color = {};
    }

    /// More frames can be added afterwards.
    Picture finish(const Frame& frame) {
        const gpu::Texture finished = post.finish(frame, color, encoding);
        return {finished,
                std::exchange(color, {}),
                settings,
                frame.viewpoint,
                encoding,
                post.exposure(frame),
                post.meter().view_exposures(),
                frame.constants.column_shift};
    }
};

}  // namespace burnish::render
