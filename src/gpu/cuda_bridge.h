// Copies from Direct3D's buffers to CUDA's memory on the same GPU. vkd3d/ implements this, and windows/ refuses.
#pragma once

#include "gpu/graph.h"

namespace burnish::gpu {

/// The implementation of the public class CudaExport.
class CudaBridge {
public:
    struct Copy {
        std::span<std::byte> target;  ///< In CUDA's memory.
        Buffer source;                ///< From its start.
    };

    explicit CudaBridge(Graph& graph);
    ~CudaBridge();

    [[nodiscard]] int device() const;
    std::shared_ptr<std::byte> allocate(std::size_t bytes);
    /// Runs after all earlier work of the graph and of CUDA, and returns when the copies are done.
    void copy(std::span<const Copy> copies);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace burnish::gpu
