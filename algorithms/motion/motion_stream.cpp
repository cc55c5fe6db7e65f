#include "motion/frames.hpp"

#include <utility>
#include "motion/pipeline.hpp"

namespace bifovea {
namespace {

/// One frame's mask on its way to the host: mapped where memory is unified, else downloaded.
class MaskForHost {
 public:
  MaskForHost(const Device& device, Size size)
      : image_(detail::allocate_image(device, size, 1, detail::Placement::mappable)) {
    if (!device.info().unified_memory) pinned_.emplace(device, size);
  }

  [[nodiscard]] const Image<std::uint8_t>& image() const { return image_; }

  void start(Queue& work) { done_ = pinned_ ? work.start_download(image_, *pinned_) : work.mark(); }

  /// `aside` is a queue that later frames do not hold up.
  [[nodiscard]] HostImage<std::uint8_t> finish(Queue& aside) const {
    done_.value().wait();
    if (pinned_) return HostImage<std::uint8_t>(pinned_->view());
    std::optional<HostImage<std::uint8_t>> mask;
    detail::with_mapping(aside, image_.region(), detail::Direction::to_host, [&](std::byte* data) {
      mask.emplace(HostView<const std::uint8_t>(reinterpret_cast<std::uint8_t*>(data),
                                                image_.size(), image_.pitch()));
    });
    aside.finish();  // The mapping must have ended before another frame's kernels write here.
    return std::move(mask.value());
  }

 private:
  Image<std::uint8_t> image_;
  std::optional<PinnedImage<std::uint8_t>> pinned_;
  std::optional<Event> done_;
};

/// What one pending frame holds. Its own finder keeps its mask until its objects are fetched.
struct Slot {
  labeling::ComponentFinder finder;
  std::optional<MaskForHost> clean = {};
  std::optional<MaskForHost> raw = {};
  std::shared_ptr<std::byte> lent_memory = {};  ///< So that the caller may drop a pinned frame.
  std::optional<Frame> uploaded = {};
  std::optional<PinnedFrame> staged = {};  ///< For a frame that did not come pinned.
  std::optional<Frame> lent = {};          ///< The loan lasts until its kernels have run.
};

}  // namespace

struct MotionStream::State {
  template <class Pixel>
  void submit(HostView<const Pixel> pixels, const PinnedImage<Pixel>* pinned) {
    if (pending == depth) {
      throw ParameterError(
          detail::concat(depth, " frames are pending; collect one before the next"));
    }
    motion::require_format("the frame", pixels.size(), HostFrame(pixels).index(), pipeline.format);
    Slot& slot = slots[(oldest + pending) % depth];
    try {
      start(slot, bring(slot, pixels, pinned));
    } catch (...) {
      drain();
      slot.lent.reset();
      throw;
    }
    ++pending;
  }

  /// Frames often share a page with a pending one, and are then lent from a copy.
  template <class Pixel>
  Frame bring(Slot& slot, HostView<const Pixel> pixels, const PinnedImage<Pixel>* pinned) {
    if (const auto lent = detail::lend_in_place(work.device(), pixels)) {
      if (pinned) slot.lent_memory = pinned->memory();
      return slot.lent.emplace(*lent);
    }
    if (pinned) return upload(slot, *pinned);
    const PinnedImage<Pixel>& copy = stage(slot, pixels);
    return bring<Pixel>(slot, copy.view(), &copy);
  }

  /// After a failure, so that nothing goes on reading a frame that is not pending.
  void drain() {
    detail::drain(transfers);
    detail::drain(work);
  }

  MotionResult results_of(Slot& slot) {
    MotionResult result{slot.finder.fetch(work), {}, {}};
    if (slot.clean) result.mask = slot.clean->finish(transfers);
    if (slot.raw) result.raw_mask = slot.raw->finish(transfers);
    return result;
  }

  template <class Pixel>
  const PinnedImage<Pixel>& stage(Slot& slot, HostView<const Pixel> pixels) {
    const Size size = pixels.size();
    if (!slot.staged) slot.staged.emplace(PinnedImage<Pixel>(work.device(), size));
    const auto& staged = std::get<PinnedImage<Pixel>>(*slot.staged);
    for (int y = 0; y < size.height; ++y)
      std::copy_n(pixels.row(y), size.width, staged.view().row(y));
    return staged;
  }

  template <class Pixel>
  const Image<Pixel>& upload(Slot& slot, const PinnedImage<Pixel>& pinned) {
    if (!slot.uploaded) slot.uploaded = make_frame<Image>(work.device(), pipeline.format);
    const auto& image = std::get<Image<Pixel>>(*slot.uploaded);
    work.wait_for(transfers.start_upload(pinned, image));
    return image;
  }

  void start(Slot& slot, const Frame& frame) {
    pipeline.start(work, frame, slot.raw ? slot.raw->image() : pipeline.raw_mask, slot.finder);
    if (slot.raw) slot.raw->start(work);
    if (slot.clean) {
      pipeline.clean_up.unpack(work, slot.finder.mask(), slot.clean->image());
      slot.clean->start(work);
    }
  }

  motion::Pipeline pipeline;
  // Before the queues, whose destructors wait, so that lent memory outlives the kernels.
  std::vector<Slot> slots;
  Queue transfers;
  Queue work;
  int oldest = 0;
  int pending = 0;
};

MotionStream::MotionStream(const Device& device, FrameFormat format,
                           const MotionParameters& parameters, StreamMasks masks)
    : state_(std::make_unique<State>(
          State{{device, format, parameters}, {}, Queue(device), Queue(device)})) {
  for (int i = 0; i < depth; ++i) {
    Slot slot{{device, format.size, {.min_area = parameters.min_area}}};
    if (masks.clean) slot.clean.emplace(device, format.size);
    if (masks.raw) slot.raw.emplace(device, format.size);
    if (!device.info().unified_memory) slot.uploaded = make_frame<Image>(device, format);
    state_->slots.push_back(std::move(slot));
  }
}

MotionStream::MotionStream(MotionStream&& other) noexcept = default;
MotionStream& MotionStream::operator=(MotionStream&& other) noexcept = default;
MotionStream::~MotionStream() = default;

void MotionStream::submit(const PinnedFrame& frame) {
  std::visit(
      [&]<class Pixel>(const PinnedImage<Pixel>& pinned) {
        state_->submit<Pixel>(pinned.view(), &pinned);
      },
      frame);
}

void MotionStream::submit(const HostFrame& frame) {
  std::visit(
      [&]<class Pixel>(HostView<const Pixel> pixels) { state_->submit<Pixel>(pixels, nullptr); },
      frame);
}

MotionResult MotionStream::collect() {
  State& state = *state_;
  if (state.pending == 0) throw ParameterError("no frame is pending");
  Slot& slot = state.slots[state.oldest];
  state.oldest = (state.oldest + 1) % depth;
  --state.pending;
  const std::shared_ptr<std::byte> frame_memory = std::move(slot.lent_memory);
  const std::optional<Frame> loan = std::exchange(slot.lent, std::nullopt);
  try {
    return state.results_of(slot);
  } catch (...) {
    state.drain();
    throw;
  }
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
