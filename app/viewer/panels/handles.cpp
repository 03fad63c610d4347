#include "viewer/panels/handles.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "viewer/editing/actions.h"
#include "viewer/ui/theme.h"
#include "viewer/ui/widgets.h"

namespace burnish::app {
namespace {

constexpr ImU32 handle_shadow = IM_COL32(0, 0, 0, 150);

ImVec2 as_point(glm::dvec2 units) {
    return {static_cast<float>(units.x), static_cast<float>(units.y)};
}

void draw_light_mark(ImDrawList& list, glm::dvec2 at, ImU32 color) {
    list.AddCircleFilled(as_point(at), em(0.2F), color);
    for (int ray = 0; ray < 8; ++ray) {
        const double angle = ray * std::numbers::pi / 4;
        const glm::dvec2 out = glm::dvec2(std::cos(angle), std::sin(angle)) * double{em(1)};
        list.AddLine(as_point(at - 0.5 + out * 0.32), as_point(at - 0.5 + out * 0.5), color, em(0.08F));
    }
}

void draw_camera_mark(ImDrawList& list, glm::dvec2 at, ImU32 color) {
    const auto point = [&](double x, double y) { return as_point(at + glm::dvec2(x, y) * double{em(1)}); };
    list.AddRectFilled(point(-0.42, -0.25), point(0.15, 0.25), color, em(0.08F));
    list.AddTriangleFilled(point(0.05, 0), point(0.45, -0.25), point(0.45, 0.25), color);
}

/// The rim of a light's surface, or that of a spot's cone at the distance `aim`. Empty if any of it is behind the
/// camera.
std::vector<glm::dvec2> light_outline(const Light& light, const glm::dmat4& world, double aim,
                                      const Projector& projector) {
    const glm::dvec3 centre(world[3]);
    glm::dmat3 axes(glm::normalize(world[0]), glm::normalize(world[1]), glm::normalize(world[2]));
    std::vector<glm::dvec3> rim;
    if (light.type == LightType::rectangle) {
        for (const auto& [x, y] : {std::pair(1, 1), {-1, 1}, {-1, -1}, {1, -1}, {1, 1}})
            rim.emplace_back(x * 0.5 * light.size[0], y * 0.5 * light.size[1], 0);
    } else if (light.type != LightType::point && light.type != LightType::directional) {
        const bool is_spot = light.type == LightType::spot;
        const double radius = is_spot ? aim * std::sin(light.outer_cone) : light.radius;
        const double ahead = is_spot ? aim * std::cos(light.outer_cone) : 0;
        if (light.type == LightType::sphere) axes = projector.camera_axes();
        constexpr int segments = 48;
        for (int i = 0; i <= segments; ++i) {
            const double angle = 2 * std::numbers::pi * i / segments;
            rim.emplace_back(radius * std::cos(angle), radius * std::sin(angle), -ahead);
        }
    }
    std::vector<glm::dvec2> pixels;
    for (const glm::dvec3& point : rim) {
        const std::optional<glm::dvec2> pixel = projector.pixel(centre + axes * point);
        if (!pixel) return {};
        pixels.push_back(*pixel);
    }
    return pixels;
}

}  // namespace

bool Handles::show(Workspace& workspace, const Area& area) {
    Document& document = workspace.document;
    const Size size = document.settings.size;
    corner_ = glm::dvec2(area.x, area.y) / double{Shell::pixels_per_unit()};
    scale_ = static_cast<double>(area.height) / size.height / Shell::pixels_per_unit();
    marked_node_ = no_index;
    if (!workspace.panels_shown) return false;

    // Finding the outline takes a second picture, which a moving one should not wait for.
    if (workspace.picture.rests_on(document)) show_outline(document);
    const Mode mode = workspace.mode;
    const bool placing = mode == Mode::move || mode == Mode::turn || mode == Mode::scale;
    if (!placing && workspace.tab != Tab::scene) return false;
    const Projector projector(document.renderer().viewpoint(document.settings), size);
    show_marks(document, projector);
    const int node = document.selected_node;
    if (!placing || node == no_index || (mode == Mode::scale && !can_scale(document, node))) return false;
    return show_gizmo(document,
                      mode == Mode::move   ? Tool::move
                      : mode == Mode::turn ? Tool::turn
                                           : Tool::scale,
                      projector);
}

glm::dvec2 Handles::pointer() const {
    return (glm::dvec2(ImGui::GetMousePos().x, ImGui::GetMousePos().y) - corner_) / scale_;
}

void Handles::show_outline(Document& document) {
    const int width = std::clamp(static_cast<int>(std::lround(em(0.12F) / scale_)), 1, 16);
    for (const Area& run : silhouette_.of_selection(document, width)) {
        ImGui::GetWindowDrawList()->AddRectFilled(
            as_point(corner_ + glm::dvec2(run.x, run.y) * scale_),
            as_point(corner_ + glm::dvec2(run.x + run.width, run.y + run.height) * scale_), theme::accent);
    }
}

void Handles::show_marks(Document& document, const Projector& projector) {
    constexpr int most_marks = 64;  // More would hide the picture. The list still has them all.
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const std::vector<Node>& nodes = document.stored().nodes;
    int marks = 0;
    for (int index = 0; index < std::ssize(nodes); ++index) {
        const Node& node = nodes[index];
        const bool selected = index == document.selected_node;
        if (!node.in_scene || (node.light == no_index && node.camera == no_index)) continue;
        if (++marks > most_marks && !selected) continue;
        const glm::dmat4 world = as_matrix(document.renderer().world_from_node(index));
        const std::optional<glm::dvec2> pixel = projector.pixel(world[3]);
        if (!pixel) continue;
        const glm::dvec2 at = corner_ + *pixel * scale_;
        const bool hovered = ImGui::IsItemHovered() && glm::distance(*pixel, pointer()) * scale_ < em(0.7F);
        if (hovered) marked_node_ = index;
        const ImU32 color = selected ? theme::accent : hovered ? IM_COL32_WHITE : IM_COL32(225, 225, 225, 200);
        const double aim = em(4) / scale_ * projector.pixel_length(world[3]);
        if (const auto tip = projector.pixel(world[3] - glm::normalize(world[2]) * aim); tip && selected)
            list.AddLine(as_point(at), as_point(corner_ + *tip * scale_), color);
        if (selected && node.light != no_index) {
            for (const glm::dvec2& point : light_outline(document.stored().lights[node.light], world, aim, projector))
                list.PathLineTo(as_point(corner_ + point * scale_));
            list.PathStroke(color);
        }
        list.AddCircleFilled(as_point(at), em(0.7F), handle_shadow);
        (node.light != no_index ? draw_light_mark : draw_camera_mark)(list, at, color);
    }
}

glm::dvec3 Handles::pivot(Document& document) {
    if (const std::pair of(document.selected_node, document.layouts()); std::exchange(pivot_of_, of) != of) {
        const Bounds box = bounds_of_node(document, document.selected_node);
        pivot_ = (std::bit_cast<glm::dvec3>(box.min) + std::bit_cast<glm::dvec3>(box.max)) / 2.0;
    }
    return pivot_;
}

bool Handles::show_gizmo(Document& document, Tool tool, const Projector& projector) {
    const auto gizmo_now = [&] {
        const glm::dmat4 world = as_matrix(document.renderer().world_from_node(document.selected_node));
        return Gizmo(tool, world, transformed(world, pivot(document)), projector, em(5) / scale_);
    };
    const Gizmo gizmo = gizmo_now();
    std::optional<int> lit;
    if (ImGui::IsItemHovered() && (!ImGui::IsItemActive() || ImGui::IsItemActivated()))
        lit = gizmo.handle_at(pointer());
    if (ImGui::IsItemActivated()) drag_.reset();
    if (ImGui::IsItemActivated() && ImGui::IsMouseDown(ImGuiMouseButton_Left) && lit)
        drag_ = Drag{gizmo, *lit, pointer(), pivot_of_};

    // A slow frame may see the last of a drag together with its release.
    if (drag_ && (drag_->of != pivot_of_ || !(ImGui::IsItemActive() || ImGui::IsItemDeactivated()))) drag_.reset();
    const ImGuiIO& io = ImGui::GetIO();
    if (drag_ && !ImGui::IsItemActivated() && (io.MouseDelta.x != 0 || io.MouseDelta.y != 0))
        place_in_world(document, document.selected_node,
                       drag_->gizmo.dragged(drag_->handle, drag_->from, pointer(), io.KeyCtrl));
    draw_gizmo(gizmo_now(), tool, drag_ ? drag_->handle : lit);
    return drag_.has_value();
}

void Handles::draw_gizmo(const Gizmo& gizmo, Tool tool, std::optional<int> lit) const {
    constexpr std::array colors{IM_COL32(238, 86, 86, 255), IM_COL32(126, 204, 84, 255), IM_COL32(86, 146, 250, 255),
                                IM_COL32(232, 232, 232, 255)};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (int handle = 0; handle <= Gizmo::middle; ++handle) {
        std::vector<glm::dvec2> line = gizmo.outline(handle);
        if (line.empty()) continue;
        for (glm::dvec2& point : line) point = corner_ + point * scale_;
        const ImU32 color = lit == handle ? IM_COL32(255, 226, 96, 255) : colors.at(handle);
        for (const auto& [stroke, width] : {std::pair(handle_shadow, 0.26F), std::pair(color, 0.14F)}) {
            for (const glm::dvec2& point : line) list.PathLineTo(as_point(point));
            list.PathStroke(stroke, 0, em(width));
        }
        const glm::dvec2 tip = line.back();
        const double size = em(0.32F);
        if (tool == Tool::scale) {
            list.AddRectFilled(as_point(tip - size), as_point(tip + size), color);
        } else if (handle == Gizmo::middle) {
            list.AddCircleFilled(as_point(tip), em(0.32F), color);
        } else if (tool == Tool::move) {
            const glm::dvec2 along = glm::normalize(tip - line.front()) * size;
            const glm::dvec2 across(-along.y, along.x);
            list.AddTriangleFilled(as_point(tip + along), as_point(tip - 2.0 * along + across),
                                   as_point(tip - 2.0 * along - across), color);
        }
    }
}

}  // namespace burnish::app
