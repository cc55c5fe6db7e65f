#pragma once

#include <bifovea/queue.hpp>

namespace bifovea {

/// A table for kernels to read, uploaded while an algorithm is built.
template <class T>
Buffer<T> constants(const Device& device, std::vector<T> values) {
  if (values.empty()) values.emplace_back();
  Buffer<T> buffer(device, values.size());
  Queue(device).upload(values, buffer);
  return buffer;
}

}  // namespace bifovea
