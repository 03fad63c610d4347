// What the viewer has open: a draft of a scene file, the scene on a device, its settings, and the edits to them.
#pragma once

#include <burnish/window.h>

#include <set>

#include "common/stopwatch.h"
#include "viewer/editing/history.h"
#include "viewer/editing/loader.h"
#include "viewer/editing/recent_files.h"
#include "viewer/editing/scene_mirror.h"
#include "viewer/editing/watches.h"

namespace burnish::app {

struct DocumentOptions {
    LoadOptions load;
    DeviceOptions device;
    Path shaders;       ///< A folder of HLSL to reload on change, or empty.
    Path recent_files;  ///< Where that list is kept.
    /// The command line's settings. They win over those of the first scene, and later scene files start from them.
    Scene::TextPairs from_user;
};

/// No bad file or setting throws from here: it becomes the message, and what was shown stays. Whatever needs a load
/// waits for its turn, and takes effect in update().
class Document {
public:
    explicit Document(DocumentOptions options);
    /// Before anything but open(), which can read meanwhile. Tests need no window.
    void make_device(std::optional<NativeWindow> window);
    void drop_device();

    [[nodiscard]] Renderer& renderer() { return *renderer_; }
    [[nodiscard]] Window& window() { return *window_; }
    [[nodiscard]] const Loader& loader() const { return loader_; }
    [[nodiscard]] RecentFiles& recent_files() { return recent_; }
    /// As last posed.
    [[nodiscard]] const Scene& scene() const { return renderer_->scene(); }
    /// Its nodes, materials and lights, without what an animation does to them.
    [[nodiscard]] const Scene& stored() const { return loaded_.scene; }
    [[nodiscard]] const DraftNode& key_of(int node) const { return loaded_.nodes.at(node); }
    [[nodiscard]] const std::string& material_key(int material) const { return loaded_.materials.at(material); }
    /// Those that a surface has. A model may bring others, and one that was removed leaves a blank.
    [[nodiscard]] const std::set<int>& materials_in_use() const { return materials_in_use_; }
    [[nodiscard]] int model_count() const;
    [[nodiscard]] const Image& thumbnail(int image) const { return mirror_.thumbnail(image); }
    /// Whether an animation or a shader follows the time.
    [[nodiscard]] bool has_time() const { return !scene().animations.empty() || has_timed_shader_; }
    [[nodiscard]] bool empty() const { return stored().nodes.empty(); }
    /// What was opened, or last saved.
    [[nodiscard]] const Path& source() const { return source_; }
    /// Empty until that is a scene file.
    [[nodiscard]] const Path& scene_file() const { return scene_file_; }
    /// The files that the picture comes from.
    [[nodiscard]] std::vector<Path> inputs() const;

    /// Takes in what has loaded, looks for files that have changed, and replaces a device that was lost. Returns
    /// whether there is anything new to show.
    bool update();
    [[nodiscard]] bool busy() const { return loader_.busy() || !waiting_.empty(); }

    /// Replaces the scene and drops its edits. An empty path gives an empty scene. Unless it is `trusted`, a scene file
    /// that reaches outside its asset root only sets `distrusted`.
    void open(const Path& source, bool trusted = false);
    /// Takes what a user has picked or dropped: a panorama lights the scene, and anything else replaces it.
    void open_any(const Path& path);
    /// The files that a scene file at this path could not read.
    [[nodiscard]] std::vector<Path> outsiders(const Path& path) const;
    bool save(const Path& path, SceneDraft::Outsiders outsiders);

    /// These can be undone. Those that take an index do nothing while it is busy, since the indices may change.
    void set(std::string_view name, std::string_view text);
    void edit(int index, const Material& material);
    void edit(int index, const Light& light);
    void place(int node, const Transform& transform);
    void show_node(int node, bool visible);
    /// The changed draft is loaded, at the cost of what has changed. The node that `change` returns is selected, and
    /// after that `then` runs.
    void restructure(std::string label, std::function<std::optional<DraftNode>(SceneDraft&)> change,
                     std::function<void()> then = {});
    void remove(int node);
    /// `material` is a material_key. An empty path clears the map.
    void set_map(const std::string& material, const std::string& map, const Path& image);
    void undo() { travel(false); }
    void redo() { travel(true); }
    [[nodiscard]] History& history() { return history_; }

    /// Goes back to the scene's own camera and pose.
    void reset_view();
    /// Whether the view is that of one of the scene's cameras.
    [[nodiscard]] bool through_camera() const;
    /// These count all changes to the scene and the environment, those to its nodes, those after which an index may
    /// name another thing, and devices.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    [[nodiscard]] std::uint64_t node_revision() const { return node_revision_; }
    [[nodiscard]] std::uint64_t layouts() const { return layouts_; }
    [[nodiscard]] std::uint64_t devices() const { return devices_; }
    /// For when something else has drawn with the renderer.
    void redraw() { ++revision_; }
    /// A second view, which leaves the first one's history alone.
    [[nodiscard]] View& side_view() { return *side_view_; }

    [[nodiscard]] bool lost() const { return lost_; }
    /// Runs something that may fail. Returns whether it succeeded.
    bool attempt(const std::function<void()>& action);
    void tell(const std::string& text, bool is_error = false);

    static inline const Settings first_settings{.quality = Quality::realtime};
    Settings settings = first_settings;
    bool fit_window = true;  ///< Settings::size follows the window.
    int selected_node = no_index;
    int selected_material = no_index;

    struct Message {
        std::string text;
        bool is_error = false;
    } message;

    struct Distrusted {
        Path file;
        std::vector<Path> folders;
    };
    std::optional<Distrusted> distrusted;

private:
    void in_turn(std::function<void()> work);
    /// `then` runs if it succeeds. A request without a reader of its own builds on what is shown.
    void load(LoadRequest request, std::function<void()> then = {});
    void take_in(Loaded& loaded);
    void take_scene(Loaded& loaded);
    void keep_view(const Viewpoint& before, const Bounds& bounds);
    [[nodiscard]] LoadRequest request_for(SceneDraft draft, bool user_wins) const;
    void adopt_settings(bool with_view);
    void read_scene_file_again();
    void watch_files();
    void refresh_shaders();
    void recover();

    void perform(Edit edit);
    void select(const std::optional<DraftNode>& node);
    void follow_variant(const std::string& variant);
    void change_node(int node, std::string_view verb, const std::function<void(SceneDraft&, NodeValue&)>& change);
    void travel(bool forward);
    void go_to(const EditState& state, std::function<void()> then);
    /// These return false, and change nothing, where it takes a load.
    static bool show_value(std::monostate /*none*/) { return false; }
    bool show_value(const SettingValue& value);
    bool show_value(const MaterialValue& value);
    bool show_value(const LightValue& value);
    bool show_value(const NodeValue& value);

    DocumentOptions options_;
    RecentFiles recent_;
    std::optional<NativeWindow> native_window_;
    std::optional<Renderer> renderer_;
    std::optional<View> side_view_;
    std::optional<Window> window_;

    Path source_;
    Path scene_file_;
    std::vector<Path> trusted_folders_;  ///< Those outside its asset root that the scene file may read.
    bool user_wins_ = true;              ///< Until a second scene is opened, or the first is saved.
    bool has_opened_ = false;
    DraftScene loaded_;
    std::set<int> materials_in_use_;
    std::shared_ptr<DraftReader> reader_ = std::make_shared<DraftReader>();
    SceneMirror mirror_;
    std::set<std::string> warnings_;  ///< Those that the user has been given.
    LoadReport load_report_;
    History history_;
    std::uint64_t revision_ = 0;
    std::uint64_t node_revision_ = 0;
    std::uint64_t layouts_ = 0;
    std::uint64_t devices_ = 0;
    bool lost_ = false;
    bool has_timed_shader_ = false;

    FileWatch scene_file_watch_;
    LoadWatch model_watch_;
    FileWatch environment_watch_;
    FileWatch shader_watch_;
    Stopwatch since_watching_;

    std::deque<std::function<void()>> waiting_;
    std::function<void()> after_load_;
    Loader loader_;
};

}  // namespace burnish::app
