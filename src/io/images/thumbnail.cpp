#include <burnish/scene_draft.h>

#include "io/images/texels.h"

namespace burnish {

Image thumbnail_of(const Image& image, Size size) {
    if (is_block_compressed(image.format) || image.data.empty()) return {};
    io::check_layout(image);
    // Two rows stand for each, so that the cost hardly grows with the image.
    constexpr std::uint32_t rows = 2;
    const bool radiance = is_floating_point(image.format);
    std::vector<glm::vec4> source(image.width);
    return image_from_rows(size.width, size.height, PixelFormat::rgba8, {}, [&](std::uint32_t y, auto row) {
        for (std::uint32_t i = 0; i < rows; ++i) {
            read_row(image, (y * rows + i) * image.height / (size.height * rows), source);
            for (std::uint32_t x = 0; x < size.width; ++x) {
                const std::uint32_t first = x * image.width / size.width;
                const std::uint32_t end = std::max((x + 1) * image.width / size.width, first + 1);
                for (std::uint32_t at = first; at < end; ++at)
                    row[x] += source[at] / static_cast<float>((end - first) * rows);
            }
        }
        for (glm::vec4& texel : row) {
            for (int c = 0; radiance && c < 3; ++c)
                texel[c] = texel[c] > 0 ? srgb_from_linear(1 - 1 / (1 + 1.5F * texel[c])) : 0;
        }
    });
}

}  // namespace burnish
