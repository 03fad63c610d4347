#include "io/scene_file/shader_keys.h"

#include <algorithm>

#include "io/scene_file/keys.h"
#include "io/shader_files.h"

namespace burnish::io {
namespace {

/// A number, a switch, a list of those, a colour as "#RRGGBB", or an image's file.
Parameter read_parameter(Json json, const Source& source) {
    Parameter parameter{std::string(json.key())};
    const auto add_number = [&](Json number) {
        parameter.values.push_back(number.type() == JsonType::boolean ? static_cast<float>(number.boolean(false))
                                                                      : static_cast<float>(number.number()));
    };
    if (json.type() == JsonType::array) {
        for (const Json item : json.items()) add_number(item);
    } else if (json.type() != JsonType::text) {
        add_number(json);
    } else if (json.text().starts_with('#')) {
        Vec3 color{};
        read_typed_property(json, "color", Property(color));
        parameter.values.assign(color.begin(), color.end());
    } else {
        parameter.image = json.blame([&] { return source.images.add_single(json.text(), source.folder); });
    }
    return parameter;
}

template <class Owner>
void read_shader_keys(Json json, const Source& source, Owner& owner) {
    if (const Json shader = json["shader"]) {
        owner.shader.clear();
        owner.shader_sources.clear();
        owner.parameters.clear();
        if (shader.type() != JsonType::boolean || shader.boolean(false)) {
            const std::string_view reference = shader.text();
            shader.blame(
                [&] { set_shader(owner, read_shader(source.folder.require(reference), source.folder, source.load)); });
        }
    }
    const Json parameters = json["parameters"];
    if (parameters.members().size() > 0 && owner.shader.empty()) parameters.reject("needs a \"shader\"");
    check_unique_keys(parameters);
    for (const Json value : parameters.members()) {
        if (!value || is_comment(value)) continue;
        std::erase_if(owner.parameters, [&](const Parameter& last) { return last.name == value.key(); });
        if (value.type() != JsonType::text || !value.text().empty())
            owner.parameters.push_back(read_parameter(value, source));
    }
}

}  // namespace

void edit_shader(Json json, const Source& source, Material& material) {
    read_shader_keys(json, source, material);
    material.displacement_bound = json["displacement_bound"].number(material.displacement_bound);
    if (material.displacement_bound < 0) json["displacement_bound"].reject("should not be negative");
}

std::vector<PostPass> read_passes(Json passes, const Source& source) {
    constexpr std::size_t most_passes = 64;
    if (passes.items().size() > most_passes) passes.reject(fmt::format("may have {} passes", most_passes));
    std::vector<PostPass> list;
    for (const Json json : passes.items()) {
        check_keys(json, {"shader", "parameters"});
        read_shader_keys(json, source, list.emplace_back());
        if (list.back().shader.empty()) json.reject("needs a \"shader\"");
    }
    return list;
}

}  // namespace burnish::io
