// The one image that the controls are textured with: the letters that have been needed so far, and thumbnails.
#pragma once

#include <burnish/camera.h>
#include <burnish/image.h>
#include <imgui.h>

#include <optional>
#include <set>
#include <string_view>

namespace burnish::app {

class Atlas {
public:
    static constexpr Size largest_thumbnail{128, 64};

    /// It belongs to ImGui's current context, from which current() takes it.
    explicit Atlas(float font_pixels);
    Atlas(const Atlas&) = delete;
    Atlas& operator=(const Atlas&) = delete;
    static Atlas& current();

    /// Letters that are new show from the next frame on.
    void need_letters(std::string_view text);
    /// Only between frames.
    void update_font();

    /// An rgba8 thumbnail's corners, as texture coordinates for ImGui's lists. They hold for this frame.
    std::array<Vec2, 2> place(const Image& thumbnail);
    /// From those, and from the font's, to coordinates in image().
    [[nodiscard]] Vec2 resolve(Vec2 uv) const;

    [[nodiscard]] Image image() const;
    /// Counts the changes to image().
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

private:
    struct Cell {
        std::size_t hash = 0;
        std::uint64_t last_use = 0;
    };
    static constexpr std::uint32_t cells_across = 8;
    static constexpr Size sheet_size{cells_across * largest_thumbnail.width, cells_across* largest_thumbnail.height};

    bool build_font(std::size_t most_files);
    [[nodiscard]] Size size() const;

    float font_pixels_;
    std::set<char32_t> letters_;  ///< Beyond Latin-1.
    std::optional<std::size_t> built_letters_;
    std::vector<ImWchar> ranges_;  ///< ImGui keeps a pointer to them.
    Image font_;
    Image sheet_;
    std::array<Cell, std::size_t{cells_across} * cells_across> cells_{};
    std::uint64_t uses_ = 0;
    std::uint64_t revision_ = 0;
};

}  // namespace burnish::app
