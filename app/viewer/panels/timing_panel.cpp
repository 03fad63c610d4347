#include <algorithm>

#include "viewer/panels/panels.h"
#include "viewer/ui/widgets.h"

namespace burnish::app {

void timing_panel(Workspace& workspace) {
    Document& document = workspace.document;
    const Picture& picture = workspace.picture;
    show_text(document.renderer().adapter().name, ImGuiCol_TextDisabled);
    if (!picture.history().empty()) {
        const FrameStats& last = picture.history().back();
        std::vector<float> totals;
        for (const FrameStats& frame : picture.history()) totals.push_back(static_cast<float>(frame.gpu_ms));
        show_line(fmt::format("GPU {:.2f} ms, CPU {:.2f} ms", last.gpu_ms, last.cpu_ms));
        show_tooltip("Of the frames drawn while moving");
        ImGui::PlotLines("##frames", totals.data(), static_cast<int>(totals.size()), 0, nullptr, 0, FLT_MAX,
                         {shared_width(1), em(3)});

        for (const auto& [pass, ms] : last.passes) {
            const ImVec2 start = ImGui::GetCursorPos();
            ImGui::PushStyleColor(ImGuiCol_PlotHistogram, ImGui::GetStyleColorVec4(ImGuiCol_ButtonHovered));
            ImGui::ProgressBar(static_cast<float>(ms / std::max(last.gpu_ms, 1e-9)), {-1, ImGui::GetFontSize()}, "");
            ImGui::PopStyleColor();
            ImGui::SetCursorPos(start);
            ImGui::Text("%6.2f %s", ms, pass.c_str());
        }
        show_text(fmt::format("{} triangles\n{} MiB at most", last.triangles, last.peak_gpu_bytes >> 20));
    }
    if (ImGui::Button("Lose the device")) document.renderer().inject_device_loss();
    show_tooltip("Rehearses a crash of the driver, from which the viewer recovers (Ctrl+L)");
}

}  // namespace burnish::app
