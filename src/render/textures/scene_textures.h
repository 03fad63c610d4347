// A world's images on the GPU, once for each way in which its materials use them.
#pragma once

#include <burnish/scene.h>

#include <map>
#include <span>
#include <tuple>

#include "gpu/graph.h"

namespace burnish::render {

struct SceneTexture {
    gpu::Texture texture;
    std::uint64_t serial = 0;  ///< Never used again, and never 0.
};

class TextureSet {
public:
    using Use = std::tuple<int, bool, float>;  ///< Image, sRGB, alpha cutoff.
    static Use use_of(const Material& material, Slot slot);

    /// Makes the textures for these uses, of which those without an image are skipped. With `release`, each image's
    /// texels are freed as soon as they are on their way. Throws if an image without texels is needed in a colour space
    /// that it has no texture for.
    void add(gpu::Graph& graph, std::span<const Use> uses, std::vector<Image>& images, bool release);
    /// The same for an edited material. If only its alpha cutoff is new, the mips that were made for another cutoff are
    /// used.
    void add_missing(gpu::Graph& graph, std::span<const Use> uses, const std::vector<Image>& images);
    /// Gives an image's textures other texels: in place if they have the same size and format, and otherwise as new
    /// textures with new serials. Returns the serials that they had.
    std::vector<std::uint64_t> replace(gpu::Graph& graph, int index, const Image& image);
    /// Returns the serials of the image's textures.
    std::vector<std::uint64_t> remove(int image);

    /// Null if the slot has no map.
    [[nodiscard]] const SceneTexture* find(const Material& material, Slot slot) const;
    [[nodiscard]] const SceneTexture* find(const Use& use) const;
    [[nodiscard]] std::uint64_t bytes() const;

private:
    using Textures = std::map<Use, SceneTexture>;

    [[nodiscard]] const SceneTexture* find_alike(const Use& use) const;
    [[nodiscard]] const SceneTexture* find_nearest(const Use& use) const;
    void upload(gpu::Graph& graph, const Use& use, const Image& image);
    /// Stands in for std::ranges::subrange, which Clang 14 cannot compile from GCC 12's library.
    struct Range {
        Textures::iterator first, last;
        [[nodiscard]] Textures::iterator begin() const { return first; }
        [[nodiscard]] Textures::iterator end() const { return last; }
    };
    Range textures_of(int image);

    Textures textures_;
    std::uint64_t last_serial_ = 0;
};

D3D12_SAMPLER_DESC sampler_desc(const Sampler& sampler, std::uint32_t anisotropy);

}  // namespace burnish::render
