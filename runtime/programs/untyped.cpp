#include <bifovea/internal/untyped.hpp>

#include <set>

#include "device_state.hpp"
#include "internals.hpp"
#include "per_pixel/functions.hpp"
#include "signatures/tokens.hpp"

namespace bifovea::detail {

std::vector<Region> joined_rows(std::span<const DeviceArray> images) {
  std::vector<Region> runs;
  for (const DeviceArray& image : images) {
    const Region& next = image.region();
    Region* last = runs.empty() ? nullptr : &runs.back();
    if (last != nullptr && last->allocation == next.allocation && last->pitch == next.pitch &&
        last->row_bytes == next.row_bytes &&
        last->offset + last->rows * last->pitch == next.offset) {
      last->rows += next.rows;
    } else {
      runs.push_back(next);
    }
  }
  return runs;
}

void transfer_packed(Queue& queue, std::span<const DeviceArray> images, std::byte* host,
                     Direction direction) {
  for (const Region& run : joined_rows(images)) {
    Internals::transfer(queue, {host, run.row_bytes, run.row_bytes, run.rows}, run, direction);
    host += run.row_bytes * run.rows;
  }
}

std::shared_ptr<const std::byte> map_for_reading(Queue& queue, const Region& region) {
  backend::Queue& live = queue.live("map an array");
  queue.use(region.allocation.get(), "the array");
  DeviceState& device = queue.device().state();
  std::byte* mapped = device.await([&] { return live.map(region, Direction::to_host); });
  device.meter.note_traffic(&Activity::maps, region);
  return {mapped, [region, link = Internals::link_of(queue)](std::byte* first) {
            const std::lock_guard lock(link->mutex);
            try {
              if (link->queue == nullptr) return;
              link->queue->unmap(region, first);
              link->queue->finish();
            } catch (const DeviceError&) {
              // The queue's next use reports a fault.
            }
          }};
}

std::optional<std::vector<KernelParameter>> parameters_of(const Kernel& kernel) {
  using Kind = KernelParameter::Kind;
  const backend::KernelInfo& info = Internals::info_of(kernel);
  const signatures::Signature& all = info.signature;
  if (all.empty() && !(info.parameter_bytes && info.parameter_bytes->empty())) return std::nullopt;
  std::vector<KernelParameter> parameters;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const signatures::Parameter& one = all[i];
    Kind kind = one.type.is_pointer ? Kind::pointer : Kind::value;
    if (one.is_image && i + 2 < all.size()) {
      const bool has_slices = i + 3 < all.size() && all[i + 3].name == one.name + "_slice_pitch";
      kind = has_slices ? Kind::array : Kind::image;
      i += has_slices ? 3 : 2;
    }
    parameters.push_back({one.name, one.type_name, kind, one.type.numbers, one.type.bytes,
                          one.type.is_unsigned, one.type.is_pointer && !one.is_const});
  }
  return parameters;
}

void launch_untyped(Queue& queue, const Kernel& kernel, Grid grid, std::span<Argument> arguments) {
  Internals::launch(queue, kernel, grid, arguments);
}

std::optional<std::pair<std::string, int>> first_inexact_word(std::string_view source) {
  signatures::Tokens code;
  for (const signatures::Tokens& line : signatures::lines_of(source))
    code.insert(code.end(), line.begin(), line.end());
  std::set<std::string_view> defined;
  for (std::size_t at = 0; at < code.size(); ++at) {
    const signatures::Token word = code[at];
    const bool is_called = at > 0 && at + 1 < code.size() && code[at + 1] == "(";
    // A name straight after a type or #define is the source's own.
    if (is_called && signatures::is_name(code[at - 1]) && code[at - 1] != "return" &&
        code[at - 1] != "else" && !(at > 1 && code[at - 2] == "define"))
      defined.insert(word);
    if (word == "double" || (is_called && differs_between_devices(word) && !defined.contains(word)))
      return std::pair(std::string(word), 1 + std::count(source.data(), word.data(), '\n'));
  }
  return std::nullopt;
}

}  // namespace bifovea::detail
