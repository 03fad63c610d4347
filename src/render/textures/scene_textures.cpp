#include "render/textures/scene_textures.h"

#include <set>

#include "render/textures/textures.h"

namespace burnish::render {

TextureSet::Use TextureSet::use_of(const Material& material, Slot slot) {
    const bool srgb = slot == Slot::base_color || slot == Slot::emissive || slot == Slot::specular_color ||
                      slot == Slot::sheen_color || slot == Slot::diffuse_transmission_color ||
                      (slot == Slot::metallic_roughness && material.specular_glossiness);
    float cutoff = 0;
    if (slot == Slot::base_color && material.alpha_mode == AlphaMode::mask &&
        material.alpha_cutoff < material.base_color[3]) {
        cutoff = std::max(material.alpha_cutoff, 0.0F) / material.base_color[3];
    }
    return {material.texture(slot).image, srgb, cutoff > 0 ? cutoff : 0};
}

void TextureSet::upload(gpu::Graph& graph, const Use& use, const Image& image) {
    const auto [index, srgb, cutoff] = use;
    if (image.data.empty()) {
        if (find_nearest(use) != nullptr) return;
        throw Error(Error::Kind::usage, "image " + std::to_string(index) + " is used" +
                                            (srgb ? " as colour" : " as data") +
                                            ", which no material did when it came with its scene: give its texels "
                                            "again with set_image");
    }
    const gpu::Texture texture = upload_texture(graph, image, {srgb, cutoff});
    textures_[use] = {texture, ++last_serial_};
}

void TextureSet::add(gpu::Graph& graph, std::span<const Use> uses, std::vector<Image>& images, bool release) {
    std::set<Use> missing;
    for (const Use& use : uses) {
        if (std::get<0>(use) != no_index && !textures_.contains(use)) missing.insert(use);
    }
    for (auto use = missing.begin(); use != missing.end();) {
        const int image = std::get<0>(*use);
        upload(graph, *use, images[image]);
        if ((++use == missing.end() || std::get<0>(*use) != image) && release)
            images[image].data = std::vector<std::uint8_t>();
    }
}

void TextureSet::add_missing(gpu::Graph& graph, std::span<const Use> uses, const std::vector<Image>& images) {
    for (const Use& use : uses) {
        if (std::get<0>(use) != no_index && find_alike(use) == nullptr) upload(graph, use, images[std::get<0>(use)]);
    }
}

TextureSet::Range TextureSet::textures_of(int image) {
    return {textures_.lower_bound({image, false, 0.0F}), textures_.lower_bound({image + 1, false, 0.0F})};
}

std::vector<std::uint64_t> TextureSet::replace(gpu::Graph& graph, int index, const Image& image) {
    // No entry changes until every texture has been made.
    std::vector<gpu::Texture> made;
    for (const auto& [use, entry] : textures_of(index))
        made.push_back(upload_texture(graph, image, {std::get<1>(use), std::get<2>(use)}, entry.texture));
    std::vector<std::uint64_t> serials;
    for (auto& [use, entry] : textures_of(index)) {
        const gpu::Texture& texture = made[serials.size()];
        serials.push_back(entry.serial);
        if (texture.view().resource != entry.texture.view().resource) entry = {texture, ++last_serial_};
    }
    return serials;
}

std::vector<std::uint64_t> TextureSet::remove(int image) {
    const auto gone = textures_of(image);
    std::vector<std::uint64_t> serials;
    for (const auto& [use, entry] : gone) serials.push_back(entry.serial);
    textures_.erase(gone.begin(), gone.end());
    return serials;
}

/// The texture for this use or, if that is a mask, one for another cutoff.
const SceneTexture* TextureSet::find_alike(const Use& use) const {
    if (const auto exact = textures_.find(use); exact != textures_.end()) return &exact->second;
    const auto [image, srgb, cutoff] = use;
    const auto mask = textures_.upper_bound({image, srgb, 0.0F});
    const bool fits = mask != textures_.end() && std::get<0>(mask->first) == image && std::get<1>(mask->first) == srgb;
    return cutoff > 0 && fits ? &mask->second : nullptr;
}

/// Falls back to any texture of the image in the same colour space, since no other can be made once its texels are
/// freed.
const SceneTexture* TextureSet::find_nearest(const Use& use) const {
    if (const SceneTexture* texture = find_alike(use)) return texture;
    const auto [image, srgb, cutoff] = use;
    return find_alike({image, srgb, cutoff > 0 ? 0.0F : 0.5F});
}

const SceneTexture* TextureSet::find(const Material& material, Slot slot) const {
    return find(use_of(material, slot));
}

const SceneTexture* TextureSet::find(const Use& use) const {
    return std::get<0>(use) == no_index ? nullptr : find_nearest(use);
}

std::uint64_t TextureSet::bytes() const {
    std::uint64_t total = 0;
    for (const auto& [use, entry] : textures_) total += entry.texture.bytes();
    return total;
}

D3D12_SAMPLER_DESC sampler_desc(const Sampler& sampler, std::uint32_t anisotropy) {
    const auto address = [](Wrap wrap) {
        if (wrap == Wrap::repeat) return D3D12_TEXTURE_ADDRESS_MODE_WRAP;
        return wrap == Wrap::mirror ? D3D12_TEXTURE_ADDRESS_MODE_MIRROR : D3D12_TEXTURE_ADDRESS_MODE_CLAMP;
    };
    const auto type = [](bool linear) { return linear ? D3D12_FILTER_TYPE_LINEAR : D3D12_FILTER_TYPE_POINT; };
    auto filter = static_cast<D3D12_FILTER>(type(sampler.minify == Filter::linear) << D3D12_MIN_FILTER_SHIFT |
                                            type(sampler.magnify == Filter::linear) << D3D12_MAG_FILTER_SHIFT |
                                            type(sampler.mip == MipFilter::linear) << D3D12_MIP_FILTER_SHIFT);
    if (filter == D3D12_FILTER_MIN_MAG_MIP_LINEAR && anisotropy > 1) filter = D3D12_FILTER_ANISOTROPIC;
    // Vulkan chooses between the minifying and the magnifying filter after clamping, so the limit stays above 0.
    const float last_mip = sampler.mip == MipFilter::none ? 0.25F : D3D12_FLOAT32_MAX;
    return {.Filter = filter,
            .AddressU = address(sampler.wrap_u),
            .AddressV = address(sampler.wrap_v),
            .AddressW = D3D12_TEXTURE_ADDRESS_MODE_CLAMP,
            .MaxAnisotropy = anisotropy,
            .ComparisonFunc = D3D12_COMPARISON_FUNC_NEVER,
            .MaxLOD = last_mip};
}

}  // namespace burnish::render
