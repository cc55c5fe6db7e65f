// How the programs of this folder check a result and report a failure.
#pragma once

#include <bifovea/runtime.hpp>
#include <cmath>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <source_location>
#include <sstream>
#include <string>
#include <utility>

namespace released {

using namespace bifovea;
using Place = std::source_location;

inline int failures = 0;
inline std::filesystem::path stored;

inline void fail(const std::string& what, Place place) {
  ++failures;
  std::cerr << place.file_name() << ':' << place.line() << ": " << what << '\n';
}

inline void expect(bool holds, Place place = Place::current()) {
  if (!holds) fail("this does not hold", place);
}

inline void expect_near(double found, double wanted, double tolerance = 1e-5,
                        Place place = Place::current()) {
  if (!(std::abs(found - wanted) <= tolerance)) fail("found " + std::to_string(found), place);
}

/// By the CRC-32 of the pixels, which is what digest() gives in the Python tests.
template <class Pixel>
void expect_digest(const HostImage<Pixel>& image, const std::string& wanted,
                   Place place = Place::current()) {
  std::uint32_t crc = ~0U;
  for (const std::byte byte : std::as_bytes(std::span(image.pixels()))) {
    crc ^= std::to_integer<std::uint32_t>(byte);
    for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1) ^ ((crc & 1) * 0xedb88320U);
  }
  std::ostringstream found;
  found << std::hex << ~crc;
  if (found.str() != wanted) fail("the digest is " + found.str(), place);
}

template <class Thrown>
void expect_throw(const std::function<void()>& work, Place place = Place::current()) {
  try {
    work();
    fail("nothing was thrown", place);
  } catch (const Thrown& error) {
    expect(*error.what() != 0, place);
  }
}

/// The object after a move construction and a move assignment.
template <class Object>
Object moved(Object object) {
  static_assert(std::is_nothrow_move_constructible_v<Object>);
  static_assert(std::is_nothrow_move_assignable_v<Object>);
  Object other(std::move(object));
  object = std::move(other);
  return object;
}

inline std::string bytes_in(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot open " + path.string());
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

/// Runs every check on the default device, and returns the program's exit status.
inline int run(int argc, char** argv, std::initializer_list<void (*)(Queue&)> checks) {
  if (argc != 2) {
    std::cerr << "The one argument is this release's stored/ folder.\n";
    return 2;
  }
  stored = argv[1];
  int number = 0;
  try {
    Queue queue(Device::open());
    for (const auto check : checks) {
      ++number;
      check(queue);
    }
  } catch (const std::exception& error) {
    std::cerr << "check " << number << " threw: " << error.what() << '\n';
    return 1;
  }
  return failures == 0 ? 0 : 1;
}

}  // namespace released
