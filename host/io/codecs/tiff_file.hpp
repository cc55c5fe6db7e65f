#pragma once

#include <tiffio.h>

#include <iostream>
#include <memory>

namespace bifovea::io {

/// libtiff on a stream, with its errors kept for our messages.
class TiffFile {
 public:
  /// `mode` is as for TIFFOpen. get() is null if it failed.
  TiffFile(std::unique_ptr<std::streambuf> bytes, const char* mode);
  TiffFile(const TiffFile&) = delete;
  TiffFile& operator=(const TiffFile&) = delete;
  ~TiffFile();

  [[nodiscard]] TIFF* get() const { return tiff_; }
  [[nodiscard]] std::streambuf& bytes() const { return *bytes_; }
  /// The first since the last call.
  std::string take_error();

  /// A tag of the current page, or TIFF's default for it, or else 0.
  template <class Value>
  [[nodiscard]] Value tag(std::uint32_t which) const {
    Value value = 0;
    TIFFGetFieldDefaulted(tiff_, which, &value);
    return value;
  }

 private:
  std::unique_ptr<std::streambuf> bytes_;
  std::ios::openmode direction_;
  std::string error_;
  TIFF* tiff_ = nullptr;
};

}  // namespace bifovea::io
