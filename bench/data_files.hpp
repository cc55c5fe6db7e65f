#pragma once

#include <bifovea/io.hpp>

namespace bifovea::bench {

/// Throws a FileError unless the picture has the size on which its workload is defined.
inline Picture read_picture_of(Size size, const std::filesystem::path& file) {
  Picture picture = read_picture(file);
  if (picture.size != size) {
    throw FileError(detail::concat(file.string(), " is ", picture.size,
                                   ", but the workload is defined on ", size));
  }
  return picture;
}

}  // namespace bifovea::bench
