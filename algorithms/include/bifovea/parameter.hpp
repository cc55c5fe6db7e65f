// A parameter, described once. Its checks, its Python keyword, its flag and its line in the manual
// all come from that description.
//
//     Parameter("block", &BlockMatchParameters::block, "The side of the window").from(5, 255).odd()
#pragma once

#include <any>
#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <bifovea/background.hpp>

namespace bifovea {

struct ChannelWeights;
struct CleanUp;
struct DepthGeometry;

/// Rows of numbers, all of one length: `NumberRows{{1, 0, 5}, {0, 1, 3}}`.
using NumberRows = std::vector<std::vector<double>>;

/// What a parameter may be. Each stands for the C++ type that Value takes in the same place below.
enum class ValueKind {
  flag,
  integer,
  number,
  choice,
  size,
  box,
  taps,
  matrix,
  element,
  clean_up,
  geometry,
  weights,
  model
};

/// A parameter's value, or none.
class Value {
 public:
  Value() = default;
  Value(bool flag);
  Value(int integer);
  Value(double number);
  Value(std::string choice);
  Value(Size size);
  Value(Rect box);
  Value(std::vector<float> taps);
  Value(NumberRows matrix);
  Value(const HostImage<std::uint8_t>& element);
  Value(const CleanUp& clean_up);
  Value(const DepthGeometry& geometry);
  Value(const ChannelWeights& weights);
  Value(const BackgroundParameters& model);

  /// A float becomes the double that prints the same: 0.9, and not 0.89999998.
  Value(float number);
  Value(const char* choice) : Value(std::string(choice)) {}
  template <class T>
  Value(const std::optional<T>& maybe) : Value(maybe ? Value(*maybe) : Value()) {}

  [[nodiscard]] bool has_value() const { return held_.has_value(); }
  /// Only if it has a value.
  [[nodiscard]] ValueKind kind() const { return kind_; }

  template <class T>
  [[nodiscard]] T as() const {
    if constexpr (std::is_same_v<T, float>) {
      return static_cast<float>(as<double>());
    } else if constexpr (requires(T maybe) { maybe.has_value(); }) {
      return has_value() ? T(as<typename T::value_type>()) : T();
    } else {
      return std::any_cast<T>(held_);
    }
  }

  /// As the command line takes it. Empty for none, and for the kinds from `box` on but `matrix`.
  [[nodiscard]] std::string text() const;

 private:
  ValueKind kind_ = ValueKind::flag;
  std::any held_;
};

/// Values by the names of their parameters.
using Settings = std::map<std::string, Value, std::less<>>;

class Parameter {
 public:
  /// An operation's parameter, with its default.
  Parameter(std::string_view called, Value by_default, std::string_view explained);
  /// One that must be given, and one that may have no value.
  static Parameter required(std::string_view name, ValueKind kind, std::string_view help);
  static Parameter optional(std::string_view name, ValueKind kind, std::string_view help);

  /// A field of a struct, whose default it takes.
  template <class Struct, class Field>
  Parameter(std::string_view called, Field Struct::*field, std::string_view explained)
      : Parameter(called, Struct{}.*field, explained) {
    if constexpr (requires(Field maybe) { maybe.has_value(); }) {
      kind = Value(typename Field::value_type{}).kind();
      may_be_none = true;
    }
    get = [field](const void* object) { return Value(static_cast<const Struct*>(object)->*field); };
    set = [field](void* object, const Value& value) {
      static_cast<Struct*>(object)->*field = value.as<Field>();
    };
  }

  /// A field that is an enumeration. `names` are those of its values, in their order.
  template <class Struct, class Enum>
  Parameter(std::string_view called, Enum Struct::*field, const std::vector<std::string>& names,
            std::string_view explained)
      : Parameter(called, names.at(static_cast<int>(Struct{}.*field)), explained) {
    choices = names;
    get = [field, names](const void* object) {
      const auto place = static_cast<std::size_t>(static_cast<const Struct*>(object)->*field);
      return Value(place < names.size() ? names[place] : std::to_string(place));
    };
    set = [field, names](void* object, const Value& value) {
      static_cast<Struct*>(object)->*field =
          static_cast<Enum>(std::ranges::find(names, value.as<std::string>()) - names.begin());
    };
  }

  // Each of these adds to the description, and returns it.

  /// The range of a number, or of both sides of a size.
  Parameter& from(double least, double most);
  Parameter& at_least(int least);
  /// 0 is allowed too.
  Parameter& or_zero();
  Parameter& odd();
  Parameter& only(std::vector<int> allowed);
  /// The names of a choice, or those that a number may be in place of a value.
  Parameter& among(std::vector<std::string> names);
  /// What an error calls it, such as "the block size". By default that is its name.
  Parameter& known_as(std::string_view words);
  /// By default the flag is the name with dashes, and --no-NAME for a switch that starts on.
  Parameter& with_flag(std::string_view option, std::string_view its_help = {});
  /// No flag is generated for it. The command may define one by hand.
  Parameter& without_flag();
  /// Python takes it only by name.
  Parameter& by_keyword();

  /// Such as "odd, from 5 to 255". It may be empty.
  [[nodiscard]] std::string rules() const;
  /// Returns the value in this parameter's kind: an integer may stand for a number, a square size
  /// or a square element, and a number or taps for a matrix of one row. Throws a ParameterError if
  /// it breaks the rules.
  [[nodiscard]] Value checked(Value value) const;

  std::string name;
  std::string help;
  ValueKind kind;
  Value default_value;
  bool is_required = false;
  bool may_be_none = false;
  double lowest = -std::numeric_limits<double>::infinity();
  double highest = std::numeric_limits<double>::infinity();
  bool allows_zero = false;
  bool is_odd = false;
  std::vector<int> integers;
  std::vector<std::string> choices;
  std::string noun;
  std::string flag;
  std::string flag_help;
  bool is_keyword = false;
  /// For a field: they take the address of its struct.
  std::function<Value(const void*)> get;
  std::function<void(void*, const Value&)> set;

 private:
  void check_number(double number) const;
};

/// Checks `given`, and adds a default for each parameter that it lacks. Errors name `owner`.
Settings settle(std::string_view owner, const std::vector<Parameter>& parameters, Settings given);

}  // namespace bifovea
