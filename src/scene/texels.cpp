#include "scene/texels.h"

#include <burnish/error.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <glm/gtc/packing.hpp>

#include "scene/srgb.h"

namespace burnish {
namespace {

enum class Half : std::uint16_t {};

template <class T>
float to_number(T stored) {
    if constexpr (std::is_same_v<T, Half>)
        return glm::unpackHalf1x16(static_cast<std::uint16_t>(stored));
    else if constexpr (std::is_same_v<T, float>)
        return stored;
    else
        return static_cast<float>(stored) / std::numeric_limits<T>::max();
}

template <class T>
T from_number(float value) {
    if constexpr (std::is_same_v<T, Half>)
        return Half{glm::packHalf1x16(value)};
    else if constexpr (std::is_same_v<T, float>)
        return value;
    else
        return static_cast<T>(std::lrint((value > 0 ? std::min(value, 1.0F) : 0) * std::numeric_limits<T>::max()));
}

/// Calls `work` with a value of the type that holds one channel.
template <class Work>
void with_channel_type(PixelFormat format, const Work& work) {
    if (is_block_compressed(format)) {
        throw Error(Error::Kind::input, "a block-compressed image cannot be used here; use PNG, JPEG or EXR");
    }
    switch (format) {
        case PixelFormat::r8:
        case PixelFormat::rgba8: return work(std::uint8_t{});
        case PixelFormat::r16:
        case PixelFormat::rgba16: return work(std::uint16_t{});
        case PixelFormat::rgba16f: return work(Half{});
        default: return work(float{});
    }
}

void write_row(Image& image, std::uint32_t y, std::span<const glm::vec4> row) {
    const auto channels = static_cast<int>(channel_count(image.format));
    std::uint8_t* to = image.data.data() + image_bytes(image.format, image.width, y);
    with_channel_type(image.format, [&]<class T>(T stored) {
        for (const glm::vec4& texel : row) {
            for (int c = 0; c < channels; ++c, to += sizeof(T)) {
                stored = from_number<T>(texel[c]);
                std::memcpy(to, &stored, sizeof(T));
            }
        }
    });
}

glm::vec4 map_color(const glm::vec4& texel, float (*curve)(float)) {
    return {curve(texel.r), curve(texel.g), curve(texel.b), texel.a};
}

/// Each side shrinks by itself: UVs do not care about an image's shape, and a thin strip keeps its few rows.
Image averaged_in_boxes(const Image& image, std::uint32_t side, bool srgb, const RowLoop& loop) {
    const auto fitted = [&](std::uint32_t length) { return length / ((length + side - 1) / side); };
    const std::uint32_t width = fitted(image.width);
    const std::uint32_t height = fitted(image.height);
    const auto edge = [](std::uint64_t i, std::uint32_t from, std::uint32_t to) {
        return static_cast<std::uint32_t>(i * from / to);
    };
    srgb = srgb && !is_floating_point(image.format);
    return image_from_rows(width, height, image.format, loop, [&](std::uint32_t y, std::span<glm::vec4> row) {
        std::vector<glm::vec4> source(image.width);
        const std::uint32_t top = edge(y, image.height, height);
        const std::uint32_t bottom = edge(y + 1, image.height, height);
        for (std::uint32_t source_y = top; source_y < bottom; ++source_y) {
            read_row(image, source_y, source);
            for (std::uint32_t x = 0; x < width; ++x) {
                const std::uint32_t left = edge(x, image.width, width);
                const std::uint32_t right = edge(x + 1, image.width, width);
                const auto area = static_cast<float>((right - left) * (bottom - top));
                for (std::uint32_t i = left; i < right; ++i) {
                    row[x] += (srgb ? map_color(source[i], linear_from_srgb) : source[i]) / area;
                }
            }
        }
        if (srgb) std::ranges::for_each(row, [](glm::vec4& texel) { texel = map_color(texel, srgb_from_linear); });
    });
}

}  // namespace

bool is_block_compressed(PixelFormat format) {
    return format >= PixelFormat::bc1;
}

bool is_floating_point(PixelFormat format) {
    using enum PixelFormat;
    return format == r32f || format == rgb32f || format == rgba16f || format == rgba32f || format == bc6h;
}

std::uint32_t channel_count(PixelFormat format) {
    using enum PixelFormat;
    if (format == r8 || format == r16 || format == r32f || format == bc4) return 1;
    return format == rgb32f ? 3 : 4;
}

std::size_t total_bytes(const Image& image) {
    std::size_t bytes = 0;
    for (std::uint32_t mip = 0; mip < image.mips; ++mip) {
        bytes += image_bytes(image.format, std::max(image.width >> mip, 1U), std::max(image.height >> mip, 1U));
    }
    return bytes * image.layers;
}

void read_row(const Image& image, std::uint32_t y, std::span<glm::vec4> row) {
    const auto channels = static_cast<int>(channel_count(image.format));
    with_channel_type(image.format, [&]<class T>(T stored) {
        const std::uint8_t* from = image.data.data() + image_bytes(image.format, image.width, y);
        for (glm::vec4& texel : row) {
            texel.a = 1;
            for (int c = 0; c < channels; ++c, from += sizeof(T)) {
                std::memcpy(&stored, from, sizeof(T));
                texel[c] = to_number(stored);
            }
            if (channels == 1) texel.g = texel.b = texel.r;
        }
    });
}

Image image_from_rows(std::uint32_t width, std::uint32_t height, PixelFormat format, const RowLoop& loop,
                      const std::function<void(std::uint32_t y, std::span<glm::vec4> row)>& fill) {
    Image image{.width = width, .height = height, .format = format};
    image.data.resize(image_bytes(format, width, height));
    const auto make_row = [&](std::size_t y) {
        std::vector<glm::vec4> row(width, glm::vec4(0));
        fill(static_cast<std::uint32_t>(y), row);
        write_row(image, static_cast<std::uint32_t>(y), row);
    };
    if (loop) loop(height, make_row);
    for (std::size_t y = 0; !loop && y < height; ++y) make_row(y);
    return image;
}

Image shrunk(const Image& image, std::uint32_t side, bool srgb, const RowLoop& loop) {
    Image rest{image.name, image.width, image.height, image.mips, 1, image.format};
    std::size_t skipped = 0;
    for (; rest.mips > 0 && std::max(rest.width, rest.height) > side; --rest.mips) {
        skipped += image_bytes(rest.format, rest.width, rest.height);
        rest.width = std::max(rest.width / 2, 1U);
        rest.height = std::max(rest.height / 2, 1U);
    }
    if (rest.mips == 0) {
        rest = averaged_in_boxes(image, side, srgb, loop);
        rest.name = image.name;
        return rest;
    }
    const auto kept = std::span(image.data).subspan(skipped, total_bytes(rest));
    rest.data.assign(kept.begin(), kept.end());
    return rest;
}

}  // namespace burnish
