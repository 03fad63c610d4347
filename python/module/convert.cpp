#include "convert.h"

#include <charconv>
#include <utility>

namespace burnish::python {
namespace {

/// Python's own message would not say which value is meant.
[[noreturn]] void rethrow_as_wrong_type(const Place& place, const char* wanted, nb::handle given) {
    if (!PyErr_ExceptionMatches(PyExc_TypeError)) throw nb::python_error();
    PyErr_Clear();
    throw_wrong_type(place, wanted, given);
}

[[noreturn]] void throw_wrong_value(const Place& place, const std::string& complaint) {
    throw Error(Error::Kind::usage, place.text() + " " + complaint);
}

bool is_as_wanted(const HostArray& array, const WantedArray& wanted) {
    const std::size_t first_axis = wanted.single ? 0 : 1;
    return array.is_valid() && array.dtype() == wanted.dtype &&
           array.ndim() == first_axis + wanted.element_shape.size() &&
           std::equal(wanted.element_shape.begin(), wanted.element_shape.end(), array.shape_ptr() + first_axis,
                      [](std::size_t length, std::int64_t given) { return std::cmp_equal(length, given); }) &&
           reinterpret_cast<std::uintptr_t>(array.data()) % array.itemsize() == 0;
}

}  // namespace

std::string Place::text() const {
    const std::string before = parent ? parent->text() : "";
    if (!name) return before + "[" + std::to_string(index) + "]";
    return parent ? before + "." + name : name;
}

void throw_wrong_type(const Place& place, const char* wanted, nb::handle given) {
    const std::string message = place.text() + " must be " + wanted + ", not " + nb::inst_name(given).c_str();
    throw nb::type_error(message.c_str());
}

nb::object text_to_python(std::string_view text) {
    PyObject* const result = PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "surrogateescape");
    if (!result) throw nb::python_error();
    return nb::steal(result);
}

std::string text_from_python(nb::handle value, const Place& place) {
    if (!nb::isinstance<nb::str>(value)) {
        if (!nb::hasattr(value, "__fspath__")) throw_wrong_type(place, "a string", value);
        return text_from_python(value.attr("__fspath__")(), place);
    }
    const auto bytes = nb::steal<nb::bytes>(PyUnicode_AsEncodedString(value.ptr(), "utf-8", "surrogateescape"));
    if (!bytes.is_valid()) throw nb::python_error();
    return {bytes.c_str(), bytes.size()};
}

double shortest_double(float value) {
    std::array<char, 32> digits{};
    const char* const end = std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
    double result = value;
    std::from_chars(digits.data(), end, result);
    return result;
}

double number_from_python(nb::handle value, const Place& place) {
    const double number = PyFloat_AsDouble(value.ptr());
    if (number == -1 && PyErr_Occurred()) rethrow_as_wrong_type(place, "a number", value);
    return number;
}

std::int64_t integer_from_python(nb::handle value, const Place& place, std::int64_t least, std::int64_t most) {
    int overflow = 0;
    const std::int64_t number = PyLong_AsLongLongAndOverflow(value.ptr(), &overflow);
    if (number == -1 && PyErr_Occurred()) rethrow_as_wrong_type(place, "an integer", value);
    if (overflow != 0 || number < least || number > most) {
        throw_wrong_value(place, "must be from " + std::to_string(least) + " to " + std::to_string(most));
    }
    return number;
}

std::size_t choice_from_python(nb::handle value, const Place& place, const std::vector<std::string>& choices) {
    const std::string name = text_from_python(value, place);
    const auto found = std::ranges::find(choices, name);
    if (found != choices.end()) return static_cast<std::size_t>(found - choices.begin());
    std::string all;
    for (const std::string& choice : choices) all.append(all.empty() ? "" : ", ").append(choice);
    throw_wrong_value(place, "has no \"" + name + "\"; choose from " + all);
}

nb::tuple items_from_python(nb::handle value, const Place& place, std::optional<std::size_t> count) {
    if (nb::isinstance<nb::str>(value) || !PySequence_Check(value.ptr())) throw_wrong_type(place, "a sequence", value);
    nb::tuple items(value);
    if (count && items.size() != *count) {
        throw_wrong_value(place, "must have " + std::to_string(*count) + " items, not " + std::to_string(items.size()));
    }
    return items;
}

HostArray array_from_python(nb::handle value, const Place& place, const WantedArray& wanted) {
    if (HostArray array; nb::try_cast(value, array, false) && is_as_wanted(array, wanted)) return array;
    nb::list shape;
    if (!wanted.single) shape.append(nb::none());
    for (const std::size_t length : wanted.element_shape) shape.append(length);
    const nb::object checked = nb::module_::import_("burnish._arrays").attr("checked");
    return nb::cast<HostArray>(checked(value, place.text().c_str(), wanted.dtype_name, nb::tuple(shape)));
}

nb::object structure_class(const char* name) {
    static const nb::handle types = nb::module_::import_("burnish._types").release();
    return types.attr(name);
}

namespace {

nb::object image_handle_class() {
    return nb::module_::import_("burnish._handles").attr("ImageHandle");
}

}  // namespace

nb::object parameters_to_python(const Parameters& parameters) {
    nb::dict all;
    for (const auto& [name, values, image] : parameters) {
        nb::list numbers;
        for (const float number : values) numbers.append(shortest_double(number));
        nb::object value = values.size() == 1 ? nb::object(numbers[0]) : nb::tuple(numbers);
        if (values.empty()) value = image == no_index ? nb::none() : image_handle_class()(image);
        all[text_to_python(name)] = value;
    }
    return all;
}

Parameters parameters_from_python(nb::handle value, const Place& place) {
    if (!nb::isinstance<nb::dict>(value)) throw_wrong_type(place, "a dictionary by name", value);
    Parameters all;
    for (const nb::handle item : nb::list(value.attr("items")())) {
        Parameter& parameter = all.emplace_back(Parameter{text_from_python(item[0], place)});
        const nb::object given = item[1];
        const Place own{parameter.name.c_str(), &place};
        if (nb::isinstance(given, image_handle_class())) {
            read_into(parameter.image, given, own);
        } else if (nb::hasattr(given, "__len__")) {
            read_into(parameter.values, given, own);
        } else if (!given.is_none()) {
            parameter.values = {from_python<float>(given, own)};
        }
    }
    return all;
}

}  // namespace burnish::python
