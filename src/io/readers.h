// The formats of models. A reader leaves its images in the queue and its geometry unprepared: load_scene finishes
// both at once, after a scene file has had its say about materials.
#pragma once

#include "io/image_queue.h"

namespace burnish::io {

struct Source {
    Path path;
    AssetFolder& folder;
    ImageQueue& images;
    Load& load;
    std::string_view shape;  ///< For a texture set.
    std::size_t depth = 0;   ///< The scene files that this is inside of.
};

/// Chooses the reader: for a folder, by a file's first bytes, or by its extension.
/// Of `source.folder`, only the root counts: references start from the model's own folder.
Scene read_any(const Source& source);

/// What waits until scene files have had their say: default reliefs, and the copies of materials that doubled faces and
/// UDIM tiles need. Doing it again changes nothing.
void finish_materials(Scene& scene, ImageQueue& images, Load& load);

/// The step after that. It prepares the meshes while `finish_images` runs.
void finish_images_and_geometry(Scene& scene, Load& load, const std::function<void()>& finish_images);

/// The last step. It throws unless the scene is valid, and warns if it shows nothing.
void check_loaded(const Scene& scene, Load& load);

/// A finished scene in the form that readers give.
Scene with_images_queued(Scene scene, ImageQueue& images);

bool is_builtin_scene(std::string_view name);

/// "R,G,B" or "none" as radiance. Nothing for any other text.
std::optional<Vec3> uniform_radiance(std::string_view env);

}  // namespace burnish::io
