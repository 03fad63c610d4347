// The text forms of the settings that are more than one word or number. A parser returns false for any other text.
#pragma once

#include <burnish/settings.h>

#include <array>
#include <charconv>
#include <string_view>

namespace burnish {

/// A finite number that takes up the whole text, apart from spaces around it. The locale plays no part.
bool parse_number(std::string_view text, double& value);

/// The shortest text that reads back as `value`.
template <class Number>
std::string format_number(Number value) {
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr};
}

bool parse_text(std::string_view text, std::string& value);
bool parse_text(std::string_view text, DVec3& value);
bool parse_text(std::string_view text, Size& value);
bool parse_text(std::string_view text, Background& value);
bool parse_text(std::string_view text, Exposure& value);
bool parse_text(std::string_view text, Tessellation& value);

std::string format_text(const std::string& value);
std::string format_text(const DVec3& value);
std::string format_text(const Size& value);
std::string format_text(const Background& value);
std::string format_text(const Exposure& value);
std::string format_text(const Tessellation& value);

/// What parse_text reads, or "white", "black" or "R,G,B", which is linear as every list of a colour's numbers is.
bool parse_background(std::string_view text, Background& value);

/// "THETA,PHI,RADIUS", or "THETA,PHI" for fitted_radius.
bool parse_orbit(std::string_view text, DVec3& value);
std::string format_orbit(const DVec3& value);

}  // namespace burnish
