#include "batch/set_plan.h"

#include <burnish/files.h>
#include <burnish/setting_table.h>
#include <fmt/format.h>

namespace burnish::batch {
namespace {

bool is_linear_extension(const std::string& extension) {
    return holds_linear("picture" + extension);
}

/// Channels that hold measurements are never squeezed into 8 bits.
SetChannel channel_for(const BatchJob& job, Show show) {
    SetChannel channel{{show, Encoding::linear}, format_setting({.show = show}, "show"), job.format};
    const bool measured =
        shows_id(show) || show == Show::depth || show == Show::normal || show == Show::position || show == Show::flow;
    if (job.channels.empty() || !measured) {
        if (!is_linear_extension(job.format)) channel.output.encoding = Encoding::srgb8;
        return channel;
    }
    DataFormat format = show == Show::depth ? job.depth_format : DataFormat::automatic;
    if (shows_id(show)) format = job.id_format;
    constexpr std::array extensions{".npy", ".npy", ".exr", ".png"};
    if (format != DataFormat::automatic || !is_linear_extension(job.format))
        channel.extension = extensions.at(static_cast<std::size_t>(format));
    return channel;
}

std::vector<SetChannel> channels_for(const BatchJob& job, Show show) {
    std::vector<SetChannel> channels;
    for (const Show each : job.channels.empty() ? std::vector{show} : job.channels) {
        channels.push_back(channel_for(job, each));
    }
    const auto has = [&](Output output) {
        return std::ranges::any_of(channels, [&](const SetChannel& channel) {
            return channel.output.show == output.show && channel.output.encoding == output.encoding;
        });
    };
    // A point cloud is made of depth and colour. Depth also tells a position at the origin from none.
    const bool cloud = job.cameras == CameraFormat::colmap;
    const Output depth{Show::depth, Encoding::linear};
    if ((cloud || (job.views.unit_box && has({Show::position, Encoding::linear}))) && !has(depth))
        channels.push_back({depth});
    if (cloud && !has({})) channels.emplace_back();
    return channels;
}

std::vector<IdName> id_names(const Scene& scene, Show show) {
    std::vector<IdName> names;
    if (show == Show::material_id) {
        names.push_back({1, ""});
        for (const Material& material : scene.materials) names.push_back({names.back().first + 1, material.name});
        return names;
    }
    const auto first_ids = show == Show::instance_id ? first_instance_ids(scene) : std::vector<std::uint32_t>();
    for (std::uint32_t i = 0; i < scene.nodes.size(); ++i) {
        const Node& node = scene.nodes[i];
        if (node.mesh == no_index || !node.in_scene) continue;
        names.push_back(
            {first_ids.empty() ? i + 1 : first_ids[i], node.name.empty() ? scene.meshes[node.mesh].name : node.name});
    }
    return names;
}

CameraSet describe_channels(const Task& task, const Scene& scene) {
    CameraSet set{.scene = task.job.scene, .names = {{"id", id_names(scene, Show::id)}}};
    for (const auto& [output, name, extension] : task.channels) {
        if (shows_id(output.show) && output.show != Show::id)
            set.names.emplace_back(name, id_names(scene, output.show));
        if (output.show == Show::depth && output.encoding == Encoding::linear && extension == ".png")
            set.depth_scale = task.job.depth_scale;
    }
    return set;
}

Scene::TextPairs file_names(const std::vector<SetChannel>& channels, const std::string& stem) {
    Scene::TextPairs files;
    for (const auto& [output, name, extension] : channels) {
        if (extension.empty()) continue;
        files.emplace_back(name, fmt::format("{}{}{}", stem, output.show == Show::beauty ? "" : "." + name, extension));
    }
    return files;
}

/// To the next view of the same moment, and from the last to the first.
void flow_to_next_view(std::size_t in_frame, SetPlan& plan, CameraSet& set) {
    for (std::size_t view = 0; view < plan.views.size(); ++view) {
        const std::size_t next = view - view % in_frame + (view + 1) % in_frame;
        if (set.views[next].size != set.views[view].size)
            throw Error(Error::Kind::usage, "flow between views needs pictures of one size; set size");
        set.views[view].flow_to = next;
        plan.views[view].flow_to.viewpoint = plan.views[next].viewpoint;
    }
}

/// The last frame's leads to a moment that is not drawn.
void flow_to_next_frame(std::size_t in_frame, const PlannedViews& planned, double fps, SetPlan& plan, CameraSet& set,
                        World& world) {
    for (std::size_t view = 0; view < plan.views.size(); ++view) {
        if (const std::size_t next = view + in_frame; next < plan.views.size()) {
            set.views[view].flow_to = next;
            plan.views[view].flow_to = {plan.views[next].viewpoint, plan.views[next].time};
            continue;
        }
        Settings later = planned.settings[view];
        later.time = later.time.value_or(0) + 1 / fps;
        // Only the scene's own camera may move. One that frames the model would follow it.
        const bool own_camera = !later.orbit && !later.target && !world.scene().cameras.empty();
        plan.views[view].flow_to = {own_camera ? world.viewpoint(later) : plan.views[view].viewpoint, later.time};
    }
}

}  // namespace

std::string view_stem(std::size_t view, std::size_t view_count) {
    const std::size_t digits = std::max<std::size_t>(std::to_string(view_count - 1).size(), 3);
    return fmt::format("{:0{}}", view, digits);
}

SetPlan plan_set(const LoadedJob& job, Renderer& renderer) {
    Task& task = *job.task;
    task.channels = channels_for(task.job, job.settings.show);
    SetPlan plan{job.settings};
    for (const SetChannel& channel : task.channels) plan.outputs.push_back(channel.output);
    const bool flows = std::ranges::count(plan.outputs, Show::flow, &Output::show) != 0;
    const bool to_frame = task.job.flow_to == FlowTo::frame ||
                          (task.job.flow_to == FlowTo::automatic && (job.views.frames > 1 || job.views.single()));
    if (flows && to_frame) plan.settings.time = plan.settings.time.value_or(0);

    const PlannedViews planned = plan_views(job.views, plan.settings, renderer, task.job.output);
    for (const std::string& text : idle_setting_warnings(planned.settings.front(), task.job.settings)) task.warn(text);
    const bool exposed = std::ranges::any_of(
        plan.outputs, [](Output output) { return shows_radiance(output.show) && output.encoding == Encoding::srgb8; });
    if (exposed && planned.settings.size() > 1 && plan.settings.exposure.is_default())
        plan.settings.exposure = renderer.meter(planned.settings);

    CameraSet& set = task.cameras = task.job.makes_set() ? describe_channels(task, renderer.scene()) : CameraSet();
    set.space = planned.space;
    for (const Settings& view : planned.settings) {
        const Viewpoint viewpoint = renderer.viewpoint(view);
        const std::string stem = view_stem(set.views.size(), planned.settings.size());
        plan.views.push_back({viewpoint, view.env_rotation, view.env_intensity, view.time});
        set.views.push_back({to_set_space(viewpoint, set.space), view.size, view.time, view.env_rotation,
                             view.env_intensity, file_names(task.channels, stem)});
    }
    const std::size_t in_frame = plan.views.size() / job.views.frames;
    if (flows && to_frame) flow_to_next_frame(in_frame, planned, job.views.fps, plan, set, renderer);
    if (flows && !to_frame) flow_to_next_view(in_frame, plan, set);
    return plan;
}

}  // namespace burnish::batch
