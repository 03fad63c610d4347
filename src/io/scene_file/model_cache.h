// The models of a scene file as their readers gave them, kept from one load of a draft to the next.
#pragma once

#include "io/readers.h"

namespace burnish::io {

/// A load composes the scene from outlines, whose primitives have materials but no vertices. Only the models whose
/// meshes could come out differently are then filled in. All loads must share one ImageQueue and one LoadReport.
class ModelCache {
public:
    using Ids = std::vector<std::uint64_t>;

    /// Drops the models that neither of the last two loads has used, so that one step can be undone without reading.
    void begin_load(ImageQueue& images);

    /// The outline of a model that is about to join `scene`. It calls `read` unless it has a model of that name whose
    /// files are unchanged.
    Scene outline(const std::string& name, const std::function<Scene()>& read, const Scene& scene,
                  const Source& source);

    /// Call this before finish_materials. It leaves out the vertices of models whose meshes are all `held`.
    void fill_in(Scene& scene, const ImageQueue& images, const std::set<std::uint64_t>& held);

    /// Call these after finish_materials. See DraftScene for what the ids promise.
    [[nodiscard]] Ids material_ids(const Scene& scene, const Load& load) const;
    Ids mesh_ids(Scene& scene, const ImageQueue& images, const Ids& materials);

private:
    struct Model {
        Scene outline;
        std::vector<Mesh> meshes;
        LoadReport report;
        int first_image = 0;
        int end_of_images = 0;
        std::uint64_t last_load = 0;
        /// By the outcome_of loads in which finish_materials left the model alone.
        std::map<std::uint64_t, Ids> mesh_ids;
    };

    /// A model in the scene that is being loaded.
    struct Use {
        std::shared_ptr<Model> model;
        std::uint64_t id = 0;
        std::size_t first_mesh = 0;
        std::size_t first_material = 0;
        std::uint64_t outcome = 0;
        bool filled = false;
    };

    static std::shared_ptr<Model> read_model(const std::function<Scene()>& read, const Source& source);
    static std::uint64_t outcome_of(const Use& use, const Scene& scene, const ImageQueue& images, const Ids& materials);
    static bool shares_two_sided_material(const Use& use, const Scene& scene);
    [[nodiscard]] Ids ids_of_originals(const Scene& scene) const;

    std::map<std::string, std::shared_ptr<Model>> models_;
    std::vector<Use> uses_;
    std::uint64_t loads_ = 0;
};

}  // namespace burnish::io
