#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

#include <bifovea/error.hpp>
#include <bifovea/geometry.hpp>
#include <bifovea/platform/files.hpp>

namespace bifovea::io {

static_assert(std::endian::native == std::endian::little, "encoders write values as they are");

/// Of the lists, objects and elements of JSON, YAML and XML.
inline constexpr int most_nesting = 64;

/// What is wrong with the size that a header states, if it is empty or beyond the limits.
std::optional<std::string> fault_of_size(std::uint64_t width, std::uint64_t height);

/// The same for a volume of so many slices.
std::optional<std::string> fault_of_volume(Size size, std::uint64_t depth);

/// A file read a little at a time, so that a header is judged before its data takes any memory.
class Reader {
 public:
  explicit Reader(const std::filesystem::path& path, const system::StopFlag* stop = nullptr)
      : Reader(std::make_unique<system::InputFile>(path, stop)) {}
  explicit Reader(std::unique_ptr<system::InputFile> file)
      : owned_(std::move(file)), file_(owned_.get()) {}
  explicit Reader(system::InputFile& file) : file_(&file) {}

  [[nodiscard]] const std::filesystem::path& name() const { return file_->name(); }

  /// Whatever has arrived, which is nothing only at the end of the file.
  std::string_view take_some(std::size_t most = std::string_view::npos);
  /// Up to the next line end, or `longest` bytes.
  std::string take_line(std::size_t longest);

  /// The next `count` bytes, or fewer at the end of the file. Valid until the next call.
  std::string_view peek(std::size_t count);
  /// The same, and moves past them.
  std::string_view take_up_to(std::size_t count);
  /// Exactly `count` bytes, or a FileError.
  std::string_view take(std::size_t count);

  /// All that is left, or a FileError that calls it too large for `what`.
  std::string_view take_rest(std::size_t most_mebibytes, const char* what);

  /// Runs `read`, and names the file if memory runs out.
  template <class Read>
  auto naming_lack_of_memory(const Read& read) const {
    try {
      return read();
    } catch (const std::bad_alloc&) {
      fail("there is not enough memory for what it holds");
    }
  }

  /// Memory grows with what the file holds, not with what its header claims.
  template <class Value>
  std::vector<Value> take_values(std::size_t count, std::endian order) {
    constexpr std::size_t step = std::size_t{1} << 16;
    std::vector<Value> values;
    while (values.size() < count) {
      const std::size_t had = values.size();
      values.resize(had + std::min(step, count - had));
      auto* bytes = reinterpret_cast<char*>(values.data() + had);
      const std::size_t length = (values.size() - had) * sizeof(Value);
      std::memcpy(bytes, take(length).data(), length);
      if (order == std::endian::native) continue;
      for (char* value = bytes; value < bytes + length; value += sizeof(Value)) {
        std::reverse(value, value + sizeof(Value));
      }
    }
    return values;
  }

  /// The size that a header states, or a FileError if it is empty or beyond the limits.
  [[nodiscard]] Size checked_size(std::uint64_t width, std::uint64_t height) const;

  [[noreturn]] void fail(std::string_view reason) const;
  [[noreturn]] void fail_truncated() const;

 private:
  std::unique_ptr<system::InputFile> owned_;
  system::InputFile* file_;
  std::string buffer_;
  std::size_t position_ = 0;
};

}  // namespace bifovea::io
