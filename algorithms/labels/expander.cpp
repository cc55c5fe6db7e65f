#include "labels/expander.hpp"

#include <utility>

#include "core/pixel_grid.hpp"

namespace bifovea::labels {
namespace {

constexpr int move_neighbours = 4;
constexpr std::size_t move_planes = 6;

Size stacked(Size window, int layers) {
  return {window.width, layers * (window.height + 1) - 1};
}

}  // namespace

void validate(const MinimiseOptions& options, Size size) {
  detail::require_range("the number of passes", options.passes, 0, 10'000);
  detail::require_range("the number of cycles", options.cycles, 0, 10'000);
  if (options.start) detail::require_size("the labels to start from", options.start->size(), size);
}

Expander::Expander(const Device& device, Size size, int labels, int layers, bool for_seams)
    : label_count_(labels),
      layers_(layers),
      program_(Program::built_in(device, "labels/moves.cl",
                                 {{"GROUP_SIZE", tuning::plain_group_size}, {"SEAMS", for_seams}})),
      build_(program_.kernel("build_moves").with_cost(3000)),
      gather_(program_.kernel("gather_claims").with_cost(100 + 20.0 * layers)),
      mark_(program_.kernel("mark_yielding")),
      take_parts_(program_.kernel("take_parts")),
      take_move_(program_.kernel("take_move")),
      sum_(program_.kernel("sum_energy")),
      labels_(device, size),
      sides_(device, stacked(size, layers)),
      flows_(detail::divide_up(labels, layers)),
      solver_(device, sides_.size(), move_neighbours),
      total_(device, {1, 1}),
      total_on_host_(device, {1, 1}) {
  while (planes_.size() < move_planes) planes_.emplace_back(device, sides_.size());
  if (layers == 1) return;
  arbiter_.emplace(Arbiter{{device, sides_.size(), {.connectivity = move_neighbours}},
                           {device, sides_.size()},
                           {device, size},
                           {device, detail::divide_up<std::size_t>(sides_.size().area(), 4)}});
}

int Expander::layers_for(Size size, int labels) {
  constexpr std::size_t most_nodes = std::size_t{1} << 22;
  const int most = std::min<int>(most_nodes / size.area(), max_image_side / (size.height + 1));
  return detail::divide_up(labels, detail::divide_up(labels, std::max(most, 1)));
}

std::size_t Expander::bytes_needed(Size size, int labels, int layers) {
  constexpr std::size_t for_choosing = 10, for_flows = 2 * sizeof(std::uint32_t);
  const Size stack = stacked(size, layers);
  return graphcut::FlowSolver::bytes_needed(stack, move_neighbours) +
         size.area() * sizeof(std::int32_t) +
         stack.area() * (move_planes * sizeof(std::int32_t) + 1 + (layers > 1 ? for_choosing : 0) +
                         for_flows * detail::divide_up(labels, layers));
}

template <class Energy>
void Expander::make_moves(Queue& queue, const Energy& energy, const Moves& moves,
                          const SolveOptions& options) {
  const Size window = moves.window.size(), stack = stacked(window, layers_);
  Grid grid = pixel_grid(build_, Size{window.width, window.height + 1});
  grid.z = layers_;
  energy.launch(queue, build_, grid, labels_, moves, planes_[0], planes_[1], planes_[2], planes_[3],
                planes_[4], planes_[5]);

  auto& flows = flows_[moves.first_label / layers_];
  if (!flows || flows->size() != 2 * stack.area()) flows.emplace(queue.device(), 2 * stack.area());
  solver_.use_flows(*flows);
  const Rect used{0, 0, stack.width, stack.height};
  graphcut::Planes planes;
  for (const Image<std::int32_t>& plane : planes_) planes.emplace_back(plane.view(used));
  solver_.solve(queue, planes, graphcut::Problem::graph, sides_.view(used), options);

  if (arbiter_) return take_parts(queue, moves);
  queue.launch(take_move_, pixel_grid(take_move_, window), moves, sides_, labels_);
}

void Expander::take_parts(Queue& queue, const Moves& moves) {
  auto& [labeler, parts, claims, yields] = arbiter_.value();
  const Size window = moves.window.size();
  const Buffer<std::uint8_t> yield_bytes(yields.region());
  queue.launch(gather_, pixel_grid(gather_, Size{window.width, window.height + 1}), moves, sides_,
               claims, yield_bytes);
  labeler.run(queue, sides_, parts);
  Grid grid = pixel_grid(mark_, window);
  grid.z = layers_;
  queue.launch(mark_, grid, moves, parts, claims, yields);
  queue.launch(take_parts_, pixel_grid(take_parts_, window), moves, parts, claims, yield_bytes,
               labels_);
}

template <class Energy>
Expander::Total Expander::add_energy(Queue& queue, const Energy& energy) {
  total_on_host_.view()(0, 0) = {};
  std::ignore = queue.start_upload(total_on_host_, total_);
  energy.launch(queue, sum_, pixel_grid(sum_, labels_.size()), labels_, label_count_,
                Buffer<std::uint32_t>(total_.region()));
  queue.start_download(total_, total_on_host_).wait();
  return total_on_host_.view()(0, 0);
}

template <class Energy>
Minimum Expander::run(Queue& queue, const Energy& energy, const std::vector<Rect>& windows,
                      const MinimiseOptions& options) {
  if (options.start) queue.copy(*options.start, labels_);
  const Total first = add_energy(queue, energy);
  if (first.has_stray_label != 0)
    throw ParameterError(
        detail::concat("the labels to start from must be from 0 to ", label_count_ - 1));
  Minimum found{first.energy};
  if (options.progress) options.progress(0, found.energy);

  // A cut is made again only if a label within its reach has changed since.
  std::vector<bool> is_due(windows.size(), true);
  while (found.cycles < options.cycles && std::ranges::count(is_due, true) > 0) {
    ++found.cycles;
    for (std::size_t cut = 0; cut < windows.size(); ++cut) {
      const Rect window = windows[cut];
      const bool was_due = is_due[cut];
      is_due[cut] = false;
      if (!was_due || window.empty()) continue;
      if (options.cancelled && options.cancelled()) throw Cancelled("the labelling was cancelled");
      make_moves(queue, energy, {window, static_cast<int>(cut) * layers_, layers_, label_count_},
                 {found.cycles > 1, options.cancelled});
      const std::int64_t before = std::exchange(found.energy, add_energy(queue, energy).energy);
      if (options.progress) options.progress(found.cycles, found.energy);
      for (std::size_t other = 0; other < windows.size() && found.energy < before; ++other) {
        const Rect theirs = windows[other];
        const bool touches = theirs.x <= window.right() && window.x <= theirs.right() &&
                             theirs.y <= window.bottom() && window.y <= theirs.bottom();
        if (touches && (other != cut || layers_ > 1)) is_due[other] = true;
      }
    }
  }
  found.is_settled = std::ranges::count(is_due, true) == 0;
  return found;
}

template Minimum Expander::run(Queue&, const TableEnergy&, const std::vector<Rect>&,
                               const MinimiseOptions&);
template Minimum Expander::run(Queue&, const SeamEnergy&, const std::vector<Rect>&,
                               const MinimiseOptions&);

}  // namespace bifovea::labels
