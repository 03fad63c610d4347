#pragma once

#include <burnish/cuda_export.h>

#include "bindings.h"

namespace burnish::python {

/// A renderer, with what makes each call's keywords count for that call alone. Python lets in one thread at a time.
class Session {
public:
    Session(const std::string& adapter, bool validate);

    /// Throws once the session is closed.
    Renderer& renderer();
    CudaExport& cuda();
    void close() { open_.reset(); }
    /// For the child of a fork, where the driver's threads are gone and destroying anything would hang.
    void abandon() { static_cast<void>(open_.release()); }  // NOLINT(bugprone-unused-return-value)

    /// Without one, the scene's own or else the built-in one is used again.
    void set_environment(std::optional<Environment> environment);
    /// The caller's settings over the scene's. Also brings back the environment that an earlier call's replaced.
    Settings settings(const Scene::TextPairs& given);

    Warnings warnings;

private:
    struct Open {
        Renderer renderer;
        std::optional<CudaExport> cuda;
        std::optional<Environment> environment;
        bool environment_replaced = false;
    };
    std::unique_ptr<Open> open_;
};

void bind_views(nb::class_<Session>& session);

}  // namespace burnish::python
