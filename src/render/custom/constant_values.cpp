#include "render/custom/constant_values.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace burnish::render {
namespace {

struct Value {
    std::vector<float> components;
    bool whole = false;  ///< Of an integer type, so that a division drops the remainder.
};

/// As a constructor of this scalar type converts its arguments.
Value converted_to(Value value, std::string_view type) {
    value.whole = type != "float" && type != "half";
    for (float& component : value.components) {
        if (type == "bool") component = component != 0 ? 1 : 0;
        if (value.whole) component = std::trunc(component);
    }
    return value;
}

/// Works by recursive descent. After an error it drops the remaining tokens, so that every level returns.
class Evaluator {
public:
    explicit Evaluator(gpu::hlsl::Tokens tokens) : rest_(tokens) {}

    std::optional<std::vector<float>> all() {
        Value value = sum();
        if (failed_ || !rest_.empty()) return std::nullopt;
        return std::move(value.components);
    }

private:
    bool take(std::string_view token) {
        const bool found = !rest_.empty() && rest_.front() == token;
        if (found) rest_ = rest_.subspan(1);
        return found;
    }
    Value give_up() {
        failed_ = true;
        rest_ = {};
        return {{0}};
    }

    Value combine(const Value& left, char sign, const Value& right) {
        const std::vector<float>& a = left.components;
        const std::vector<float>& b = right.components;
        if (a.size() != b.size() && a.size() != 1 && b.size() != 1) return give_up();
        Value result{std::vector<float>(std::max(a.size(), b.size())), left.whole && right.whole};
        for (std::size_t i = 0; i < result.components.size(); ++i) {
            const float x = a[i % a.size()];
            const float y = b[i % b.size()];
            const float exact = sign == '+' ? x + y : sign == '-' ? x - y : sign == '*' ? x * y : x / y;
            result.components[i] = result.whole ? std::trunc(exact) : exact;
        }
        return result;
    }

    Value sum() {
        Value value = product();
        for (bool adds = false; (adds = take("+")) || take("-");) value = combine(value, adds ? '+' : '-', product());
        return value;
    }
    Value product() {
        Value value = factor();
        for (bool times = false; (times = take("*")) || take("/");) value = combine(value, times ? '*' : '/', factor());
        return value;
    }
    Value list(std::string_view end) {
        Value value = sum();
        while (take(",")) {
            const std::vector<float> more = sum().components;
            value.components.insert(value.components.end(), more.begin(), more.end());
        }
        return take(end) ? value : give_up();
    }

    /// A literal may be several tokens, such as `1`, `.`, `5e`, `-` and `3f`.
    Value number() {
        const char* const first = rest_.front().data();
        float value = 0;
        const std::from_chars_result parsed = std::from_chars(first, rest_.back().data() + rest_.back().size(), value);
        if (parsed.ec != std::errc()) return give_up();
        const char* const end = parsed.ptr;
        const char* last = end;
        const auto is_suffix = [&] { return rest_.front().data() == end && end[-1] == '.' && rest_.front() == "f"; };
        for (; !rest_.empty() && (rest_.front().data() < end || is_suffix()); rest_ = rest_.subspan(1))
            last = rest_.front().data() + rest_.front().size();
        if (std::string_view(end, last).find_first_not_of("fFhHuU") != std::string_view::npos) return give_up();
        return {{value}, std::string_view(first, last).find_first_not_of("0123456789uU") == std::string_view::npos};
    }

    Value factor() {
        constexpr int most_factors = 256;  // Bounds the recursion.
        if (rest_.empty() || ++factors_ > most_factors) return give_up();
        if (take("-")) return combine({{0}, true}, '-', factor());
        if (take("+")) return factor();
        if (take("(")) return list(")");
        if (take("{")) return list("}");
        if (take("true")) return {{1}, true};
        if (take("false")) return {{0}, true};
        for (const std::string_view type : {"float", "half", "int", "uint", "bool"}) {
            if (!rest_.front().starts_with(type)) continue;
            rest_ = rest_.subspan(1);
            return take("(") ? converted_to(list(")"), type) : give_up();
        }
        return number();
    }

    gpu::hlsl::Tokens rest_;
    int factors_ = 0;
    bool failed_ = false;
};

}  // namespace

std::optional<std::vector<float>> constant_values(gpu::hlsl::Tokens expression) {
    return Evaluator(expression).all();
}

}  // namespace burnish::render
