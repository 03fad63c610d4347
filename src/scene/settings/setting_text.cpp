#include "scene/settings/setting_text.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "scene/srgb.h"

namespace burnish {
namespace {

constexpr double max_exposure = 64;
constexpr double max_tessellation_factor = 256;  // In compute. The hardware stops at 64.

/// Exactly as many numbers as `values` holds.
bool parse_list(std::string_view text, std::string_view separators, std::span<double> values) {
    for (double& value : values.first(values.size() - 1)) {
        const std::size_t end = text.find_first_of(separators);
        if (end == std::string_view::npos || !parse_number(text.substr(0, end), value)) return false;
        text.remove_prefix(end + 1);
    }
    return parse_number(text, values.back());
}

}  // namespace

bool parse_number(std::string_view text, double& value) {
    while (text.starts_with(' ')) text.remove_prefix(1);
    while (text.ends_with(' ')) text.remove_suffix(1);
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    const char* last = text.data() + text.size();
    const auto [end, error] = std::from_chars(text.data(), last, value);
    return error == std::errc() && end == last && std::isfinite(value);
}

bool parse_text(std::string_view text, std::string& value) {
    value = text;
    return true;
}

std::string format_text(const std::string& value) {
    return value;
}

bool parse_text(std::string_view text, DVec3& value) {
    return parse_list(text, ",", value);
}

std::string format_text(const DVec3& value) {
    return format_number(value[0]) + "," + format_number(value[1]) + "," + format_number(value[2]);
}

bool parse_text(std::string_view text, Size& value) {
    std::array<double, 2> sides{};
    const auto fits = [](double side) { return side >= 1 && side <= max_picture_side && side == std::floor(side); };
    const bool square = parse_number(text, sides[0]);
    sides[1] = sides[0];
    if (!(square || parse_list(text, "xX,", sides)) || !fits(sides[0]) || !fits(sides[1])) return false;
    value = {static_cast<std::uint32_t>(sides[0]), static_cast<std::uint32_t>(sides[1])};
    return true;
}

std::string format_text(const Size& value) {
    return format_number(value.width) + "x" + format_number(value.height);
}

bool parse_text(std::string_view text, Background& value) {
    if (text == "sky" || text == "transparent") {
        value = {.kind = text == "sky" ? Background::Kind::sky : Background::Kind::transparent};
        return true;
    }
    if (text.size() != 7 || text[0] != '#') return false;
    std::uint32_t rgb = 0;
    const char* last = text.data() + text.size();
    if (std::from_chars(text.data() + 1, last, rgb, 16).ptr != last) return false;
    const auto channel = [rgb](int shift) { return static_cast<float>((rgb >> shift) & 0xffU) / 255; };
    value = {Background::Kind::color, {channel(16), channel(8), channel(0)}};
    return true;
}

std::string format_text(const Background& value) {
    if (value.kind != Background::Kind::color) return value.kind == Background::Kind::sky ? "sky" : "transparent";
    constexpr std::string_view digits = "0123456789abcdef";
    std::string text = "#";
    for (const float channel : value.color) {
        const auto code = static_cast<std::size_t>(std::clamp(std::lround(channel * 255), 0L, 255L));
        text += {digits[code / 16], digits[code % 16]};
    }
    return text;
}

bool parse_text(std::string_view text, Exposure& value) {
    double ev = 0;
    if (text == "auto" || text == "default") {
        value = {.automatic = text == "auto"};
    } else if (parse_number(text, ev) && std::abs(ev) <= max_exposure) {
        value = Exposure::fixed(static_cast<float>(ev));
    } else {
        return false;
    }
    return true;
}

std::string format_text(const Exposure& value) {
    return value.automatic ? "auto" : value.is_default() ? "default" : format_number(value.ev);
}

bool parse_text(std::string_view text, Tessellation& value) {
    double factor = 0;
    if (text == "auto") {
        value = {TessellationMode::automatic};
    } else if (text == "off") {
        value = {TessellationMode::off};
    } else if (text == "distance") {
        value = {TessellationMode::distance};
    } else if (parse_number(text, factor) && factor >= 1 && factor <= max_tessellation_factor) {
        value = {TessellationMode::fixed, static_cast<float>(factor)};
    } else {
        return false;
    }
    return true;
}

std::string format_text(const Tessellation& value) {
    switch (value.mode) {
        case TessellationMode::automatic: return "auto";
        case TessellationMode::off: return "off";
        case TessellationMode::distance: return "distance";
        default: return format_number(value.factor);
    }
}

bool parse_background(std::string_view text, Background& value) {
    if (text == "white" || text == "black") text = text == "white" ? "#ffffff" : "#000000";
    DVec3 linear{};
    if (!parse_text(text, linear)) return parse_text(text, value);
    value.kind = Background::Kind::color;
    // The curve's arithmetic would leave white just short of 1.
    std::ranges::transform(linear, value.color.begin(),
                           [](double part) { return part == 1 ? 1 : srgb_from_linear(static_cast<float>(part)); });
    return std::ranges::min(linear) >= 0 && std::ranges::max(linear) <= 1;
}

bool parse_orbit(std::string_view text, DVec3& value) {
    if (parse_text(text, value)) return value[2] >= 0;
    value[2] = fitted_radius;
    return parse_list(text, ",", std::span(value).first(2));
}

std::string format_orbit(const DVec3& value) {
    return value[2] == fitted_radius ? format_number(value[0]) + "," + format_number(value[1]) : format_text(value);
}

}  // namespace burnish
