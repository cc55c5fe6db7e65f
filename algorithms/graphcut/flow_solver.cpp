#include "graphcut/flow_solver.hpp"

#include <limits>
#include <utility>

namespace bifovea::graphcut {
namespace {

constexpr double cost_of_a_visit = 20000;

constexpr std::size_t status_words = 64;
constexpr std::uint32_t no_fault = 0xffffffff;
constexpr std::int32_t unusable = std::numeric_limits<std::int32_t>::min();

/// Long solves put several batches between looks, but not so many that cancelling is slow.
constexpr std::size_t pixels_between_looks = std::size_t{1} << 21;
constexpr std::size_t most_batches_between_looks = 8;

Program compile(const Device& device, Size size, int depth, int connectivity,
                const tuning::CutShape& shape) {
  device.require_memory(
      FlowSolver::bytes_needed(size, connectivity, depth),
      detail::concat("a graph cut of ", size, connectivity == 6 ? detail::concat('x', depth) : ""));
  return Program::built_in(device, shape.variant.file,
                           {{"AXES", connectivity / 2},
                            {"TILE_WIDTH", shape.tile.width},
                            {"TILE_HEIGHT", shape.tile.height},
                            {"TILE_DEPTH", shape.tile_depth},
                            {"DISCHARGE_STEPS", shape.discharge_steps},
                            {"SEARCH_STEPS", shape.search_steps}});
}

bool same_image(const DeviceArray& a, const DeviceArray& b) {
  return a.region().allocation == b.region().allocation && a.region().offset == b.region().offset &&
         a.pitch() == b.pitch() && a.slice_pitch() == b.slice_pitch() && a.shape() == b.shape();
}

}  // namespace

const char* plane_name(Problem problem, int connectivity, std::size_t plane) {
  if (connectivity == 6 && plane >= 6)
    return problem == Problem::mrf ? "behind" : plane == 6 ? "behind.forward" : "behind.backward";
  static constexpr std::array of_graph{"source",
                                       "sink",
                                       "right.forward",
                                       "right.backward",
                                       "down.forward",
                                       "down.backward",
                                       "down_right.forward",
                                       "down_right.backward",
                                       "down_left.forward",
                                       "down_left.backward"};
  static constexpr std::array of_mrf{"cost0", "cost1", "right", "down", "down_right", "down_left"};
  return problem == Problem::graph ? of_graph.at(plane)
                                   : of_mrf.at(plane < 2 ? plane : plane / 2 + 1);
}

FlowSolver::FlowSolver(const Device& device, Size size, int connectivity,
                       std::optional<tuning::CutShape> shape, int depth)
    : connectivity_(connectivity),
      size_(detail::checked_image_size(size)),
      depth_(depth),
      shape_(shape ? *shape : tuning::cut_shape(device, connectivity)),
      tiles_(tile_grid()),
      program_(compile(device, size, depth, connectivity, shape_)),
      begin_(program_.kernel("begin_cut")),
      advance_(program_.kernel(shape_.variant.kernel).with_cost(cost_of_a_visit)),
      finish_(program_.kernel("finish_cut")),
      rooms_(device, size.area() * depth * (connectivity / 2)),
      heights_(device, size.area() * depth),
      exits_(device, size.area() * depth),
      due_to_discharge_(device, Size{tiles_.x, tiles_.y}.area() * tiles_.z * tilings()),
      due_to_search_(device, due_to_discharge_.size()),
      status_(device, status_words),
      summary_(device, {1, 1}) {}

std::size_t FlowSolver::bytes_needed(Size size, int connectivity, int depth) {
  return size.area() * depth *
         (connectivity / 2 * sizeof(std::int32_t) + sizeof(std::uint32_t) + sizeof(std::uint16_t));
}

/// Enough for the tiling that is shifted furthest.
Grid FlowSolver::tile_grid() const {
  const auto count = [this](int length, int side) {
    return detail::divide_up(length + (tilings() - 1) * (side / (2 * tilings()) * 2), side);
  };
  return {count(size_.width, shape_.tile.width), count(size_.height, shape_.tile.height),
          count(depth_, shape_.tile_depth)};
}

template <class... Arguments>
void FlowSolver::launch(Queue& queue, const Kernel& kernel, const Arguments&... arguments) const {
  const auto with_planes = [&]<std::size_t... Index>(std::index_sequence<Index...>) {
    if constexpr (sizeof...(Index) == 8) {
      queue.launch(kernel, tiles_, size_, depth_, rooms_, heights_, planes_[Index]...,
                   arguments...);
    } else {
      queue.launch(kernel, tiles_, size_, depth_, rooms_, heights_,
                   Image<std::int32_t>(planes_[Index].region())..., arguments...);
    }
  };
  if (planes_.size() == 8) return with_planes(std::make_index_sequence<8>());
  if (planes_.size() == 6) return with_planes(std::make_index_sequence<6>());
  with_planes(std::make_index_sequence<10>());
}

FlowSolver::Policy FlowSolver::policy() const {
  const auto word = [](int value) { return static_cast<std::uint32_t>(value); };
  return {word(shape_.launch_cost),
          word(shape_.first_launches * (shape_.launch_cost + tiles_.x * tiles_.y * tiles_.z)),
          word(shape_.discharge_share)};
}

/// Recording costs more than it saves in one solve, so it waits until the same images come again.
void FlowSolver::use_planes(Queue& queue, const Planes& planes) {
  if (!std::ranges::equal(planes, planes_, same_image)) {
    batch_.reset();
    planes_ = planes;
    const ArrayShape shape = planes[0].shape();
    has_flows_ = has_flows_ && shape.size == size_ && shape.depth == depth_;
    size_ = shape.size;
    depth_ = shape.depth;
    tiles_ = tile_grid();
  } else if (!batch_) {
    batch_ = queue.record([&] { enqueue_batch(queue); });
  }
}

void FlowSolver::use_flows(const Buffer<std::uint32_t>& rooms) {
  if (rooms.region().allocation != rooms_.region().allocation) release_planes();
  rooms_ = rooms;
  are_flows_given_ = true;
}

void FlowSolver::release_planes() noexcept {
  batch_.reset();
  planes_.clear();
}

void FlowSolver::enqueue_batch(Queue& queue) const {
  if (batch_) return queue.replay(*batch_);
  for (int number = 0; number < shape_.batch_launches; ++number) {
    launch(queue, advance_, exits_, due_to_discharge_, due_to_search_, status_, policy(),
           number % tilings());
  }
}

FlowSolver::Summary FlowSolver::look_in(Queue& queue, const DeviceArray& labels) {
  connectivity_ == 6
      ? launch(queue, finish_, status_, policy(), labels)
      : launch(queue, finish_, status_, policy(), Image<std::uint8_t>(labels.region()));
  detail::Region first_words = status_.region();
  first_words.pitch = first_words.row_bytes = sizeof(Summary);
  queue.start_download(Image<Summary>(first_words), summary_).wait();
  return summary_.view()(0, 0);
}

void FlowSolver::refuse(Queue& queue, Problem problem, std::uint32_t fault) const {
  const int x = static_cast<int>(fault / 16) % size_.width;
  const int y = static_cast<int>(fault / 16) / size_.width % size_.height;
  const auto z = static_cast<int>(fault / 16 / size_.area());
  const DeviceArray pixel = planes_.at(fault % 16).slices(z).view({x, y, 1, 1});
  const std::int32_t value = queue.download(pixel.image<std::int32_t>())(0, 0);
  throw ParameterError(detail::concat(
      "the plane ", plane_name(problem, connectivity_, fault % 16), " holds ", value, " at pixel (",
      x, ", ", y, ')', connectivity_ == 6 ? detail::concat(" of slice ", z) : "", ": ",
      value == unusable
          ? "that stands for a NaN or an overflow; if it was quantised, try a smaller scale"
      : problem == Problem::mrf ? "a weight cannot be negative"
                                : "a capacity cannot be negative"));
}

Cut FlowSolver::solve(Queue& queue, const Planes& planes, Problem problem,
                      const DeviceArray& labels, const SolveOptions& options) {
  use_planes(queue, planes);
  if (!std::exchange(fault_is_clear_, false))
    queue.upload(std::vector(status_words, no_fault), status_);
  launch(queue, begin_, due_to_discharge_, due_to_search_, status_, policy(),
         problem == Problem::mrf ? unusable + 1 : 0,
         static_cast<int>(options.resume && (has_flows_ || are_flows_given_)));
  has_flows_ = true;

  const std::size_t most_batches = std::clamp<std::size_t>(
      pixels_between_looks / (size_.area() * depth_), 1, most_batches_between_looks);
  for (std::size_t looks = 0;; ++looks) {
    const std::size_t batches = std::min(1 + looks / 3, most_batches);
    for (std::size_t batch = 0; batch < batches; ++batch) enqueue_batch(queue);
    const Summary summary = look_in(queue, labels);
    if (summary.fault != no_fault) refuse(queue, problem, summary.fault);
    fault_is_clear_ = true;
    if (summary.done != 0) {
      return {summary.energy - (problem == Problem::mrf ? summary.cheaper_terminals : 0),
              summary.energy, static_cast<int>(summary.launches)};
    }
    if (options.progress) options.progress(summary.launches);
    if (options.cancelled && options.cancelled()) throw Cancelled("the graph cut was cancelled");
  }
}

}  // namespace bifovea::graphcut
