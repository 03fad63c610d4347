#include "viewer/ui/shell.h"

#include <SDL.h>
#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#if __has_include(<imgui_impl_sdl2.h>)
#include <imgui_impl_sdl2.h>
#else
#include <backends/imgui_impl_sdl.h>
#endif

#ifdef _WIN32
#include <SDL_syswm.h>
#else
#include <SDL_vulkan.h>
#endif

#include "viewer/ui/atlas.h"
#include "viewer/ui/theme.h"

namespace burnish::app {
namespace {

#ifdef _WIN32
constexpr Uint32 presenting_window = 0;
#else
constexpr Uint32 presenting_window = SDL_WINDOW_VULKAN;
#endif

/// In steps of a half, because X11 gives the panel's physical density and not the user's choice.
float display_scale(SDL_Window* window) {
    constexpr float plain_dpi = 96;
    float dpi = plain_dpi;
    SDL_GetDisplayDPI(SDL_GetWindowDisplayIndex(window), nullptr, nullptr, &dpi);
    return std::clamp(std::round(2 * dpi / plain_dpi) / 2, 1.0F, 4.0F);
}

/// A window gets no events from the pointer while that drags a file.
Vec2 pointer_over(SDL_Window* window) {
    SDL_Point pointer{};
    SDL_Point corner{};
    SDL_GetGlobalMouseState(&pointer.x, &pointer.y);
    SDL_GetWindowPosition(window, &corner.x, &corner.y);
    return {static_cast<float>(pointer.x - corner.x), static_cast<float>(pointer.y - corner.y)};
}

}  // namespace

Shell::Shell(Size size, float scale) {
    SDL_SetMainReady();
    SDL_SetHint(SDL_HINT_WINDOWS_DPI_AWARENESS, "permonitorv2");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");  // Or else a signal would only raise the question about saving.
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    // Without a display SDL falls back to drivers that show nothing.
    const auto shows_nothing = [](std::string_view driver) { return driver == "offscreen" || driver == "dummy"; };
    const bool has_display = SDL_Init(SDL_INIT_VIDEO) == 0 && !shows_nothing(SDL_GetCurrentVideoDriver());
    if (has_display) {
        window_ = SDL_CreateWindow("Burnish", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                   static_cast<int>(size.width), static_cast<int>(size.height),
                                   presenting_window | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    }
    if (!window_) {
        const std::string cause = has_display ? SDL_GetError() : "there is no display";
        SDL_Quit();
        throw Error(Error::Kind::no_device, "cannot open a window: " + cause + ". `burnish render` needs none");
    }
    set_up_imgui(scale);
}

void Shell::set_up_imgui(float scale) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    ImGui_ImplSDL2_InitForVulkan(window_);  // The variants differ only for several windows.

    // Where the desktop's units are larger than pixels, it has done the scaling, and only the font must be finer.
    int units = 1;
    SDL_GetWindowSize(window_, &units, nullptr);
    const float density = static_cast<float>(size().width) / static_cast<float>(units);
    if (scale == 0) scale = density > 1 ? 1 : display_scale(window_);
    atlas_ = std::make_unique<Atlas>(std::round(theme::font_size * scale * density));
    io.FontGlobalScale = 1 / density;
    theme::apply(scale);
}

Path Shell::user_folder() {
    const std::unique_ptr<char, decltype(&SDL_free)> folder(SDL_GetPrefPath("", "burnish"), SDL_free);
    return folder ? to_path(folder.get()) : Path();
}

Shell::~Shell() {
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
    SDL_DestroyWindow(window_);
    SDL_Quit();
}

NativeWindow Shell::native_window() const {
#ifdef _WIN32
    SDL_SysWMinfo info{};
    SDL_VERSION(&info.version);
    SDL_GetWindowWMInfo(window_, &info);
    return {.hwnd = info.info.win.window};
#else
    return {.create_surface = [window = window_](void* instance) -> void* {
        VkSurfaceKHR surface = nullptr;
        return SDL_Vulkan_CreateSurface(window, static_cast<VkInstance>(instance), &surface) ? surface : nullptr;
    }};
#endif
}

Size Shell::size() const {
    if (SDL_GetWindowFlags(window_) & SDL_WINDOW_MINIMIZED) return {0, 0};
    int width = 0;
    int height = 0;
    SDL_GetWindowSizeInPixels(window_, &width, &height);
    return {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
}

float Shell::pixels_per_unit() {
    return ImGui::GetIO().DisplayFramebufferScale.x;
}

ShellEvents Shell::take_events(int wait_ms) {
    ShellEvents events;
    // ImGui sees only the state after the events. So that a slow frame loses no click, key or turn of the wheel, and
    // puts none in the wrong place, each of them ends a frame's events.
    for (SDL_Event event; events.any ? SDL_PollEvent(&event) : SDL_WaitEventTimeout(&event, wait_ms);) {
        events.any = true;
        ImGui_ImplSDL2_ProcessEvent(&event);
        events.quit |= event.type == SDL_QUIT;
        if (event.type == SDL_DROPFILE) {
            events.dropped.push_back(to_path(event.drop.file));
            events.drop_place = pointer_over(window_);
        }
        if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT) SDL_free(event.drop.file);
        if (event.type == SDL_KEYDOWN && !event.key.repeat && event.key.keysym.sym <= SDLK_DELETE) {
            events.key = static_cast<char>(event.key.keysym.sym);
            events.control = (event.key.keysym.mod & KMOD_CTRL) != 0;
            events.shift = (event.key.keysym.mod & KMOD_SHIFT) != 0;
        }
        if (event.type == SDL_MOUSEMOTION)
            pointer_ = {static_cast<float>(event.motion.x), static_cast<float>(event.motion.y)};
        const bool button = event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
        if (button && event.button.button <= SDL_BUTTON_RIGHT) {
            constexpr std::array imgui_button{0, 0, 2, 1};
            buttons_.at(imgui_button.at(event.button.button)) = event.button.state == SDL_PRESSED;
        }
        const bool key = event.type == SDL_KEYDOWN || event.type == SDL_KEYUP;
        if (key) modifiers_ = event.key.keysym.mod;
        if (event.type == SDL_KEYDOWN && !event.key.repeat && (modifiers_ & KMOD_CTRL) == 0)
            held_keys_.insert(event.key.keysym.scancode);
        if (event.type == SDL_KEYUP) held_keys_.erase(event.key.keysym.scancode);
        if (button || event.type == SDL_MOUSEWHEEL || (key && !event.key.repeat)) {
            events.more = SDL_HasEvents(SDL_KEYDOWN, SDL_MOUSEWHEEL) == SDL_TRUE;
            break;
        }
    }
    return events;
}

DVec3 Shell::flight() const {
    const auto axis = [this](SDL_Scancode plus, SDL_Scancode minus) {
        return static_cast<double>(held_keys_.count(plus)) - static_cast<double>(held_keys_.count(minus));
    };
    return {axis(SDL_SCANCODE_D, SDL_SCANCODE_A), axis(SDL_SCANCODE_E, SDL_SCANCODE_Q),
            axis(SDL_SCANCODE_S, SDL_SCANCODE_W)};
}

void Shell::begin_frame() const {
    atlas_->update_font();
    ImGui_ImplSDL2_NewFrame();
#if IMGUI_VERSION_NUM < 18700  // Older versions poll this state, which is ahead of the events that were taken.
    ImGuiIO& io = ImGui::GetIO();
    io.MousePos = {pointer_[0], pointer_[1]};
    std::ranges::copy(buttons_, io.MouseDown);
    io.KeyShift = (modifiers_ & KMOD_SHIFT) != 0;
    io.KeyCtrl = (modifiers_ & KMOD_CTRL) != 0;
#endif
    ImGui::NewFrame();
}

Overlay Shell::end_frame() const {
    ImGui::Render();
    const ImDrawData& data = *ImGui::GetDrawData();
    const float scale = pixels_per_unit();
    const auto pixels = [scale](float units) { return static_cast<int>(units * scale); };
    Overlay overlay;
    for (int i = 0; i < data.CmdListsCount; ++i) {
        const ImDrawList& list = *data.CmdLists[i];
        for (const ImDrawCmd& command : list.CmdBuffer) {
            for (const ImDrawIdx index : std::span(list.IdxBuffer.Data + command.IdxOffset, command.ElemCount)) {
                const ImDrawVert& vertex = list.VtxBuffer.Data[command.VtxOffset + index];
                overlay.vertices.push_back({{vertex.pos.x * scale, vertex.pos.y * scale},
                                            atlas_->resolve({vertex.uv.x, vertex.uv.y}),
                                            vertex.col});
            }
            const ImVec4& clip = command.ClipRect;
            overlay.batches.push_back(
                {command.ElemCount,
                 {pixels(clip.x), pixels(clip.y), pixels(clip.z - clip.x), pixels(clip.w - clip.y)}});
        }
    }
    return overlay;
}

void Shell::raise() {
    if (size().width == 0) SDL_RestoreWindow(window_);
    SDL_RaiseWindow(window_);
}

void Shell::set_title(const std::string& title) {
    if (std::exchange(title_, title) != title) SDL_SetWindowTitle(window_, title.c_str());
}

}  // namespace burnish::app
