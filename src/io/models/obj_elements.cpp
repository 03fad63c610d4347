#include "io/models/obj_elements.h"

#include <algorithm>
#include <charconv>

#include "io/models/models.h"
#include "io/models/obj_smoothing.h"
#include "io/models/text_lines.h"
#include "mesh/clustering.h"
#include "scene/vertices.h"

namespace burnish::io {
namespace {

constexpr std::uint32_t not_given = ~0U;

class ObjElementReader {
public:
    ObjElementReader(ObjVertices& vertices, Load& load)
        : smoothing(vertices),
          vertices_(vertices),
          load_(load),
          totals_{vertices.positions.size(), vertices.uvs.size(), vertices.normals.size()} {
        result.used.resize(vertices.positions.size());
    }

    void read(std::string_view keyword, std::string_view rest) {
        if (keyword == "f") return read_element(Topology::triangles, rest);
        if (keyword == "v") {
            ++so_far_[0];
            return;
        }
        if (keyword == "vt" || keyword == "vn") {
            ++so_far_[keyword == "vt" ? 1 : 2];
            result.ends_with_attributes = true;
            return;
        }
        if (keyword == "s") use_smoothing_group(rest);
        if (keyword == "l") read_element(Topology::lines, rest);
        if (keyword == "p") read_element(Topology::points, rest);
        if (keyword == "g" && rest != group_) add_object(group_ = rest);
        if (keyword == "o" && !rest.empty()) use_object(rest);
        if (keyword == "usemtl" && !rest.empty()) use_material(rest);
        if (keyword == "mtllib") result.libraries.emplace_back(rest);
        if (keyword == "curv" || keyword == "surf") load_.warn("curves and surfaces are not read; export polygons");
    }

    [[nodiscard]] bool has_cages() const { return any_polygon_ && face_count_ <= most_polygons_unasked; }

    ObjElements result;
    ObjSmoothing smoothing;

private:
    void add_object(std::string_view name) {
        load_.nodes.claim(1);
        object_ = result.objects.size();
        objects_.try_emplace(result.objects.emplace_back(name), object_);
    }

    void use_object(std::string_view name) {
        if (const auto known = objects_.find(name); known != objects_.end()) {
            object_ = known->second;
        } else {
            add_object(name);
        }
    }

    void use_material(std::string_view name) {
        const auto [known, is_new] = materials_.try_emplace(std::string(name), static_cast<int>(materials_.size()));
        material_ = known->second;
        if (!is_new) return;
        load_.materials.claim(1);
        result.materials.emplace_back(name);
    }

    void use_smoothing_group(std::string_view name) {
        const bool off = name.empty() || lower_case(name) == "off" || number_in(name) == 0;
        const auto number = static_cast<std::uint32_t>(smoothing_groups_.size());
        smoothing_group_ = off ? not_given : smoothing_groups_.try_emplace(std::string(name), number).first->second;
    }

    /// Counts from 1, or back from the latest of its list.
    [[nodiscard]] std::uint32_t read_index(std::string_view word, std::size_t list) const {
        // Some exporters number UVs and normals that they never wrote.
        if (list > 0 && (word.empty() || totals_[list] == 0)) return not_given;
        if (word.starts_with('+')) word.remove_prefix(1);
        std::int64_t number = 0;
        const char* end = word.data() + word.size();
        if (word.empty() || std::from_chars(word.data(), end, number).ptr != end) {
            fail("{} is not an index, so the file is broken or cut off; copy or export it again", quote(word));
        }
        const std::int64_t place = number < 0 ? so_far_[list] + number : number - 1;
        if (place < 0 || std::cmp_greater_equal(place, totals_[list])) {
            constexpr std::array names{"vertex", "UV", "normal"};
            fail("{} {} is out of range: there are {}", names[list], printable(word), totals_[list]);
        }
        return static_cast<std::uint32_t>(place);
    }

    /// "position", "position/uv", "position//normal" or "position/uv/normal".
    [[nodiscard]] ObjCorner read_corner(std::string_view word) const {
        ObjCorner corner{};
        for (std::size_t list = 0; list < corner.size(); ++list) {
            const std::string_view index = word.substr(0, word.find('/'));
            corner[list] = read_index(index, list);
            word.remove_prefix(std::min(word.size(), index.size() + 1));
        }
        return corner;
    }

    void read_element(Topology topology, std::string_view rest) {
        corners_.clear();
        while (!rest.empty()) corners_.push_back(read_corner(take_word(rest)));
        if (topology == Topology::triangles && corners_.size() < 3) {
            fail("a face has {} corners, so the file is broken or cut off; copy or export it again", corners_.size());
        }
        if (corners_.empty()) return;
        if (result.objects.empty()) add_object("defaultobject");
        const auto part_of = [&](const ObjCorner& corner) {
            return ObjPart{object_, material_, topology, corner[1] != not_given, corner[2] != not_given};
        };
        ObjPart part = part_of(corners_.front());
        for (const ObjCorner& corner : corners_) {
            if (part_of(corner) != part)
                fail("only some corners have a UV or a normal, so the file is broken or cut off");
            result.used[corner[0]] = true;
        }
        part.smooth = topology == Topology::triangles && !part.has_normals && smoothing_group_ != not_given;
        if (part.smooth) smoothing.add_face(corners_, smoothing_group_);
        result.ends_with_attributes = false;
        if (latest_ == nullptr || latest_->first != part) latest_ = &*result.parts.try_emplace(part).first;
        append_element(topology, latest_->second);
        if (topology == Topology::triangles && ++face_count_ <= most_polygons_unasked) keep_face(result.faces[part]);
    }

    void keep_face(ObjFaces& faces) {
        any_polygon_ = any_polygon_ || corners_.size() > 3;
        faces.sizes.push_back(static_cast<std::uint32_t>(corners_.size()));
        faces.corners.insert(faces.corners.end(), corners_.begin(), corners_.end());
    }

    void append_element(Topology topology, std::vector<ObjCorner>& to) {
        if (topology == Topology::lines) {
            for (std::size_t i = 1; i < corners_.size(); ++i) to.insert(to.end(), {corners_[i - 1], corners_[i]});
        } else if (topology == Topology::points || corners_.size() == 3) {
            to.insert(to.end(), corners_.begin(), corners_.end());
        } else {
            outline_.clear();
            for (const ObjCorner& corner : corners_) outline_.push_back(vertices_.positions[corner[0]]);
            for (const std::size_t i : triangulate_face(outline_)) to.push_back(corners_[i]);
        }
        limits::elements.check(to.size());
    }

    const ObjVertices& vertices_;
    Load& load_;
    std::array<std::size_t, 3> totals_;
    std::array<std::int64_t, 3> so_far_{};
    std::map<std::string, std::size_t, std::less<>> objects_;
    std::map<std::string, int> materials_{{"DefaultMaterial", 0}};  ///< What Assimp exports for no material.
    std::size_t object_ = 0;
    int material_ = 0;
    std::size_t face_count_ = 0;
    bool any_polygon_ = false;
    std::string group_;
    std::map<std::string, std::uint32_t> smoothing_groups_;
    std::uint32_t smoothing_group_ = not_given;
    std::pair<const ObjPart, std::vector<ObjCorner>>* latest_ = nullptr;  ///< The part that was last added to.
    std::vector<ObjCorner> corners_;  ///< This and the next are kept between elements only for their memory.
    std::vector<Vec3> outline_;
};

}  // namespace

ObjElements read_obj_elements(std::string_view text, ObjVertices& vertices, Load& load) {
    ObjElementReader reader(vertices, load);
    for_each_obj_statement(text, [&](std::string_view keyword, std::string_view rest) { reader.read(keyword, rest); });
    reader.smoothing.finish(reader.result);
    if (!reader.has_cages()) reader.result.faces.clear();
    return std::move(reader.result);
}

Primitive make_obj_primitive(const ObjPart& part, const std::vector<ObjCorner>& corners, ObjFaces faces,
                             const ObjVertices& vertices, Load& load) {
    Primitive primitive{.topology = part.topology, .material = part.material};
    const std::array bytes{std::as_bytes(std::span(corners))};
    primitive.indices = first_equal_vertices(corners.size(), bytes);
    const std::vector<std::uint32_t> distinct = renumber_by_first_use(primitive.indices, corners.size());
    load.primitives.claim(1);
    load.vertices.claim(distinct.size());
    for (const std::uint32_t i : distinct) {
        const auto [position, uv, normal] = corners[i];
        primitive.positions.push_back(vertices.positions[position]);
        if (!vertices.colors.empty()) primitive.colors.push_back(vertices.colors[position]);
        if (part.has_uvs) primitive.uvs[0].push_back(vertices.uvs[uv]);
        if (part.has_normals || part.smooth) primitive.normals.push_back(vertices.normals[normal]);
        if (!faces.sizes.empty()) primitive.cage.vertex_points.push_back(position);
    }
    for (const auto& [position, uv, normal] : faces.corners) {
        primitive.cage.face_points.push_back(position);
        if (part.has_uvs) primitive.cage.uvs[0].push_back(vertices.uvs[uv]);
    }
    primitive.cage.sharp_corners = !faces.sizes.empty();
    primitive.cage.face_sizes = std::move(faces.sizes);
    return primitive;
}

}  // namespace burnish::io
