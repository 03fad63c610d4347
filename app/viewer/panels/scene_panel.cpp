// The tree of the scene's nodes.
#include <algorithm>
#include <cmath>
#include <utility>

#include "viewer/editing/actions.h"
#include "viewer/panels/panels.h"
#include "viewer/ui/theme.h"
#include "viewer/ui/widgets.h"

namespace burnish::app {
namespace {

struct TreeRow {
    int node;
    int depth;
    bool has_children;
};

/// ImGui keeps this. A model that is alone in the scene is open at first.
bool& branch_is_open(const Document& document, int node) {
    const DraftNode& key = document.key_of(node);
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    const ImGuiID id = ImGui::GetID(key.name.c_str());
    const bool is_new_model = key.kind == DraftNode::Kind::model && storage.GetInt(id, -1) == -1;
    return *storage.GetBoolRef(id, is_new_model && document.model_count() == 1);
}

/// The rows of the open branches. Without recursion, because a file decides how deep the tree is.
std::vector<TreeRow> open_rows(const Document& document) {
    // Linked lists of children, in their order. The last slot is that of the roots.
    const std::vector<Node>& nodes = document.stored().nodes;
    const auto count = static_cast<int>(nodes.size());
    std::vector<int> first_child(nodes.size() + 1, no_index);
    std::vector<int> next_sibling(nodes.size());
    for (int i = count - 1; i >= 0; --i) {
        if (nodes[i].in_scene)
            next_sibling[i] = std::exchange(first_child[nodes[i].parent == no_index ? count : nodes[i].parent], i);
    }
    std::vector<TreeRow> rows;
    for (std::vector path{first_child.back()}; !path.empty();) {
        const int node = path.back();
        if (node == no_index) {
            path.pop_back();
            continue;
        }
        rows.push_back({node, static_cast<int>(path.size()) - 1, first_child[node] != no_index});
        path.back() = next_sibling[node];
        if (rows.back().has_children && branch_is_open(document, node)) path.push_back(first_child[node]);
    }
    return rows;
}

void node_row(Document& document, const TreeRow& row) {
    const Node& node = document.stored().nodes[row.node];
    const bool open = row.has_children && branch_is_open(document, row.node);
    const float side = ImGui::GetTextLineHeight();
    ImGui::PushID(row.node);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
    ImGui::BeginDisabled(document.key_of(row.node).kind == DraftNode::Kind::camera);
    if (bool visible = node.visible; ImGui::Checkbox("##visible", &visible)) document.show_node(row.node, visible);
    ImGui::EndDisabled();
    show_tooltip("Shown or hidden");
    ImGui::SameLine(0, em(0.25F) + em(0.7F) * static_cast<float>(std::min(row.depth, 8)));
    const bool toggled = ImGui::InvisibleButton("open", {side, side}) && row.has_children;
    if (row.has_children) draw_fold_mark(ImGui::GetItemRectMin(), open);
    ImGui::PopStyleVar();
    ImGui::SameLine(0, em(0.25F));
    const char* kind = node.light != no_index ? "light" : node.camera != no_index ? "camera" : "";
    const std::string name = node_name(document, row.node);
    if (list_row(0, name, row.node == document.selected_node,
                 to_lower(name).find(kind) == std::string::npos ? kind : ""))
        select_node(document, row.node);
    ImGui::PopID();
    if (toggled) branch_is_open(document, row.node) = !open;
}

void node_tree(Document& document) {
    // What is selected in the picture comes into view.
    int& shown = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("##selected"), no_index);
    const int selected = document.selected_node;
    const bool reveal = std::exchange(shown, selected) != selected && selected != no_index;
    const std::vector<Node>& nodes = document.stored().nodes;
    for (int above = reveal ? nodes[selected].parent : no_index; above != no_index; above = nodes[above].parent)
        branch_is_open(document, above) = true;

    const std::vector<TreeRow> rows = open_rows(document);
    const float height = ImGui::GetTextLineHeightWithSpacing();
    if (reveal && !ImGui::IsWindowHovered()) {
        const auto place = static_cast<float>(std::ranges::find(rows, selected, &TreeRow::node) - rows.begin());
        ImGui::SetScrollY(std::max((place + 1) * height - ImGui::GetWindowHeight() / 2, 0.0F));
    }
    ImGuiListClipper in_view;
    in_view.Begin(static_cast<int>(rows.size()), height);
    while (in_view.Step()) {
        for (int i = in_view.DisplayStart; i < in_view.DisplayEnd; ++i) node_row(document, rows[i]);
    }
}

}  // namespace

void scene_panel(Workspace& workspace) {
    ImGui::PushStyleColor(ImGuiCol_ChildBg, theme::bar);
    ImGui::BeginChild("nodes", {0, std::floor(ImGui::GetContentRegionAvail().y * 0.38F)}, true);
    ImGui::PopStyleColor();
    node_tree(workspace.document);
    ImGui::EndChild();
    const Dropped dropped = sort_out(dropped_on_item(workspace));
    for (const Path& path : dropped.models) add_model(workspace.document, path);
    if (!dropped.panorama.empty()) workspace.document.open_any(dropped.panorama);
    object_panel(workspace);
}

}  // namespace burnish::app
