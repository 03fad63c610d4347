#pragma once

#include <burnish/files.h>
#include <burnish/renderer.h>

#include "render/engine.h"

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

struct Renderer::State {
    explicit State(const DeviceOptions& options) : engine(options) {}
    State(ID3D12Device& device, ID3D12CommandQueue& queue, const DeviceOptions& options)
        : engine(device, queue, options) {}

    void set_environment(const Environment& environment) {
        engine.set_environment(environment);
        environment_source = environment.source;
    }

    /// The engine, lit by the environment that the settings name.
    render::Engine& lit(const Settings& settings) {
        if (!settings.env.empty() && settings.env != environment_source)
            set_environment(load_environment(settings.env));
        return engine;
    }

    render::Engine engine;
    std::string environment_source;
};

}  // namespace burnish
