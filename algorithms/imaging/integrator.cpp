#include <bifovea/imaging.hpp>
#include <bifovea/internal/host_input.hpp>

#include "core/variants/shapes.hpp"

namespace bifovea {
namespace {

Size table_size_for(Size size) {
  detail::checked_image_size(size);
  return detail::checked_image_size({size.width + 1, size.height + 1});
}

Grid an_item_each(const Kernel& kernel, int count) {
  return {detail::divide_up(count, kernel.group_size()), 1};
}

}  // namespace

struct Integrator::State {
  State(const Device& device, Size image_size)
      : size(image_size),
        table_size(table_size_for(image_size)),
        program(Program::built_in(device, "imaging/integral.cl",
                                  {{"GROUP_SIZE", tuning::plain_group_size}})),
        rows(program.kernel("integrate_rows")),
        columns(program.kernel("integrate_columns")),
        diagonals(program.kernel("integrate_diagonals")) {}

  template <class Entry>
  void integrate(Queue& queue, const Image<std::uint8_t>& image, const Image<Entry>& table) const {
    detail::require_size("the image", image.size(), size);
    detail::require_size("the table", table.size(), table_size);
    constexpr int words = sizeof(Entry) / 4;
    const Image<std::uint32_t> as_words(table.region());
    queue.launch(rows, Grid{1, table_size.height}, image, size.width, words, as_words);
    queue.launch(columns, an_item_each(columns, table_size.width), table_size, words, as_words);
  }

  Size size;
  Size table_size;
  Program program;
  Kernel rows, columns, diagonals;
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
  state_->integrate(queue, image, table);
}

void Integrator::squares(Queue& queue, const Image<std::uint8_t>& image,
                         const Image<std::uint64_t>& table) {
  state_->integrate(queue, image, table);
}

void Integrator::tilted(Queue& queue, const Image<std::uint32_t>& sums,
                        const Image<std::uint32_t>& table) {
  const Size size = table_size();
  detail::require_size("the table of sums", sums.size(), size);
  detail::require_size("the tilted table", table.size(), size);
  if (detail::overlap(sums.region(), table.region())) {
    throw ParameterError("the table of sums and the tilted table overlap");
  }
  const Grid grid = an_item_each(state_->diagonals, size.width + size.height - 1);
  for (const int slant : {-1, 1}) queue.launch(state_->diagonals, grid, sums, size, slant, table);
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
