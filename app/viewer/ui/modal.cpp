#include "viewer/ui/modal.h"

#include <algorithm>
#include <utility>

#include "viewer/ui/widgets.h"

namespace burnish::app {

void Modal::open(std::string title, Contents contents) {
    next_ = {std::move(title), std::move(contents)};
}

void Modal::ask(std::string title, std::string text, std::vector<Answer> answers) {
    open(std::move(title), [text = std::move(text), answers = std::move(answers)](char key) {
        show_text(text, ImGuiCol_TextDisabled);
        ImGui::Spacing();
        const Answer* given = nullptr;
        for (const Answer& answer : answers) {
            if (button({answer.text}, answer.key == '\r') || key == answer.key) given = &answer;
            ImGui::SameLine();
        }
        if (given) given->action();
        return button({"Cancel"}) || given != nullptr;
    });
}

void Modal::show(char key) {
    const bool is_new = next_.has_value();
    if (is_new) {
        shown_ = std::exchange(next_, std::nullopt);
        key = 0;  // It was meant for the one before.
        ++opened_;
    }
    if (!shown_) return;
    const std::string id = "dialog " + std::to_string(opened_);
    if (is_new) ImGui::OpenPopup(id.c_str());
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({screen.x / 2, std::min(screen.y / 12, em(6))}, ImGuiCond_Always, {0.5F, 0});
    ImGui::SetNextWindowSize({std::min(screen.x * 0.9F, em(36)), 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, em(0.4F));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(1), em(1)});
    const bool open = ImGui::BeginPopupModal(
        id.c_str(), nullptr, ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar(2);
    bool done = !open;
    if (open) {
        show_text(shown_->title);
        done = shown_->contents(key) || escape_pressed();
        if (done) ImGui::CloseCurrentPopup();
        ImGui::EndPopup();
    }
    if (done) shown_.reset();
}

}  // namespace burnish::app
