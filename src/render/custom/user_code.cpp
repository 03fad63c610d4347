#include "render/custom/user_code.h"

#include <algorithm>
#include <array>

#include "render/custom/constant_values.h"
#include "shared/material_types.h"

namespace burnish::render {
namespace {

using gpu::hlsl::Tokens;
using Kind = ParameterInfo::Kind;

int nesting_of(std::string_view token) {
    if (token == "(" || token == "[" || token == "{") return 1;
    return token == ")" || token == "]" || token == "}" ? -1 : 0;
}

/// The place of the first of these signs that is in no brackets, or else the end.
std::size_t find_outside(Tokens tokens, std::string_view signs) {
    int depth = 0;
    for (std::size_t i = 0; i < tokens.size(); depth += nesting_of(tokens[i++])) {
        if (depth == 0 && tokens[i].size() == 1 && signs.find(tokens[i]) != std::string_view::npos) return i;
    }
    return tokens.size();
}

/// The length of the declaration that starts these tokens: to its semicolon, or to the end of a function's body.
std::size_t declaration_length(Tokens tokens, bool is_function) {
    const std::size_t end = find_outside(tokens, is_function ? ";{" : ";");
    if (end == tokens.size() || tokens[end] == ";") return std::min(end + 1, tokens.size());
    return std::min(end + 2 + find_outside(tokens.subspan(end + 1), "}"), tokens.size());
}

/// Why a compute shader cannot have this word, or null.
const char* advice_on(std::string_view word, bool is_member) {
    if (is_member) {
        const bool implicit = word == "Sample" || word == "SampleBias";
        return implicit ? "needs a pixel shader: call read_map" : nullptr;
    }
    if (word == "discard") return "needs a pixel shader: set material.alpha to 0";
    constexpr std::array derivatives{"ddx", "ddy", "ddx_fine", "ddy_fine", "ddx_coarse", "ddy_coarse", "fwidth"};
    if (std::ranges::count(derivatives, word) == 0) return nullptr;
    return "needs a pixel shader: use the surface's position_dx and position_dy, or its uv_dx and uv_dy";
}

class CodeReader {
public:
    explicit CodeReader(std::string_view source) : source_(source), tokens_(gpu::hlsl::tokenize(source)) {}

    UserCode read() {
        std::vector<Tokens> declarations;
        for (Tokens rest = tokens_; !rest.empty(); rest = rest.subspan(declarations.back().size()))
            declarations.push_back(declare(rest));
        for (const Tokens declaration : declarations) rename_in(declaration);

        const char* copied = source_.data();
        for (const std::string_view& token : tokens_) {
            const auto change = changes_.find(&token);
            if (change == changes_.end()) continue;
            code_.text.append(copied, token.data()).append(change->second);
            copied = token.data() + token.size();
        }
        code_.text.append(copied, source_.data() + source_.size());
        code_.text += "\nvoid load_parameters(uint owner) {" + loads_ + "}\n";
        return std::move(code_);
    }

private:
    [[noreturn]] void refuse(std::string_view token, const std::string& complaint) const {
        throw UserCodeError(token.data() - source_.data(), "'" + std::string(token) + "' " + complaint);
    }

    /// Records a global name, and the words that its declaration uses.
    void note(std::string_view name, Tokens declaration) {
        if (!gpu::hlsl::is_word_letter(name.front())) return;
        std::set<std::string>& words = code_.words[std::string(name)];
        for (std::size_t i = 1; i < declaration.size(); ++i)
            words.insert((declaration[i - 1] == "." ? "." : "") + std::string(declaration[i]));
    }

    /// Returns the declaration that starts these tokens.
    Tokens declare(Tokens rest) {
        const std::size_t head = find_outside(rest, ";=:({");
        const bool is_function = head > 0 && head < rest.size() && rest[head] == "(";
        const Tokens all = rest.first(declaration_length(rest, is_function));
        if (all.size() < 3) return all;
        const auto has = [&](std::string_view word) { return std::ranges::count(all.first(head), word) != 0; };
        if (is_function || has("struct")) {
            note(all[is_function ? head - 1 : std::max<std::size_t>(head, 1) - 1], all);
        } else if (has("static") || has("const") || has("typedef")) {
            if (!has("static") && !has("typedef")) changes_[&all.front()] = "static " + std::string(all.front());
            for_each_declarator(all, [&](const std::string_view& name, Tokens /*after*/) { note(name, {}); });
        } else {
            declare_parameters(all);
        }
        return all;
    }

    /// Calls `visit` with each name of `type a = 1, b[2];`, and with the tokens between it and the next.
    template <class Visit>
    static void for_each_declarator(Tokens rest, const Visit& visit) {
        while (!rest.empty()) {
            const Tokens own = rest.first(find_outside(rest, ",;"));
            const std::size_t after = find_outside(own, "=[:");
            if (after > 0) visit(own[after - 1], own.subspan(after));
            rest = rest.subspan(std::min(own.size() + 1, rest.size()));
        }
    }

    /// Its kind, and as many defaults of 0 as it has components.
    [[nodiscard]] DeclaredParameter parameter_of_type(std::string_view type) const {
        if (type == "ColorMap") return {{.kind = Kind::color_map}};
        if (type == "DataMap") return {{.kind = Kind::data_map}};
        const bool is_vector = type.back() >= '1' && type.back() <= '4';
        const std::size_t count = is_vector ? type.back() - '0' : 1;
        constexpr std::array scalars{"float", "int", "uint", "bool"};  // In the order of Kind.
        const auto scalar = std::ranges::find(scalars, type.substr(0, type.size() - (is_vector ? 1 : 0)));
        if (scalar != scalars.end())
            return {{.kind = static_cast<Kind>(scalar - scalars.begin()), .defaults = std::vector<float>(count)}};
        if (type.starts_with("Texture") || type.starts_with("Sampler"))
            refuse(type, "cannot be a parameter: declare a ColorMap or a DataMap, and call read_map");
        refuse(type,
               "cannot be a parameter. A global is `static`, or a float, int, uint or bool of 1 to 4 components, "
               "a ColorMap or a DataMap");
    }

    void declare_parameters(Tokens all) {
        if (all.front() == "uniform") {
            changes_[&all.front()] = "";
            all = all.subspan(1);
        }
        const DeclaredParameter pattern = parameter_of_type(all.front());
        changes_[&all.front()] = pattern.is_map() ? "Texture2D<float4>" : "static " + std::string(all.front());
        for_each_declarator(all.subspan(1), [&](const std::string_view& name, Tokens after) {
            note(name, {});
            DeclaredParameter& parameter = code_.parameters.emplace_back(pattern);
            parameter.name = name;
            if (!after.empty() && (after.front() != "=" || parameter.is_map()))
                refuse(after.front(), "cannot follow this parameter's name");
            if (parameter.is_map()) return place_map(parameter, name);
            if (!after.empty()) read_default(parameter, name, after.subspan(1));
            place_numbers(parameter, name);
        });
    }

    void read_default(DeclaredParameter& parameter, std::string_view name, Tokens expression) const {
        const std::vector<float> values = constant_values(expression).value_or(std::vector<float>());
        if (values.size() != 1 && values.size() != parameter.defaults.size()) {
            refuse(name, "is a parameter, so its default must be " + std::to_string(parameter.defaults.size()) +
                             " plain number(s), and end in ';'. A global that is worked out must be `static`");
        }
        for (std::size_t i = 0; i < parameter.defaults.size(); ++i) parameter.defaults[i] = values[i % values.size()];
    }

    void place_map(DeclaredParameter& parameter, const std::string_view& name) {
        if (maps_ == hlsl::MOST_SHADER_MAPS) refuse(name, "is past the limit of " + std::to_string(maps_) + " maps");
        parameter.place = maps_++;
        changes_[&name] = std::string(user_prefix) + parameter.name + " : register(t" +
                          std::to_string(hlsl::SLOT_COUNT + parameter.place) + ", space1)";
    }

    /// In the first row that has room for it whole.
    void place_numbers(DeclaredParameter& parameter, std::string_view name) {
        const auto count = static_cast<std::uint32_t>(parameter.defaults.size());
        const auto row = static_cast<std::uint32_t>(
            std::ranges::find_if(filled_, [&](std::uint32_t used) { return used + count <= 4; }) - filled_.begin());
        if (row == filled_.size())
            refuse(name, "is past the limit of " + std::to_string(filled_.size()) + " rows of 4 numbers");
        parameter.place = 4 * row + filled_[row];
        const std::string words =
            "parameter_row(owner, " + std::to_string(row) + ")." + std::string("xyzw").substr(filled_[row], count);
        filled_[row] += count;
        constexpr std::array casts{"asfloat(", "asint(", "(", "(0 != "};  // In the order of Kind.
        loads_ += std::string(user_prefix) + parameter.name + " = " + casts[static_cast<std::size_t>(parameter.kind)] +
                  words + "); ";
    }

    void rename_in(Tokens declaration) {
        const bool is_struct = declaration.front() == "struct";
        for (std::size_t i = 0; i < declaration.size(); ++i) {
            const std::string_view& token = declaration[i];
            const bool names_field =
                is_struct && i + 2 < declaration.size() && find_outside(declaration.subspan(i + 1, 1), ";,[:") == 0;
            const bool is_member = names_field || (i > 0 && declaration[i - 1] == ".");
            if (!is_member && code_.words.contains(token)) {
                changes_.try_emplace(&token, std::string(user_prefix) + std::string(token));
            } else if (!is_member && (token == "Surface" || token == "Material" || token == "Pixel")) {
                changes_.try_emplace(&token, "User" + std::string(token));
            } else if (const char* advice = advice_on(token, is_member)) {
                refuse(token, advice);
            }
        }
    }

    std::string_view source_;
    std::vector<std::string_view> tokens_;
    std::map<const std::string_view*, std::string> changes_;
    UserCode code_;
    std::string loads_;
    std::array<std::uint32_t, PARAMETER_ROWS> filled_{};
    std::uint32_t maps_ = 0;
};

}  // namespace

std::set<std::string> UserCode::words_reached_from(std::string_view function) const {
    std::set<std::string> reached;
    for (std::vector<std::string_view> open{function}; !open.empty();) {
        const auto found = words.find(open.back());
        open.pop_back();
        if (found == words.end()) continue;
        for (const std::string& word : found->second) {
            if (reached.insert(word).second) open.emplace_back(word);
        }
    }
    return reached;
}

UserCode read_user_code(std::string_view source) {
    return CodeReader(source).read();
}

}  // namespace burnish::render
