#pragma once

#include <bifovea/queue.hpp>

namespace bifovea::faces {

/// Replaces a buffer that is too short; what it held is lost.
template <class T>
void make_room(const Device& device, Buffer<T>& buffer, std::size_t count) {
  if (buffer.size() >= count) return;
  buffer = Buffer<T>(device, 1);  // The old memory goes before the new is asked for.
  buffer = Buffer<T>(device, count);
}

template <class T>
detail::Region first_of(const Buffer<T>& buffer, std::size_t count) {
  detail::Region region = buffer.region();
  region.pitch = region.row_bytes = count * sizeof(T);
  return region;
}

/// Uploads to the start of a buffer, which grows if need be.
template <class T>
void store(Queue& queue, const std::vector<T>& values, Buffer<T>& buffer) {
  if (values.empty()) return;
  make_room(queue.device(), buffer, values.size());
  queue.upload(values, Buffer<T>(first_of(buffer, values.size())));
}

}  // namespace bifovea::faces
