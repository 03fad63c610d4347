#include "import/fixture.h"
#include "scene/transform.h"

namespace burnish {
namespace {

class OtherFormats : public Files {
protected:
    Scene load_mtl(const std::string& statements) {
        folder.write("my materials.mtl", "newmtl old paint\n" + statements);
        return load("a.obj",
                    "mtllib my materials.mtl\nv 0 0 0\nv 2 0 0\nv 0 2 0\nvt 0 0\nvt 1 0\nvt 0 1\nvn 0 0 1\n"
                    "usemtl old paint\nf 1/1/1 2/2/1 3/3/1\n");
    }

    static DVec3 in_world(const Scene& scene, const Vec3& point) {
        return to_array(glm::dvec3(to_matrix(scene.nodes.at(0).transform) * glm::dvec4(to_glm(point), 1)));
    }
};

TEST_F(OtherFormats, ObjIsReadHoweverItWasSaved) {
    for (const char* text :
         {"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3", "\xEF\xBB\xBFv 0 0 0\r\nv 1 0 0\r\nv 0 1 0\r\nf 1 2 3\r\n",
          "v 0 0 0\rv 1 0 0\rv 0 1 0\rf -3 -2 -1\r", "# caf\xE9\n  v\t0 0 0\n\nv 1e0 0 0 \nv 0 +1 0\n f 1 2 3\n"}) {
        EXPECT_EQ(corners_of(load("A.OBJ", text)), unit_triangle) << text;
    }
    EXPECT_EQ(corners_of(load("a.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n")).size(), 6);
    EXPECT_TRUE(refuses("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 2000000000\n", "out of range"));
}

TEST_F(OtherFormats, ObjNumbersAreReadAsExportersPrintThem) {
    const auto first_corner = [&](const std::string& vertex) {
        return corners_of(load("a.obj", "v " + vertex + "\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")).at(0);
    };
    for (const char* vertex :
         {"0.5 -2 .25", "0,5 -2,0 2,5e-1", "+5E-001 -2. 0.25 1", "0.5, -2, 0.25", "0.5 -2 0.25#a"}) {
        EXPECT_EQ(first_corner(vertex), (Vec3{0.5F, -2, 0.25F})) << vertex;
    }
    for (const std::string number : {"nan", "-inf", "-1.#IND00", "1.#QNAN", "1e999"}) {
        EXPECT_EQ(corners_of(load("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 " + number + "\nf 1 2 3\nf 1 2 4\n")),
                  unit_triangle);
    }
    const Scene scanned = load("a.obj", "v 0 0 0 255 128 0\nv 1 0 0 1 1 1\nv 0 1 0 1 1 1\nf 1 2 3\n");
    EXPECT_THAT(first_primitive(scanned).colors.at(0), is_near(Vec4{1, 0.215861F, 0, 1}));
}

TEST_F(OtherFormats, ObjObjectsAndMaterialsAreNumberedInTheOrderOfUse) {
    const Scene scene = load("a.obj", samples::rich_obj());
    using testing::Field;
    EXPECT_THAT(scene.nodes,
                ElementsAre(Field(&Node::mesh, no_index), Field(&Node::name, "the quad"), Field(&Node::name, "wire")));
    EXPECT_THAT(scene.materials, ElementsAre(Field(&Material::name, "default"), Field(&Material::name, "m"),
                                             Field(&Material::name, "Material #25")));
    const Primitive& quad = first_primitive(scene);
    EXPECT_EQ(std::tuple(quad.material, quad.indices.size()), std::tuple(1, 6));
    EXPECT_THAT(quad.uvs[0], testing::UnorderedElementsAre(Vec2{0, 1}, Vec2{1, 0.75F}, Vec2{1, 0.75F}, Vec2{0, 1}));
    EXPECT_THAT(quad.normals, testing::Each(Vec3{0, 0, 1}));
    const std::vector<Primitive>& thin = scene.meshes.at(scene.nodes[2].mesh).primitives;
    EXPECT_THAT(thin, ElementsAre(Field(&Primitive::indices, ElementsAre(0, 1, 1, 2)),
                                  Field(&Primitive::topology, Topology::points)));
}

TEST_F(OtherFormats, ObjThatIsBrokenNamesTheLine) {
    const std::string start = "v 0 0 0\r\nv 1 0 0\r\nv 0 1 0\r\nvt 0 0\r\nvn 0 0 1\r\n";
    for (const auto& [line, words] : {std::pair("f 1/1 2/1 3/7", "UV 7 is out of range"),
                                      {"f 1//1 2//1 3//-2", "normal -2 is out of range"},
                                      {"f 0 1 2", "vertex 0 is out of range"},
                                      {"f 1 2 99999999999999999999", "vertex 99999999999999999999 is out of range"},
                                      {"f 1 2 x", "\"x\" is not an index"},
                                      {"v 1 1", "a number is missing"},
                                      {"v 1 x 1", "\"x\" is not a number"}}) {
        EXPECT_TRUE(refuses("a.obj", start + line + "\r\nf 1 2 3\r\n", std::string("line 6: ") + words));
    }
    EXPECT_EQ(corners_of(load("a.obj", "f 1/1/1 2/2/2 3/3/3\nv 0 0 0\nv 1 0 0\nv 0 1 0\n")), unit_triangle);
}

TEST_F(OtherFormats, ObjThatIsCutOffSaysSo) {
    std::string file;
    for (const char* object : {"a", "b"}) {
        file += fmt::format("o {}\n", object);
        for (int i = 0; i < 6; ++i) file += fmt::format("v {}.5 {}.5 1.25\n", i, i * i);
        file += "vt 0.5 0.5\nvn 0.0 0.0 1.0\nf -6/-1/-1 -5/-1/-1 -4/-1/-1\nf -3/-1/-1 -2/-1/-1 -1/-1/-1\n";
    }
    // Between the objects, what is left is a whole file.
    for (std::size_t size = 1; size + 1 < file.size(); ++size) {
        if (size + 2 > file.size() / 2 && size < file.size() / 2 + 5) continue;
        const std::string cut = file.substr(0, size);
        const bool after_positions_or_a_face = cut.ends_with("25\n") || cut.ends_with("1\n");
        if (after_positions_or_a_face) {
            warnings.clear();
            load("a.obj", cut);
            EXPECT_THAT(warnings, ElementsAre(HasSubstr("no face"))) << cut;
        } else {
            EXPECT_TRUE(refuses("a.obj", cut, size <= 4 ? "no geometry" : "cut off")) << cut;
        }
    }
    EXPECT_EQ(first_primitive(load("a.obj", "v 0 0 0\n")).topology, Topology::points);
}

TEST_F(OtherFormats, ObjFarFromTheOriginKeepsItsDetail) {
    const Scene scene = load("a.obj", "v 4000000.001 0 0\nv 4000000.002 0 0\nv 4000000.001 0.001 0\nf 1 2 3\n");
    EXPECT_THAT(in_world(scene, corners_of(scene).at(1)), is_near(DVec3{4000000.002, 0, 0}, 1e-8));
}

TEST_F(OtherFormats, MtlFactorsBecomePbr) {
    const Material phong = first_material(load_mtl("Kd 0.5 0.25 0.125\r\nNs 30\r\nTr 0.25\r\nKe 1 2 3\r\n"));
    EXPECT_EQ(phong.name, "old paint");
    EXPECT_EQ(phong.base_color, (Vec4{0.5F, 0.25F, 0.125F, 0.75F}));
    EXPECT_EQ(std::tie(phong.metallic, phong.roughness, phong.alpha_mode), std::tuple(0.0F, 0.5F, AlphaMode::blend));
    EXPECT_EQ(phong.emissive, (Vec3{1, 2, 3}));

    const Material pbr =
        first_material(load_mtl("Ns 30\nPr 0.125\nPm 1\nPc 0.5\nPcr 0.25\nPs 0.75\naniso 0.375\nNi 1.25\n"));
    EXPECT_THAT((std::array{pbr.roughness, pbr.metallic, pbr.clearcoat, pbr.clearcoat_roughness, pbr.sheen_color[2],
                            pbr.anisotropy, pbr.ior}),
                ElementsAre(0.125F, 1, 0.5F, 0.25F, 0.75F, 0.375F, 1.25F));
    EXPECT_THAT(warnings, IsEmpty());
    EXPECT_EQ(first_material(load_mtl("Kd 0,5 0,25 1\n")).base_color, (Vec4{0.5F, 0.25F, 1, 1}));
    load_mtl("Kd spectral gold.rfl\n");
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("is not a number")));
}

TEST_F(OtherFormats, AnEmptyMtlIsAWarning) {
    folder.write("input", "");
    load("a.obj", samples::rich_obj());
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("\"input\" is empty")));
}

TEST_F(OtherFormats, MtlMapsArePackedAsGltfHasThem) {
    folder.write("color.png", png_of(10, 20, 30));
    folder.write("a.png", png_of(40, 40, 40));
    folder.write("b.png", png_of(50, 60, 70));
    const Scene scene = load_mtl(
        "map_Kd -s 2 4 1 -o 0.5 0.25 -clamp on color.png\nmap_d a.png\nmap_Pr a.png\nmap_Pm -imfchan g b.png\n");
    EXPECT_THAT(texel_of(map_image(scene, Slot::base_color)), is_near(Vec4{10, 20, 30, 40}));
    EXPECT_THAT(texel_of(map_image(scene, Slot::metallic_roughness)), is_near(Vec4{255, 40, 60, 255}));
    EXPECT_EQ(first_primitive(scene).uvs[0].at(0), (Vec2{0, 1}));
    const TextureRef& map = first_material(scene).texture(Slot::base_color);
    EXPECT_EQ(std::tie(map.scale, map.offset, map.sampler.wrap_v),
              std::tuple(Vec2{2, 4}, Vec2{0.5F, -3.25F}, Wrap::clamp));
}

TEST_F(OtherFormats, ABumpSlotHoldsNormalsOrHeights) {
    folder.write("normals.png", png_of(100, 140, 250));
    EXPECT_THAT(texel_of(map_image(load_mtl("map_Bump -bm 2 normals.png\n"), Slot::normal)),
                is_near(Vec4{100, 140, 250, 255}));

    // Rising by 1% of the width for each texel of 100 is a slope of 1: to the right, and down the image.
    Png heights{.width = 100, .height = 3, .color_type = 0, .rows = std::vector<std::uint8_t>(300)};
    heights.rows[102] = heights.rows[201] = 255;
    folder.write("heights.png", heights.bytes());
    const glm::vec3 normal = glm::normalize(glm::vec3(-0.5F, 0.5F, 1)) * 127.5F + 127.5F;
    EXPECT_THAT(texel_of(map_image(load_mtl("bump heights.png\n"), Slot::normal), 1, 1),
                is_near(to_array(glm::vec4(normal, 255)), 0.51));
}

TEST_F(OtherFormats, DispHasItsOwnRangeOrTheDefaultRelief) {
    folder.write("h.png", png_of(9, 9, 9));
    const auto range = [&](const char* line) {
        const Material material = first_material(load_mtl(line));
        EXPECT_EQ(material.texture(Slot::displacement).image, 0);
        return Vec2{material.displacement_offset, material.displacement_factor};
    };
    EXPECT_THAT(range("disp -mm -1 3 h.png\n"), is_near(Vec2{-1, 3}));
    EXPECT_THAT(range("disp h.png\n"), is_near(Vec2{-0.05F, 0.1F}));
}

TEST_F(OtherFormats, FbxAxesUnitsAndHandednessAreConverted) {
    const auto settings = [](int front_sign, int unit) {
        return fmt::format(R"(P: "UpAxis", "int", "Integer", "",2
            P: "FrontAxis", "int", "Integer", "",1
            P: "FrontAxisSign", "int", "Integer", "",{}
            P: "UnitScaleFactor", "double", "Number", "",{})",
                           front_sign, unit);
    };
    EXPECT_THAT(in_world(load("a.fbx", samples::fbx_triangle("", "")), {1, 2, 3}), is_near(DVec3{0.01, 0.02, 0.03}));
    EXPECT_THAT(in_world(load("a.fbx", samples::fbx_triangle(settings(-1, 100), "")), {1, 2, 3}),
                is_near(DVec3{1, 3, -2}));
    EXPECT_THAT(in_world(load("a.fbx", samples::fbx_triangle(settings(1, 10), "")), {1, 2, 3}),
                is_near(DVec3{0.1, 0.3, 0.2}));
}

TEST_F(OtherFormats, FbxKeepsMaterialsAndAnimation) {
    const std::string file = samples::fbx_triangle("", "");
    const Scene scene = load("a.fbx", file);
    EXPECT_EQ(first_material(scene).base_color, (Vec4{0.5F, 0.25F, 0.125F, 1}));
    const Channel& slide = scene.animations.at(0).channels.at(0);
    EXPECT_EQ(scene.nodes.at(slide.index).name, "triangle");
    EXPECT_FALSE(scene.nodes[slide.index].transform.matrix);
    EXPECT_THAT(slide.times, ElementsAre(0, 2));
    EXPECT_THAT(slide.values, ElementsAre(0, 0, 0, 100, 0, 0));
    EXPECT_TRUE(refuses("a.fbx", file.substr(0, file.size() / 2), "cut off"));
}

TEST_F(OtherFormats, FbxKeepsSkinsAndBlendShapes) {
    const Scene scene = load("a.fbx", samples::fbx_triangle("", ""));
    const Primitive& mesh = first_primitive(scene);
    const Skin& skin = scene.skins.at(0);
    const auto joint_name = [&](std::size_t vertex) {
        return scene.nodes.at(skin.joints.at(mesh.joints.at(4 * vertex))).name;
    };
    EXPECT_THAT((std::array{joint_name(0), joint_name(1), joint_name(2)}), ElementsAre("triangle", "bone", "triangle"));
    EXPECT_THAT(mesh.weights, ElementsAre(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0));
    EXPECT_EQ(skin.inverse_binds.at(1)[12], -5);
    EXPECT_THAT(mesh.targets.at(0).positions, ElementsAre(Vec3{}, Vec3{}, Vec3{0, 3, 0}));
    EXPECT_EQ(scene.animations.at(0).channels.back().property, "morph_weights");
    EXPECT_THAT(scene.animations[0].channels.back().values, ElementsAre(0, 1));
}

TEST_F(OtherFormats, FbxCannotDeformAVertexThatItLacks) {
    EXPECT_EQ(load("a.fbx", samples::binary_fbx_triangle(2)).skins.size(), 1);
    EXPECT_TRUE(refuses("a.fbx", samples::binary_fbx_triangle(3), "moves vertex 3, which is out of range"));
    EXPECT_TRUE(refuses("a.fbx", samples::binary_fbx_triangle(-1), "out of range"));
    for (const char* indices :
         {"Indexes: *1 {\n      a: 1", "Indexes: *1 {\n      a: 2"}) {  // The bone's, the shape's.
        std::string text = samples::fbx_triangle("", "");
        text.insert(text.find(indices) + std::strlen(indices), "0");
        EXPECT_TRUE(refuses("a.fbx", text, "0, which is out of range: there are 3"));
    }
}

TEST_F(OtherFormats, FbxNeverLosesAMeshSilently) {
    const auto with = [](std::string_view sound, std::string_view broken) {
        std::string text = samples::fbx_triangle("", "");
        return text.replace(text.find(sound), sound.size(), broken);
    };
    EXPECT_TRUE(refuses("a.fbx", with("0,1,-3", "0,1,-9"), "1 of its 1 meshes have indices or counts that are out of"));
    EXPECT_TRUE(refuses("a.fbx", with("*9", "*2000000000"), "\"Vertices\" claims more than the 9 numbers"));
}

TEST_F(OtherFormats, BinaryFbxCannotClaimMoreThanItHolds) {
    const std::string start =
        std::string("Kaydara FBX Binary  \0\x1A\0", 23) + raw<std::uint32_t>({7400, 58, 1, 17}) + "\1Ad";
    EXPECT_TRUE(refuses("a.fbx", start + raw<std::uint32_t>({2'000'000'000, 1, 4, 0}), "cannot hold"));
    EXPECT_TRUE(refuses("a.fbx", start, "cut off"));
}

TEST_F(OtherFormats, PlyIsReadAsTextAndBinary) {
    const auto header = [](const char* format, const char* vertices) {
        return fmt::format(
            "ply\nformat {} 1.0\ncomment made by hand\nelement vertex {}\nproperty float x\nproperty float y\n"
            "property float z\nproperty uchar red\nproperty uchar green\nproperty uchar blue\nelement face 1\n"
            "property list uchar int vertex_indices\nend_header\n",
            format, vertices);
    };
    const std::string rows = "0 0 0 128 0 255\n1 0 0 128 0 255\n0 1 0 128 0 255\n3 0 1 2\n";
    const std::string text = header("ascii", "3") + rows;
    std::string windows;
    for (const char c : text) windows += c == '\n' ? "\r\n" : std::string(1, c);
    std::string binary = header("binary_little_endian", "3");
    for (const Vec3& corner : unit_triangle) binary += raw<Vec3>({corner}) + raw<std::uint8_t>({128, 0, 255});
    binary += "\3" + raw<int>({0, 1, 2});

    for (const std::string& file : {text, windows, binary}) {
        const Scene scene = load("a.ply", file);
        EXPECT_EQ(corners_of(scene), unit_triangle);
        EXPECT_THAT(first_primitive(scene).colors.at(0), is_near(Vec4{0.215861F, 0, 1, 1}));
        EXPECT_TRUE(refuses("a.ply", file.substr(0, file.size() - 4), "cut off"));
    }
    // Data whose first byte happens to be a line feed or a space is still data.
    for (const char first : {'\n', '\r', ' '}) {
        binary[header("binary_little_endian", "3").size()] = first;
        EXPECT_EQ(corners_of(load("a.ply", binary)).at(1), unit_triangle[1]);
    }
    EXPECT_TRUE(refuses("a.ply", header("ascii", "4") + rows, "vertex 4 of 4: a number is missing"));
    EXPECT_TRUE(refuses("a.ply", header("ascii", "2") + rows, "face 1 of 1: \"1 0 128 0 255\" is more than"));
    EXPECT_TRUE(refuses("a.ply", header("ascii", "2000000000") + rows, "past the limit"));
    EXPECT_TRUE(refuses("a.ply", text.substr(0, text.size() - 2) + "7\n", "out of range"));
}

TEST_F(OtherFormats, PlyKeepsDoublesConcaveFacesAndTheirUvs) {
    const auto reversed = [](auto value) {
        const std::string bytes = raw<decltype(value)>({value});
        return std::string(bytes.rbegin(), bytes.rend());
    };
    std::string file =
        "ply\nformat binary_big_endian 1.0\nelement vertex 4\nproperty double x\nproperty double y\nproperty double z\n"
        "element face 1\nproperty list uchar uchar vertex_index\nproperty list uchar uchar texcoord\nend_header\n";
    // An arrowhead, whose diagonal from the first corner lies outside it.
    for (const Vec2& corner : {Vec2{0, 0}, Vec2{2, 1}, Vec2{4, 0}, Vec2{2, 3}}) {
        file += reversed(4e6 + corner[0] / 1024.0) + reversed(corner[1] / 1024.0) + reversed(0.0);
    }
    const Scene scene = load("a.ply", file + raw<std::uint8_t>({4, 0, 1, 2, 3, 8, 0, 0, 2, 1, 4, 0, 2, 3}));
    EXPECT_EQ(in_world(scene, {0, 0, 0}), (DVec3{4e6, 0, 0}));
    const std::vector<Vec3> corners = corners_of(scene);
    ASSERT_EQ(corners.size(), 6);
    for (const std::size_t i : {0, 3}) {
        const glm::vec3 area =
            glm::cross(to_glm(corners[i + 1]) - to_glm(corners[i]), to_glm(corners[i + 2]) - to_glm(corners[i]));
        EXPECT_EQ(area.z * 1024 * 1024, 4);
    }
    const Primitive& mesh = first_primitive(scene);
    for (std::size_t i = 0; i < 4; ++i)
        EXPECT_EQ(mesh.uvs[0].at(i), (Vec2{mesh.positions[i][0] * 1024, 1 - mesh.positions[i][1] * 1024}));
}

TEST_F(OtherFormats, StlIsFlatAndHasZUp) {
    using samples::binary_stl;
    const std::string text = samples::open_text_stl() + "endsolid a\n";
    std::string shouted = text;
    for (char& c : shouted) c = c == '\n' ? ' ' : static_cast<char>(std::toupper(c));
    for (const std::string& file : {text, shouted, binary_stl(1), binary_stl(1) + "padding"}) {
        const Scene scene = load("a.stl", file);
        EXPECT_EQ(corners_of(scene), unit_triangle);
        EXPECT_THAT(first_primitive(scene).normals, IsEmpty());
        EXPECT_THAT(in_world(scene, {1, 2, 3}), is_near(DVec3{1, 3, -2}));
    }
    EXPECT_EQ(load("a.stl", text + text).meshes.size(), 2);
    EXPECT_TRUE(refuses("a.stl", text + samples::open_text_stl(), "cut off"));
    EXPECT_TRUE(
        refuses("a.stl", samples::open_text_stl() + "vertex 0 0 0\nendfacet\n", "line 10: a facet has 1 vertices"));
    EXPECT_TRUE(refuses("a.stl", binary_stl(2'000'000'000), "cut off"));
    for (const std::string& file : {text.substr(0, text.rfind("d a")), binary_stl(1)}) {
        for (std::size_t size = 1; size < file.size(); ++size)
            EXPECT_TRUE(refuses("a.stl", file.substr(0, size), "cut off")) << size;
    }
}

TEST_F(OtherFormats, StlHasTwoConventionsForColour) {
    const auto color = [&](const std::string& header, std::uint16_t bits) {
        return first_primitive(load("a.stl", samples::binary_stl(1, header, bits))).colors.at(0);
    };
    EXPECT_THAT(color("VisCAM", 0x801F), is_near(Vec4{0, 0, 1, 1}));
    EXPECT_THAT(color("COLOR=\x80\xFF\xFF\xFF", 0x001F), is_near(Vec4{1, 0, 0, 1}));
    EXPECT_THAT(color("COLOR=\x80\xFF\xFF\xFF", 0x801F), is_near(Vec4{0.215861F, 1, 1, 1}));
}

}  // namespace
}  // namespace burnish
