// What is done to the pixels of maps that are not in glTF's form.
#pragma once

#include <burnish/image.h>

#include <array>

namespace burnish::io {

/// Without an image, 1.
struct ImageChannel {
    const Image* image = nullptr;
    int channel = 0;
    bool invert = false;
    float factor = 1;  ///< It applies before the inversion.
};

/// As large as the largest source, and as deep as that of red. With red alone, the result is grey.
Image joined_channels(const std::array<ImageChannel, 4>& channels);

bool has_transparency(const Image& image);

/// Whether an image is mostly the blue of a tangent-space normal map.
bool holds_normals(const Image& image);

Image flipped_green(const Image& normals);

/// For a relief of 1% of the image's width. Normal scale makes it more or less.
Image normals_from_heights(const Image& heights);

}  // namespace burnish::io
