// What a name stands for.
#include <bifovea/platform/files.hpp>

#include "platform/windows/api.hpp"

namespace bifovea::system {
namespace {

std::optional<FileId> id_of_handle(HANDLE handle) {
  BY_HANDLE_FILE_INFORMATION facts{};
  // Pipes and consoles have no number, but a standard one is still the same as itself.
  if (::GetFileType(handle) != FILE_TYPE_DISK)
    return FileId{~std::uint64_t{0}, reinterpret_cast<std::uintptr_t>(handle)};
  if (::GetFileInformationByHandle(handle, &facts) == 0) return std::nullopt;
  return FileId{facts.dwVolumeSerialNumber,
                std::uint64_t{facts.nFileIndexHigh} << 32 | facts.nFileIndexLow};
}

}  // namespace

std::optional<DWORD> standard_stream_named(const std::filesystem::path& path) {
  if (path == "/dev/stdin") return STD_INPUT_HANDLE;
  if (path == "/dev/stdout") return STD_OUTPUT_HANDLE;
  if (path == "/dev/stderr") return STD_ERROR_HANDLE;
  return std::nullopt;
}

std::optional<FileId> id_of(const std::filesystem::path& path) {
  if (const auto stream = standard_stream_named(path)) return id_of_handle(::GetStdHandle(*stream));
  if (is_stream(path)) return std::nullopt;
  HANDLE file =
      ::CreateFileW(path.c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                    nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
  if (file == INVALID_HANDLE_VALUE) return std::nullopt;
  const std::optional<FileId> id = id_of_handle(file);
  ::CloseHandle(file);
  return id;
}

std::optional<FileId> id_of_standard_input() {
  return id_of_handle(::GetStdHandle(STD_INPUT_HANDLE));
}

std::optional<FileId> id_of_standard_output() {
  return id_of_handle(::GetStdHandle(STD_OUTPUT_HANDLE));
}

// In full, NUL, CON and named pipes all start with \\.\ and no drive.
bool is_stream(const std::filesystem::path& path) {
  if (standard_stream_named(path)) return true;
  std::wstring full(MAX_PATH, L'\0');
  ::GetFullPathNameW(path.c_str(), MAX_PATH, full.data(), nullptr);
  return full.starts_with(LR"(\\.\)") && full[5] != L':';
}

}  // namespace bifovea::system
