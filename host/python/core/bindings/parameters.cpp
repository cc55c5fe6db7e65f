// Python values to C++ and back, with errors that name the parameter.
#include <limits>

#include <bifovea/internal/parameter_tables.hpp>

#include "python/core/bindings.hpp"
#include "python/core/fields.hpp"

namespace bifovea::python {
namespace {

using detail::concat;

template <class Type, template <class...> class Template>
constexpr bool is_a = false;
template <template <class...> class Template, class... Parts>
constexpr bool is_a<Template<Parts...>, Template> = true;

template <class Type>
concept Described = requires {
  Fields<Type>::name;
};
template <class Type>
concept Tabled = requires(Type value) {
  table_of(value);
};
template <class Type>
concept Tuple = requires(Type value) {
  parts_of(value);
};

std::string refusal(nb::handle object, const char* name, std::string_view expected) {
  constexpr std::size_t longest = 80;
  return concat(name, " must be ", expected, ", not ",
                std::string_view(nb::repr(object).c_str()).substr(0, longest));
}

[[noreturn]] void refuse(nb::handle object, const char* name, std::string_view expected) {
  PyErr_Clear();
  throw nb::type_error(refusal(object, name, expected).c_str());
}

nb::object python_class(const char* name) {
  return loaded_module("bifovea").attr(name);
}

long long read_integer(nb::handle object, const char* name, long long lowest, long long highest) {
  if (PyIndex_Check(object.ptr()) == 0) refuse(object, name, "an integer");
  int overflow = 0;
  const long long value = PyLong_AsLongLongAndOverflow(object.ptr(), &overflow);
  if (PyErr_Occurred() != nullptr) refuse(object, name, "an integer");
  if (overflow == 0 && value >= lowest && value <= highest) return value;
  throw ParameterError(refusal(object, name, concat("from ", lowest, " to ", highest)));
}

double read_number(nb::handle object, const char* name) {
  const double value = PyFloat_AsDouble(object.ptr());
  if (PyErr_Occurred() != nullptr) refuse(object, name, "a number");
  return value;
}

std::size_t read_choice(nb::handle object, const char* name,
                        const std::vector<std::string>& names) {
  std::string choices;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (nb::isinstance<nb::str>(object) && object.equal(nb::str(names[i].c_str()))) return i;
    choices += concat(i == 0 ? "" : i + 1 < names.size() ? ", " : " or ", '\'', names[i], '\'');
  }
  throw ParameterError(refusal(object, name, choices));
}

nb::list read_items(nb::handle object, const char* name, std::optional<std::size_t> count = {}) {
  const bool listed = PySequence_Check(object.ptr()) != 0 && !nb::isinstance<nb::str>(object);
  if (listed && (!count || nb::len(object) == *count)) return nb::list(object);
  refuse(object, name, count ? concat("a sequence of ", *count, " values") : "a sequence");
}

template <class Type>
Type read_tuple(nb::handle object, const char* name) {
  Type value{};
  auto parts = parts_of(value);
  const nb::list items = read_items(object, name, std::tuple_size_v<decltype(parts)>);
  std::size_t next = 0;
  std::apply([&]<class... Part>(Part&... part) { ((part = read<Part>(items[next++], name)), ...); },
             parts);
  return value;
}

/// A matrix may come as rows.
template <class Matrix>
Matrix read_matrix(nb::handle object, const char* name) {
  Matrix matrix{};
  const nb::object flat = call_method(loaded_module("numpy"), "ravel", object);
  const nb::list items = read_items(flat, name, matrix.size());
  for (std::size_t i = 0; i < matrix.size(); ++i) matrix[i] = read_number(items[i], name);
  return matrix;
}

void read_fields(const ParameterTable& table, nb::handle object, const char* name, void* fields) {
  if (!nb::isinstance(object, python_class(table.name.c_str())))
    refuse(object, name, "a " + table.name);
  for (const Parameter& field : table.parameters)
    field.set(fields, read_value(field, object.attr(field.name.c_str())));
}

BackgroundParameters read_model(nb::handle object, const char* name) {
  const auto is = [&](const char* type) { return nb::isinstance(object, python_class(type)); };
  if (is("Mog2Parameters")) return read<Mog2Parameters>(object, name);
  if (is("GmmParameters")) return read<GmmParameters>(object, name);
  return read<AdaptiveParameters>(object, name);
}

}  // namespace

template <class Type>
Type read(nb::handle object, const char* name) {
  if constexpr (std::same_as<Type, bool>) {
    if (!nb::isinstance<nb::bool_>(object)) refuse(object, name, "True or False");
    return nb::cast<bool>(object);
  } else if constexpr (std::integral<Type>) {
    using Limits = std::numeric_limits<Type>;
    return static_cast<Type>(read_integer(object, name, Limits::min(), Limits::max()));
  } else if constexpr (std::floating_point<Type>) {
    return static_cast<Type>(read_number(object, name));
  } else if constexpr (std::is_enum_v<Type>) {
    return static_cast<Type>(
        read_choice(object, name, {Names<Type>::all.begin(), Names<Type>::all.end()}));
  } else if constexpr (std::same_as<Type, std::string>) {
    return nb::str(object).c_str();
  } else if constexpr (is_a<Type, std::optional>) {
    return object.is_none() ? Type() : read<typename Type::value_type>(object, name);
  } else if constexpr (is_a<Type, std::vector>) {
    Type values;
    for (const nb::handle item : read_items(object, name))
      values.push_back(read<typename Type::value_type>(item, name));
    return values;
  } else if constexpr (std::same_as<Type, BackgroundParameters>) {
    return read_model(object, name);
  } else if constexpr (Tabled<Type>) {
    Type value{};
    read_fields(table_of(value), object, name, &value);
    return value;
  } else if constexpr (std::same_as<Type, Element>) {
    return Element(
        host_array(call_method(loaded_module("numpy"), "array", object, "uint8"), name, forms::grey)
            .view<const std::uint8_t>());
  } else if constexpr (Described<Type>) {
    const char* type = Fields<Type>::name;
    if (!nb::isinstance(object, python_class(type))) refuse(object, name, concat("a ", type));
    Type value{};
    Fields<Type>::each(value, [&]<class Field>(const char* key, Field& field) {
      field = read<Field>(object.attr(key), key);
    });
    return value;
  } else if constexpr (std::same_as<Type, Size>) {
    if (PySequence_Check(object.ptr()) != 0) return read_tuple<Size>(object, name);
    const int side = read<int>(object, name);
    return {side, side};
  } else if constexpr (Tuple<Type>) {
    return read_tuple<Type>(object, name);
  } else {
    return read_matrix<Type>(object, name);
  }
}

template <class Type>
nb::object write(const Type& value) {
  if constexpr (std::is_enum_v<Type>) {
    return nb::str(Names<Type>::all.at(static_cast<std::size_t>(value)));
  } else if constexpr (std::is_arithmetic_v<Type>) {
    return nb::cast(value);
  } else if constexpr (std::same_as<Type, std::string>) {
    return nb::steal(PyUnicode_DecodeUTF8(value.data(), std::ssize(value), "backslashreplace"));
  } else if constexpr (is_a<Type, std::optional>) {
    return value ? write(*value) : nb::none();
  } else if constexpr (Described<Type>) {
    nb::dict fields;
    Fields<Type>::each(value, [&](const char* key, auto& field) { fields[key] = write(field); });
    return call_with(python_class(Fields<Type>::name), nb::tuple(), fields);
  } else if constexpr (Tuple<Type>) {
    return std::apply([](auto&... part) { return nb::make_tuple(write(part)...); },
                      parts_of(value));
  } else {
    nb::list items;
    for (const auto& item : value) items.append(write(item));
    return nb::tuple(items);
  }
}

Value read_value(const Parameter& parameter, nb::handle object) {
  const char* name = parameter.name.c_str();
  if (object.is_none() && parameter.may_be_none) return {};
  switch (parameter.kind) {
    case ValueKind::flag:
      return read<bool>(object, name);
    case ValueKind::integer:
      return read<int>(object, name);
    case ValueKind::number:
      if (!parameter.choices.empty() && nb::isinstance<nb::str>(object))
        return read<std::string>(object, name);
      return read<double>(object, name);
    case ValueKind::choice:
      return parameter.choices[read_choice(object, name, parameter.choices)];
    case ValueKind::size:
      return read<Size>(object, name);
    case ValueKind::box:
      return read<Rect>(object, name);
    case ValueKind::taps:
      return read<std::vector<float>>(object, name);
    case ValueKind::matrix:
      return read<NumberRows>(object, name);
    case ValueKind::element:
      return read<Element>(object, name);
    case ValueKind::clean_up:
      return read<CleanUp>(object, name);
    case ValueKind::geometry:
      return read<DepthGeometry>(object, name);
    case ValueKind::weights:
      return read<ChannelWeights>(object, name);
    default:
      return read<BackgroundParameters>(object, name);
  }
}

nb::object write_value(const Value& value) {
  switch (value.kind()) {
    case ValueKind::flag:
      return write(value.as<bool>());
    case ValueKind::integer:
      return write(value.as<int>());
    case ValueKind::number:
      return write(value.as<double>());
    case ValueKind::choice:
      return write(value.as<std::string>());
    case ValueKind::size:
      return write(value.as<Size>());
    case ValueKind::box:
      return write(value.as<Rect>());
    case ValueKind::matrix: {
      const auto rows = value.as<NumberRows>();
      return rows.size() == 1 && rows[0].size() == 1 ? write(rows[0][0]) : write(rows);
    }
    default:
      return write(value.as<std::vector<float>>());
  }
}

namespace {

template <class Struct>
bool check_as(nb::handle object, const std::string& name) {
  if constexpr (Tabled<Struct>) {
    if (name != table_of(Struct{}).name) return false;
  } else {
    if (name != Fields<Struct>::name) return false;
  }
  const auto value = read<Struct>(object);
  if constexpr (requires { value.validate(); }) {
    value.validate();
  } else if constexpr (Tabled<Struct>) {
    check_fields(value);
  }
  return true;
}

template <class... Structs>
void check_as_one_of(nb::handle object, const std::string& name) {
  std::ignore = (check_as<Structs>(object, name) || ...);
}

}  // namespace

void bind_parameters(nb::module_& module) {
  module.def(
      "validate",
      check_as_one_of<BlockMatchParameters, SemiGlobalParameters, TileMatchParameters, Camera, Pose,
                      RectifiedCamera, StereoRig, DepthGeometry, Calibration, AdaptiveParameters,
                      Mog2Parameters, GmmParameters, CleanUp, MotionParameters, TrackerParameters,
                      LabelParameters, CutoutParameters, FaceParameters, TrainingParameters,
                      ChannelWeights, SaliencyParameters>);
}

#define BIFOVEA_CROSSES(...)                          \
  template __VA_ARGS__ read(nb::handle, const char*); \
  template nb::object write(const __VA_ARGS__&)

BIFOVEA_CROSSES(int);
BIFOVEA_CROSSES(double);
BIFOVEA_CROSSES(std::optional<double>);
BIFOVEA_CROSSES(std::vector<float>);
BIFOVEA_CROSSES(Size);
BIFOVEA_CROSSES(std::optional<Rect>);
BIFOVEA_CROSSES(Rgb);
BIFOVEA_CROSSES(FrameFormat);
BIFOVEA_CROSSES(Vector3);
BIFOVEA_CROSSES(Matrix3);
BIFOVEA_CROSSES(Camera);
BIFOVEA_CROSSES(Pose);
BIFOVEA_CROSSES(RectifiedCamera);
BIFOVEA_CROSSES(StereoRig);
BIFOVEA_CROSSES(DepthGeometry);
BIFOVEA_CROSSES(Calibration);
BIFOVEA_CROSSES(CleanUp);
BIFOVEA_CROSSES(Mark);
BIFOVEA_CROSSES(std::vector<Stroke::Point>);
BIFOVEA_CROSSES(Cascade::Kind);
BIFOVEA_CROSSES(SaliencyChannel);
template nb::object write(const DeviceInfo&);
template BlockMatchParameters read(nb::handle, const char*);
template SemiGlobalParameters read(nb::handle, const char*);
template TileMatchParameters read(nb::handle, const char*);
template BackgroundParameters read(nb::handle, const char*);
template MotionParameters read(nb::handle, const char*);
template TrackerParameters read(nb::handle, const char*);
template LabelParameters read(nb::handle, const char*);
template CutoutParameters read(nb::handle, const char*);
template FaceParameters read(nb::handle, const char*);
template TrainingParameters read(nb::handle, const char*);
template SaliencyParameters read(nb::handle, const char*);

}  // namespace bifovea::python
