// Lists cross as bytes, which bifovea/_records.py views as structured arrays.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <bifovea/depth.hpp>
#include <bifovea/faces.hpp>
#include <bifovea/labeling.hpp>
#include <bifovea/tracks.hpp>
#include <bifovea/volumes.hpp>
#include <cstring>

namespace bifovea::python {

namespace nb = nanobind;

/// The bytes of a record that belong to no field. Each kind that crosses must say.
struct Padding {
  std::size_t start = 0;
  std::size_t end = 0;
};

template <class Record>
requires std::has_unique_object_representations_v<Record>
constexpr Padding padding_of(const Record& /*record*/) {
  return {};
}

constexpr Padding padding_of(const Face& /*face*/) {
  static_assert(sizeof(Face) == sizeof(Rect) + 2 * sizeof(float));
  return {};
}

constexpr Padding padding_of(const Component& /*component*/) {
  return {offsetof(Component, area) + sizeof(Component::area), offsetof(Component, centre_x)};
}

constexpr Padding padding_of(const VolumeComponent& /*component*/) {
  static_assert(sizeof(VolumeComponent) == 6 * sizeof(int) + 4 * sizeof(double));
  return {};
}

constexpr Padding padding_of(const CloudPoint& /*point*/) {
  return {offsetof(CloudPoint, colour) + sizeof(CloudPoint::colour), sizeof(CloudPoint)};
}

constexpr Padding padding_of(const TrackedBox& /*box*/) {
  return {offsetof(TrackedBox, is_seen) + sizeof(bool), sizeof(TrackedBox)};
}

/// So that equal lists have equal bytes.
template <class Record>
void clear_padding(void* records, std::size_t count) {
  constexpr Padding padding = padding_of(Record{});
  for (std::size_t i = 0; i < count && padding.end > 0; ++i) {
    std::memset(static_cast<char*>(records) + i * sizeof(Record) + padding.start, 0,
                padding.end - padding.start);
  }
}

template <class Record>
nb::bytearray to_bytes(const std::vector<Record>& records) {
  nb::bytearray bytes(records.data(), records.size() * sizeof(Record));
  clear_padding<Record>(bytes.data(), records.size());
  return bytes;
}

/// The same with no copy, for a list that may be long.
template <class Record>
nb::object as_bytes(std::vector<Record> records) {
  if (records.empty()) return to_bytes(records);
  using List = std::vector<Record>;
  auto* list = new List(std::move(records));
  const nb::capsule owner(list, [](void* dying) noexcept { delete static_cast<List*>(dying); });
  clear_padding<Record>(list->data(), list->size());
  return nb::ndarray<nb::memview, std::uint8_t>(list->data(), {list->size() * sizeof(Record)},
                                                owner)
      .cast();
}

template <class Record>
std::vector<Record> from_bytes(const nb::bytes& bytes) {
  std::vector<Record> records(bytes.size() / sizeof(Record));
  std::copy_n(bytes.c_str(), records.size() * sizeof(Record),
              reinterpret_cast<char*>(records.data()));
  return records;
}

}  // namespace bifovea::python
