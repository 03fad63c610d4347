// Images as numbers: reading, writing and shrinking them, whatever their format.
#pragma once

#include <burnish/image.h>

#include <functional>
#include <span>

#include "scene/math.h"

namespace burnish {

bool is_block_compressed(PixelFormat format);
bool is_floating_point(PixelFormat format);
std::uint32_t channel_count(PixelFormat format);

/// The bytes of all the mips and layers that an image says it has.
std::size_t total_bytes(const Image& image);

/// A row of the first mip as a shader would read it: integers from 0 to 1, and one channel as opaque grey.
/// Like all below, it throws for a block-compressed image.
void read_row(const Image& image, std::uint32_t y, std::span<glm::vec4> row);

/// Calls `work` with 0 to count - 1, in any order and on any threads. An empty one stands for a plain loop.
using RowLoop = std::function<void(std::size_t count, const std::function<void(std::size_t)>& work)>;

/// Makes an image from rows that `fill` computes. They start as zeros.
Image image_from_rows(std::uint32_t width, std::uint32_t height, PixelFormat format, const RowLoop& loop,
                      const std::function<void(std::uint32_t y, std::span<glm::vec4> row)>& fill);

/// The first layer, with no side longer than `side`: from its first mip that fits, or else averaged in linear light.
Image shrunk(const Image& image, std::uint32_t side, bool srgb, const RowLoop& loop = {});

}  // namespace burnish
