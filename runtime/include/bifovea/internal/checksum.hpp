#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace bifovea::detail {

/// 64-bit FNV-1a as 16 hexadecimal digits. It detects damage, not tampering.
inline std::string checksum(std::string_view bytes) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  std::string digits(16, '0');
  for (auto digit = digits.rbegin(); digit != digits.rend(); ++digit, hash >>= 4) {
    *digit = "0123456789abcdef"[hash & 15];
  }
  return digits;
}

}  // namespace bifovea::detail
