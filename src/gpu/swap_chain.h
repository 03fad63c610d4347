// A window's back buffers: DXGI's on Windows, Vulkan's elsewhere. windows/ and vkd3d/ each implement this.
#pragma once

#include <burnish/native_window.h>

#include "gpu/graph.h"

namespace burnish::gpu {

struct BackBuffer {
    /// A render target, or empty while the window has no area. It is FP16 scRGB on an HDR display, and otherwise
    /// 8-bit UNORM that takes sRGB codes. Let go of it before the next acquire.
    Texture texture;
    float white = 0;     ///< In scRGB, the value of diffuse white. 0 for sRGB.
    float headroom = 1;  ///< The display's peak, in multiples of that.
};

/// Its graph must be on the direct queue, and must outlive it.
class SwapChain {
public:
    SwapChain(Graph& graph, const NativeWindow& window);
    ~SwapChain();

    /// Waits until the display can take another frame. The buffers follow the window's size in pixels.
    BackBuffer acquire(std::uint32_t width, std::uint32_t height);
    /// Ends the graph's frame, and shows the buffer that was acquired.
    void present();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace burnish::gpu
