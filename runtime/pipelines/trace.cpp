#include <bifovea/internal/queue_turns.hpp>
#include <bifovea/internal/trace.hpp>

#include <set>

#include "device_state.hpp"
#include "per_pixel/step.hpp"
#include "pipelines/passes.hpp"
#include "queues/stand_ins.hpp"

namespace bifovea::detail {

using Arrays = Pipeline::Arrays;

namespace {

long holders_of(const std::shared_ptr<Allocation>& memory, const RecordingState& trace,
                const Arrays& results) {
  const auto holds = [&](const DeviceArray& array) { return array.region().allocation == memory; };
  long holders = std::ranges::count_if(results, holds);
  for (const backend::Launch& launch : trace.launches)
    holders += std::ranges::count(launch.arguments, memory, &Argument::allocation);
  for (const auto& [place, step] : trace.held_back) {
    holders += holds(*step->result) ? 1 : 0;
    for (const PerPixel::Operand& operand : step->operands) {
      if (const auto* array = std::get_if<DeviceArray>(&operand)) holders += holds(*array) ? 1 : 0;
    }
  }
  return holders;
}

/// All that a kernel does not declare const.
std::set<const Allocation*> written_by(const RecordingState& recording) {
  std::set<const Allocation*> written;
  for (const backend::Launch& launch : recording.launches) {
    const signatures::Signature& declared = launch.kernel->info.signature;
    for (std::size_t place = 0; place < launch.arguments.size(); ++place) {
      if (place >= declared.size() || !declared[place].is_const)
        written.insert(launch.arguments[place].allocation.get());
    }
  }
  return written;
}

}  // namespace

struct Trace::State {
  /// A result gets new memory at each replay, so it must be memory that the steps alone have. One
  /// that is an input, or that an object or the caller holds, is copied.
  static void make_results_own(Queue& queue, Arrays& results) {
    const RecordingState& trace = *Internals::recording_of(queue);
    for (DeviceArray& result : results) {
      const std::shared_ptr<Allocation>& memory = result.region().allocation;
      queue.require_own(memory.get(), "a result of the pipeline");
      if (memory->is_untouched() && memory.use_count() == holders_of(memory, trace, results))
        continue;
      const DeviceArray copy(queue.device(), result.shape());
      queue.copy(result, copy);
      result = copy;
    }
  }

  void stand_in_for_results(const Arrays& made) {
    const Placing placing(form.recording->device, made);
    const auto stand_ins = placing.make_stand_ins();
    for (std::size_t i = 0; i < stand_ins.size(); ++i) {
      const std::shared_ptr<Allocation>& memory = placing.bases()[i].allocation;
      for (backend::Launch& launch : form.recording->launches) {
        for (Argument& argument : launch.arguments) {
          if (argument.allocation == memory) argument.allocation = stand_ins[i];
        }
      }
      form.stand_ins.push_back(stand_ins[i]);
      result_bytes.push_back(memory->owned_bytes());
      for (std::size_t r = 0; r < made.size(); ++r) {
        if (made[r].region().allocation == memory) results[r].memory = i;
      }
    }
  }

  struct Result {
    Region region;  ///< With no allocation.
    PixelType pixel;
    std::size_t memory = 0;  ///< Its place in `result_bytes`.
  };

  Template form;
  std::vector<Result> results;
  std::vector<std::size_t> result_bytes;
  std::set<const Allocation*> written;
  QueueTurns turns;
};

Trace::Trace(const Device& device, const Arrays& inputs, const Pipeline::Steps& steps)
    : state_(std::make_shared<State>()) {
  const Placing placing(device, inputs);
  Template& form = state_->form;
  form.stand_ins = placing.make_stand_ins();
  Queue queue(device);
  Arrays results;
  auto trace = Internals::collect(queue, [&] {
    Internals::recording_of(queue)->is_trace = true;
    results = steps(queue, placing.arrays_in(form.stand_ins));
    State::make_results_own(queue, results);
  });
  form.recording = with_steps_joined(queue, *trace);
  trace.reset();
  for (const DeviceArray& result : results) {
    state_->results.push_back({result.region(), result.pixel()});
    state_->results.back().region.allocation.reset();
  }
  state_->stand_in_for_results(results);
  share_scratch(*form.recording);
  take_stock(*form.recording);
  form.recording->awaits_graph = true;
  state_->written = written_by(*form.recording);
}

std::vector<std::uint32_t> Trace::layout_of(const Device& device, const Arrays& inputs) {
  return Placing(device, inputs).layout();
}

bool Trace::clashes_with(const Arrays& inputs) const {
  const Template& form = state_->form;
  const Placing placing(form.recording->device, inputs);
  for (std::size_t i = 0; i < placing.bases().size(); ++i) {
    const Allocation* given = placing.bases()[i].allocation.get();
    if (std::ranges::count(form.recording->allocations, given) > 0 &&
        (state_->written.contains(given) || state_->written.contains(form.stand_ins[i].get())))
      return true;
  }
  return false;
}

std::vector<bool> Trace::writes_to(const Arrays& inputs) const {
  const Template& form = state_->form;
  std::vector<bool> writes;
  for (const DeviceArray& traced :
       Placing(form.recording->device, inputs).arrays_in(form.stand_ins))
    writes.push_back(state_->written.contains(traced.region().allocation.get()));
  return writes;
}

Arrays Trace::replay(Queue& queue, const Arrays& inputs) const {
  if (queue.device() != state_->form.recording->device)
    throw ParameterError("the pipeline was traced on another Device");
  std::vector<Placing::Base> bases = Placing(queue.device(), inputs).bases();
  const std::size_t first_result = bases.size();
  for (const std::size_t bytes : state_->result_bytes)
    bases.push_back({allocate_buffer(queue.device(), bytes, 1).allocation});
  const auto turn = state_->turns.take(queue);
  state_->form.replay(queue, bases);

  Arrays results;
  for (auto [region, pixel, memory] : state_->results) {
    region.allocation = bases[first_result + memory].allocation;
    results.emplace_back(std::move(region), pixel);
  }
  return results;
}

std::size_t Trace::launch_count() const {
  return state_->form.recording->launches.size();
}

}  // namespace bifovea::detail
