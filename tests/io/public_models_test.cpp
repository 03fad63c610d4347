// Real files, where they have been downloaded to BURNISH_TEST_DATA.
#include "io/disk.h"
#include "io/io_fixture.h"
#include "io/json.h"
#include "mesh/clustering.h"
#include "scene/tangents.h"

namespace burnish {
namespace {

class PublicModels : public testing::Test {
protected:
    void SetUp() override {
        if (!std::filesystem::exists(data / "models")) GTEST_SKIP() << "no models in " << data;
    }

    static void expect_loads(const std::filesystem::path& path) {
        SCOPED_TRACE(path);
        const Scene scene = load_scene(
            path, {.on_warning = [](std::string_view message) { EXPECT_THAT(message, HasSubstr("animates")); }});
        EXPECT_FALSE(first_primitive(scene).indices.empty());
        for (const Mesh& mesh : scene.meshes) {
            for (const Primitive& primitive : mesh.primitives) {
                EXPECT_TRUE(primitive.topology != Topology::triangles || has_valid_clusters(primitive));
            }
        }
    }

    const std::filesystem::path data = BURNISH_TEST_DATA;
};

TEST_F(PublicModels, EverySampleLoads) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(data / "models")) {
        if (io::extension_of(entry.path()).starts_with(".gl")) expect_loads(entry.path());
    }
    expect_loads(data / "displacement/Rock058");
    expect_loads(data / "displacement/obj/spider/spider.obj");
}

TEST_F(PublicModels, ConformanceFilesLoadIfTheirManifestSaysSo) {
    for (const auto& group : std::filesystem::directory_iterator(data / "conformance/Positive")) {
        const io::JsonDocument manifest(io::read_file(group.path() / "Manifest.json"));
        for (const io::Json model : manifest.root()["models"].items()) {
            const std::filesystem::path path = group.path() / model["fileName"].text();
            if (model["loadable"].boolean(true))
                expect_loads(path);
            else
                EXPECT_THROW(load_scene(path), Error) << path;
        }
    }
}

TEST_F(PublicModels, TangentsAgreeWithBlendersMikkTSpace) {
    const Primitive exported =
        first_primitive(load_scene(data / "models/NormalTangentMirrorTest/glTF/NormalTangentMirrorTest.gltf"));
    Primitive own = exported;
    generate_tangents(own);
    for (std::size_t corner = 0; corner < own.indices.size(); ++corner) {
        ASSERT_THAT(own.tangents[own.indices[corner]], is_near(exported.tangents.at(exported.indices[corner]), 0.01))
            << corner;
    }
}

TEST_F(PublicModels, ASunBeyondHalfFloatsKeepsItsValue) {
    const Image sky = load_environment((data / "environments/qwantani_afternoon_puresky_1k.hdr").string()).radiance;
    std::vector<float> values(sky.data.size() / sizeof(float));
    std::memcpy(values.data(), sky.data.data(), sky.data.size());
    EXPECT_EQ(std::ranges::max(values), 109568);
    EXPECT_EQ(load_environment((data / "environments/ballroom_1k.exr").string()).radiance.width, 1024);
}

}  // namespace
}  // namespace burnish
