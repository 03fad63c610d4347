// The pool of alpha that the rasterisers test against: see alpha_mask.hlsli.
#pragma once

#include <set>

#include "render/core/growing_buffer.h"
#include "render/textures/scene_textures.h"
#include "scene/math.h"

namespace burnish::render {

/// Masks are named by the serials of their textures.
class AlphaMasks {
public:
    /// Counts one more user of a mask. If the pool is full, all masks are packed again, without their finest mips if
    /// need be. Then this returns true, since every place() has changed.
    bool use(const SceneTexture& texture);
    void release(std::uint64_t serial);
    /// Says that a texture has other texels, whether it is a mask or not.
    void invalidate(std::uint64_t serial);
    /// A mask's first word, width, height and number of mips, which is a material's ROW_MASK.
    [[nodiscard]] glm::uvec4 place(std::uint64_t serial) const;

    void flush(gpu::Graph& graph);
    [[nodiscard]] const gpu::Buffer& pool() const { return pool_.buffer(); }

private:
    struct Mask {
        gpu::Texture texture;
        int users = 0;
        Allocation words;
    };

    [[nodiscard]] std::uint32_t first_mip(const gpu::Texture& texture) const;
    [[nodiscard]] std::uint64_t words_for(const gpu::Texture& texture) const;

    gpu::RangeAllocator space_;
    GrowingBuffer pool_{"alpha masks", 4, DXGI_FORMAT_R32_UINT};
    std::map<std::uint64_t, Mask> masks_;
    std::set<std::uint64_t> uncopied_;
    std::uint32_t skipped_mips_ = 0;
};

}  // namespace burnish::render
