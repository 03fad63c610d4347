// What write_types.py needs to know of the library's structures and settings.
#include <burnish/batch.h>

#include "bindings.h"

namespace burnish::python {
namespace {

struct Description {
    nb::dict enumerations;  ///< The names of each one's values.
    nb::dict structures;    ///< For each field, its name, annotation and default. A structure comes after its parts.

    /// Python's annotation for what to_python makes of a type, which this also notes down.
    template <class T>
    std::string annotation() {
        if constexpr (std::is_same_v<T, bool>) {
            return "bool";
        } else if constexpr (std::is_arithmetic_v<T>) {
            return std::is_same_v<T, int> ? "SupportsIndex" : std::is_integral_v<T> ? "int" : "float";
        } else if constexpr (std::is_enum_v<T>) {
            enumerations[type_name<T>()] = to_python(enumerator_names<T>());
            return type_name<T>();
        } else if constexpr (std::is_same_v<T, std::string>) {
            return "str";
        } else if constexpr (is_a<T, std::optional>) {
            return annotation<typename T::value_type>() + " | None";
        } else if constexpr (std::is_same_v<T, Size>) {
            return "tuple[int, int]";
        } else if constexpr (std::is_same_v<T, Scene::TextPairs::value_type>) {
            return "tuple[str, str]";
        } else if constexpr (std::is_same_v<T, DMat4> || NumberVector<T>) {
            return "Array";
        } else if constexpr (std::is_same_v<T, Textures>) {
            return "dict[" + annotation<Slot>() + ", " + annotation<TextureRef>() + "]";
        } else if constexpr (std::is_same_v<T, Parameters>) {
            return "dict[str, Any]";
        } else if constexpr (Structure<T>) {
            note_structure<T>();
            return type_name<T>();
        } else if constexpr (is_fixed_array<T>) {
            return "tuple[" + annotation<typename T::value_type>() + ", ...]";
        } else {
            return "list[" + annotation<typename T::value_type>() + "]";
        }
    }

    template <class T>
    void note_structure() {
        nb::list fields;
        const T defaults{};
        for_each_field(defaults, [&]<class Field>(const char* name, const Field& field) {
            nb::object value = nb::ellipsis();  // The default of a structure, whose class does not exist yet.
            if constexpr (!Structure<Field>) value = to_python(field);
            fields.append(nb::make_tuple(name, annotation<Field>().c_str(), value));
        });
        structures[type_name<T>()] = fields;
    }
};

nb::tuple describe_structures() {
    Description description;
    description.annotation<Scene>();
    description.annotation<Environment>();
    description.annotation<AdapterInfo>();
    description.annotation<Encoding>();
    return nb::make_tuple(description.enumerations, description.structures);
}

nb::list describe_settings() {
    nb::list rows;
    for (const SettingInfo& info : setting_table()) {
        rows.append(nb::make_tuple(to_python(info.name), to_python(info.kind), to_python(info.form),
                                   to_python(info.help), to_python(format_setting({}, info.name))));
    }
    return rows;
}

nb::list describe_job_options() {
    nb::list rows;
    for (const JobOption& option : job_option_table()) {
        rows.append(nb::make_tuple(to_python(option.name), "option", to_python(option.form), to_python(option.help),
                                   to_python(option.fallback)));
    }
    return rows;
}

}  // namespace

void bind_description(nb::module_& module) {
    module.def("describe_structures", describe_structures);
    module.def("describe_settings", describe_settings);
    module.def("describe_job_options", describe_job_options);
}

}  // namespace burnish::python
