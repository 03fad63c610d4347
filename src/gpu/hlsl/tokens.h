// Cuts preprocessed HLSL into tokens.
#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace burnish::gpu::hlsl {

/// Each is a part of the source: a word, a run of digits, a string literal or one sign.
using Tokens = std::span<const std::string_view>;

bool is_word_letter(char letter);

/// Leaves out white space, and the directives that a preprocessor has left.
std::vector<std::string_view> tokenize(std::string_view source);

}  // namespace burnish::gpu::hlsl
