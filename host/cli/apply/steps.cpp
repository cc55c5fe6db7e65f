#include "cli/apply/steps.hpp"

#include <exception>
#include <nlohmann/json.hpp>

#include <bifovea/internal/text.hpp>

#include "cli/common/console.hpp"
#include "cli/common/numbers.hpp"
#include "cli/common/values.hpp"

namespace bifovea::cli {
namespace {

using detail::concat;

/// Whether it turns one picture into one array.
bool is_step(const Operation& operation) {
  return operation.inputs.size() == 1 && !operation.gives_list && !operation.build_table &&
         std::ranges::count(operation.inputs[0].elements, ElementType::u8) > 0;
}

const Operation& step_named(const std::string& name) {
  std::vector<std::string> names;
  for (const Operation& operation : operations()) {
    if (!is_step(operation)) continue;
    if (operation.name == with_underscores(name)) return operation;
    names.push_back(operation.name);
  }
  throw ParameterError(concat("there is no step \"", name, "\"; it must be ", detail::one_of(names),
                              "\nSee: bifovea apply --list"));
}

/// NAME=VALUE between commas. A word with no name goes on with a list, or else is the value of the
/// next parameter.
std::map<std::string, std::string> words_by_name(const Operation& operation,
                                                 std::string_view text) {
  const std::vector<Parameter>& parameters = operation.parameters;
  std::map<std::string, std::string> words;
  auto next = parameters.begin();
  std::string* list = nullptr;
  for (const std::string_view word : split(text, ',')) {
    const std::size_t equals = word.find('=');
    const bool is_named = equals != std::string_view::npos;
    if (!is_named && list != nullptr) {
      *list += concat(',', word);
      continue;
    }
    if (!is_named && next == parameters.end())
      throw ParameterError(concat(operation.name, " has no parameter left for \"", word, '"'));
    const std::string name =
        is_named ? with_underscores(std::string(word.substr(0, equals))) : next->name;
    const auto [entry, is_new] = words.emplace(name, word.substr(is_named ? equals + 1 : 0));
    if (!is_new) throw ParameterError(concat(operation.name, " is given ", name, " twice"));
    next = std::ranges::find(parameters, name, &Parameter::name);
    const bool is_list = next != parameters.end() &&
                         (next->kind == ValueKind::taps || next->kind == ValueKind::matrix ||
                          next->kind == ValueKind::clean_up);
    list = is_list ? &entry->second : nullptr;
    if (next != parameters.end()) ++next;
  }
  return words;
}

/// Checks the rules between parameters before any work, on a small picture of each type in turn.
/// Its size suits every layout of YUV.
Settings tried_settings(const Operation& operation, const Settings& settings) {
  std::exception_ptr first_refusal;
  for (const PixelType pixel : operation.inputs[0].pixel_types()) {
    try {
      const Operation::Job job = operation.job_for({{pixel, {2, 3}}}, settings);
      operation.results(job);
      return job.settings;
    } catch (const ParameterError&) {
      if (!first_refusal) first_refusal = std::current_exception();
    }
  }
  std::rethrow_exception(first_refusal);
}

std::string line_for(const Parameter& parameter) {
  const std::string rules = parameter.choices.empty() ? parameter.rules() : "";
  const std::string by_default = parameter.default_value.text();
  return concat("    ", parameter.name, '=', form_of(parameter), "  ", parameter.help,
                rules.empty() ? "" : "; " + rules,
                parameter.is_required ? " (required)"
                : by_default.empty()  ? ""
                                      : " (" + by_default + ')',
                '\n');
}

}  // namespace

Step parse_step(const std::string& word) {
  const std::size_t colon = word.find(':');
  const Operation& operation = step_named(word.substr(0, colon));
  Settings settings;
  if (colon != std::string::npos) {
    for (const auto& [name, text] : words_by_name(operation, word.substr(colon + 1))) {
      const auto parameter = std::ranges::find(operation.parameters, name, &Parameter::name);
      // A name that is unknown is refused below.
      settings[name] = parameter == operation.parameters.end()
                           ? Value()
                           : parse_value(*parameter, concat(operation.name, "'s ", name), text);
    }
  }
  return {&operation, tried_settings(operation, settings)};
}

void list_steps(bool as_json) {
  std::string text;
  auto steps = nlohmann::ordered_json::array();
  for (const Operation& operation : operations()) {
    if (!is_step(operation)) continue;
    text += concat(operation.name, ": ", operation.summary, '\n');
    auto parameters = nlohmann::ordered_json::array();
    for (const Parameter& parameter : operation.parameters) {
      text += line_for(parameter);
      parameters.push_back({{"name", parameter.name},
                            {"form", form_of(parameter)},
                            {"help", parameter.help},
                            {"rules", parameter.rules()},
                            {"default", parameter.default_value.text()},
                            {"required", parameter.is_required}});
    }
    steps.push_back(
        {{"name", operation.name}, {"summary", operation.summary}, {"parameters", parameters}});
  }
  as_json ? print_json({{"steps", steps}}) : print(text);
}

}  // namespace bifovea::cli
