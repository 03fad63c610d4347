#include "viewer/ui/file_browser.h"

#include <algorithm>
#include <utility>

#include "common/command_line.h"
#include "common/console.h"
#include "viewer/ui/widgets.h"

namespace burnish::app {

bool FileBrowser::operator()(char /*key*/) {
    if (std::exchange(wants_focus_, false)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-FLT_MIN);
    bool accepted = text_field("##path", text_);
    accepted |= show_folder();
    if (request_.options) request_.options();
    if (!complaint_.empty()) show_text(complaint_, ImGuiCol_CheckMark);
    accepted |= button({!text_.empty() && text_ == to_replace_ ? "Replace" : request_.verb}, true);
    ImGui::SameLine();
    return button({"Cancel"}) || (accepted && !text_.empty() && accept());
}

bool FileBrowser::show_folder() {
    std::error_code unreadable;
    const Path typed = to_path(text_);
    const Path folder = absolute(typed.has_parent_path() ? typed.parent_path() : ".", unreadable).lexically_normal();
    if (std::exchange(folder_, folder) != folder) {
        entries_ = {{false, ".."}};
        for (std::filesystem::directory_iterator entry(folder, unreadable), end; entry != end;
             entry.increment(unreadable)) {
            const std::string name = to_text(entry->path().filename());
            const bool is_file = !entry->is_directory(unreadable);
            if (is_file && request_.lists && !request_.lists(entry->path())) continue;
            if (!name.starts_with('.')) entries_.emplace_back(is_file, name);
        }
        std::ranges::sort(entries_.begin() + 1, entries_.end(), {},
                          [](const auto& entry) { return std::pair(entry.first, to_lower(entry.second)); });
    }

    bool picked = false;
    ImGui::BeginChild("folder", {0, ImGui::GetIO().DisplaySize.y * (request_.options ? 0.25F : 0.45F)}, true);
    ImGuiListClipper in_view;
    in_view.Begin(static_cast<int>(entries_.size()), ImGui::GetTextLineHeightWithSpacing());
    while (in_view.Step()) {
        for (int row = in_view.DisplayStart; row < in_view.DisplayEnd; ++row) {
            const auto& [is_file, name] = entries_[row];
            const bool selected = is_file && to_path(name) == typed.filename();
            if (!list_row(row, is_file ? name : name + "/", selected)) continue;
            picked = selected && request_.extension.empty();
            const Path kept = request_.extension.empty() ? Path() : typed.filename();
            text_ = to_text((is_file ? folder / to_path(name) : folder / to_path(name) / kept).lexically_normal());
        }
    }
    ImGui::EndChild();
    return picked;
}

bool FileBrowser::accept() {
    try {
        // Windows' "Copy as path" puts it in quotes.
        const bool quoted = text_.size() > 2 && text_.starts_with('"') && text_.ends_with('"');
        Path path = to_path(quoted ? text_.substr(1, text_.size() - 2) : text_);
        if (!request_.extension.empty()) {
            if (!path.has_filename()) throw usage_error("Type a name for the file.");
            if (!path.has_extension()) path += request_.extension;
            if (exists(path) && std::exchange(to_replace_, text_) != text_)
                throw usage_error("{} exists. Press Replace to write over it.", to_text(path));
        }
        request_.accept(path);
        return true;
    } catch (const std::exception& error) {
        complaint_ = describe(error);
        say(complaint_);
        return false;
    }
}

}  // namespace burnish::app
