// Python values to C++ and back, with errors that name the parameter.
#include <limits>

#include "python/core/bindings.hpp"
#include "python/core/fields.hpp"

namespace bifovea::python {
namespace {

using detail::concat;

template <class Value, template <class...> class Template>
constexpr bool is_a = false;
template <template <class...> class Template, class... Parts>
constexpr bool is_a<Template<Parts...>, Template> = true;

template <class Value>
concept Described = requires {
  Fields<Value>::name;
};
template <class Value>
concept Tuple = requires(Value value) {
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

std::size_t read_choice(nb::handle object, const char* name, std::span<const char* const> names) {
  std::string choices;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (nb::isinstance<nb::str>(object) && object.equal(nb::str(names[i]))) return i;
    choices += concat(i == 0 ? "" : i + 1 < names.size() ? ", " : " or ", '\'', names[i], '\'');
  }
  throw ParameterError(refusal(object, name, choices));
}

nb::list read_items(nb::handle object, const char* name, std::optional<std::size_t> count = {}) {
  const bool listed = PySequence_Check(object.ptr()) != 0 && !nb::isinstance<nb::str>(object);
  if (listed && (!count || nb::len(object) == *count)) return nb::list(object);
  refuse(object, name, count ? concat("a sequence of ", *count, " values") : "a sequence");
}

template <class Value>
Value read_tuple(nb::handle object, const char* name) {
  Value value{};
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

BackgroundParameters read_model(nb::handle object, const char* name) {
  const auto is = [&](const char* type) { return nb::isinstance(object, python_class(type)); };
  if (is(Fields<Mog2Parameters>::name)) return read<Mog2Parameters>(object, name);
  if (is(Fields<GmmParameters>::name)) return read<GmmParameters>(object, name);
  return read<AdaptiveParameters>(object, name);
}

}  // namespace

template <class Value>
Value read(nb::handle object, const char* name) {
  if constexpr (std::same_as<Value, bool>) {
    if (!nb::isinstance<nb::bool_>(object)) refuse(object, name, "True or False");
    return nb::cast<bool>(object);
  } else if constexpr (std::integral<Value>) {
    using Limits = std::numeric_limits<Value>;
    return static_cast<Value>(read_integer(object, name, Limits::min(), Limits::max()));
  } else if constexpr (std::floating_point<Value>) {
    return static_cast<Value>(read_number(object, name));
  } else if constexpr (std::is_enum_v<Value>) {
    return static_cast<Value>(read_choice(object, name, Names<Value>::all));
  } else if constexpr (std::same_as<Value, std::string>) {
    return nb::str(object).c_str();
  } else if constexpr (is_a<Value, std::optional>) {
    return object.is_none() ? Value() : read<typename Value::value_type>(object, name);
  } else if constexpr (is_a<Value, std::vector>) {
    Value values;
    for (const nb::handle item : read_items(object, name))
      values.push_back(read<typename Value::value_type>(item, name));
    return values;
  } else if constexpr (std::same_as<Value, BackgroundParameters>) {
    return read_model(object, name);
  } else if constexpr (Described<Value>) {
    const char* type = Fields<Value>::name;
    if (!nb::isinstance(object, python_class(type))) refuse(object, name, concat("a ", type));
    Value value{};
    Fields<Value>::each(value, [&]<class Field>(const char* key, Field& field) {
      field = read<Field>(object.attr(key), key);
    });
    return value;
  } else if constexpr (std::same_as<Value, Size>) {
    if (PySequence_Check(object.ptr()) != 0) return read_tuple<Size>(object, name);
    const int side = read<int>(object, name);
    return {side, side};
  } else if constexpr (Tuple<Value>) {
    return read_tuple<Value>(object, name);
  } else {
    return read_matrix<Value>(object, name);
  }
}

template <class Value>
nb::object write(const Value& value) {
  if constexpr (std::is_enum_v<Value>) {
    return nb::str(Names<Value>::all.at(static_cast<std::size_t>(value)));
  } else if constexpr (std::is_arithmetic_v<Value>) {
    return nb::cast(value);
  } else if constexpr (std::same_as<Value, std::string>) {
    return nb::steal(PyUnicode_DecodeUTF8(value.data(), std::ssize(value), "backslashreplace"));
  } else if constexpr (is_a<Value, std::optional>) {
    return value ? write(*value) : nb::none();
  } else if constexpr (is_a<Value, std::variant>) {
    return std::visit([](const auto& one) { return write(one); }, value);
  } else if constexpr (Described<Value>) {
    nb::dict fields;
    Fields<Value>::each(value, [&](const char* key, auto& field) { fields[key] = write(field); });
    return call_with(python_class(Fields<Value>::name), nb::tuple(), fields);
  } else if constexpr (Tuple<Value>) {
    return std::apply([](auto&... part) { return nb::make_tuple(write(part)...); },
                      parts_of(value));
  } else {
    nb::list items;
    for (const auto& item : value) items.append(write(item));
    return nb::tuple(items);
  }
}

namespace {

template <class Struct>
void check(const Struct& value) {
  if constexpr (requires { value.validate(); }) {
    value.validate();
  } else if constexpr (std::convertible_to<Struct, BackgroundParameters>) {
    validate(value);
  } else if constexpr (std::same_as<Struct, MotionParameters>) {
    LabelParameters{.min_area = value.min_area}.validate();
  } else if constexpr (std::same_as<Struct, TrackerParameters>) {
    std::ignore = Tracker(value);
  }
}

template <class... Structs>
struct Catalogue {
  static void validate(nb::handle object, const std::string& name) {
    ((name == Fields<Structs>::name ? check(read<Structs>(object)) : void()), ...);
  }

  /// For the test that holds Python's defaults to these.
  static nb::object defaults(const std::string& name) {
    nb::object found = nb::none();
    ((name == Fields<Structs>::name ? void(found = write(Structs{})) : void()), ...);
    return found;
  }
};

using Known = Catalogue<BlockMatchParameters, SemiGlobalParameters, TileMatchParameters, Camera,
                        Pose, RectifiedCamera, StereoRig, DepthGeometry, Calibration,
                        AdaptiveParameters, Mog2Parameters, GmmParameters, CleanUp,
                        MotionParameters, TrackerParameters, LabelParameters, CutoutParameters,
                        FaceParameters, TrainingParameters, ChannelWeights, SaliencyParameters>;

}  // namespace

void bind_parameters(nb::module_& module) {
  module.def("validate", Known::validate);
  module.def("defaults", Known::defaults);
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
BIFOVEA_CROSSES(BlockMatchParameters);
BIFOVEA_CROSSES(SemiGlobalParameters);
BIFOVEA_CROSSES(TileMatchParameters);
BIFOVEA_CROSSES(Camera);
BIFOVEA_CROSSES(Pose);
BIFOVEA_CROSSES(RectifiedCamera);
BIFOVEA_CROSSES(StereoRig);
BIFOVEA_CROSSES(DepthGeometry);
BIFOVEA_CROSSES(Calibration);
BIFOVEA_CROSSES(BackgroundParameters);
BIFOVEA_CROSSES(MotionParameters);
BIFOVEA_CROSSES(TrackerParameters);
BIFOVEA_CROSSES(LabelParameters);
BIFOVEA_CROSSES(CleanUp);
BIFOVEA_CROSSES(Morphology::Operation);
BIFOVEA_CROSSES(CutoutParameters);
BIFOVEA_CROSSES(Mark);
BIFOVEA_CROSSES(std::vector<Stroke::Point>);
BIFOVEA_CROSSES(Cascade::Kind);
BIFOVEA_CROSSES(FaceParameters);
BIFOVEA_CROSSES(TrainingParameters);
BIFOVEA_CROSSES(SaliencyParameters);
BIFOVEA_CROSSES(SaliencyChannel);
template nb::object write(const DeviceInfo&);

}  // namespace bifovea::python
