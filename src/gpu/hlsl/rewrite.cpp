#include "gpu/hlsl/rewrite.h"

#include <algorithm>
#include <set>

#include "gpu/hlsl/tokens.h"

namespace burnish::gpu::hlsl {
namespace {

/// Whether the braces after these tokens hold declarations, where no assignment may stand.
bool opens_declarations(Tokens head) {
    return std::ranges::any_of(head, [](std::string_view word) {
        return word == "struct" || word == "class" || word == "cbuffer" || word == "tbuffer" || word == "namespace";
    });
}

bool declares_root_constants(Tokens statement) {
    return statement.size() > 2 && statement.front() == "ConstantBuffer" && statement.back() == "root";
}

/// Whether a statement is `Type name = value`, declares no second name, and has no use of its own name in the value.
bool initialises_one_variable(Tokens statement) {
    if (statement.size() < 4 || !is_word_letter(statement[1][0]) || statement[2] != "=") return false;
    int depth = 0;
    for (std::size_t i = 3; i < statement.size(); ++i) {
        const std::string_view token = statement[i];
        if (token == "(" || token == "[") ++depth;
        if (token == ")" || token == "]") --depth;
        if ((token == "," && depth == 0) || (token == statement[1] && statement[i - 1] != ".")) return false;
    }
    return true;
}

}  // namespace

std::string rewrite(std::string_view source) {
    std::string result;
    const char* copied = source.data();
    const auto insert_after = [&](std::string_view token, const std::string& text) {
        result.append(copied, token.data() + token.size()).append(text);
        copied = token.data() + token.size();
    };

    const std::vector<std::string_view> tokens = tokenize(source);
    std::set<std::string_view> structures;
    std::vector<bool> in_code{false};  // For the file and for each open brace.
    std::size_t start = 0;
    int parentheses = 0;  // The semicolons of a `for` end no statement.
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const std::string_view token = tokens[i];
        if (i > 0 && tokens[i - 1] == "struct") structures.insert(token);
        if (token == "(") ++parentheses;
        if (token == ")") --parentheses;
        if (parentheses > 0 || (token != ";" && token != "{" && token != "}")) continue;

        const Tokens statement = Tokens(tokens).subspan(start, i - start);
        start = i + 1;
        if (token == "{") {
            in_code.push_back(!opens_declarations(statement));
        } else if (token == "}") {
            if (in_code.size() > 1) in_code.pop_back();
        } else if (declares_root_constants(statement)) {
            insert_after(statement.back(), " : register(b0, space2)");
        } else if (in_code.back() && initialises_one_variable(statement) && structures.contains(statement[0])) {
            insert_after(statement[1], "; " + std::string(statement[1]));
        }
    }
    return result.append(copied, source.data() + source.size());
}

}  // namespace burnish::gpu::hlsl
