// Wavefront's OBJ.
#include <algorithm>
#include <numeric>

#include "io/models/models.h"
#include "io/models/obj_elements.h"
#include "io/models/text_lines.h"

namespace burnish::io {
namespace {

/// A line names one file, perhaps with spaces or quotes, or several files.
std::vector<Path> find_named_libraries(std::string_view line, AssetFolder& folder) {
    if (auto whole = folder.find(line, AssetKind::library)) return {*whole};
    std::vector<Path> paths;
    while (!line.empty()) {
        if (auto path = folder.find(take_word(line), AssetKind::library)) paths.push_back(*path);
    }
    return paths;
}

/// Later files override earlier ones.
std::vector<Path> find_libraries(const ObjElements& elements, const Source& source) {
    std::vector<Path> paths;
    std::vector<std::string_view> missing;
    for (std::string_view line : elements.libraries) {
        if (line.size() > 1 && line.front() == '"' && line.back() == '"') line = line.substr(1, line.size() - 2);
        if (line.empty()) continue;
        const std::vector<Path> named = find_named_libraries(line, source.folder);
        if (named.empty()) missing.push_back(line);
        paths.insert(paths.end(), named.begin(), named.end());
    }
    if (missing.empty() && (!paths.empty() || elements.materials.empty())) return paths;

    // People rename an OBJ and its MTL together, and the line inside keeps the old name.
    const std::optional<Path> own = source.folder.find(utf8(source.path.stem()) + ".mtl", AssetKind::library);
    if (own && std::ranges::count(paths, *own) == 0) {
        paths.insert(paths.begin(), *own);
        return paths;
    }
    for (const std::string_view line : missing)
        source.load.warn(quote(line) + " is missing, so the model is shown without its materials");
    return paths;
}

std::map<std::string, Material> read_libraries(const ObjElements& elements, const Source& source) {
    std::map<std::string, Material> library;
    std::set<Path> seen;
    for (const Path& path : find_libraries(elements, source)) {
        if (!seen.insert(path).second) continue;
        if (std::filesystem::is_empty(path)) {
            source.load.warn(quote(utf8(path.filename())) + " is empty, so it gives the model no materials");
            continue;
        }
        within(utf8(path.filename()), [&] {
            AssetFolder folder = source.folder.moved_to(path.parent_path()).serving(source.path);
            read_mtl(as_text(source.load.read(path)), folder, source, library);
        });
    }
    return library;
}

/// The keyword of the last line, if that has no line end and is no comment.
std::string_view unfinished_statement(std::string_view text) {
    std::string_view line = text.substr(text.find_last_of("\r\n") + 1);
    const std::string_view keyword = take_word(line);
    return keyword.starts_with('#') ? "" : keyword;
}

/// OBJ has no end mark and no counts. But faces come after their vertices, so a cut leaves vertices that nothing
/// uses. Whole files have those too, and it takes a second sign to refuse one.
void check_obj_is_whole(std::string_view text, const ObjVertices& vertices, const ObjElements& elements, Load& load) {
    const auto unused = std::ranges::count(elements.used, false);
    const std::string loose = fmt::format("{} of its {} vertices are in no face", unused, elements.used.size());
    const std::string_view unfinished = unfinished_statement(text);
    const bool is_mesh = !elements.parts.empty() || !elements.libraries.empty();
    if (unused > 0 && is_mesh && unfinished.starts_with('v')) {
        fail("the file is cut off: it ends within a vertex, and {}; if it is whole, add a line end", loose);
    }
    if (unused > 0 && (elements.parts.empty() ? !vertices.uvs.empty() : elements.ends_with_attributes)) {
        fail("the file is cut off: it ends with UVs or normals, and {}; copy or export it again", loose);
    }
    if (elements.parts.empty()) load.warn("it has no faces, so its vertices are shown as points");
    constexpr std::string_view advice = "if part of the model is missing, the file is cut off";
    if (!unfinished.empty()) {
        load.warn(fmt::format("its last line has no line end{}; {}", unused > 0 ? ", and " + loose : "", advice));
    } else if (!elements.parts.empty() && !elements.used.back()) {
        load.warn(fmt::format("{}; {}", loose, advice));
    }
}

Primitive obj_point_cloud(ObjVertices vertices) {
    Primitive points{.topology = Topology::points,
                     .positions = std::move(vertices.positions),
                     .colors = std::move(vertices.colors),
                     .material = 0};
    if (vertices.normals.size() == points.positions.size()) points.normals = std::move(vertices.normals);
    points.indices.resize(points.positions.size());
    std::iota(points.indices.begin(), points.indices.end(), 0U);
    return points;
}

}  // namespace

Scene read_obj(ByteView file, const Source& source) {
    const std::string_view text = without_byte_order_mark(as_text(file));
    ObjVertices vertices = read_obj_vertices(text, source.load);
    ObjElements elements = read_obj_elements(text, vertices, source.load);
    const std::map<std::string, Material> library = read_libraries(elements, source);
    if (vertices.positions.empty()) fail("the file holds no geometry");
    check_obj_is_whole(text, vertices, elements, source.load);

    const auto undefined = [&](const std::string& name) { return material_for_colors(name, !vertices.colors.empty()); };
    Scene scene{.nodes = {{.transform = {.translation = vertices.origin}}}, .materials = {undefined("default")}};
    for (const std::string& name : elements.materials) {
        const auto found = library.find(name);
        scene.materials.push_back(found != library.end() ? found->second : undefined(name));
        if (found == library.end() && !library.empty()) source.load.warn("no MTL file defines material " + quote(name));
    }
    if (elements.parts.empty()) {
        source.load.vertices.claim(vertices.positions.size());
        mesh_of(scene, 0).primitives.push_back(obj_point_cloud(std::move(vertices)));
    } else {
        for (const std::string& name : elements.objects) scene.nodes.push_back({.name = name, .parent = 0});
        for (auto& [part, corners] : elements.parts) {
            Primitive primitive = make_obj_primitive(part, std::exchange(corners, {}), std::move(elements.faces[part]),
                                                     vertices, source.load);
            mesh_of(scene, 1 + part.object).primitives.push_back(std::move(primitive));
        }
    }
    decode_vertex_colors(scene);
    return scene;
}

}  // namespace burnish::io
