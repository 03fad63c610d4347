#include <random>

#include "io/io_fixture.h"

namespace burnish {
namespace {

class Images : public Files {
protected:
    Image decode(const std::string& bytes) { return load_image(folder.write("image.png", bytes)); }

    Image saved_and_loaded(const Image& image, const std::string& name) {
        save_image(image, folder / name);
        return load_image(folder / name);
    }

    static Image noise(std::uint32_t width, std::uint32_t height, PixelFormat format, std::uint32_t mips = 1,
                       std::uint32_t layers = 1) {
        Image image{.width = width, .height = height, .mips = mips, .layers = layers, .format = format};
        image.data.resize(total_bytes(image));
        std::ranges::generate(image.data, std::minstd_rand(width));
        return image;
    }
};

TEST_F(Images, EveryKindOfPngKeepsItsValues) {
    struct Case {
        Png png;
        PixelFormat format;
        Vec4 texel;
    };
    using enum PixelFormat;
    const std::string palette = raw<std::uint8_t>({0, 0, 0, 10, 20, 30});
    for (const Case& c : std::vector<Case>{
             {{.color_type = 0, .rows = {100}}, r8, {100, 100, 100, 255}},
             {{.color_type = 0, .depth = 1, .rows = {0x80}}, r8, {255, 255, 255, 255}},
             {{.color_type = 0, .depth = 16, .rows = {0x64, 0x00}}, r16, {99.611F, 99.611F, 99.611F, 255}},
             {{.color_type = 0, .rows = {7}, .chunks = {{"tRNS", raw<std::uint8_t>({0, 7})}}}, rgba8, {7, 7, 7, 0}},
             {{.color_type = 4, .rows = {100, 50}}, rgba8, {100, 100, 100, 50}},
             {{.color_type = 4, .depth = 16, .rows = {100, 100, 50, 50}}, rgba16, {100, 100, 100, 50}},
             {{.color_type = 2, .rows = {1, 2, 3}, .chunks = {{"gAMA", raw<std::uint8_t>({0, 1, 0x86, 0xA0})}}},
              rgba8,
              {1, 2, 3, 255}},
             {{.color_type = 2, .depth = 16, .rows = {1, 0, 2, 2, 3, 3}}, rgba16, {0.996F, 2, 3, 255}},
             {{.color_type = 3, .depth = 4, .rows = {0x10}, .chunks = {{"PLTE", palette}, {"tRNS", "\xFF\x28"}}},
              rgba8,
              {10, 20, 30, 40}},
             {{.width = 37, .height = 5, .rows = {1, 2, 3, 4}}, rgba8, {1, 2, 3, 4}}}) {
        SCOPED_TRACE(fmt::format("colour type {}, depth {}", c.png.color_type, c.png.depth));
        const Image image = decode(c.png.bytes());
        EXPECT_EQ(image.format, c.format);
        EXPECT_THAT(texel_of(image, c.png.width - 1, c.png.height - 1), is_near(c.texel, 0.001));
    }
}

TEST_F(Images, EveryKindOfJpegIsReadThoughNamedPng) {
    EXPECT_EQ(decode(samples::jpeg_of({90})).format, PixelFormat::r8);
    EXPECT_THAT(texel_of(decode(samples::jpeg_of({90})), 18, 10), is_near(Vec4{90, 90, 90, 255}, 1));
    for (const bool progressive : {false, true}) {
        EXPECT_THAT(texel_of(decode(samples::jpeg_of({200, 100, 50}, progressive)), 18, 10),
                    is_near(Vec4{200, 100, 50, 255}, 2));
    }
    EXPECT_THAT(texel_of(decode(samples::jpeg_of({250, 125, 0, 204}))), is_near(Vec4{200, 100, 0, 255}, 2));
}

TEST_F(Images, JpegWithStrayBytesBetweenItsMarkersIsRead) {
    std::string file = samples::jpeg_of({200, 100, 50});
    file.insert(file.find("\xFF\xDB"), "stray");
    EXPECT_THAT(texel_of(decode(file)), is_near(Vec4{200, 100, 50, 255}, 2));
}

std::string tga_sample() {
    return raw<std::uint8_t>({0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 2, 0, 24, 0, 0, 0, 0, 3, 2, 1});
}

std::string bmp_sample() {
    return "BM" + raw<std::uint32_t>({58, 0, 54, 40, 1, 1, 0x180001, 0, 4, 0, 0, 0, 0, 0x010203});
}

TEST_F(Images, OtherFormatsKeepTheirValues) {
    EXPECT_THAT(texel_of(decode(samples::webp_of({1, 2, 3, 4}))), is_near(Vec4{1, 2, 3, 4}));
    EXPECT_THAT(texel_of(decode(tga_sample())), is_near(Vec4{1, 2, 3, 255}));
    EXPECT_THAT(texel_of(decode(bmp_sample())), is_near(Vec4{1, 2, 3, 255}));
    for (const std::uint32_t y : {0, 1}) {
        EXPECT_THAT(texel_of(decode(samples::radiance_sample()), 7, y), is_near(Vec4{255, 127.5F, 63.75F, 255}));
    }
    const std::string bgr = samples::legacy_dds(1, {0x40, 0, 24, 0xFF0000, 0xFF00, 0xFF}, "\3\2\1");
    EXPECT_THAT(texel_of(decode(bgr)), is_near(Vec4{1, 2, 3, 255}));
    EXPECT_EQ(decode(samples::legacy_dds(4, {4, 0x35545844}, std::string(16, 'x'))).format, PixelFormat::bc3);
}

TEST_F(Images, WrittenPngsReadBackExactlyAcrossStrips) {
    for (const PixelFormat format : {PixelFormat::r8, PixelFormat::r16, PixelFormat::rgba8, PixelFormat::rgba16}) {
        const Image image = noise(523, 517, format);
        EXPECT_TRUE(saved_and_loaded(image, "a.png").data == image.data);
    }
}

TEST_F(Images, ExrKeepsFloatsOfOneThreeAndFourChannels) {
    for (const PixelFormat format : {PixelFormat::r32f, PixelFormat::rgb32f, PixelFormat::rgba32f}) {
        const Image image = image_from_rows(3, 300, format, {}, [](std::uint32_t y, auto row) {
            row[2] = {1e6F + static_cast<float>(y), -2, 3, 0.5F};
        });
        EXPECT_EQ(texel_of(saved_and_loaded(image, "a.EXR"), 2, 299), texel_of(image, 2, 299));
        for (const std::uint32_t y : {0, 15, 16, 150})
            EXPECT_EQ(texel_of(saved_and_loaded(image, "a.exr"), 2, y), texel_of(image, 2, y));
    }
}

TEST_F(Images, JpegShowsTransparencyOverWhite) {
    const Image image{.width = 1, .height = 1, .data = {0, 0, 0, 51}};
    EXPECT_THAT(texel_of(saved_and_loaded(image, "a.jpg")), is_near(Vec4{204, 204, 204, 255}, 1));
}

TEST_F(Images, NpyHasNumPysHeader) {
    const Image image = noise(5, 2, PixelFormat::rgb32f);
    save_image(image, folder / "a.npy");
    const std::string file = folder.read("a.npy");
    EXPECT_EQ(file.substr(0, 10), std::string("\x93NUMPY\1\0\x76\0", 10));
    EXPECT_THAT(file, HasSubstr("{'descr': '<f4', 'fortran_order': False, 'shape': (2, 5, 3), }"));
    EXPECT_EQ(file.substr(127), "\n" + raw(image.data));
}

TEST_F(Images, DdsKeepsEveryFormatWithMipsAndFaces) {
    for (int format = 0; format <= static_cast<int>(PixelFormat::bc7); ++format) {
        const Image image = noise(12, 12, static_cast<PixelFormat>(format), 4, format % 2 == 0 ? 6 : 1);
        const Image back = saved_and_loaded(image, "a.dds");
        EXPECT_EQ(std::tie(back.format, back.mips, back.layers, back.data),
                  std::tie(image.format, image.mips, image.layers, image.data));
    }
    EXPECT_EQ(folder.read("a.dds").substr(128, 4), raw<std::uint32_t>({98}));  // DXGI_FORMAT_BC7_UNORM
}

TEST_F(Images, OneWiderThanTheGpuAllowsIsShrunkInLinearLight) {
    folder.write("wide.png", Png{.width = 20000, .height = 3, .color_type = 0, .rows = {0, 255}}.bytes());
    const Image image = load(Gltf().set_image("wide.png")).images.at(0);
    EXPECT_EQ(std::pair(image.width, image.height), std::pair(10000U, 3U));
    EXPECT_EQ(image.data.back(), 188);
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("\"wide.png\" is 20000x3")));
}

TEST_F(Images, EnvironmentsAreLinearFloats) {
    const auto texel = [](const std::string& source) {
        const Environment environment = load_environment(source);
        EXPECT_EQ(environment.source, source);
        EXPECT_EQ(environment.radiance.format, PixelFormat::rgba32f);
        return to_array(to_glm(texel_of(environment.radiance)) / 255.0F);
    };
    EXPECT_THAT(texel("1,2,0.5"), is_near(Vec4{1, 2, 0.5F, 1}));
    EXPECT_THAT(texel("none"), is_near(Vec4{0, 0, 0, 1}));
    EXPECT_THAT(texel(folder.write("a.hdr", samples::radiance_sample()).string()), is_near(Vec4{1, 0.5F, 0.25F, 1}));
    EXPECT_THAT(texel(folder.write("a.png", png_of(10, 128, 188)).string()),
                is_near(Vec4{0.003035F, 0.215861F, 0.502886F, 1}));
    EXPECT_TRUE(throws_with("sky.hdr: there is no such file", [] { load_environment("sky.hdr"); }));
    EXPECT_TRUE(throws_with("radiance must be", [] { load_environment("1,-1,1"); }));
}

}  // namespace
}  // namespace burnish
