// Formats other than glTF keep each map in an image of its own. These pack them into the channels that glTF uses.
#pragma once

#include <limits>

#include "io/image_queue.h"

namespace burnish::io {

enum class MapChannel : std::uint8_t {
    red,
    green,
    blue,
    alpha,
    coverage,  ///< Alpha if the image has any that is not 1, or else red.
};

/// One channel of a queued image. Without an image it is 1.
struct ChannelSource {
    TextureRef map;
    MapChannel channel = MapChannel::red;
    bool invert = false;
    float factor = 1;  ///< It applies before the inversion.

    explicit operator bool() const { return map.image != no_index; }
};

/// Puts up to four sources into one map, at the size of the largest, with the sampler and transform of the first.
/// A channel is its value in `blank` where its source lacks a UDIM tile.
TextureRef pack_channels(ImageQueue& images, const std::array<ChannelSource, 4>& sources,
                         const Vec4& blank = {1, 1, 1, 1});

/// Either may be absent, and then what the material had stays. The factors are the caller's to set.
void set_roughness_and_metallic(Material& material, ChannelSource roughness, ChannelSource metallic,
                                ImageQueue& images);

/// For a material with Material::specular_glossiness, whose one map holds both. Without `roughness`, its glossiness
/// stays.
void set_specular_and_roughness(Material& material, const TextureRef& specular, ChannelSource roughness,
                                ImageQueue& images);

/// Turns such a material into one of metallic and roughness that is as rough, and loses its specular colour.
void drop_specular_glossiness(Material& material, ImageQueue& images);

/// Joins the base colour map as its alpha.
void set_opacity(Material& material, const ChannelSource& opacity, ImageQueue& images);

/// The channel that glTF reads, if the slot has only one.
std::optional<MapChannel> single_channel_of(Slot slot);

/// For a slot that reads a single channel, such as occlusion, displacement or specular.
void set_single_channel(Material& material, Slot slot, const ChannelSource& source, ImageQueue& images);

/// From DirectX's convention to glTF's.
TextureRef with_green_flipped(TextureRef normal_map, ImageQueue& images);

/// A bump slot holds either normals, which are kept, or heights, whose slopes become normals.
TextureRef normals_from_bump(TextureRef bump_map, ImageQueue& images);

/// As a displacement factor: 5% of the width of one tile of the map. As an offset: centred on the surface.
inline constexpr float default_relief = std::numeric_limits<float>::quiet_NaN();

/// Replaces each default_relief by a number, from the meshes that use the material.
void fit_default_reliefs(Scene& scene);

}  // namespace burnish::io
