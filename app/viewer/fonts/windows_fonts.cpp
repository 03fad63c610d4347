#include <algorithm>
#include <cstdlib>
#include <initializer_list>

#include "common/text.h"
#include "viewer/fonts/font_files.h"

namespace burnish::app {

std::vector<FontFile> find_fonts(std::span<const char32_t> letters) {
    std::vector<Path> folders;
    if (const wchar_t* system = _wgetenv(L"WINDIR")) folders.push_back(Path(system) / "Fonts");
    if (const wchar_t* user = _wgetenv(L"LOCALAPPDATA")) folders.push_back(Path(user) / "Microsoft/Windows/Fonts");

    std::vector<FontFile> files;
    const auto add_first_of = [&](std::initializer_list<const char*> names) {
        for (const char* name : names) {
            for (const Path& folder : folders) {
                if (std::error_code missing; !is_regular_file(folder / name, missing)) continue;
                files.push_back({to_text(folder / name)});
                return;
            }
        }
    };
    const auto needs = [&](char32_t first, char32_t last) {
        return std::ranges::any_of(letters, [=](char32_t letter) { return letter >= first && letter <= last; });
    };
    add_first_of({"Inter-Regular.otf", "Inter-Regular.ttf", "segoeui.ttf", "tahoma.ttf"});
    if (needs(0x0530, 0x08FF)) add_first_of({"segoeui.ttf"});                 // Armenian, Hebrew and Arabic.
    if (needs(0x0900, 0x0DFF)) add_first_of({"Nirmala.ttf", "Nirmala.ttc"});  // The scripts of India.
    if (needs(0x0E00, 0x0EFF)) add_first_of({"LeelawUI.ttf"});                // Thai and Lao.
    if (needs(0x2190, 0x2BFF)) add_first_of({"seguisym.ttf"});
    if (needs(0x2E80, 0x9FFF) || needs(0xFF00, 0xFFEF)) add_first_of({"msyh.ttc", "YuGothR.ttc"});
    if (needs(0xAC00, 0xD7AF)) add_first_of({"malgun.ttf"});
    return files;
}

}  // namespace burnish::app
