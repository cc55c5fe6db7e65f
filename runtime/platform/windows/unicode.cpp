#include <bifovea/platform/unicode.hpp>

#include <algorithm>
#include <cstring>

#include "platform/windows/api.hpp"

namespace bifovea::system {
namespace {

/// Empty on a fault.
std::string utf8_of(std::wstring_view text, DWORD flags) {
  std::string bytes(3 * text.size(), '\0');
  bytes.resize(::WideCharToMultiByte(CP_UTF8, flags, text.data(), static_cast<int>(text.size()),
                                     bytes.data(), static_cast<int>(bytes.size()), nullptr,
                                     nullptr));
  return bytes;
}

}  // namespace

std::wstring wide(std::string_view text) {
  std::wstring units(text.size(), L'\0');
  const auto count = static_cast<int>(text.size());
  units.resize(::MultiByteToWideChar(CP_UTF8, 0, text.data(), count, units.data(), count));
  return units;
}

std::string narrow(std::wstring_view text) {
  return utf8_of(text, 0);
}

std::optional<std::string> utf8_from_utf16(std::string_view bytes) {
  if (bytes.size() < 2 || bytes.size() % 2 != 0) return std::nullopt;
  std::wstring units(bytes.size() / 2 - 1, L'\0');
  std::memcpy(units.data(), bytes.data() + 2, bytes.size() - 2);
  if (bytes.starts_with("\xfe\xff")) {
    std::ranges::transform(units, units.begin(), [](wchar_t unit) {
      return static_cast<wchar_t>(unit << 8 | unit >> 8);
    });
  }
  std::string text = utf8_of(units, WC_ERR_INVALID_CHARS);
  return text.empty() == units.empty() ? std::optional(std::move(text)) : std::nullopt;
}

}  // namespace bifovea::system
