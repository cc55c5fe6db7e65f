// Files that may hold several pictures: a TIFF's pages, or a WebP's animation.
#pragma once

#include "io/formats.hpp"

namespace bifovea::io {

struct Page {
  HostArray pixels;
  std::optional<double> time = {};  ///< In an animation, in seconds.
};

class Pages {
 public:
  Pages() = default;
  Pages(const Pages&) = delete;
  Pages& operator=(const Pages&) = delete;
  virtual ~Pages() = default;

  /// Nothing after the last.
  virtual std::optional<Page> next() = 0;
  [[nodiscard]] virtual std::size_t count() const = 0;
  /// Whether the first has floats or signed integers, which no Picture can hold as they are.
  [[nodiscard]] virtual bool holds_numbers() const { return false; }
  /// The mean of an animation's; else 0.
  [[nodiscard]] virtual int milliseconds_each() const { return 0; }
};

inline bool has_pages(Format format) {
  return format == Format::tiff || format == Format::webp;
}

/// The reader must outlive the result.
std::unique_ptr<Pages> open_tiff(Reader& reader);
bool has_more_tiff_pages(std::string_view whole_file);
std::unique_ptr<Pages> open_webp(Reader& reader);

inline std::unique_ptr<Pages> open_pages(Reader& reader) {
  return sniff(reader) == Format::tiff ? open_tiff(reader) : open_webp(reader);
}

/// Floats from 0 to 1 become 16 bits, and so do signed integers that fit. Others fail the reader.
Picture picture_of_numbers(const HostArray& pixels, const Reader& reader);

}  // namespace bifovea::io
