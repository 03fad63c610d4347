// Subdivision and displacement, from files to depth.
#include <burnish/files.h>

#include <cstring>

#include "app/workspace.h"

namespace burnish::app {
namespace {

class SculptTest : public Workspace {
protected:
    /// The z of what lies on a line along -Z.
    float height_at(const std::string& scene, double x) {
        EXPECT_TRUE(exits(0, fmt::format("burnish render {} --show depth --size 9x9 --quality plain --target {},0,0 "
                                         "--orbit 0,90,10 -o depth.npy",
                                         scene, x)));
        return 10 - read_floats("depth.npy").at(40);
    }
};

TEST_F(SculptTest, TheQuadsOfAnObjAreItsControlMesh) {
    write("cube.obj",
          "v -1 -1 -1\nv 1 -1 -1\nv -1 1 -1\nv 1 1 -1\nv -1 -1 1\nv 1 -1 1\nv -1 1 1\nv 1 1 1\n"
          "f 1 3 4 2\nf 5 6 8 7\nf 1 2 6 5\nusemtl other\nf 3 7 8 4\nf 1 5 7 3\nf 2 4 8 6\n");
    EXPECT_NEAR(height_at("cube.obj", 0), 1, 1e-4);
    EXPECT_NEAR(height_at("cube.obj --subdivision on", 0), 68.0 / 81, 1e-4);
    EXPECT_TRUE(exits(2, "burnish render cube.obj --subdivision on --subdivision-levels 12 -o a.png", "fewer levels"));
}

TEST_F(SculptTest, EachUdimTileHasItsOwnVectors) {
    write("strip.obj",
          "v -2 -1 0\nv 0 -1 0\nv 2 -1 0\nv -2 1 0\nv 0 1 0\nv 2 1 0\nvt 0 0\nvt 1 0\nvt 2 0\nvt 0 1\nvt 1 1\nvt 2 1\n"
          "usemtl skin\nf 1/1 2/2 5/5 4/4\nf 2/2 3/3 6/6 5/5\n");
    for (const auto& [name, blue] : {std::pair("v.1001.exr", -0.5F), {"v.1002.exr", 1.5F}}) {
        const Vec4 texel{0, 0, blue, 1};
        Image image{.width = 1, .height = 1, .format = PixelFormat::rgba32f, .data = std::vector<std::uint8_t>(16)};
        std::memcpy(image.data.data(), texel.data(), sizeof(texel));
        save_image(image, folder / name);
    }
    write("strip.json", R"({"burnish": 1, "models": [{"file": "strip.obj"}], "materials": {"skin":
                           {"displacement_kind": "tangent", "maps": {"displacement": "v.<UDIM>.exr"}}}})");
    EXPECT_NEAR(height_at("strip.json", -1), -0.5, 1e-4);
    EXPECT_NEAR(height_at("strip.json", 1), 1.5, 1e-4);
}

}  // namespace
}  // namespace burnish::app
