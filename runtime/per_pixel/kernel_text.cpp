// The macros that kernels_cl/runtime/per_pixel.cl is compiled with. Each term of an expression
// becomes a statement, and nothing that a user wrote reaches the compiler as text.
#include <bit>

#include "per_pixel/joined_steps.hpp"

namespace bifovea::detail {
namespace {

struct Code {
  std::string text;
  bool is_float;
};

Code loaded(ElementType element, const std::string& stored) {
  return {concat("LOAD(", macro_for(element), ", ", stored, ')'), kind_of(element) == 'f'};
}

std::string converted(const Code& value, ElementType element) {
  if (element == ElementType::boolean) return concat(value.text, " != 0");
  return concat("CONVERT(", value.is_float ? "f32" : "i32", ", ", macro_for(element), ", ",
                value.text, ')');
}

void add_reduction(Macros& macros, Reduction reduction, bool of_floats) {
  macros["TOTAL"] = of_floats ? "float" : "long";
  if (reduction == Reduction::sum || reduction == Reduction::count) {
    macros["NO_TOTAL"] = "0";
    macros["JOIN(a, b)"] = "((a) + (b))";
  } else if (of_floats) {
    macros["NO_TOTAL"] = "EXACT_NAN";
    macros["JOIN(a, b)"] = reduction == Reduction::least ? "lesser(a, b)" : "greater(a, b)";
  } else {
    macros["NO_TOTAL"] = reduction == Reduction::least ? "0x7fffffff" : "(-0x7fffffff - 1)";
    macros["JOIN(a, b)"] =
        concat(reduction == Reduction::least ? "min" : "max", "((int)(a), (int)(b))");
  }
}

}  // namespace

/// Writes the statements of one step.
class JoinedSteps::Writer {
 public:
  Writer(const JoinedSteps& all, std::size_t step)
      : all_(all), step_(step), expression_(*all.steps_[step]->expression) {}

  std::string statements() {
    std::string text;
    for (const Expression::Term& term : expression_.terms) {
      position_ = term.position;
      const Code code = std::visit([&](const auto& what) { return code_of(what); }, term.what);
      terms_.push_back({concat('s', step_, '_', terms_.size()), code.is_float});
      text += concat(code.is_float ? "const float " : "const int ", terms_.back().text, " = ",
                     code.text, "; ");
    }
    const ElementType element = all_.steps_[step_]->shape.pixel.element;
    return concat(text, "const STORED_TYPE(", macro_for(element), ") s", step_, " = ",
                  converted(terms_.back(), element), "; ");
  }

 private:
  static Code code_of(int whole) {
    return {concat("(int)", std::bit_cast<unsigned>(whole), 'u'), false};
  }
  static Code code_of(float real) {
    return {concat("as_float(", std::bit_cast<unsigned>(real), "u)"), true};
  }

  [[nodiscard]] std::string integer(std::size_t term, const char* what) const {
    if (terms_[term].is_float)
      expression_.refuse(position_, concat(what, " must be an integer; int() makes one"));
    return terms_[term].text;
  }

  [[nodiscard]] Code code_of(const Expression::Read& read) const {
    const auto [index, is_a_step] = all_.origins_[step_][read.name];
    if (is_a_step) return loaded(all_.steps_[index]->shape.pixel.element, concat('s', index));
    const Parameter& parameter = all_.parameters_[index];
    const auto* array = std::get_if<DeviceArray>(&parameter.operand);
    if (array == nullptr)
      return {concat('p', index), std::holds_alternative<float>(parameter.operand)};
    const auto [element, channels] = array->pixel();
    if (parameter.is_in_runs) return loaded(element, concat('p', index, "_element"));

    const std::string offset = read.offset ? concat(integer(read.offset->first, "an offset"), ", ",
                                                    integer(read.offset->second, "an offset"))
                                           : "0, 0";
    const std::string channel = read.channel ? concat("clamp(", integer(*read.channel, "a channel"),
                                                      ", 0, ", channels - 1, ')')
                                : channels == 1 ? "0"
                                                : "own_channel";
    return loaded(
        element, concat("ELEMENT_NEAR(p", index, ", ", channels, ", ", offset, ", ", channel, ')'));
  }

  [[nodiscard]] Code code_of(const Expression::Call& call) const {
    const PixelFunction& function = *call.function;
    const bool on_floats =
        function.on_integers.empty() || std::ranges::any_of(call.arguments, [&](std::size_t term) {
          return terms_[term].is_float;
        });
    const std::string_view form = on_floats ? function.on_floats : function.on_integers;
    if (form.empty())
      expression_.refuse(position_, concat(function.name, " needs integers; int() makes one"));
    std::string text;
    for (std::size_t at = 0; at < form.size(); ++at) {
      text += form[at] != '$' ? std::string(1, form[at])
                              : concat(on_floats ? "(float)" : "",
                                       terms_[call.arguments[form[++at] - '0']].text);
    }
    return {text, on_floats && function.gives == PixelFunction::Gives::like_its_arguments};
  }

  const JoinedSteps& all_;
  std::size_t step_;
  const Expression& expression_;
  std::vector<Code> terms_;
  std::size_t position_ = 0;
};

Macros JoinedSteps::macros() const {
  std::string compute, declared, inputs, results;
  for (std::size_t step = 0; step < steps_.size(); ++step)
    compute += Writer(*this, step).statements();

  for (std::size_t index = 0; index < parameters_.size(); ++index) {
    const auto& [operand, is_written, is_in_runs] = parameters_[index];
    declared += index > 0 ? ", " : "";
    const auto* array = std::get_if<DeviceArray>(&operand);
    if (array == nullptr) {
      declared += concat(std::holds_alternative<int>(operand) ? "int p" : "float p", index);
      continue;
    }
    const std::string type = macro_for(array->pixel().element);
    declared += concat("ARRAY(", is_written ? "" : "const ", "stored_", type, ", p", index, ')');
    const int words = run_ * bytes_in(array->pixel().element) / 4;
    const std::string entry =
        concat("DO(", type, ", uint", words > 1 ? concat(words) : "", ", p", index, ") ");
    if (is_in_runs) (is_written ? results : inputs) += entry;
    for (std::size_t step = 0; is_written && step < steps_.size(); ++step) {
      if (is_same_array(*steps_[step]->result, *array))
        compute += concat("const stored_", type, " p", index, "_element = s", step, "; ");
    }
  }

  Macros macros{{"EACH_INPUT(DO)", inputs}, {"EACH_RESULT(DO)", results}};
  if (reduction_) {
    add_reduction(macros, *reduction_, totals_floats());
    declared += ", GLOBAL TOTAL* group_totals";
    compute += concat("total = JOIN(total, ", loaded(steps_[0]->shape.pixel.element, "s0").text,
                      reduction_ == Reduction::count ? " != 0);" : ");");
  }
  macros["PARAMETERS"] = declared;
  macros["COMPUTE"] = compute;
  return macros;
}

}  // namespace bifovea::detail
