#pragma once

#include <array>
#include <bifovea/labeling.hpp>

#include "core/carried_state.hpp"
#include "labeling/run_forest.hpp"

namespace bifovea::labeling {

/// Numbers and measures the components of its own bit mask, and brings them to the host.
class ComponentFinder {
 public:
  /// The kernels' Record. The area of record 0 is the number of components.
  struct Record {
    std::uint32_t left, top, right, bottom, area;
    std::array<std::uint32_t, 2> sum_x, sum_y;
  };
  /// Records are downloaded in whole rows.
  static constexpr int records_in_row = 256;

  ComponentFinder(const Device& device, Size size, const LabelParameters& parameters);

  [[nodiscard]] const imaging::BitMask& mask() const { return mask_; }

  /// On what mask() holds.
  void run(Queue& queue);
  /// Packs `image` into mask() first. `labels` may be null.
  void run(Queue& queue, const Image<std::uint8_t>& image, const Image<std::int32_t>* labels);

  /// Starts to download the count and about as many components as there were last time, so that
  /// fetch() finds them there.
  void prefetch(Queue& queue);
  std::vector<Component> fetch(Queue& queue);

  /// For a caller that downloads the first row of records itself.
  [[nodiscard]] Image<Record> first_row() const { return rows_of(records_, 1); }
  /// Nothing if there are more than those.
  static std::optional<std::vector<Component>> components_in(std::span<const Record> records);
  [[nodiscard]] std::size_t capacity() const { return records_.size(); }

 private:
  static Image<Record> rows_of(const Buffer<Record>& records, int count);
  void measure(Queue& queue, const Image<std::int32_t>* labels);

  int least_area_;
  imaging::BitMask mask_;
  RunForest forest_;
  Program program_;
  Kernel measure_areas_, count_, number_, count_and_number_, measure_;
  int chunk_words_;
  Buffer<std::uint32_t> chunk_counts_;
  Buffer<Record> records_;
  Image<std::int32_t> no_labels_;
  std::optional<PinnedImage<Record>> prefetched_;
  std::size_t expected_records_ = 1;
  std::optional<Event> prefetch_done_;
  /// Those that the last run filled. A recording fills the ones that it was made with.
  std::shared_ptr<std::optional<Buffer<Record>>> filled_ =
      std::make_shared<std::optional<Buffer<Record>>>();
  detail::CarriedState last_run_;
};

}  // namespace bifovea::labeling
