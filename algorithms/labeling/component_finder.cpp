#include "labeling/component_finder.hpp"

#include "core/variants/shapes.hpp"

namespace bifovea::labeling {
namespace {

/// Room at first for a component in each square of 8x8, which is more than noise makes.
constexpr std::size_t pixels_per_record = 64;

std::size_t whole_rows(std::size_t records) {
  return detail::round_up<std::size_t>(records, ComponentFinder::records_in_row);
}

RunForest::Joins joins_of(const LabelParameters& parameters) {
  parameters.validate();
  return parameters.connectivity == 8 ? RunForest::Joins::eight_neighbours
                                      : RunForest::Joins::four_neighbours;
}

double mean_of(const std::array<std::uint32_t, 2>& sum, std::uint32_t area) {
  return static_cast<double>(std::uint64_t{sum[1]} << 32 | sum[0]) / area;
}

}  // namespace

ComponentFinder::ComponentFinder(const Device& device, Size size, const LabelParameters& parameters)
    : least_area_(parameters.min_area),
      mask_(device, size),
      forest_(device, size, joins_of(parameters), least_area_ > 1),
      program_(Program::built_in(device, "labeling/measure_runs.cl")),
      measure_areas_(program_.kernel("measure_areas")),
      count_(program_.kernel("count_components")),
      number_(program_.kernel("number_components")),
      count_and_number_(program_.kernel("count_and_number_components")),
      measure_(program_.kernel("measure_components")),
      chunk_words_(
          detail::round_up(tuning::label_chunk_words(device, static_cast<int>(mask_.words.size())),
                           number_.group_size())),
      chunk_counts_(device, detail::divide_up<std::size_t>(mask_.words.size(), chunk_words_)),
      records_(device, whole_rows(records_in_row + size.area() / pixels_per_record)),
      no_labels_(device, {1, 1}),
      last_run_(device, "the components of that run are lost") {}

void ComponentFinder::run(Queue& queue) {
  last_run_.start_over();
  last_run_.update(queue, [&] {
    forest_.join(queue, mask_);
    measure(queue, nullptr);
  });
}

void ComponentFinder::run(Queue& queue, const Image<std::uint8_t>& image,
                          const Image<std::int32_t>* labels) {
  last_run_.start_over();
  last_run_.update(queue, [&] {
    forest_.join(queue, image, mask_);
    measure(queue, labels);
  });
}

void ComponentFinder::measure(Queue& queue, const Image<std::int32_t>* labels) {
  const Size size = mask_.size;
  const auto& parents = forest_.parents();
  const auto& pieces = forest_.pieces();
  const Grid chunks{static_cast<int>(chunk_counts_.size()), 1};
  const auto capacity = static_cast<std::uint32_t>(records_.size());
  const auto& areas = forest_.areas();
  if (least_area_ > 1)
    queue.launch(measure_areas_, forest_.tiles(), mask_.words, size, parents, areas);
  if (chunks.x == 1) {
    queue.launch(count_and_number_, chunks, size, chunk_words_, parents, pieces, areas, least_area_,
                 records_, capacity);
  } else {
    queue.launch(count_, chunks, size, chunk_words_, parents, pieces, areas, least_area_,
                 chunk_counts_, records_);
    queue.launch(number_, chunks, size, chunk_words_, parents, pieces, chunk_counts_, records_,
                 capacity);
  }
  queue.launch(measure_, forest_.tiles(), mask_.words, size, parents, records_, capacity,
               static_cast<int>(labels != nullptr), labels != nullptr ? *labels : no_labels_);
  prefetch_done_.reset();
  queue.whenever_it_runs([filled = filled_, records = records_](Queue&) { *filled = records; });
}

Image<ComponentFinder::Record> ComponentFinder::rows_of(const Buffer<Record>& records, int count) {
  constexpr std::size_t row_bytes = records_in_row * sizeof(Record);
  return Image<Record>(
      {records.region().allocation, 0, row_bytes, row_bytes, static_cast<std::size_t>(count)});
}

void ComponentFinder::prefetch(Queue& queue) {
  constexpr std::size_t most_pinned_rows = 1024;
  if (!*filled_) throw ParameterError("there are no components before the first run");
  const auto rows =
      static_cast<int>(std::min({detail::divide_up<std::size_t>(expected_records_, records_in_row),
                                 filled_->value().size() / records_in_row, most_pinned_rows}));
  // Pinning takes far longer than a run, so the rows change only for a count of another order.
  const int pinned = prefetched_ ? prefetched_->view().size().height : 0;
  const auto held = static_cast<int>(filled_->value().size() / records_in_row);
  if (rows > pinned || rows < pinned / 16 || pinned > held)
    prefetched_.emplace(queue.device(), Size{records_in_row, std::min(rows + rows / 8, held)});
  prefetch_done_ = queue.start_download(
      rows_of(filled_->value(), prefetched_->view().size().height), *prefetched_);
}

std::vector<Component> ComponentFinder::fetch(Queue& queue) {
  last_run_.require_intact(queue);
  if (!prefetch_done_) prefetch(queue);
  prefetch_done_->wait();
  prefetch_done_.reset();
  const std::span<const Record> first(prefetched_->view().row(0),
                                      prefetched_->view().size().area());
  const std::size_t used = expected_records_ = first[0].area + std::size_t{1};
  if (auto components = components_in(first)) return std::move(*components);

  if (used > filled_->value().size()) {
    if (used > records_.size())
      records_ = Buffer<Record>(queue.device(), whole_rows(used + used / 4));
    run(queue);
  }
  detail::Region all = filled_->value().region();
  all.pitch = all.row_bytes = used * sizeof(Record);
  return components_in(queue.download(Buffer<Record>(all))).value();
}

std::optional<std::vector<Component>> ComponentFinder::components_in(
    std::span<const Record> records) {
  if (records[0].area >= records.size()) return std::nullopt;
  std::vector<Component> components;
  components.reserve(records[0].area);
  for (const Record& record : records.subspan(1, records[0].area)) {
    const auto x = static_cast<int>(record.left);
    const auto y = static_cast<int>(record.top);
    components.push_back(
        {{x, y, static_cast<int>(record.right) - x + 1, static_cast<int>(record.bottom) - y + 1},
         static_cast<int>(record.area),
         mean_of(record.sum_x, record.area),
         mean_of(record.sum_y, record.area)});
  }
  return components;
}

}  // namespace bifovea::labeling
