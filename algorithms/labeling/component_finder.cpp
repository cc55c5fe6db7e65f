#include "labeling/component_finder.hpp"

#include "core/variants/shapes.hpp"

namespace bifovea::labeling {
namespace {

constexpr int prefetched_records = 256;
/// Room at first for a component in each square of 8x8, which is more than noise makes.
constexpr std::size_t pixels_per_record = 64;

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
      records_(device, prefetched_records + size.area() / pixels_per_record),
      no_labels_(device, {1, 1}),
      prefetched_(device, {prefetched_records, 1}),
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

detail::Region ComponentFinder::first_records(std::size_t count) const {
  detail::Region region = filled_->value().region();
  region.pitch = region.row_bytes = count * sizeof(Record);
  return region;
}

void ComponentFinder::prefetch(Queue& queue) {
  if (!*filled_) throw ParameterError("there are no components before the first run");
  prefetch_done_ =
      queue.start_download(Image<Record>(first_records(prefetched_records)), prefetched_);
}

std::vector<Component> ComponentFinder::fetch(Queue& queue) {
  last_run_.require_intact(queue);
  if (!prefetch_done_) prefetch(queue);
  prefetch_done_->wait();
  prefetch_done_.reset();
  const Record* records = prefetched_.view().row(0);
  const std::size_t used = records[0].area + std::size_t{1};

  if (used > filled_->value().size()) {
    if (used > records_.size()) records_ = Buffer<Record>(queue.device(), used + used / 4);
    run(queue);
  }
  std::vector<Record> all;
  if (used > prefetched_records) {
    all = queue.download(Buffer<Record>(first_records(used)));
    records = all.data();
  }

  std::vector<Component> components;
  components.reserve(used - 1);
  for (const Record& record : std::span(records, used).subspan(1)) {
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
