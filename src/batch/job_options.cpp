// A job's options as text, their ranges, and its output's name.
#include <burnish/batch.h>
#include <burnish/files.h>
#include <burnish/setting_table.h>

#include <algorithm>
#include <cmath>

#include "io/disk.h"
#include "scene/settings/setting_text.h"

namespace burnish {
namespace {

using Pattern = ViewLayout::Pattern;
using Text = std::string_view;

[[noreturn]] void refuse_option(Text name, Text text, Text takes) {
    throw Error(Error::Kind::usage, fmt::format("{} cannot be '{}': it takes {}", name, io::printable(text), takes));
}

std::vector<Text> pieces_of(Text text, char separator) {
    std::vector<Text> pieces;
    for (std::size_t begin = 0; !text.empty() && begin <= text.size(); begin += pieces.back().size() + 1) {
        pieces.push_back(text.substr(begin, text.find(separator, begin) - begin));
    }
    return pieces;
}

/// `choices` has '|' between the names of the values from 0 on.
template <class Value>
Value option_choice(Text name, Text text, Text choices) {
    const std::vector<Text> names = pieces_of(choices, '|');
    const auto found = std::ranges::find(names, text);
    if (found == names.end()) refuse_option(name, text, choices);
    return static_cast<Value>(found - names.begin());
}

double option_number(Text name, Text text) {
    double value = 0;
    if (!parse_number(text, value)) refuse_option(name, text, "a number");
    return value;
}

std::uint32_t option_count(Text name, Text text) {
    const double value = option_number(name, text);
    if (value < 0 || value > UINT32_MAX || value != std::floor(value)) refuse_option(name, text, "a whole number");
    return static_cast<std::uint32_t>(value);
}

std::optional<Interval> option_interval(Text name, Text text) {
    if (text.empty()) return std::nullopt;
    const std::vector<Text> ends = pieces_of(text, ',');
    Interval interval{};
    if (ends.size() > 2 || !parse_number(ends.front(), interval[0]) || !parse_number(ends.back(), interval[1])) {
        refuse_option(name, text, "MIN,MAX or one number");
    }
    return interval;
}

void read_views(BatchJob& job, Text /*name*/, Text text) {
    ViewLayout& layout = job.views;
    layout.orbits.clear();
    layout.cameras.clear();
    layout.camera_file.clear();
    if (text.empty()) {
        layout.pattern = Pattern::own;
    } else if (io::lower_case(text).ends_with(".json")) {
        layout.pattern = Pattern::cameras;
        layout.camera_file = text;
    } else if (text.find(',') != Text::npos) {
        layout.pattern = Pattern::list;
        for (const Text orbit : pieces_of(text, ';')) {
            Settings settings;
            apply_setting(settings, "orbit", orbit);
            layout.orbits.push_back(settings.orbit.value_or(default_orbit));
        }
    } else {
        const std::size_t colon = text.find(':');
        if (double count = 0; colon == Text::npos && !parse_number(text, count))
            refuse_option("views", text, "a pattern with a count, such as sphere:24, a list of orbits or a .json file");
        const Text name = colon == Text::npos ? "turntable" : text.substr(0, colon);
        layout.pattern = static_cast<Pattern>(
            option_choice<int>("the pattern of views", name, "turntable|sphere|hemisphere|random") + 1);
        layout.count = option_count("the number of views", text.substr(colon + 1));
    }
}

void read_channels(BatchJob& job, Text /*name*/, Text text) {
    job.channels.clear();
    for (const Text word : pieces_of(text, ',')) {
        Settings settings;
        const SettingInfo& show = *find_setting("show");
        if (!show.parse(show, word, settings)) refuse_option("a channel", word, show.form);
        if (std::ranges::count(job.channels, settings.show) == 0) job.channels.push_back(settings.show);
    }
}

constexpr Text picture_formats = "png|jpg|exr|npy";
constexpr Text data_formats = "auto|npy|exr|png";
constexpr Text camera_formats = "burnish|nerf|colmap";
constexpr Text flow_targets = "auto|view|frame";
constexpr Text lightings = "fixed|random";

constexpr std::array job_option_rows{
    JobOption{"views", "PATTERN:N|LIST|FILE",
              "Renders each scene from several cameras: a pattern (turntable:N, sphere:N, hemisphere:N or random:N), a "
              "list of orbits such as '0,90;90,90,2.5', or a transforms.json or cameras.json file",
              "", read_views},
    JobOption{"elevation", "MIN,MAX", "Keeps a pattern's views within this range of degrees above the horizon", "",
              [](BatchJob& job, Text name, Text text) { job.views.elevation = option_interval(name, text); }},
    JobOption{"distance", "MIN,MAX", "Gives each view a random distance from the target, in this range", "",
              [](BatchJob& job, Text name, Text text) { job.views.distance = option_interval(name, text); }},
    JobOption{"fov-range", "MIN,MAX", "Gives each view a random vertical field of view, in this range of degrees", "",
              [](BatchJob& job, Text name, Text text) { job.views.fov_range = option_interval(name, text); }},
    JobOption{"frames", "N", "How many frames of the animation to render, starting at --time", "1",
              [](BatchJob& job, Text name, Text text) { job.views.frames = option_count(name, text); }},
    JobOption{"fps", "RATE", "How many of those frames make one second of the animation", "30",
              [](BatchJob& job, Text name, Text text) { job.views.fps = option_number(name, text); }},
    JobOption{"lighting", lightings, "With random, each view gets its own rotation and brightness of the environment",
              "fixed",
              [](BatchJob& job, Text name, Text text) {
                  job.views.random_lighting = option_choice<bool>(name, text, lightings);
              }},
    JobOption{"seed", "N", "The seed for random views and lighting", "0",
              [](BatchJob& job, Text name, Text text) { job.views.seed = option_count(name, text); }},
    JobOption{
        "unit-box", "off|on",
        "Centres each scene and scales its longest side to 1. Distances, depth and cameras are then in those units",
        "off",
        [](BatchJob& job, Text name, Text text) { job.views.unit_box = option_choice<bool>(name, text, "off|on"); }},
    JobOption{"format", picture_formats, "The pictures' file format, for jobs that do not name their output", "png",
              [](BatchJob& job, Text name, Text text) {
                  option_choice<int>(name, text, picture_formats);
                  job.format = fmt::format(".{}", text);
              }},
    JobOption{"channels", "NAME,...",
              "The outputs to write for each view, such as beauty,depth,normal,id. Any value of --show works", "",
              read_channels},
    JobOption{"cameras", camera_formats,
              "Which camera files to write beside cameras.json: nerf adds transforms.json, and colmap adds sparse/0 "
              "with a point cloud",
              "burnish",
              [](BatchJob& job, Text name, Text text) {
                  job.cameras = option_choice<CameraFormat>(name, text, camera_formats);
              }},
    JobOption{"depth-format", data_formats,
              "The file format of the depth channel. auto is npy, or exr with --format exr; a PNG has 16 bits", "auto",
              [](BatchJob& job, Text name, Text text) {
                  job.depth_format = option_choice<DataFormat>(name, text, data_formats);
              }},
    JobOption{"depth-scale", "NUMBER", "What depth is multiplied by in a PNG; 1000 turns metres into millimetres",
              "1000", [](BatchJob& job, Text name, Text text) { job.depth_scale = option_number(name, text); }},
    JobOption{"id-format", data_formats,
              "The file format of the id, material-id and instance-id channels. auto is npy, or exr with --format exr; "
              "a PNG has 16 bits",
              "auto",
              [](BatchJob& job, Text name, Text text) {
                  job.id_format = option_choice<DataFormat>(name, text, data_formats);
              }},
    JobOption{
        "flow-to", flow_targets,
        "Whether optical flow is measured to the next view or to the next frame. auto means view for a job with views "
        "and one frame",
        "auto",
        [](BatchJob& job, Text name, Text text) { job.flow_to = option_choice<FlowTo>(name, text, flow_targets); }},
    JobOption{"run-shaders", "off|on",
              "Allows scenes that have shaders of their own. Shaders are code, and can hang the GPU", "off",
              [](BatchJob& job, Text name, Text text) { job.run_shaders = option_choice<bool>(name, text, "off|on"); }},
};

void check_number(Text name, double value, double least, double most) {
    if (value >= least && value <= most) return;
    refuse_option(name, fmt::format("{}", value), fmt::format("a number from {} to {}", least, most));
}

void check_interval(Text name, const std::optional<Interval>& interval, double least, double most) {
    if (!interval) return;
    const auto [from, to] = *interval;
    check_number(name, from, least, most);
    check_number(name, to, least, most);
    if (from > to) refuse_option(name, fmt::format("{},{}", from, to), "the smaller number first");
}

void refuse_if(bool wrong, const char* message) {
    if (wrong) throw Error(Error::Kind::usage, message);
}

}  // namespace

std::span<const JobOption> job_option_table() {
    return job_option_rows;
}

void apply_job_option(BatchJob& job, std::string_view name, std::string_view text) {
    std::string key(name);
    std::ranges::replace(key, '_', '-');
    for (const JobOption& option : job_option_rows) {
        if (option.name == key) return option.apply(job, key, text);
    }
    if (find_setting(key) == nullptr) {
        std::vector<Text> names;
        names.reserve(job_option_rows.size() + setting_table().size());
        for (const JobOption& option : job_option_rows) names.push_back(option.name);
        for (const SettingInfo& info : setting_table()) names.push_back(info.name);
        throw Error(Error::Kind::usage,
                    fmt::format("a job has no option '{}'{}", io::printable(name), nearest_name_hint(key, names)));
    }
    Settings scratch;
    apply_setting(scratch, key, text);
    job.settings.emplace_back(key, text);
}

void name_output(BatchJob& job, std::filesystem::path output) {
    if (output.empty()) output = io::path_from_utf8(job.scene).stem() += job.format;
    holds_linear(output);  // Refuses an unknown extension.
    job.format = io::utf8(output.extension());
    if (job.makes_set()) output.replace_extension();
    job.output = io::utf8(output.lexically_normal());
}

void validate(const ViewLayout& layout) {
    const Pattern pattern = layout.pattern;
    const bool counted = pattern > Pattern::own && pattern < Pattern::list;
    std::size_t count = counted ? layout.count : 1;
    if (pattern == Pattern::list) count = layout.orbits.size();
    if (pattern == Pattern::cameras && layout.camera_file.empty()) count = layout.cameras.size();
    count = std::max(count, layout.cameras.size());
    check_number("the number of views", static_cast<double>(count), 1, most_views);
    check_number("frames", layout.frames, 1, most_views);
    check_number("the number of views in all frames", static_cast<double>(count) * layout.frames, 1, most_views);
    check_number("fps", layout.fps, 1e-3, 1e6);
    check_interval("elevation", layout.elevation, pattern == Pattern::hemisphere ? 0 : -90, 90);
    check_interval("distance", layout.distance, 1e-9, 1e15);
    check_interval("fov-range", layout.fov_range, 1, 179);
    refuse_if(layout.elevation && !counted, "elevation needs a pattern of views, such as sphere:24");
    refuse_if((layout.distance || layout.fov_range) && pattern == Pattern::cameras,
              "distance and fov-range cannot change cameras that are given whole");
}

void validate(const BatchJob& job) {
    validate(job.views);
    holds_linear("picture" + job.format);
    check_number("depth-scale", job.depth_scale, 1e-9, 1e12);
    refuse_if(job.samples && job.cameras != CameraFormat::burnish,
              "each sample of a WebDataset holds its own camera, so cameras cannot be nerf or colmap");
}

bool gives_setting(const Scene::TextPairs& pairs, std::string_view name) {
    return std::ranges::count(pairs, name, &Scene::TextPairs::value_type::first) != 0;
}

Settings layered_settings(Quality quality, const Scene::TextPairs& from_scene, const Scene::TextPairs& from_user) {
    Settings settings{.quality = quality};
    for (const auto& [name, text] : from_scene) apply_setting(settings, name, text);
    // The scene's orbit would otherwise win over the user's camera.
    if (gives_setting(from_user, "camera")) {
        settings.orbit = settings.target = std::nullopt;
        settings.fov = std::nullopt;
    }
    for (const auto& [name, text] : from_user) apply_setting(settings, name, text);
    return settings;
}

}  // namespace burnish
