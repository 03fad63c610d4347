#include "gpu/hlsl/tokens.h"

#include <algorithm>
#include <cctype>

namespace burnish::gpu::hlsl {
namespace {

/// `rest` starts with a token, with white space, or with a directive that the preprocessor has left.
std::size_t token_length(std::string_view rest) {
    if (rest[0] == '#') return std::min(rest.find('\n'), rest.size());
    if (is_word_letter(rest[0])) return std::ranges::find_if_not(rest, is_word_letter) - rest.begin();
    if (rest[0] != '"') return 1;
    std::size_t end = 1;
    while (end < rest.size() && rest[end] != '"') end += rest[end] == '\\' ? 2 : 1;
    return std::min(end + 1, rest.size());
}

}  // namespace

bool is_word_letter(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

std::vector<std::string_view> tokenize(std::string_view source) {
    std::vector<std::string_view> tokens;
    while (!source.empty()) {
        const std::string_view token = source.substr(0, token_length(source));
        if (token[0] != '#' && std::isspace(static_cast<unsigned char>(token[0])) == 0) tokens.push_back(token);
        source.remove_prefix(token.size());
    }
    return tokens;
}

}  // namespace burnish::gpu::hlsl
