// The envelope of everything that is saved. A section is three lines, "bifovea KIND VERSION", the
// payload's length and its checksum, and then the payload. Sections may follow one another.
#pragma once

#include <bifovea/error.hpp>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>

namespace bifovea {

inline constexpr std::string_view saved_state_magic = "bifovea ";

std::string seal(std::string_view kind, int version, std::string_view payload);

/// The payload of the section of this kind. Throws a FileError if there is none, if it is damaged,
/// or if its version is another.
std::string_view unseal(std::string_view saved, std::string_view kind, int version);

/// Throws a FileError unless these are whole sections. It does not look into them, and so is quick.
void check_envelope(std::string_view saved);

/// For values with no padding. They are stored as they lie in memory, little-endian.
template <class Value>
std::string_view bytes_of(const Value& value) {
  static_assert(std::is_trivially_copyable_v<Value>);
  return {reinterpret_cast<const char*>(&value), sizeof(Value)};
}

template <class Value>
Value take_value(std::string_view& payload) {
  if (payload.size() < sizeof(Value)) throw FileError("the saved state is too short");
  Value value;
  std::memcpy(&value, payload.data(), sizeof(Value));
  payload.remove_prefix(sizeof(Value));
  return value;
}

}  // namespace bifovea
