// A workload's inputs as plain bytes, so that other libraries can be timed on the very same ones.
#pragma once

#include <bifovea/array.hpp>
#include <functional>
#include <map>
#include <memory>
#include <string>

namespace bifovea::bench {

using ByteSink = std::function<void(std::string_view)>;

struct SharedArray {
  ArrayShape shape;
  /// Gives its rows in order, with no padding, in as many pieces as it likes.
  std::function<void(const ByteSink&)> write;
  /// Large arrays that several workloads have in common get one name, and are written once.
  std::string name = {};
};

struct SharedInputs {
  std::vector<SharedArray> arrays = {};
  std::map<std::string, int> numbers = {};  ///< Such as "disparities".
};

template <class Values>
std::string_view bytes_of(const Values& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(*values.data())};
}

/// `owner` keeps the array alive.
inline SharedArray shared_array(std::shared_ptr<const void> owner, const HostArray& array) {
  return {array.shape(), [owner = std::move(owner), &array](const ByteSink& sink) {
            sink(bytes_of(array.bytes()));
          }};
}

template <class Pixel>
SharedArray shared_array(std::shared_ptr<const void> owner, const HostImage<Pixel>& image) {
  return {
      {pixel_type_of<Pixel>(), image.size()},
      [owner = std::move(owner), &image](const ByteSink& sink) { sink(bytes_of(image.pixels())); }};
}

}  // namespace bifovea::bench
