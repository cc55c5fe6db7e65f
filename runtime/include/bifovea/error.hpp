// The exceptions that the library throws.
#pragma once

#include <sstream>
#include <stdexcept>
#include <string>

namespace bifovea {

/// Base of everything that bifovea throws. The message names what is at fault and what to do.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// An argument is out of range, or does not fit the other arguments.
class ParameterError : public Error {
 public:
  using Error::Error;
};

/// A file is missing, damaged, too large or cannot be written.
class FileError : public Error {
 public:
  using Error::Error;
};

/// A device is missing, too small for the job, or has failed.
class DeviceError : public Error {
 public:
  using Error::Error;
};

/// The caller asked for a long job to stop.
class Cancelled : public Error {
 public:
  using Error::Error;
};

namespace detail {

template <class... Parts>
std::string concat(const Parts&... parts) {
  std::ostringstream text;
  text.imbue(std::locale::classic());
  (text << ... << parts);
  return text.str();
}

/// Throws a ParameterError that names `what` unless lowest <= value <= highest.
void require_range(const char* what, long long value, long long lowest, long long highest);

}  // namespace detail
}  // namespace bifovea
