// Shaders in scene files, baked files and batches.
#include "workspace.h"

namespace burnish::app {
namespace {

class ShaderFiles : public Workspace {
protected:
    ShaderFiles() {
        write("in/looks/own.hlsl",
              "\xEF\xBB\xBF#include \"..\\common.hlsli\"\r\nfloat green = 1;\r\n"
              "void shade(Surface s, inout Material m) { m.base_color = float3(RED, green, 0); m.unlit = true; }\r\n");
        write("in/common.hlsli", "#define RED 0.25\n");
        write("in/scene.json", R"({"burnish": 1, "models": [{"shape": "sphere", "material": "own"}],
            "materials": {"own": {"shader": "looks/own.hlsl", "parameters": {"green": 0.5}}},
            "settings": {"size": [9, 9], "quality": "plain"}})");
    }

    [[nodiscard]] std::vector<float> middle_of(const std::string& scene) const {
        EXPECT_TRUE(exits(0, "BURNISH_CACHE=cache burnish render " + scene + " -o out.npy"));
        const std::vector<float> all = read_floats("out.npy");
        return {all.begin() + 160, all.begin() + 163};
    }
};

TEST_F(ShaderFiles, ABakedFileCarriesThemAndADamagedCacheDoesNoHarm) {
    const std::vector<float> wanted{0.25, 0.5, 0};
    EXPECT_EQ(middle_of("in/scene.json"), wanted);
    EXPECT_EQ(files_in("cache").size(), 2U);
    ASSERT_TRUE(exits(0, "burnish bake in/scene.json -o scene.burnish && rm -r in && truncate -s 900 cache/shaders/*"));
    EXPECT_EQ(middle_of("scene.burnish"), wanted);
    EXPECT_EQ(read("scene.burnish").find(to_text(folder)), std::string::npos);
}

TEST_F(ShaderFiles, AFaultNamesTheIncludedFileAndIncludesStayUnderTheRoot) {
    write("in/common.hlsli", "#define RED 0.25\nfloat broken() { return nothing; }\n");
    EXPECT_TRUE(exits(1, "burnish render in/scene.json -o out.png", "common.hlsli:2:"));
    write("outside.hlsli", "#define RED 0.25\n");
    write("in/common.hlsli", "#include \"../outside.hlsli\"\n");
    EXPECT_TRUE(exits(1, "burnish render in/scene.json -o out.png", "outside.hlsli"));
    EXPECT_EQ(middle_of("in/scene.json --asset-root .")[0], 0.25);
}

TEST_F(ShaderFiles, ABatchRunsThemOnlyIfToldTo) {
    EXPECT_TRUE(exits(1, "burnish batch in/scene.json -o refused", "--run-shaders on"));
    EXPECT_TRUE(exits(0, "burnish batch in/scene.json -o run --run-shaders on"));
}

TEST_F(ShaderFiles, TheExamplesRender) {
    ASSERT_TRUE(exits(0, "cp " BURNISH_SOURCE "/examples/shaders/* ."));
    ASSERT_TRUE(
        exits(0, R"(sed 's/"burnish": 1,/&"passes": [{"shader": "outline.hlsl"}],/' shore.json > outlined.json)"));
    for (const char* name : {"shore", "outlined"}) {
        EXPECT_TRUE(exits(
            0, fmt::format("burnish render {0}.json --size 64x28 --quality plain --tessellation 1 -o {0}.png", name)));
    }
    EXPECT_NE(read("shore.png"), read("outlined.png"));
}

}  // namespace
}  // namespace burnish::app
