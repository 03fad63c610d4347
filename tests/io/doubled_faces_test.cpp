// Faces that are written twice, with opposite windings and a material for each side.
#include <random>

#include "io/face_pairs.h"
#include "io/io_fixture.h"
#include "io/samples/fbx_writer.h"

namespace burnish {
namespace {

class DoubledFaces : public Files {
protected:
    /// Vertices 1 to 5 go around a convex outline that faces +Z, and 6 is above them.
    Scene load_faces(const std::string& faces) {
        folder.write("a.mtl", "newmtl red\nKd 1 0 0\nnewmtl blue\nKd 0 0 1\nnewmtl glass\nd 0.5\n");
        return load("a.obj", "mtllib a.mtl\nv 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\nv -1 1 -0\nv 1 1 2\np 5 6\n" + faces);
    }

    /// The area of the faces at z = 0 that would be drawn from +Z (1) or from -Z (-1), by material.
    static std::map<std::string, double> seen_from(double side, const Scene& scene) {
        std::map<std::string, double> areas;
        for (const Mesh& mesh : scene.meshes) {
            for (const Primitive& primitive : mesh.primitives) {
                const Material& material = scene.materials.at(primitive.material);
                for (std::size_t t = 0; primitive.topology == Topology::triangles && 3 * t < primitive.indices.size();
                     ++t) {
                    const double area = io::area_vector(primitive, t).z * side / 2;
                    if (area > 0 || material.double_sided) areas[material.name] += std::abs(area);
                }
            }
        }
        return areas;
    }
    using Areas = std::map<std::string, double>;
};

TEST_F(DoubledFaces, EachSideShowsItsOwnMaterial) {
    for (const auto& [front, back, area] : {std::tuple("f 1 2 3", "f 3 2 1", 2.0),
                                            {"f 1 2 3", "f 1 3 2", 2},
                                            {"f 1 2 3 4", "f 4 3 2 1", 4},
                                            {"f 1 2 3 4", "f 1 4 3 2", 4},
                                            {"f 1 2 3\nf 1 3 4", "f 4 2 1\nf 4 3 2", 4},
                                            {"f 1 2 3 4 5", "f 5 4 3 2 1", 5},
                                            {"f 2 3 4 5 1", "f 3 2 1 5 4", 5},
                                            {"g one\nf 1 2 3", "g other\nv 0 -0 0\nf 3 2 7", 2}}) {
        const Scene scene = load_faces(fmt::format("usemtl red\n{}\nusemtl blue\n{}\n", front, back));
        EXPECT_EQ(seen_from(1, scene), (Areas{{"red", area}})) << front << back;
        EXPECT_EQ(seen_from(-1, scene), (Areas{{"blue", area}})) << front << back;
        EXPECT_EQ(scene.materials.size(), 3);
    }
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(DoubledFaces, SoDoTheSidesOfAnFbxPolygon) {
    const samples::Reals points{0, 0, 0, 2, 0, 0, 3, 1, 0, 2, 2, 0, 0, 2, 0, -1, 1, 0};
    samples::Fbx file(7400, "a test");
    file.mesh("front", points, {0, 1, 2, 3, 4, -6}).material("red", "front");
    file.mesh("back", points, {5, 4, 3, 2, 1, -1}).material("blue", "back");
    const Scene scene = load("a.fbx", file.text());
    EXPECT_EQ(seen_from(1, scene), (Areas{{"red", 6}}));
    EXPECT_EQ(seen_from(-1, scene), (Areas{{"blue", 6}}));
}

TEST_F(DoubledFaces, OtherFacesOfTheMaterialKeepBothSides) {
    const Scene scene = load_faces("usemtl red\nf 1 2 3\nf 1 4 5\nusemtl blue\nf 3 2 1\n");
    EXPECT_EQ(seen_from(1, scene), (Areas{{"red", 3}}));
    EXPECT_EQ(seen_from(-1, scene), (Areas{{"red", 1}, {"blue", 2}}));
    EXPECT_TRUE(scene.materials.at(1).double_sided);
    EXPECT_EQ(scene.materials.at(3).name, "red");
}

TEST_F(DoubledFaces, OnlyPairsThatDifferAreTouched) {
    for (const char* faces : {"usemtl red\nf 1 2 3\nf 3 2 1\n", "usemtl red\nf 1 2 3\nusemtl blue\nf 2 3 1\n",
                              "usemtl red\nf 1 2 3\nf 1 3 6\nusemtl blue\nf 2 1 6\nf 2 6 3\n"}) {
        EXPECT_THAT(load_faces(faces).materials, testing::Each(testing::Field(&Material::double_sided, true))) << faces;
    }
    EXPECT_EQ(seen_from(1, load_faces("usemtl glass\nf 1 2 3\nf 3 2 1\n")), (Areas{{"glass", 2}}));
}

TEST_F(DoubledFaces, EachSideGetsNormalsOfItsOwn) {
    for (const char* faces : {"vn 0 0 1\nusemtl red\nf 1//1 2//1 3//1\nf 3//1 2//1 1//1\n",
                              "s 1\nusemtl red\nf 1 2 3\nf 3 2 1\nf 4 3 1\nf 1 3 4\n"}) {
        const Scene scene = load_faces(faces);
        for (const Primitive& primitive : scene.meshes.at(0).primitives) {
            for (std::size_t i = 0; primitive.topology == Topology::triangles && i < primitive.indices.size(); ++i) {
                const float side = io::area_vector(primitive, i / 3).z > 0 ? 1 : -1;
                EXPECT_THAT(primitive.normals.at(primitive.indices[i]), is_near(Vec3{0, 0, side})) << faces;
            }
        }
    }
}

TEST_F(DoubledFaces, EveryPairInALargeModelIsFoundAndNoOtherFace) {
    std::mt19937 random(1);
    std::string fronts = "usemtl red\n";
    std::string backs = "usemtl blue\n";
    double doubled = 0;
    constexpr int count = 40'000;
    for (int i = 0; i < count; ++i) {
        fronts += fmt::format("v {0} 5 0\nv {1} 5 0\nv {0} 7 0\nf -3 -2 -1\n", i, i + 1);
        if (random() % 7 != 0) continue;
        backs += fmt::format("f {} {} {}\n", 3 * i + 7, 3 * i + 9, 3 * i + 8);
        ++doubled;
    }
    EXPECT_EQ(seen_from(-1, load_faces(fronts + backs)), (Areas{{"red", count - doubled}, {"blue", doubled}}));
}

TEST_F(DoubledFaces, GltfHasThemTooWhereItsNodesAgree) {
    Gltf file;
    const int reversed = file.add_accessor(raw<std::uint16_t>({2, 1, 0}), 5123, "SCALAR", 3);
    file.set("/materials", R"([{"name": "red", "doubleSided": true}, {"name": "blue", "doubleSided": true}])");
    file.set_primitive("/material", 0).set("/nodes/1/mesh", 1).set("/scenes", R"([{"nodes": [0, 1]}])");
    file.set("/meshes/1/primitives/0", R"({"attributes": {"POSITION": 0}, "material": 1})");
    file.set("/meshes/1/primitives/0/indices", reversed);
    EXPECT_EQ(seen_from(1, load(file)), (Areas{{"red", 0.5}}));
    file.set("/nodes/1/translation", "[0, 0, 1]");
    EXPECT_EQ(seen_from(1, load(file)), (Areas{{"red", 0.5}, {"blue", 0.5}}));
}

TEST_F(DoubledFaces, SceneFilesReachTheCopiesOfAMaterial) {
    Scene edited = load_faces("usemtl red\nf 1 2 3\nf 1 4 5\nusemtl blue\nf 3 2 1\n");
    edited.materials.at(1).metallic = 0.5F;
    edited.materials.at(3).roughness = 0.25F;
    save_scene_file(folder / "a.json", folder / "a.obj", edited, {});
    const Scene scene = load("a.json");
    EXPECT_EQ(std::tie(scene.materials.at(3).metallic, scene.materials.at(3).roughness), std::tuple(0.5F, 0.25F));
    EXPECT_EQ(scene.materials.at(1).roughness, edited.materials[1].roughness);
    EXPECT_THAT(warnings, IsEmpty());
}

}  // namespace
}  // namespace burnish
