#pragma once

#include <vector>

#include <bifovea/queue.hpp>

namespace bifovea::geometry {

/// A table for a kernel, on the device by the time that this returns.
template <class Entry>
Buffer<Entry> uploaded(const Device& device, const std::vector<Entry>& entries) {
  const Buffer<Entry> buffer(device, entries.size());
  Queue(device).upload(entries, buffer);
  return buffer;
}

}  // namespace bifovea::geometry
