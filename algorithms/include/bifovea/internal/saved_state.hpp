// The envelope of everything that is saved. A section is three lines, "bifovea KIND VERSION", the
// payload's length and its checksum, and then the payload. Sections may follow one another.
#pragma once

#include <bifovea/error.hpp>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace bifovea {

inline constexpr std::string_view saved_state_magic = "bifovea ";

std::string seal(std::string_view kind, int version, std::string_view payload);

/// The payload of the section of this kind. Throws a FileError if there is none, if it is damaged,
/// or if its version is another.
std::string_view unseal(std::string_view saved, std::string_view kind, int version);

bool has_section(std::string_view saved, std::string_view kind);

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

/// Its length, and then its values.
template <class Value>
std::string bytes_of_list(const std::vector<Value>& values) {
  std::string bytes(bytes_of(std::uint64_t{values.size()}));
  for (const Value& value : values) bytes += bytes_of(value);
  return bytes;
}

template <class Value>
std::vector<Value> take_list(std::string_view& payload) {
  std::vector<Value> values;
  for (auto left = take_value<std::uint64_t>(payload); left > 0; --left)
    values.push_back(take_value<Value>(payload));
  return values;
}

/// Far from overflow, however long the run goes on.
inline bool is_saved_count(std::int64_t count) {
  return count >= 0 && count <= std::int64_t{1} << 60;
}

}  // namespace bifovea
