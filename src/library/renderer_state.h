#pragma once

#include <burnish/files.h>
#include <burnish/renderer.h>

#include "render/gpu_view.h"

namespace burnish {

/// For the calls whose memory grows with their input.
template <class Work>
auto within_memory(const char* task, const Work& work) {
    try {
        return work();
    } catch (const std::bad_alloc&) {
        throw Error(Error::Kind::input, std::string("there is not enough memory to ") + task);
    }
}

struct World::State {
    explicit State(const DeviceOptions& options) : device(options) {}
    State(ID3D12Device& host, ID3D12CommandQueue& queue, const DeviceOptions& options) : device(host, queue, options) {}

    void set_environment(const Environment& environment) {
        world.set_environment(environment);
        environment_source = environment.source;
    }

    /// Loads the environment that the settings name, unless it is the one in use.
    void light(const Settings& settings) {
        if (!settings.env.empty() && settings.env != environment_source)
            set_environment(load_environment(settings.env));
    }

    gpu::Device device;
    render::World world{device, render::tuning_for(device.adapter())};
    std::string environment_source;
    std::map<std::string, std::uint64_t> shader_stamps;  ///< As refresh_shaders last saw each file.
};

struct View::State {
    explicit State(std::shared_ptr<World::State> shared) : world(std::move(shared)), view(world->world) {}

    /// The view, lit by the environment that the settings name.
    render::View& lit(const Settings& settings) {
        world->light(settings);
        return view;
    }
    [[nodiscard]] gpu::Graph& graph() const { return world->world.graph(); }

    std::shared_ptr<World::State> world;
    render::View view;
};

}  // namespace burnish
