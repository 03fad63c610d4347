#include "viewer/editing/silhouette.h"

#include <algorithm>
#include <cstring>

#include "viewer/editing/actions.h"

namespace burnish::app {

std::vector<Area> outline_in(const Image& ids, const std::vector<bool>& chosen, int width) {
    const auto columns = static_cast<int>(ids.width);
    const auto rows = static_cast<int>(ids.height);
    const auto at = [&](int x, int y) { return static_cast<std::size_t>(y) * ids.width + x; };
    enum Kind : std::uint8_t { outside, inside, edge };
    std::vector<Kind> kinds(at(0, rows));
    for (std::size_t i = 0; i < kinds.size(); ++i) {
        float id = 0;
        std::memcpy(&id, &ids.data[i * sizeof(id)], sizeof(id));
        if (id >= 1 && id <= static_cast<float>(chosen.size()) && chosen[static_cast<std::size_t>(id) - 1])
            kinds[i] = inside;
    }
    const auto is_inside = [&](int x, int y) {
        return kinds[at(std::clamp(x, 0, columns - 1), std::clamp(y, 0, rows - 1))] == inside;
    };
    for (int y = 0; y < rows; ++y) {
        for (int x = 0; x < columns; ++x) {
            if (kinds[at(x, y)] != inside) continue;
            if (is_inside(x - 1, y) && is_inside(x + 1, y) && is_inside(x, y - 1) && is_inside(x, y + 1)) continue;
            for (int v = std::max(y - width, 0); v <= std::min(y + width, rows - 1); ++v) {
                for (int u = std::max(x - width, 0); u <= std::min(x + width, columns - 1); ++u) {
                    if (kinds[at(u, v)] == outside && (u - x) * (u - x) + (v - y) * (v - y) <= width * width + 1)
                        kinds[at(u, v)] = edge;
                }
            }
        }
    }
    std::vector<Area> runs;
    for (int y = 0; y < rows; ++y) {
        for (int x = 0; x < columns; ++x) {
            if (kinds[at(x, y)] != edge) continue;
            if (x == 0 || kinds[at(x - 1, y)] != edge) runs.push_back({x, y, 0, 1});
            ++runs.back().width;
        }
    }
    return runs;
}

const std::vector<Area>& Silhouette::of_selection(Document& document, int width) {
    const int node = document.selected_node;
    if (node == no_index) {
        node_ = no_index;
        runs_.clear();
        return runs_;
    }
    // All else stays as it is, since the world keeps one environment, pose and variant for both views.
    Settings settings = document.settings;
    settings.quality = Quality::plain;
    settings.show = Show::id;
    settings.samples = 1;
    settings.aa = AntiAliasing::none;
    settings.aperture = settings.focus = std::nullopt;
    settings.indirect = false;
    settings.exposure = {};
    if (node == node_ && revision_ == document.node_revision() && settings == settings_) return runs_;
    node_ = node;
    revision_ = document.node_revision();
    settings_ = settings;
    runs_.clear();

    const std::vector<bool> chosen = subtree_of(document.stored(), node);
    const std::vector<Node>& nodes = document.stored().nodes;
    bool has_mesh = false;
    for (std::size_t i = 0; i < nodes.size(); ++i) has_mesh |= chosen[i] && nodes[i].mesh != no_index;
    if (has_mesh) runs_ = outline_in(document.side_view().render(settings, Encoding::linear), chosen, width);
    return runs_;
}

}  // namespace burnish::app
