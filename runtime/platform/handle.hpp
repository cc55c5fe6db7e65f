// What files.cpp needs of each platform. Failures are std::system_error.
#pragma once

#include <functional>
#include <span>

#include <bifovea/platform/files.hpp>

namespace bifovea::system {

class Handle {
 public:
  /// With `may_give_up`, opening a named pipe does not wait for its writer.
  static std::unique_ptr<Handle> for_reading(const std::filesystem::path& path, bool may_give_up);
  static std::unique_ptr<Handle> for_standard_input();
  static std::unique_ptr<Handle> for_stream(const std::filesystem::path& path);
  /// It gets the permissions of `replaced`, if that exists.
  static std::unique_ptr<Handle> for_new_file(const std::filesystem::path& path,
                                              const std::filesystem::path& replaced);

  explicit Handle(std::intptr_t native) : native_(native) {}
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle() { abandon(); }

  /// How many bytes came, which is 0 at the end. Nothing if `gives_up`, which may be empty, says so
  /// meanwhile; any thread may ask it.
  [[nodiscard]] std::optional<std::size_t> read(std::span<char> bytes,
                                                const std::function<bool()>& gives_up) const;
  void write(std::string_view bytes) const;
  void flush_to_disk() const;

  [[nodiscard]] bool is_open() const { return native_ != closed; }
  void close();
  void abandon() noexcept;

 private:
  static constexpr std::intptr_t closed = -1;

  std::intptr_t native_;
};

/// At one stroke, so that a reader finds the old file or the new one.
void replace_file(const std::filesystem::path& from, const std::filesystem::path& to);

/// Throws unless this process may write it, or create files in it if it is a folder.
void check_access(const std::filesystem::path& path);

/// Whether it names one of this process's streams that cannot be written.
bool is_input_stream(const std::filesystem::path& path);

}  // namespace bifovea::system
