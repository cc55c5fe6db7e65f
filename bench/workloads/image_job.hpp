// The job of any algorithm that makes one image from others.
#pragma once

#include <tuple>

#include <bifovea/bench/workload.hpp>

namespace bifovea::bench {

/// `Runner` has run(queue, inputs..., output).
template <class Runner, class Out, class... In>
class ImageTrial final : public Trial {
 public:
  using Inputs = std::tuple<HostImage<In>...>;

  ImageTrial(Runner runner, std::shared_ptr<const Inputs> inputs, Size output_size)
      : runner_(std::move(runner)), inputs_(std::move(inputs)), output_size_(output_size) {}

  void run_from_host(Queue& queue) override {
    if constexpr (requires(const HostImage<In>&... in) { runner_.run(queue, in.view()...); }) {
      std::apply([&](const auto&... in) { runner_.run(queue, in.view()...); }, *inputs_);
    } else {
      upload(queue);
      enqueue(queue);
      std::ignore = queue.download(images_->output);
    }
  }

  void upload(Queue& queue) override {
    std::apply([&](const auto&... in) { upload_each(queue, in...); }, *inputs_);
  }

  void run(Queue& queue) override {
    enqueue(queue);
    queue.finish();
  }

  std::string checksum(Queue& queue) override {
    return image_checksum(queue.download(images_->output));
  }

 private:
  struct Images {
    std::tuple<Image<In>...> inputs;
    Image<Out> output;
  };

  void upload_each(Queue& queue, const HostImage<In>&... from) {
    const Device& device = queue.device();
    if (!images_) {
      images_ = std::make_unique<Images>(
          Images{{Image<In>(device, from.size())...}, {device, output_size_}});
    }
    std::apply([&](const auto&... to) { (queue.upload(from, to), ...); }, images_->inputs);
  }

  void enqueue(Queue& queue) {
    std::apply([&](const auto&... in) { runner_.run(queue, in..., images_->output); },
               images_->inputs);
  }

  Runner runner_;
  std::shared_ptr<const Inputs> inputs_;
  Size output_size_;
  std::unique_ptr<Images> images_;
};

/// `build` makes the runner on a device, and `reference` takes the inputs. A reference that gives
/// anything but an image of `Out` works in other arithmetic, and so has no checksum.
template <class Out, class Build, class Reference, class... In>
Job image_job(Size output_size, const Build& build, const Reference& reference,
              HostImage<In>... images) {
  using Made = ImageTrial<std::invoke_result_t<Build, const Device&>, Out, In...>;
  const auto inputs = std::make_shared<const typename Made::Inputs>(std::move(images)...);
  return {[=](const Device& device) {
            return std::make_unique<Made>(build(device), inputs, output_size);
          },
          [=] {
            const detail::Stopwatch watch;
            [[maybe_unused]] const auto result = std::apply(reference, *inputs);
            ReferenceRun run{watch.milliseconds()};
            if constexpr (std::is_same_v<decltype(result), const HostImage<Out>>) {
              run.checksum = image_checksum(result);
            }
            return run;
          },
          {std::apply([&](const auto&... in) { return std::vector{shared_array(inputs, in)...}; },
                      *inputs)}};
}

}  // namespace bifovea::bench
