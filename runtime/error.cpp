#include <bifovea/error.hpp>

namespace bifovea::detail {

void require_range(const char* what, long long value, long long lowest, long long highest) {
  if (value < lowest || value > highest) {
    throw ParameterError(concat(what, " must be from ", lowest, " to ", highest, ", not ", value));
  }
}

}  // namespace bifovea::detail
