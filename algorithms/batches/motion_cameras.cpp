#include <bifovea/internal/motion_cameras.hpp>

#include <condition_variable>
#include <deque>

#include <bifovea/internal/rota.hpp>

#include "batches/frames.hpp"
#include "batches/list_heads.hpp"
#include "core/variants/sharing.hpp"
#include "motion/foreground_stage.hpp"
#include "motion/pipeline.hpp"

namespace bifovea::motion {
namespace {

using Finder = labeling::ComponentFinder;

struct SeatedDetector : Pipeline {
  SeatedDetector(const Device& device, FrameFormat frames, const MotionParameters& parameters)
      : Pipeline(device, frames, parameters),
        finder(device, frames.size, {.min_area = parameters.min_area}),
        frame(device, shape_of(frames)) {}

  Finder finder;
  DeviceArray frame;
  std::optional<ForegroundStage> foreground;
  bool is_taken = false;
};

}  // namespace

/// Detectors of one format that were built together.
struct Cameras::Bench {
  Bench(const Device& device, FrameFormat frames, const MotionParameters& parameters,
        std::size_t seats, bool observes)
      : format(frames) {
    const tuning::Sharing sharing(static_cast<int>(seats));
    while (detectors.size() < seats) {
      SeatedDetector& one = detectors.emplace_back(device, format, parameters);
      if (observes) one.foreground.emplace(device, format);
    }
    heads.make_room(device, seats);
    rota.emplace(device, seats, [&](Queue& queue, std::size_t place) {
      SeatedDetector& one = detectors[place];
      one.find(queue, batches::frame_of(one.frame), one.raw_mask, one.finder);
      if (one.foreground)
        one.foreground->run(queue, batches::frame_of(one.frame), one.finder.mask());
      heads.note(queue, place, one.finder.first_row());
    });
  }

  [[nodiscard]] std::size_t taken() const {
    return std::ranges::count_if(detectors, &SeatedDetector::is_taken);
  }

  FrameFormat format;
  std::deque<SeatedDetector> detectors;
  batches::ListHeads<Finder::Record> heads{Finder::records_in_row};
  std::optional<detail::Rota> rota;
};

struct Cameras::State {
  struct Request {
    Bench* bench;
    std::size_t place;
    const DeviceArray* frame;
    const Event* ready;
    std::optional<std::vector<Component>> objects = {};
  };

  /// Whichever thread finds the device free runs a round, with every request that is waiting.
  void serve(Request& request) {
    std::unique_lock lock(round_mutex);
    if (!failure) waiting.push_back(&request);
    const std::uint64_t own_round = rounds_begun + 1;
    round_ended.wait(lock,
                     [&] { return rounds_ended >= own_round || rounds_ended == rounds_begun; });
    if (rounds_ended < own_round) {
      const std::vector<Request*> round = std::exchange(waiting, {});
      std::exception_ptr trouble = failure;
      ++rounds_begun;
      lock.unlock();
      try {
        if (!trouble) run_round(round);
      } catch (...) {
        trouble = std::current_exception();
      }
      lock.lock();
      failure = trouble;
      ++rounds_ended;
      round_ended.notify_all();
    }
    if (!request.objects) std::rethrow_exception(failure);
  }

  void run_round(const std::vector<Request*>& round) {
    std::map<Bench*, std::vector<std::size_t>> places;
    for (const Request* request : round) {
      queue.wait_for(*request->ready);
      queue.copy(*request->frame, request->bench->detectors[request->place].frame);
      places[request->bench].push_back(request->place);
    }
    for (const auto& [bench, members] : places) bench->rota->run(queue, members);
    for (const Request* request : round) {
      if (auto& foreground = request->bench->detectors[request->place].foreground)
        foreground->start_download(queue);
    }
    for (const auto& bench : places) bench.first->heads.download(queue);
    for (Request* request : round) {
      request->objects = Finder::components_in(request->bench->heads.of(request->place));
      if (!request->objects)
        request->objects = request->bench->detectors[request->place].finder.fetch(queue);
    }
  }

  std::optional<Seat> free_seat(FrameFormat format) {
    const std::lock_guard lock(seats_mutex);
    for (const std::shared_ptr<Bench>& bench : benches) {
      const auto free = std::ranges::find(bench->detectors, false, &SeatedDetector::is_taken);
      if (bench->format != format || free == bench->detectors.end()) continue;
      free->is_taken = true;
      free->model.reset();
      return Seat(*this, bench, free - bench->detectors.begin());
    }
    return std::nullopt;
  }

  /// Latecomers double the seats of their format, so that n of them need log n benches.
  std::size_t seats_to_build(FrameFormat format, std::size_t alike) {
    const std::lock_guard lock(seats_mutex);
    std::erase_if(benches, [](const auto& bench) { return bench->taken() == 0; });
    std::size_t taken = 0, of_format = 0;
    for (const auto& bench : benches) {
      taken += bench->taken();
      if (bench->format == format) of_format += bench->detectors.size();
    }
    return std::clamp<std::size_t>(std::max(alike, of_format), 1, most - std::min(taken, most - 1));
  }

  State(const Device& device, std::size_t at_once, std::function<MotionParameters(FrameFormat)> of,
        bool for_trackers)
      : most(at_once), parameters(std::move(of)), observes(for_trackers), queue(device) {}

  std::size_t most;
  std::function<MotionParameters(FrameFormat)> parameters;
  bool observes;

  std::mutex building_mutex, seats_mutex;
  std::vector<std::shared_ptr<Bench>> benches;

  std::mutex round_mutex;
  std::condition_variable round_ended;
  std::vector<Request*> waiting;
  std::uint64_t rounds_begun = 0, rounds_ended = 0;
  std::exception_ptr failure;  ///< After it, no model can be trusted.
  Queue queue;
};

Cameras::Cameras(const Device& device, std::size_t most,
                 std::function<MotionParameters(FrameFormat)> parameters, bool observes)
    : state_(std::make_unique<State>(device, most, std::move(parameters), observes)) {}

Cameras::~Cameras() = default;

Cameras::Seat Cameras::take_seat(FrameFormat format, std::size_t alike) {
  if (auto seat = state_->free_seat(format)) return std::move(*seat);
  const std::lock_guard building(state_->building_mutex);
  if (auto seat = state_->free_seat(format)) return std::move(*seat);
  const auto bench =
      std::make_shared<Bench>(state_->queue.device(), format, state_->parameters(format),
                              state_->seats_to_build(format, alike), state_->observes);
  bench->detectors[0].is_taken = true;
  const std::lock_guard lock(state_->seats_mutex);
  state_->benches.push_back(bench);
  return {*state_, bench, 0};
}

Cameras::Seat::~Seat() {
  if (!bench_) return;
  const std::lock_guard lock(cameras_->seats_mutex);
  bench_->detectors[place_].is_taken = false;
}

std::vector<Component> Cameras::Seat::run(const DeviceArray& frame, const Event& ready) {
  detail::require_shape("the frame", frame.shape(), shape_of(bench_->format));
  State::Request request{bench_.get(), place_, &frame, &ready};
  cameras_->serve(request);
  return std::move(request.objects.value());
}

Foreground Cameras::Seat::foreground() const {
  return bench_->detectors[place_].foreground.value().downloaded();
}

void Cameras::Seat::ignore(HostView<const std::uint8_t> mask) const {
  bench_->detectors[place_].ignored.value().set(mask);
}

const Image<std::uint8_t>& Cameras::Seat::raw_mask() const {
  return bench_->detectors[place_].raw_mask;
}

void Cameras::Seat::draw_mask(Queue& queue, const Image<std::uint8_t>& mask) const {
  const SeatedDetector& own = bench_->detectors[place_];
  detail::require_size("the mask", mask.size(), own.format.size);
  own.clean_up.unpack(queue, own.finder.mask(), mask);
}

BackgroundModel& Cameras::Seat::model() const {
  return bench_->detectors[place_].model;
}

}  // namespace bifovea::motion
