#include "render/custom/user_code.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace burnish::render {
namespace {

constexpr std::string_view sample = R"(
uniform float3 tint = float3(1, .5f, 2.5e-1) * 2, grey = 0.5;
int count = 7 / 2; bool on = true; DataMap heights; float2 pair = {-1, (3 + 1) / 8.};
struct Wave { float size; float2 way[2]; };
static const float list[2] = {1, 2};
float helper(Wave wave) { return wave.size * count; }
void shade(Surface surface, inout Material material) { Wave wave = (Wave)0; material.alpha = helper(wave); }
float displace(Surface surface) { return surface.time; }
)";

TEST(UserCode, FindsParametersTheirDefaultsAndWhatEachFunctionReaches) {
    const UserCode code = read_user_code(sample);
    std::vector<std::pair<std::string, std::vector<float>>> found;
    found.reserve(code.parameters.size());
    for (const DeclaredParameter& parameter : code.parameters) found.emplace_back(parameter.name, parameter.defaults);
    const decltype(found) wanted{{"tint", {2, 1, 0.5}}, {"grey", {0.5, 0.5, 0.5}}, {"count", {3}},
                                 {"on", {1}},           {"heights", {}},           {"pair", {-1, 0.5}}};
    EXPECT_EQ(found, wanted);
    EXPECT_TRUE(code.words_reached_from("shade").contains("count"));
    EXPECT_FALSE(code.words_reached_from("shade").contains(".time"));
}

TEST(UserCode, ConstructorsInDefaultsConvertAsHlslDoes) {
    const UserCode code = read_user_code("float4 v = float4(int2(2.75, -2.75), bool(0.25), float(7) / 2);");
    EXPECT_EQ(code.parameters.at(0).defaults, (std::vector<float>{2, -2, 1, 3.5}));
}

TEST(UserCode, MangledTextIsReadOrRefusedAndKeepsItsLines) {
    std::mt19937 random(1);  // NOLINT(cert-msc32-c, cert-msc51-cpp): the same on every run.
    int read = 0;
    for (int round = 0; round < 20000; ++round) {
        std::string text(sample);
        for (auto edits = 1 + random() % 6; edits > 0 && !text.empty(); --edits) {
            const std::size_t at = random() % text.size();
            const std::size_t length = random() % 5 == 0 ? text.size() : random() % 12;
            text.replace(at, length, sample.substr(random() % sample.size(), random() % 12));
        }
        try {
            EXPECT_EQ(std::ranges::count(read_user_code(text).text, '\n'), std::ranges::count(text, '\n') + 2) << text;
            ++read;
        } catch (const UserCodeError& error) {
            ASSERT_LT(error.offset, text.size()) << text;
        }
    }
    EXPECT_GT(read, 1000);
}

}  // namespace
}  // namespace burnish::render
