#include <bifovea/internal/saved_state.hpp>

#include <charconv>

#include <bifovea/internal/checksum.hpp>

namespace bifovea {
namespace {

using detail::concat;

std::string_view take_until(std::string_view& bytes, char end) {
  constexpr std::size_t longest = 40;
  const std::size_t length = bytes.substr(0, longest).find(end);
  if (length == std::string_view::npos) throw FileError("the saved state is truncated or damaged");
  const std::string_view text = bytes.substr(0, length);
  bytes.remove_prefix(length + 1);
  return text;
}

std::size_t take_number(std::string_view& bytes) {
  const std::string_view text = take_until(bytes, '\n');
  std::size_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) {
    throw FileError("the saved state is damaged");
  }
  return number;
}

struct Section {
  std::string_view kind;
  std::size_t version;
  std::string_view checksum;
  std::string_view payload;
};

void require_magic(std::string_view saved) {
  if (!saved.starts_with(saved_state_magic))
    throw FileError("it is not a state that bifovea saved");
}

Section take_section(std::string_view& saved) {
  saved.remove_prefix(saved_state_magic.size());
  const std::string_view kind = take_until(saved, ' ');
  const std::size_t version = take_number(saved);
  const std::size_t length = take_number(saved);
  const std::string_view checksum = take_until(saved, '\n');
  if (length > saved.size()) throw FileError("the saved state is truncated");
  const std::string_view payload = saved.substr(0, length);
  saved.remove_prefix(length);
  return {kind, version, checksum, payload};
}

}  // namespace

std::string seal(std::string_view kind, int version, std::string_view payload) {
  return concat(saved_state_magic, kind, ' ', version, '\n', payload.size(), '\n',
                detail::checksum(payload), '\n')
      .append(payload);
}

std::string_view unseal(std::string_view saved, std::string_view kind, int version) {
  require_magic(saved);
  while (saved.starts_with(saved_state_magic)) {
    const auto [found_kind, found_version, checksum, payload] = take_section(saved);
    if (found_kind != kind) continue;
    if (found_version != static_cast<std::size_t>(version)) {
      throw FileError(concat("the saved state is of version ", found_version,
                             ", and this bifovea reads version ", version, "; upgrade it"));
    }
    if (checksum != detail::checksum(payload)) throw FileError("the saved state is damaged");
    return payload;
  }
  throw FileError(concat("the saved state has no ", kind, " in it"));
}

bool has_section(std::string_view saved, std::string_view kind) {
  require_magic(saved);
  while (saved.starts_with(saved_state_magic)) {
    if (take_section(saved).kind == kind) return true;
  }
  return false;
}

void check_envelope(std::string_view saved) {
  require_magic(saved);
  while (saved.starts_with(saved_state_magic)) take_section(saved);
}

}  // namespace bifovea
