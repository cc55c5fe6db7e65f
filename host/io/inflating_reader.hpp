#pragma once

#include <memory>

#include "io/reader.hpp"

struct z_stream_s;

namespace bifovea::io {

/// A file's content a piece at a time, unpacked if it is gzipped.
class InflatingReader {
 public:
  explicit InflatingReader(Reader& file);

  /// Nothing only at the end. Valid until the next call.
  std::string_view take_some();
  /// Whether that end came in the middle of gzipped data.
  [[nodiscard]] bool was_cut_off() const { return cut_off_; }

 private:
  Reader& file_;
  std::shared_ptr<z_stream_s> stream_;
  std::string piece_;
  std::size_t packed_bytes_ = 0;
  std::size_t unpacked_bytes_ = 0;
  bool within_member_ = false;
  bool cut_off_ = false;
};

}  // namespace bifovea::io
