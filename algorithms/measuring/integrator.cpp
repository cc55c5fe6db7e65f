#include <bifovea/imaging.hpp>
#include <bifovea/internal/host_input.hpp>
#include <bifovea/internal/queue_turns.hpp>

#include "measuring/integral_stage.hpp"

namespace bifovea {
namespace {

Size table_size_for(Size size) {
  detail::checked_image_size(size);
  return detail::checked_image_size({size.width + 1, size.height + 1});
}

}  // namespace

struct Integrator::State {
  State(const Device& device, Size image_size)
      : size(image_size),
        table_size(table_size_for(image_size)),
        sums(device, size, 1, false),
        squares(device, size, 1, true) {}

  void integrate(Queue& queue, const measuring::IntegralStage& stage, const DeviceArray& image,
                 const DeviceArray& table) const {
    detail::require_size("the image", image.shape().size, size);
    detail::require_size("the table", table.shape().size, table_size);
    const auto turn = turns.take(queue);
    stage.run(queue, image, table);
  }

  Size size;
  Size table_size;
  measuring::IntegralStage sums, squares;
  detail::QueueTurns turns;
};

Integrator::Integrator(const Device& device, Size size)
    : state_(std::make_unique<State>(device, size)) {}

Integrator::Integrator(Integrator&& other) noexcept = default;
Integrator& Integrator::operator=(Integrator&& other) noexcept = default;
Integrator::~Integrator() = default;

Size Integrator::table_size() const {
  return state_->table_size;
}

void Integrator::sums(Queue& queue, const Image<std::uint8_t>& image,
                      const Image<std::uint32_t>& table) {
  state_->integrate(queue, state_->sums, image, table);
}

void Integrator::squares(Queue& queue, const Image<std::uint8_t>& image,
                         const Image<std::uint64_t>& table) {
  state_->integrate(queue, state_->squares, image, table);
}

void Integrator::tilted(Queue& queue, const Image<std::uint32_t>& sums,
                        const Image<std::uint32_t>& table) {
  const Size size = table_size();
  detail::require_size("the table of sums", sums.size(), size);
  detail::require_size("the tilted table", table.size(), size);
  if (detail::overlap(sums.region(), table.region())) {
    throw ParameterError("the table of sums and the tilted table overlap");
  }
  state_->sums.tilt(queue, sums, table);
}

Integrals Integrator::run(Queue& queue, HostView<const std::uint8_t> image) {
  const Device& device = queue.device();
  detail::require_size("the host image", image.size(), state_->size);
  const auto input = detail::lend(queue, image);
  const Image<std::uint32_t> plain(device, table_size());
  const Image<std::uint64_t> squared(device, table_size());
  const Image<std::uint32_t> turned(device, table_size());
  sums(queue, input.image(), plain);
  squares(queue, input.image(), squared);
  tilted(queue, plain, turned);
  return {queue.download(plain), queue.download(squared), queue.download(turned)};
}

}  // namespace bifovea
