#include <bifovea/labeling.hpp>

#include "core/carried_state.hpp"
#include "core/variants/shapes.hpp"
#include "volumes/volume_shape.hpp"

namespace bifovea {
namespace {

// As in kernels_cl/volumes/label.cl.
constexpr std::size_t runs_in_word = 16;
constexpr int rows_measured = 4;
constexpr int volume_group_size = 256;

struct VolumeExtent {
  Size size;
  int depth, words;
};

struct VolumeRecord {
  std::array<std::uint32_t, 3> least, greatest;
  std::uint32_t area;
  std::array<std::array<std::uint32_t, 2>, 3> sums;

  [[nodiscard]] VolumeComponent component() const {
    const auto low = [&](int axis) { return static_cast<int>(least[axis]); };
    const auto extent = [&](int axis) {
      return static_cast<int>(greatest[axis] - least[axis]) + 1;
    };
    const auto mean = [&](int axis) {
      return static_cast<double>(std::uint64_t{sums[axis][1]} << 32 | sums[axis][0]) / area;
    };
    return {low(0),    low(1), low(2),  extent(0), extent(1),
            extent(2), area,   mean(0), mean(1),   mean(2)};
  }
};

Grid groups_for(std::size_t items) {
  return {static_cast<int>(detail::divide_up<std::size_t>(items, volume_group_size)), 1};
}

}  // namespace

void VolumeLabelParameters::validate() const {
  if (connectivity != 6 && connectivity != 18 && connectivity != 26)
    throw ParameterError(
        detail::concat("the connectivity of a volume must be 6, 18 or 26, not ", connectivity));
  LabelParameters{.min_area = min_area}.validate();
}

struct VolumeLabeler::State {
  State(const Device& device, VolumeExtent extent, const VolumeLabelParameters& chosen)
      : volume(extent),
        parameters(chosen),
        program(Program::built_in(
            device, "volumes/label.cl",
            {{"GROUP_SIZE", volume_group_size}, {"CONNECTIVITY", chosen.connectivity}})),
        words(device, volume.words),
        parents(device, runs_in_word * volume.words),
        areas(device, chosen.min_area > 1 ? parents.size() : 1),
        counts(device, groups_for(volume.words).x + 1),
        records(device, 1),
        last_run(device, "the components of that run are lost") {}

  void find_roots(Queue& queue, const DeviceArray& mask) {
    const int least_area = parameters.min_area;
    const Grid each_word = groups_for(volume.words);
    queue.launch(pack, each_word, mask, volume, words, parents, areas, least_area);
    queue.launch(join, {each_word.x, parameters.connectivity == 6 ? 2 : 4}, volume, words, parents);
    queue.launch(flatten, each_word, volume, words, parents, areas, least_area);
    queue.launch(count_roots, each_word, volume, words, parents, areas, least_area, counts);
    queue.launch(sum_counts, Grid{}, counts, each_word.x);
    count = queue.download(Image<std::uint32_t>(total_region()))(0, 0);
  }

  void measure(Queue& queue, const DeviceArray& labels) {
    if (*count > records.size()) records = Buffer<VolumeRecord>(queue.device(), *count);
    queue.launch(number, groups_for(volume.words), volume, words, parents, areas,
                 parameters.min_area, counts, records);
    const std::size_t bands =
        volume.words / volume.size.height * detail::divide_up(volume.size.height, rows_measured);
    queue.launch(measure_runs, groups_for(bands), volume, words, parents, records);
    queue.launch(write, groups_for(32 * detail::divide_up<std::size_t>(volume.words, 4)), volume,
                 words, parents, labels);
  }

  [[nodiscard]] detail::Region total_region() const {
    constexpr std::size_t word = sizeof(std::uint32_t);
    return {counts.region().allocation, counts.region().offset + (counts.size() - 1) * word, word,
            word, 1};
  }

  VolumeExtent volume;
  VolumeLabelParameters parameters;
  Program program;
  Kernel pack = program.kernel("pack_volume");
  Kernel join = program.kernel("join_volume").with_cost(5000);
  Kernel flatten = program.kernel("flatten_volume").with_cost(2000);
  Kernel count_roots = program.kernel("count_roots");
  Kernel sum_counts = program.kernel("sum_counts");
  Kernel number = program.kernel("number_roots").with_cost(2000);
  Kernel measure_runs = program.kernel("measure_volume").with_cost(10000);
  Kernel write = program.kernel("write_labels");
  Buffer<std::uint32_t> words, parents, areas, counts;
  Buffer<VolumeRecord> records;
  std::optional<std::size_t> count;
  detail::CarriedState last_run;
};

VolumeLabeler::VolumeLabeler(const Device& device, Size size, int depth,
                             const VolumeLabelParameters& parameters) {
  // The nodes, of 4 bytes each, must fit one buffer.
  constexpr long long most_words = (1 << 26) - 1;
  parameters.validate();
  volumes::checked_shape(ElementType::i32, size, depth);
  const long long words = 1LL * detail::divide_up(size.width, 32) * size.height * depth;
  detail::require_range("a volume's rows, times the stretches of 32 voxels in each,", words, 1,
                        most_words);
  device.require_memory(
      words * sizeof(std::uint32_t) * (1 + runs_in_word * (parameters.min_area > 1 ? 2 : 1)),
      detail::concat("labelling a volume of ", size, 'x', depth));
  state_ = std::make_unique<State>(device, VolumeExtent{size, depth, static_cast<int>(words)},
                                   parameters);
}

VolumeLabeler::VolumeLabeler(VolumeLabeler&& other) noexcept = default;
VolumeLabeler& VolumeLabeler::operator=(VolumeLabeler&& other) noexcept = default;
VolumeLabeler::~VolumeLabeler() = default;

int VolumeLabeler::run(Queue& queue, const DeviceArray& mask, const DeviceArray& labels) {
  State& state = *state_;
  const ArrayShape shape{{ElementType::u8}, state.volume.size, state.volume.depth};
  detail::require_pixel_type(mask.pixel(), shape.pixel);
  detail::require_shape("the mask", mask.shape().of(ElementType::u8), shape);
  detail::require_shape("the volume of labels", labels.shape(), shape.of(ElementType::i32));
  state.last_run.start_over();
  state.last_run.update(queue, [&] {
    state.find_roots(queue, {mask.region(), shape.pixel});
    state.measure(queue, labels);
  });
  return static_cast<int>(*state.count);
}

std::vector<VolumeComponent> VolumeLabeler::components(Queue& queue) {
  state_->last_run.require_intact(queue);
  if (!state_->count) throw ParameterError("there are no components before the first run");
  std::vector<VolumeComponent> components;
  if (*state_->count == 0) return components;
  detail::Region used = state_->records.region();
  used.pitch = used.row_bytes = *state_->count * sizeof(VolumeRecord);
  components.reserve(*state_->count);
  for (const VolumeRecord& record : queue.download(Buffer<VolumeRecord>(used)))
    components.push_back(record.component());
  return components;
}

}  // namespace bifovea
