#include "platform/handle.hpp"

#include <algorithm>
#include <system_error>
#include <utility>

#include "platform/windows/api.hpp"

namespace bifovea::system {
namespace {

namespace fs = std::filesystem;

HANDLE handle_of(std::intptr_t native) {
  return reinterpret_cast<HANDLE>(native);  // NOLINT(performance-no-int-to-ptr): it is no address.
}

std::unique_ptr<Handle> owning(HANDLE handle) {
  if (handle == INVALID_HANDLE_VALUE) throw_last_error();
  return std::make_unique<Handle>(reinterpret_cast<std::intptr_t>(handle));
}

/// Others may read, write and replace the file meanwhile, as on Linux.
std::unique_ptr<Handle> opened(const fs::path& path, DWORD access, DWORD creation) {
  return owning(::CreateFileW(path.c_str(), access,
                              FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                              creation, FILE_ATTRIBUTE_NORMAL, nullptr));
}

std::unique_ptr<Handle> copy_of(DWORD stream) {
  HANDLE copy = INVALID_HANDLE_VALUE;
  if (::DuplicateHandle(::GetCurrentProcess(), ::GetStdHandle(stream), ::GetCurrentProcess(), &copy,
                        0, FALSE, DUPLICATE_SAME_ACCESS) == 0) {
    throw_last_error();
  }
  return owning(copy);
}

/// An inherited pipe cannot be waited on, so a timer cancels the read that blocks on it.
class ReadWatch {
 public:
  ReadWatch(HANDLE watched, const std::function<bool()>& gives_up)
      : watched_(watched), gives_up_(gives_up) {
    constexpr DWORD milliseconds_between_looks = 50;
    if (gives_up && ::GetFileType(watched) != FILE_TYPE_DISK) {
      ::CreateTimerQueueTimer(&timer_, nullptr, look, this, milliseconds_between_looks,
                              milliseconds_between_looks, 0);
    }
  }
  ReadWatch(const ReadWatch&) = delete;
  ReadWatch& operator=(const ReadWatch&) = delete;
  ~ReadWatch() {
    if (timer_ != nullptr) ::DeleteTimerQueueTimer(nullptr, timer_, INVALID_HANDLE_VALUE);
  }

 private:
  static void CALLBACK look(void* self, BOOLEAN /*fired*/) {
    const auto& watch = *static_cast<const ReadWatch*>(self);
    if (watch.gives_up_()) ::CancelIoEx(watch.watched_, nullptr);
  }

  HANDLE watched_;
  const std::function<bool()>& gives_up_;
  HANDLE timer_ = nullptr;
};

}  // namespace

void throw_last_error() {
  const DWORD error = ::GetLastError();
  if (error == ERROR_NO_DATA) throw std::system_error(std::make_error_code(std::errc::broken_pipe));
  throw std::system_error(static_cast<int>(error), std::system_category());
}

std::unique_ptr<Handle> Handle::for_reading(const fs::path& path, bool /*may_give_up*/) {
  if (const auto stream = standard_stream_named(path)) return copy_of(*stream);
  if (std::error_code ignored; !is_stream(path) && fs::is_directory(path, ignored))
    throw std::system_error(std::make_error_code(std::errc::is_a_directory));
  return opened(path, GENERIC_READ, OPEN_EXISTING);
}

std::unique_ptr<Handle> Handle::for_standard_input() {
  return copy_of(STD_INPUT_HANDLE);
}

std::unique_ptr<Handle> Handle::for_stream(const fs::path& path) {
  if (const auto stream = standard_stream_named(path)) return copy_of(*stream);
  return opened(path, GENERIC_WRITE, OPEN_EXISTING);
}

// Here a file has its permissions from its folder.
std::unique_ptr<Handle> Handle::for_new_file(const fs::path& path, const fs::path& /*replaced*/) {
  return opened(path, GENERIC_WRITE, CREATE_NEW);
}

std::optional<std::size_t> Handle::read(std::span<char> bytes,
                                        const std::function<bool()>& gives_up) const {
  const ReadWatch watch(handle_of(native_), gives_up);
  while (!gives_up || !gives_up()) {
    DWORD count = 0;
    if (::ReadFile(handle_of(native_), bytes.data(), static_cast<DWORD>(bytes.size()), &count,
                   nullptr) != 0) {
      return count;
    }
    if (::GetLastError() == ERROR_BROKEN_PIPE) return 0;
    if (::GetLastError() != ERROR_OPERATION_ABORTED) throw_last_error();
  }
  return std::nullopt;
}

void Handle::write(std::string_view bytes) const {
  constexpr std::size_t most_at_once = std::size_t{1} << 24;
  while (!bytes.empty()) {
    DWORD written = 0;
    if (::WriteFile(handle_of(native_), bytes.data(),
                    static_cast<DWORD>(std::min(bytes.size(), most_at_once)), &written,
                    nullptr) == 0) {
      throw_last_error();
    }
    bytes.remove_prefix(written);
  }
}

void Handle::flush_to_disk() const {
  if (::FlushFileBuffers(handle_of(native_)) == 0) throw_last_error();
}

void Handle::close() {
  if (::CloseHandle(handle_of(std::exchange(native_, closed))) == 0) throw_last_error();
}

void Handle::abandon() noexcept {
  if (is_open()) ::CloseHandle(handle_of(std::exchange(native_, closed)));
}

// Virus scanners and indexers hold a fresh file for a moment.
void replace_file(const fs::path& from, const fs::path& to) {
  constexpr DWORD longest_pause_ms = 512;
  for (DWORD pause = 1; ::MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING) == 0;
       pause *= 2) {
    const DWORD error = ::GetLastError();
    if (error != ERROR_SHARING_VIOLATION && error != ERROR_ACCESS_DENIED) throw_last_error();
    if (pause > longest_pause_ms)
      throw std::system_error(std::make_error_code(std::errc::device_or_resource_busy));
    ::Sleep(pause);
  }
}

// Opening a pipe would use it up. Opening a file finds out whether a spreadsheet, say, holds it.
void check_access(const fs::path& path) {
  if (!is_stream(path) && !fs::is_directory(path))
    opened(path, GENERIC_WRITE | DELETE, OPEN_EXISTING);
}

bool is_input_stream(const fs::path& path) {
  return standard_stream_named(path) == STD_INPUT_HANDLE;
}

}  // namespace bifovea::system
