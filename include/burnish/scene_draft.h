// A scene file that is being edited, for programs such as the viewer.
#pragma once

#include <burnish/files.h>

#include <memory>
#include <set>
#include <span>

namespace burnish {

/// How a draft names a node. The name stays right while other things are added and removed.
struct DraftNode {
    enum class Kind : std::uint8_t {
        part,    ///< One of a model's own nodes.
        model,   ///< The node above those.
        light,   ///< One that the scene file places.
        camera,  ///< Likewise.
    };
    Kind kind = Kind::part;
    std::string name;
    bool operator==(const DraftNode&) const = default;
};

struct DraftScene;

/// A scene file in memory, whose files may lie anywhere. It is a value that is cheap to copy, so an earlier one undoes
/// an edit. Edits change only the draft: load it to see them, and to learn whether they can be used.
class SceneDraft {
public:
    using Path = std::filesystem::path;

    SceneDraft();
    /// That scene file, or else a new one that holds whatever load_scene would read.
    explicit SceneDraft(const Path& source, const LoadOptions& options = {});

    /// Empty unless it was read from a scene file, or is the result of save().
    [[nodiscard]] const Path& file() const;
    /// The folders outside its asset root that the scene file names. It loads once they are allowed.
    [[nodiscard]] std::vector<Path> foreign_folders(const LoadOptions& options) const;
    void allow(const Path& folder);

    [[nodiscard]] DraftScene load(const LoadOptions& options) const;

    /// `source` is what load_scene takes. A texture set is shown on `shape`. Without a source, the shape is the model.
    DraftNode add_model(const Path& source, const std::string& shape, const Transform& transform = {});
    /// These take their names from the light and the camera, with a number.
    DraftNode add_light(const Light& light, const DMat4& pose);
    DraftNode add_camera(const Viewpoint& viewpoint);
    /// With all that is below it.
    void remove(const DraftNode& node);

    void set_transform(const DraftNode& node, const Transform& transform);
    void set_visible(const DraftNode& node, bool visible);
    void set_camera(const DraftNode& node, const Viewpoint& viewpoint);
    /// These write down what differs. Of a material's maps they take only a change of scale, which is for all of them.
    void set_material(const std::string& key, const Material& before, const Material& after);
    void set_light(const std::string& key, const Light& before, const Light& after);
    /// `map` is a key of a scene file's "maps". An empty path removes it. The file's name tells whether it holds
    /// gloss, DirectX's normals or several maps in its channels.
    void set_map(const std::string& material, const std::string& map, const Path& image);
    /// An empty path removes these. A new shader starts from its defaults.
    void set_shader(const std::string& material, const Path& file);
    void set_shader_map(const std::string& material, const std::string& parameter, const Path& image);

    enum class Outsiders : std::uint8_t {
        copy,   ///< Into a folder beside the scene file. No file there is replaced.
        refer,  ///< The scene file will need a wider asset root.
    };
    /// The files that a scene file at `path` could not read. `read` is LoadReport::files of this draft's load.
    [[nodiscard]] std::vector<Path> outsiders(const Path& path, std::span<const Path> read, const Settings& settings,
                                              const LoadOptions& options) const;
    /// Writes the scene file and any copies, all or nothing, and returns its draft. It replaces no other kind of file.
    /// `asked` is Scene::settings of this draft's load. Settings::env becomes the copy's path, if one is made.
    SceneDraft save(const Path& path, Outsiders outsiders, const Scene::TextPairs& asked, Settings& settings,  // NOLINT
                    const LoadOptions& options) const;

    /// For the library.
    struct State;

private:
    friend class DraftReader;

    template <class Change>
    void edit(const Change& change);

    std::shared_ptr<const State> state_;
};

/// A loaded draft, and the draft's name for each of the scene's things.
struct DraftScene {
    Scene scene;
    SceneDraft draft;  ///< The one to edit further: it has these names where the file had numbers.
    std::vector<DraftNode> nodes;
    std::vector<std::string> materials;  ///< The copies that UDIM tiles and doubled faces get share one.
    std::vector<std::string> lights;

    /// Among the loads of one DraftReader, an image or a mesh that has the same id is the same. A material's id stays
    /// when it is edited, and a mesh that keeps its id has the materials with the same ids.
    std::vector<std::uint64_t> image_ids;
    std::vector<std::uint64_t> material_ids;
    std::vector<std::uint64_t> mesh_ids;
};

/// Loads one draft after another, at the cost of what differs. It keeps their models in memory, and reads one again
/// only when its files have changed. Use it from one thread at a time.
class DraftReader {
public:
    DraftReader();
    DraftReader(DraftReader&& other) noexcept;
    DraftReader& operator=(DraftReader&& other) noexcept;
    ~DraftReader();

    /// Images and meshes whose ids are `held` may come empty, since the caller still has them. Such a scene is not
    /// checked here: World::rearrange and the calls that add its things do that. Only a model that is read gives its
    /// warnings.
    DraftScene load(const SceneDraft& draft, const LoadOptions& options, const std::set<std::uint64_t>& held = {});

private:
    struct Memory;
    std::unique_ptr<Memory> memory_;
};

/// A small rgba8 picture of an image's first layer, to pick it by. Floating-point values are taken for radiance.
/// It is empty for a block-compressed image.
Image thumbnail_of(const Image& image, Size size);

}  // namespace burnish
