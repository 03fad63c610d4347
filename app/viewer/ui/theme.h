// The viewer's colours and spacing. Its greys are neutral, so that they do not tint how the picture looks.
#pragma once

#include <imgui.h>

namespace burnish::app::theme {

inline constexpr float font_size = 16;

inline constexpr ImU32 bar = IM_COL32(30, 30, 32, 255);
inline constexpr ImU32 panel = IM_COL32(40, 40, 43, 255);
inline constexpr ImU32 field = IM_COL32(58, 58, 62, 255);
inline constexpr ImU32 text = IM_COL32(228, 228, 231, 255);
inline constexpr ImU32 accent = IM_COL32(240, 164, 76, 255);
inline constexpr ImU32 chosen = IM_COL32(112, 84, 52, 255);
inline constexpr ImU32 filled = IM_COL32(88, 88, 95, 255);
inline constexpr ImU32 error = IM_COL32(120, 36, 36, 255);

void apply(float scale);

}  // namespace burnish::app::theme
