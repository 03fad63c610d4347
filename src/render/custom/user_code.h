// Makes a program's own HLSL fit to stand inside the renderer's shaders, and finds out what it declares and uses.
#pragma once

#include <burnish/shader.h>

#include <map>
#include <set>
#include <stdexcept>

namespace burnish::render {

/// Every name that the code declares gets this in front, so that none is also the renderer's.
inline constexpr std::string_view user_prefix = "your_";

struct DeclaredParameter : ParameterInfo {
    std::uint32_t place = 0;  ///< Its first word among the parameters' rows, or the number of its map.

    [[nodiscard]] bool is_map() const { return kind == Kind::color_map || kind == Kind::data_map; }
};

struct UserCode {
    /// The rewritten code, in which every line keeps its number. The function `load_parameters` follows it.
    std::string text;
    std::vector<DeclaredParameter> parameters;
    /// For each global name, the words in its declaration. A member's has a dot in front.
    std::map<std::string, std::set<std::string>, std::less<>> words;

    /// The words of a function and of all that it calls.
    [[nodiscard]] std::set<std::string> words_reached_from(std::string_view function) const;
};

struct UserCodeError : std::runtime_error {
    UserCodeError(std::size_t offset, const std::string& message) : std::runtime_error(message), offset(offset) {}
    std::size_t offset;  ///< In the source.
};

/// `source` has been preprocessed. What is not HLSL is left for the compiler to refuse.
UserCode read_user_code(std::string_view source);

}  // namespace burnish::render
