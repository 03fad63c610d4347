#include <algorithm>

#include "viewer/editing/actions.h"
#include "viewer/panels/panels.h"
#include "viewer/ui/widgets.h"

namespace burnish::app {

void timeline(Workspace& workspace) {
    const std::vector<Animation>& animations = workspace.document.scene().animations;
    if (!workspace.document.has_time()) return;
    Settings& settings = workspace.document.settings;
    std::vector<std::string> names;
    names.reserve(animations.size());
    for (const Animation& animation : animations)
        names.push_back(name_or_number(animation.name, "Animation", names.size()));
    const std::size_t current = animation_in_use(workspace.document);

    if (button({workspace.playing ? "Stop" : "Play", "Space"}, false, em(4))) workspace.playing = !workspace.playing;
    ImGui::SameLine();
    if (!animations.empty()) {
        ImGui::SetNextItemWidth(em(10));
        if (const auto chosen = choose("##animation", names[current], names)) {
            settings.animation = std::to_string(*chosen);
            settings.time = 0;
        }
        ImGui::SameLine();
    }
    ImGui::SetNextItemWidth(-FLT_MIN);
    auto time = static_cast<float>(settings.time.value_or(0));
    const float end = animations.empty() ? std::max(time, 60.0F) : duration_of(animations[current]);
    if (bare_slider("##time", time, 0, end, settings.time ? "%.2f s" : "Stored pose")) {
        settings.time = time;
        workspace.playing = false;
    }
}

}  // namespace burnish::app
