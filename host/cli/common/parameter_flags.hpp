// A command's flags for an algorithm's parameters, made from their descriptions.
//
//     flags.add(parser, table_of(LabelParameters{}));
//     ...
//     const LabelParameters parameters = flags.given<LabelParameters>();
#pragma once

#include <bifovea/internal/parameter_tables.hpp>

#include "cli/common/command.hpp"

namespace bifovea::cli {

class ParameterFlags {
 public:
  /// One value of an option such as --model, and the parameters that it brings.
  struct Method {
    std::string name;
    const ParameterTable& table;
  };

  void add(CLI::App& parser, const ParameterTable& table);
  /// Methods share a flag of one name. Each is listed under the methods that take it.
  void add(CLI::App& parser, const std::string& selector, const std::vector<Method>& methods);

  /// The defaults, with what was given on top. It is not validated.
  template <class Struct>
  [[nodiscard]] Struct given() const {
    Struct parameters;
    fill(table_of(parameters), &parameters);
    return parameters;
  }

 private:
  void fill(const ParameterTable& table, void* parameters) const;

  std::map<std::string, std::optional<std::string>> words_;  ///< By flag.
};

/// The heading of the options that only these values of `selector` take.
std::string options_of(const std::string& selector, const std::vector<std::string>& methods);

/// Throws a ParameterError if an option was given whose heading does not name `method`.
void refuse_foreign_options(const CLI::App& parser, const std::string& selector,
                            const std::string& method);

}  // namespace bifovea::cli
