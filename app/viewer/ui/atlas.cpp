#include "viewer/ui/atlas.h"

#include <algorithm>
#include <cstdint>
#include <functional>

#include "viewer/fonts/font_files.h"

namespace burnish::app {
namespace {

/// Added to a thumbnail's v, to tell it from the font's.
constexpr float sheet_mark = 2;
/// It keeps the image within what a texture may be, whatever a file calls its things.
constexpr std::size_t most_letters = 4096;

Image blank_image(Size size) {
    Image image{.width = size.width, .height = size.height};
    image.data.resize(image_bytes(image.format, size.width, size.height));
    return image;
}

void paste(const Image& piece, std::size_t x, std::size_t y, Image& target) {
    const std::size_t pitch = std::size_t{piece.width} * 4;
    for (std::size_t row = 0; row < piece.height; ++row)
        std::copy_n(&piece.data[row * pitch], pitch, &target.data[((y + row) * target.width + x) * 4]);
}

}  // namespace

Atlas::Atlas(float font_pixels) : font_pixels_(font_pixels), sheet_(blank_image(sheet_size)) {
    ImGui::GetIO().UserData = this;
    need_letters("…");
}

Atlas& Atlas::current() {
    return *static_cast<Atlas*>(ImGui::GetIO().UserData);
}

void Atlas::need_letters(std::string_view text) {
    // ImGui holds a letter in 16 bits, which are at most three bytes of UTF-8.
    for (std::size_t i = 0; i < text.size() && letters_.size() < most_letters; ++i) {
        const auto lead = static_cast<unsigned char>(text[i]);
        const std::size_t more = lead < 0xC4 || lead >= 0xF0 ? 0 : lead < 0xE0 ? 1 : 2;
        if (more == 0 || i + more >= text.size()) continue;
        char32_t letter = lead & (0x3FU >> more);
        for (const char byte : text.substr(i + 1, more)) letter = letter << 6 | (static_cast<char32_t>(byte) & 0x3F);
        if (letter > 0xFF && letter < 0xFFFE) letters_.insert(letter);
    }
}

/// Without files, it takes ImGui's own font.
bool Atlas::build_font(std::size_t most_files) {
    ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
    fonts.Clear();
    ranges_ = {0x20, 0xFF};
    for (const char32_t letter : letters_) ranges_.insert(ranges_.end(), 2, static_cast<ImWchar>(letter));
    ranges_.push_back(0);

    std::vector<FontFile> files = find_fonts(std::vector(letters_.begin(), letters_.end()));
    files.resize(std::min(files.size(), most_files));
    ImFontConfig config;
    config.SizePixels = font_pixels_;
    config.RasterizerMultiply = 1.2F;  // Light strokes on a dark ground look thin without it.
    if (files.empty()) fonts.AddFontDefault(&config);
    for (const FontFile& file : files) {
        config.FontNo = static_cast<std::uint16_t>(file.index);
        if (!fonts.AddFontFromFileTTF(file.path.c_str(), font_pixels_, &config, ranges_.data())) return false;
        config.MergeMode = true;
    }
    return fonts.Build();
}

void Atlas::update_font() {
    if (built_letters_ == letters_.size()) return;
    built_letters_ = letters_.size();
    if (!build_font(SIZE_MAX) && !build_font(1)) build_font(0);
    unsigned char* texels = nullptr;
    int width = 0;
    int height = 0;
    ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&texels, &width, &height);
    font_ = blank_image({static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)});
    std::copy_n(texels, font_.data.size(), font_.data.begin());
    ++revision_;
}

std::array<Vec2, 2> Atlas::place(const Image& thumbnail) {
    const std::size_t hash =
        std::hash<std::string_view>()({reinterpret_cast<const char*>(thumbnail.data.data()), thumbnail.data.size()});
    auto cell = std::ranges::find(cells_, hash, &Cell::hash);
    const bool is_new = cell == cells_.end();
    if (is_new) cell = std::ranges::min_element(cells_, {}, &Cell::last_use);
    *cell = {hash, ++uses_};

    const auto index = static_cast<std::uint32_t>(cell - cells_.begin());
    const std::uint32_t x = index % cells_across * largest_thumbnail.width;
    const std::uint32_t y = index / cells_across * largest_thumbnail.height;
    if (is_new) {
        paste(thumbnail, x, y, sheet_);
        ++revision_;
    }
    // The middles of its outer texels, so that no neighbour bleeds in.
    const auto corner = [](std::uint32_t column, std::uint32_t row) {
        return Vec2{(static_cast<float>(column) + 0.5F) / sheet_size.width,
                    (static_cast<float>(row) + 0.5F) / sheet_size.height + sheet_mark};
    };
    return {corner(x, y), corner(x + thumbnail.width - 1, y + thumbnail.height - 1)};
}

Size Atlas::size() const {
    return {std::max(font_.width, sheet_.width), font_.height + sheet_.height};
}

Vec2 Atlas::resolve(Vec2 uv) const {
    const auto share = [](std::uint32_t part, std::uint32_t whole) {
        return static_cast<float>(part) / static_cast<float>(whole);
    };
    const auto [width, height] = size();
    if (uv[1] < sheet_mark) return {uv[0] * share(font_.width, width), uv[1] * share(font_.height, height)};
    return {uv[0] * share(sheet_.width, width),
            (uv[1] - sheet_mark) * share(sheet_.height, height) + share(font_.height, height)};
}

Image Atlas::image() const {
    Image whole = blank_image(size());
    paste(font_, 0, 0, whole);
    paste(sheet_, 0, font_.height, whole);
    return whole;
}

}  // namespace burnish::app
