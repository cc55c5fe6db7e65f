// What the name of a source tells, and what of it may be shown.
#pragma once

#include <string>

namespace bifovea::video {

/// A name that stands for nothing counts as a file, whose opening says so.
enum class SourceKind { file, folder, pipe, camera, url };

SourceKind kind_of_source(const std::string& name);

/// Whether it comes from outside, and can be opened again.
inline bool can_reconnect(SourceKind kind) {
  return kind == SourceKind::camera || kind == SourceKind::url;
}

/// A URL with *** for its password, and for the values of parameters such as pwd= and token=. Any
/// other name stays as it is.
std::string without_password(std::string name);

}  // namespace bifovea::video
