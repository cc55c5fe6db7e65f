#include "algorithms/motion/frames.hpp"
#include "algorithms/motion/pipeline.hpp"

namespace bifovea {
namespace {

/// A mask on its way to the host, if it is wanted there.
class MaskDownload {
 public:
  MaskDownload(const Device& device, Size size, bool wanted) {
    if (wanted) pinned_.emplace(device, size);
  }

  void start(Queue& queue, const Image<std::uint8_t>& mask) {
    if (pinned_) done_ = queue.start_download(mask, *pinned_);
  }

  [[nodiscard]] std::optional<HostImage<std::uint8_t>> finish() const {
    if (!done_) return std::nullopt;
    done_->wait();
    return HostImage<std::uint8_t>(pinned_->view());
  }

 private:
  std::optional<PinnedImage<std::uint8_t>> pinned_;
  std::optional<Event> done_;
};

/// What one pending frame holds. Its own finder keeps its mask until its objects are fetched.
struct Slot {
  Frame frame;
  labeling::ComponentFinder finder;
  MaskDownload clean;
  MaskDownload raw;
};

template <class Pixel>
Event start_upload(Queue& queue, const PinnedImage<Pixel>& from, const Frame& to,
                   FrameFormat format, std::size_t pixel_type) {
  motion::require_format("the frame", from.view().size(), pixel_type, format);
  return queue.start_upload(from, std::get<Image<Pixel>>(to));
}

}  // namespace

struct MotionStream::State {
  motion::Pipeline pipeline;
  Queue uploads;
  Queue work;
  std::optional<Image<std::uint8_t>> clean_mask = {};
  std::vector<Slot> slots = {};
  int oldest = 0;
  int pending = 0;
};

MotionStream::MotionStream(const Device& device, FrameFormat format,
                           const MotionParameters& parameters, StreamMasks masks)
    : state_(std::make_unique<State>(
          State{{device, format, parameters}, Queue(device), Queue(device)})) {
  if (masks.clean) state_->clean_mask.emplace(device, format.size);
  for (int i = 0; i < depth; ++i) {
    state_->slots.push_back({make_frame<Image>(device, format),
                             {device, format.size, {.min_area = parameters.min_area}},
                             {device, format.size, masks.clean},
                             {device, format.size, masks.raw}});
  }
}

MotionStream::MotionStream(MotionStream&& other) noexcept = default;
MotionStream& MotionStream::operator=(MotionStream&& other) noexcept = default;
MotionStream::~MotionStream() = default;

void MotionStream::submit(const PinnedFrame& frame) {
  State& state = *state_;
  if (state.pending == depth) {
    throw ParameterError(detail::concat(depth, " frames are pending; collect one before the next"));
  }
  motion::Pipeline& pipeline = state.pipeline;
  Slot& slot = state.slots[(state.oldest + state.pending) % depth];
  state.work.wait_for(std::visit(
      [&](const auto& pinned) {
        return start_upload(state.uploads, pinned, slot.frame, pipeline.format, frame.index());
      },
      frame));
  pipeline.start(state.work, slot.frame, slot.finder);
  slot.raw.start(state.work, pipeline.raw_mask);
  if (state.clean_mask) {
    pipeline.clean_up.unpack(state.work, slot.finder.mask(), *state.clean_mask);
    slot.clean.start(state.work, *state.clean_mask);
  }
  ++state.pending;
}

MotionResult MotionStream::collect() {
  State& state = *state_;
  if (state.pending == 0) throw ParameterError("no frame is pending");
  Slot& slot = state.slots[state.oldest];
  MotionResult result{slot.finder.fetch(state.work), slot.clean.finish(), slot.raw.finish()};
  state.oldest = (state.oldest + 1) % depth;
  --state.pending;
  return result;
}

int MotionStream::pending() const {
  return state_->pending;
}

BackgroundModel& MotionStream::model() {
  return state_->pipeline.model;
}

Queue& MotionStream::queue() {
  return state_->work;
}

}  // namespace bifovea
