#include <fontconfig/fontconfig.h>

#include <memory>
#include <optional>

#include "common/text.h"
#include "viewer/fonts/font_files.h"

namespace burnish::app {
namespace {

/// ImGui reads only plain outlines in these containers.
std::optional<FontFile> readable_font(const FcPattern* font) {
    const auto has = [&](const char* property) {
        FcBool value = FcFalse;
        return FcPatternGetBool(font, property, 0, &value) == FcResultMatch && value != FcFalse;
    };
    FcChar8* path = nullptr;
    if (FcPatternGetString(font, FC_FILE, 0, &path) != FcResultMatch) return std::nullopt;
    FontFile file{reinterpret_cast<const char*>(path)};
    FcPatternGetInteger(font, FC_INDEX, 0, &file.index);
    constexpr int first_variation = 1 << 16;
    const bool readable = has(FC_OUTLINE) && !has(FC_COLOR) && !has(FC_VARIABLE) && file.index < first_variation &&
                          has_extension(to_path(file.path), ".ttf|.otf|.ttc");
    return readable ? std::optional(file) : std::nullopt;
}

}  // namespace

std::vector<FontFile> find_fonts(std::span<const char32_t> letters) {
    const std::unique_ptr<FcConfig, decltype(&FcConfigDestroy)> config(FcInitLoadConfigAndFonts(), FcConfigDestroy);
    const std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)> wish(
        FcNameParse(reinterpret_cast<const FcChar8*>("Inter,sans\\-serif:regular")), FcPatternDestroy);
    if (!config || !wish) return {};
    FcConfigSubstitute(config.get(), wish.get(), FcMatchPattern);
    FcDefaultSubstitute(wish.get());
    FcResult result{};
    const std::unique_ptr<FcFontSet, decltype(&FcFontSetDestroy)> sorted(
        FcFontSort(config.get(), wish.get(), FcFalse, nullptr, &result), FcFontSetDestroy);

    std::vector<FontFile> files;
    std::vector<char32_t> missing(letters.begin(), letters.end());
    for (int i = 0; sorted && i < sorted->nfont && (files.empty() || !missing.empty()); ++i) {
        const std::optional<FontFile> file = readable_font(sorted->fonts[i]);
        FcCharSet* held = nullptr;
        if (!file || FcPatternGetCharSet(sorted->fonts[i], FC_CHARSET, 0, &held) != FcResultMatch) continue;
        const auto found = std::erase_if(missing, [&](char32_t letter) { return FcCharSetHasChar(held, letter); });
        if (files.empty() || found > 0) files.push_back(*file);
    }
    return files;
}

}  // namespace burnish::app
