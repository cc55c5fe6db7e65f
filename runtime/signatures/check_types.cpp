// Only what must give a wrong result is refused. An int passes for a uint, and 0 for a float,
// since their bits are the same; a buffer may be read in wider or narrower words than it holds.
#include <algorithm>

#include "signatures/signature.hpp"

namespace bifovea::signatures {
namespace {

using detail::Argument;
using detail::concat;
using detail::Numbers;

bool holds_other_numbers(const Argument& argument, const Type& type) {
  return argument.numbers != Numbers::unknown && type.numbers != Numbers::unknown &&
         argument.numbers != type.numbers;
}

bool value_suits(const Argument& argument, const Type& type, bool takes_addresses) {
  if (type.is_pointer) return takes_addresses && argument.value_bytes == sizeof(void*);
  if (type.bytes != 0 && type.bytes != argument.value_bytes) return false;
  return !holds_other_numbers(argument, type) || argument.value == decltype(argument.value){};
}

bool memory_suits(const Argument& argument, const Parameter& parameter, bool takes_addresses) {
  const Type& type = parameter.type;
  if (!type.is_pointer) {
    if (type.numbers == Numbers::unknown) return true;
    return takes_addresses && type.numbers == Numbers::integers && type.bytes == sizeof(void*);
  }
  const bool counts_in_channels = parameter.is_image && argument.channel_bytes != 0;
  if (counts_in_channels && type.bytes != 0 && type.bytes != argument.channel_bytes) return false;
  // Kernels copy, clear and reinterpret floats as unsigned words.
  return !holds_other_numbers(argument, type) || (type.is_unsigned && !parameter.is_computed_with);
}

std::string describe(const Parameter& parameter) {
  if (parameter.is_image) return concat("IMAGE(", parameter.type_name, ", ", parameter.name, ')');
  return concat(parameter.type_name, parameter.type.is_pointer ? "* " : " ", parameter.name);
}

std::string describe(const Argument& argument) {
  constexpr std::array one{"value", "integer", "float"};
  const char* kind = one[static_cast<int>(argument.numbers)];
  if (!argument.allocation) return concat("a ", argument.value_bytes, "-byte ", kind);
  if (argument.channel_bytes == 0) return concat("a buffer of ", kind, 's');
  return concat("an image of ", 8 * argument.channel_bytes, "-bit ", kind, 's');
}

}  // namespace

void check_types(const std::string& kernel, const Signature& signature,
                 std::span<const Argument> arguments, bool takes_addresses) {
  for (std::size_t i = 0; i < signature.size(); ++i) {
    const Argument& argument = arguments[i];
    if (argument.allocation ? memory_suits(argument, signature[i], takes_addresses)
                            : value_suits(argument, signature[i].type, takes_addresses)) {
      continue;
    }
    throw ParameterError(concat("argument ", i, " of kernel ", kernel, " is declared as `",
                                describe(signature[i]), "`, but was given ", describe(argument)));
  }
}

}  // namespace bifovea::signatures
