#include "cli/common/parameter_flags.hpp"

#include <CLI/CLI.hpp>

#include <bifovea/internal/text.hpp>

#include "cli/common/values.hpp"

namespace bifovea::cli {
namespace {

constexpr std::string_view heading_start = "Options of ";

/// The parameters behind one flag, by their methods.
using Takers = std::vector<std::pair<std::string, const Parameter*>>;

/// What `say` gives for them all, or else for each by name: "bm 15, sgm 10".
std::string for_each_method(const Takers& takers,
                            const std::function<std::string(const Parameter&)>& say) {
  std::string each;
  bool is_shared = true;
  for (const auto& [method, parameter] : takers) {
    const std::string own = say(*parameter);
    is_shared = is_shared && own == say(*takers[0].second);
    if (!own.empty()) each += detail::concat(each.empty() ? "" : ", ", method, ' ', own);
  }
  return is_shared ? say(*takers[0].second) : each;
}

CLI::Option* add_flag_for(CLI::App& parser, const Takers& takers,
                          std::optional<std::string>& word) {
  const Parameter& first = *takers[0].second;
  std::string help = first.flag_help.empty() ? first.help : first.flag_help;
  if (first.kind == ValueKind::flag) {
    const std::string opposite = Value(!first.default_value.as<bool>()).text();
    return parser.add_flag_callback(
        first.flag, [&word, opposite] { word = opposite; }, help);
  }
  const std::string rules = for_each_method(takers, &Parameter::rules);
  if (!rules.empty() && first.kind != ValueKind::choice) help += " (" + rules + ')';
  return parser.add_option(first.flag, word, help)
      ->type_name(form_of(first))
      ->default_str(for_each_method(
          takers, [](const Parameter& one) { return with_dashes(one.default_value.text()); }));
}

}  // namespace

void ParameterFlags::add(CLI::App& parser, const ParameterTable& table) {
  add(parser, "", {{"", table}});
}

void ParameterFlags::add(CLI::App& parser, const std::string& selector,
                         const std::vector<Method>& methods) {
  std::vector<std::string> flags;
  std::map<std::string, Takers> takers;
  for (const Method& method : methods) {
    for (const Parameter& parameter : method.table.parameters) {
      if (parameter.flag.empty()) continue;
      if (!takers.contains(parameter.flag)) flags.push_back(parameter.flag);
      takers[parameter.flag].emplace_back(method.name, &parameter);
    }
  }
  for (const std::string& flag : flags) {
    CLI::Option* option = add_flag_for(parser, takers[flag], words_[flag]);
    std::vector<std::string> names;
    for (const auto& taker : takers[flag]) names.push_back(taker.first);
    if (!selector.empty()) option->group(options_of(selector, names));
  }
}

void ParameterFlags::fill(const ParameterTable& table, void* parameters) const {
  for (const Parameter& parameter : table.parameters) {
    if (parameter.flag.empty()) continue;
    if (const auto& word = words_.at(parameter.flag))
      parameter.set(parameters, parse_value(parameter, parameter.flag, *word));
  }
}

std::string options_of(const std::string& selector, const std::vector<std::string>& methods) {
  std::string heading = detail::concat(heading_start, selector, ' ', methods.at(0));
  for (const std::string& method : std::span(methods).subspan(1)) heading += " and " + method;
  return heading;
}

void refuse_foreign_options(const CLI::App& parser, const std::string& selector,
                            const std::string& method) {
  for (const CLI::Option* option : parser.get_options()) {
    const std::string& heading = option->get_group();
    if (option->count() == 0 || !heading.starts_with(detail::concat(heading_start, selector)) ||
        detail::contains(heading + ' ', ' ' + method + ' '))
      continue;
    throw ParameterError(detail::concat(option->get_name(), " applies to ",
                                        heading.substr(heading_start.size()), ", not to ", method));
  }
}

}  // namespace bifovea::cli
