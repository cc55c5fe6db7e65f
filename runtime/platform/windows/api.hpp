// Windows's own header, and the UTF-16 that its calls take.
#pragma once

#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace bifovea::system {

std::wstring wide(std::string_view text);
std::string narrow(std::wstring_view text);

/// Throws the std::system_error of GetLastError().
[[noreturn]] void throw_last_error();

/// STD_OUTPUT_HANDLE for /dev/stdout, and so on, so that commands read the same as on Linux.
std::optional<DWORD> standard_stream_named(const std::filesystem::path& path);

}  // namespace bifovea::system
