#include <bifovea/platform/files.hpp>

#include <random>
#include <system_error>
#include <utility>

#include <bifovea/error.hpp>
#include <bifovea/internal/stopwatch.hpp>

#include "platform/handle.hpp"

namespace bifovea::system {
namespace {

namespace fs = std::filesystem;
using detail::concat;

[[noreturn]] void fail(const char* action, const fs::path& path, const std::string& reason) {
  throw FileError(concat("cannot ", action, ' ', path.string(), ": ", reason));
}

/// In POSIX's words where it has any, so that a message is the same on every platform.
std::string reason_of(std::error_code error) {
  return error.default_error_condition().message();
}

template <class Step>
auto attempt(const char* action, const fs::path& path, const Step& step) {
  try {
    return step();
  } catch (const std::system_error& error) {
    fail(action, path, reason_of(error.code()));
  }
}

}  // namespace

fs::path follow_links(fs::path path) {
  constexpr int most_links = 40;
  std::error_code ignored;
  for (int links = 0; links < most_links && fs::is_symlink(path, ignored); ++links) {
    path = path.parent_path() / fs::read_symlink(path, ignored);
  }
  return path;
}

InputFile::InputFile(fs::path path, const StopFlag* stop)
    : path_(std::move(path)),
      handle_(attempt("read", path_, [&] { return Handle::for_reading(path_, stop != nullptr); })),
      stop_(stop) {}

InputFile::InputFile(std::unique_ptr<Handle> open, fs::path name, const StopFlag* stop)
    : path_(std::move(name)), handle_(std::move(open)), stop_(stop) {}

InputFile::~InputFile() = default;

std::unique_ptr<InputFile> InputFile::standard_input(const StopFlag* stop) {
  const fs::path name = "standard input";
  return std::make_unique<InputFile>(attempt("read", name, Handle::for_standard_input), name, stop);
}

void InputFile::read_at_least(std::string& bytes, std::size_t size) {
  constexpr std::size_t step = std::size_t{1} << 16;
  while (bytes.size() < size) {
    const detail::Stopwatch waited;
    std::function<bool()> gives_up;
    if (stop_ != nullptr)
      gives_up = [&] { return *stop_ || (timeout_ && waited.milliseconds() > 1000 * *timeout_); };
    const std::size_t had = bytes.size();
    bytes.resize(had + step);
    const auto count = attempt("read", path_, [&] {
      return handle_->read({bytes.data() + had, step}, gives_up);
    });
    bytes.resize(had + count.value_or(0));
    if (!count && stop_ != nullptr && *stop_) throw Stopped();
    if (!count) fail("read", path_, timeout_text(timeout_.value_or(0)));
    if (*count == 0) return;
  }
}

std::string timeout_text(double seconds) {
  return concat("it timed out: nothing came within the timeout of ", seconds, " s");
}

void require_writable(const fs::path& target) {
  if (is_input_stream(target)) fail("write", target, "it is open only for reading");
  if (is_stream(target)) return attempt("write", target, [&] { check_access(target); });
  const fs::path file = follow_links(target);
  std::error_code error;
  const fs::file_status existing = fs::status(file, error);
  if (fs::exists(existing)) {
    if (fs::is_directory(existing)) fail("write", target, "it is a folder");
    if (!fs::is_regular_file(existing)) fail("write", target, "it is not an ordinary file");
    attempt("write", target, [&] { check_access(file); });
  } else if (error && error != std::errc::no_such_file_or_directory) {
    fail("write", target, reason_of(error));
  }
  const fs::path folder = file.has_parent_path() ? file.parent_path() : fs::path(".");
  if (fs::status(folder, error).type() == fs::file_type::not_found)
    fail("write", target, "the folder " + folder.string() + " does not exist");
  attempt("write", target, [&] { check_access(folder / "."); });
}

PendingFile::PendingFile(const fs::path& target, std::string_view bytes, Durability durability)
    : name_(target),
      target_(follow_links(target)),
      durability_(durability),
      is_stream_(is_stream(target)) {
  require_writable(target);
  if (!is_stream_) {
    std::random_device random;
    temporary_ = target_.parent_path() /
                 concat(".bifovea-", random(), '-', random(), ".part", name_.extension().string());
  }
  handle_ = attempt("write", name_, [&] {
    return is_stream_ ? Handle::for_stream(target) : Handle::for_new_file(temporary_, target_);
  });
  append(bytes);
}

PendingFile::~PendingFile() {
  discard();
}

void PendingFile::discard() noexcept {
  handle_->abandon();
  if (std::error_code ignored; !temporary_.empty()) fs::remove(temporary_, ignored);
  temporary_.clear();
}

void PendingFile::append(std::string_view bytes) try {
  handle_->write(bytes);
} catch (const std::system_error& error) {
  discard();
  fail("write", name_, reason_of(error.code()));
}

void PendingFile::close() try {
  if (!handle_->is_open()) return;
  if (!is_stream_ && durability_ == Durability::survives_a_power_cut) handle_->flush_to_disk();
  handle_->close();
} catch (const std::system_error& error) {
  discard();
  fail("write", name_, reason_of(error.code()));
}

void PendingFile::commit() {
  close();
  if (is_stream_) return;
  if (temporary_.empty()) fail("write", name_, "an earlier write to it failed");
  attempt("write", name_, [&] { replace_file(temporary_, target_); });
  temporary_.clear();
}

}  // namespace bifovea::system
