#include <burnish/setting_table.h>

#include <cmath>

#include "expect_error.h"

namespace burnish {
namespace {

Settings settings_with(std::string_view name, std::string_view text) {
    Settings settings;
    apply_setting(settings, name, text);
    return settings;
}

TEST(SettingTable, ReadsEachForm) {
    EXPECT_EQ(settings_with("size", "640x360").size, (Size{640, 360}));
    EXPECT_EQ(settings_with("size", "64").size, (Size{64, 64}));
    EXPECT_EQ(settings_with("background", "white"), settings_with("background", "#ffffff"));
    EXPECT_EQ(settings_with("background", "black"), settings_with("background", "#000000"));
    EXPECT_EQ(settings_with("background", "1,0,1"), settings_with("background", "#ff00ff"));
    EXPECT_EQ(format_setting(settings_with("background", "0.5,0,0"), "background"), "#bc0000");
    EXPECT_EQ(settings_with("orbit", "-30, 70,0").orbit, (DVec3{-30, 70, 0}));
    EXPECT_EQ(settings_with("orbit", "10,20").orbit, (DVec3{10, 20, fitted_radius}));
    EXPECT_EQ(settings_with("background", "#FF0033").background.color, (Vec3{1, 0, 0.2F}));
    EXPECT_EQ(settings_with("exposure", "+1.5").exposure, (Exposure{1.5F, false}));
    EXPECT_FALSE(settings_with("exposure", "0").exposure.is_default());
    EXPECT_TRUE(settings_with("exposure", "auto").exposure.automatic);
    EXPECT_EQ(settings_with("tessellation", "16").tessellation, (Tessellation{TessellationMode::fixed, 16}));
    EXPECT_EQ(settings_with("env_intensity", "2").env_intensity, 2);
    EXPECT_EQ(settings_with("ao", "true").ao, true);
    EXPECT_EQ(settings_with("raster", "auto").raster, Raster::automatic);
    EXPECT_EQ(settings_with("show", "light_count").show, Show::light_count);
    EXPECT_EQ(settings_with("show", "density").show, Show::density);
}

TEST(SettingTable, WhatItWritesReadsBack) {
    for (const SettingInfo& info : setting_table()) {
        EXPECT_EQ(settings_with(info.name, format_setting({}, info.name)), Settings{}) << info.name;
        for (const std::string_view choice : info.choices) {
            EXPECT_EQ(format_setting(settings_with(info.name, choice), info.name), choice);
        }
    }
    EXPECT_EQ(format_setting(settings_with("target", "0.1,4000000.25,-3"), "target"), "0.1,4000000.25,-3");
    EXPECT_EQ(format_setting(settings_with("background", "#80a0ff"), "background"), "#80a0ff");
}

TEST(SettingTable, RefusesWhatMakesNoSense) {
    const std::vector<std::pair<std::string, std::string>> wrong{
        {"size", "0x10"},     {"size", "16385x1"},  {"size", "64x"},
        {"size", "1.5x2"},    {"fov", "180"},       {"fov", "nan"},
        {"samples", "0"},     {"samples", "1.5"},   {"orbit", "1,2,-3"},
        {"orbit", "1"},       {"orbit", "1,2,3,4"}, {"background", "#12345g"},
        {"tonemap", "ACES2"}, {"exposure", "1e30"}, {"tessellation", "257"},
        {"ao", ""},           {"size", "0"},        {"background", "255,255,255"},
    };
    for (const auto& pair : wrong) {
        EXPECT_TRUE(throws_with(pair.first + " cannot be", [&] { settings_with(pair.first, pair.second); }))
            << pair.second;
    }
    EXPECT_TRUE(throws_with("the nearest is 'tonemap'", [] { settings_with("tone-map", "aces"); }));
    EXPECT_TRUE(throws_with("size cannot be '0x1'", [] { validate(Settings{.size = {0, 1}}); }));
    EXPECT_TRUE(throws_with("time", [] { validate(Settings{.time = std::nan("")}); }));
    EXPECT_NO_THROW(validate(with_preset({})));
}

TEST(SettingTable, SuggestsOnlyNamesThatAreClose) {
    const std::array<std::string_view, 3> names{"size", "help", "background"};
    EXPECT_EQ(nearest_name_hint("szie", names), "; the nearest is 'size'");
    EXPECT_EQ(nearest_name_hint("back", names, "--"), "; the nearest is '--background'");
    for (const char* wrong : {"", "s", "width", "channels"}) EXPECT_EQ(nearest_name_hint(wrong, names), "") << wrong;
}

TEST(Presets, FillOnlyWhatWasLeftOpen) {
    const Settings plain = with_preset({.quality = Quality::plain, .ao = true});
    EXPECT_EQ(plain.samples, 1U);
    EXPECT_EQ(plain.ao, true);
    EXPECT_EQ(plain.indirect, false);
    EXPECT_EQ(with_preset({.quality = Quality::realtime}).aa, AntiAliasing::taa);
    EXPECT_EQ(with_preset({}).indirect, true);
    EXPECT_FALSE(with_preset({}).samples);
}

}  // namespace
}  // namespace burnish
