#include "io/images/map_edits.h"

#include <algorithm>
#include <cmath>

#include "io/bytes.h"
#include "io/images/texels.h"

namespace burnish::io {
namespace {

using TexelRow = std::vector<glm::vec4>;

/// Maps tile, so a row past either edge comes from the other.
TexelRow wrapped_row(const Image& image, std::int64_t y) {
    TexelRow row(image.width);
    read_row(image, static_cast<std::uint32_t>((y + image.height) % image.height), row);
    return row;
}

/// Row y of an image that is stretched bilinearly to another size.
TexelRow stretched_row(const Image& image, std::uint32_t y, std::uint32_t width, std::uint32_t height) {
    if (image.width == width && image.height == height) return wrapped_row(image, y);
    const auto locate = [](std::uint32_t i, std::uint32_t to, std::uint32_t from) {
        const double place = (i + 0.5) * from / to - 0.5;
        return std::pair(static_cast<std::int64_t>(std::floor(place)), static_cast<float>(place - std::floor(place)));
    };
    const auto [top, down] = locate(y, height, image.height);
    const TexelRow above = wrapped_row(image, top);
    const TexelRow below = wrapped_row(image, top + 1);
    const auto column = [&, share = down](std::int64_t x) {
        const auto i = static_cast<std::size_t>((x + image.width) % image.width);
        return glm::mix(above[i], below[i], share);
    };
    TexelRow row(width);
    for (std::uint32_t x = 0; x < width; ++x) {
        const auto [left, across] = locate(x, width, image.width);
        row[x] = glm::mix(column(left), column(left + 1), across);
    }
    return row;
}

PixelFormat format_as_deep_as(const Image* image, bool grey) {
    using enum PixelFormat;
    if (image != nullptr && is_floating_point(image->format)) return grey ? r32f : rgba16f;
    if (image != nullptr && (image->format == r16 || image->format == rgba16)) return grey ? r16 : rgba16;
    return grey ? r8 : rgba8;
}

/// Inverts a BC4 block without loss. Swapping the two inverted ends keeps their order, which chooses the block's mode.
void invert_bc4_block(std::uint8_t* block) {
    constexpr std::array<std::uint64_t, 8> eight_steps{1, 0, 7, 6, 5, 4, 3, 2};
    constexpr std::array<std::uint64_t, 8> six_steps_and_extremes{1, 0, 5, 4, 3, 2, 7, 6};
    const auto& opposite = block[0] > block[1] ? eight_steps : six_steps_and_extremes;
    const auto bits = load_unaligned<std::uint64_t>(block);
    std::uint64_t inverted = (255U - block[1]) | (255U - block[0]) << 8U;
    for (unsigned shift = 16; shift < 64; shift += 3) inverted |= opposite[bits >> shift & 7U] << shift;
    std::memcpy(block, &inverted, sizeof(inverted));
}

}  // namespace

Image joined_channels(const std::array<ImageChannel, 4>& channels) {
    std::uint32_t width = 1;
    std::uint32_t height = 1;
    for (const ImageChannel& source : channels) {
        if (source.image == nullptr) continue;
        width = std::max(width, source.image->width);
        height = std::max(height, source.image->height);
    }
    const bool grey = channels[1].image == nullptr && channels[2].image == nullptr && channels[3].image == nullptr;
    return image_from_rows(width, height, format_as_deep_as(channels[0].image, grey), parallel_for,
                           [&](std::uint32_t y, auto row) {
                               std::ranges::fill(row, glm::vec4(1));
                               TexelRow source;
                               for (int c = 0; c < 4; ++c) {
                                   const ImageChannel& from = channels[c];
                                   if (from.image == nullptr) continue;
                                   if (c == 0 || from.image != channels[c - 1].image)
                                       source = stretched_row(*from.image, y, width, height);
                                   for (std::uint32_t x = 0; x < width; ++x) {
                                       const float value = source[x][from.channel] * from.factor;
                                       row[x][c] = from.invert ? 1 - value : value;
                                   }
                               }
                           });
}

bool has_transparency(const Image& image) {
    for (std::uint32_t y = 0; channel_count(image.format) == 4 && y < image.height; ++y) {
        if (std::ranges::any_of(wrapped_row(image, y), [](const glm::vec4& texel) { return texel.a < 1; })) return true;
    }
    return false;
}

bool holds_normals(const Image& image) {
    if (is_block_compressed(image.format)) return image.format != PixelFormat::bc4;
    glm::dvec4 sum(0);
    for (std::uint32_t y = 0; y < image.height; y += image.height / 32 + 1) {
        for (const glm::vec4& texel : wrapped_row(image, y)) sum += glm::dvec4(glm::dvec3(texel), 1);
    }
    // An atlas may be mostly black padding, so compare the channels with each other, not with (0.5, 0.5, 1).
    return sum.b > 1.3 * std::max(sum.r, sum.g);
}

Image flipped_green(const Image& normals) {
    if (normals.format == PixelFormat::bc5) {
        Image flipped = normals;
        for (std::size_t green = 8; green < flipped.data.size(); green += 16) invert_bc4_block(&flipped.data[green]);
        return flipped;
    }
    return joined_channels({{{&normals, 0}, {&normals, 1, true}, {&normals, 2}}});
}

Image normals_from_heights(const Image& heights) {
    const std::uint32_t width = heights.width;
    const float slope_of_step = 0.01F * static_cast<float>(width) / 2;  // Central differences span two texels.
    return image_from_rows(width, heights.height, PixelFormat::rgba8, parallel_for, [&](std::uint32_t y, auto row) {
        const TexelRow above = wrapped_row(heights, std::int64_t{y} - 1);
        const TexelRow here = wrapped_row(heights, y);
        const TexelRow below = wrapped_row(heights, y + 1);
        for (std::uint32_t x = 0; x < width; ++x) {
            const glm::vec2 rise(here[(x + 1) % width].r - here[(x + width - 1) % width].r, above[x].r - below[x].r);
            row[x] = glm::vec4(glm::normalize(glm::vec3(-rise * slope_of_step, 1)) * 0.5F + 0.5F, 1);
        }
    });
}

}  // namespace burnish::io
