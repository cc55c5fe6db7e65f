#include <zlib.h>

#include <bifovea/io.hpp>
#include <bifovea/scribbles.hpp>
#include <numeric>

#include "host/io/codecs/netpbm_tokens.hpp"
#include "host/io/codecs/orientation.hpp"
#include "host/io/formats.hpp"
#include "host/io/pages.hpp"
#include "host/io/picture_frames.hpp"
#include "host/video/frame_source.hpp"
#include "tests/fuzz/targets.hpp"

namespace bifovea::fuzz {
namespace {

/// Larger pictures take the same paths, only slower.
constexpr std::size_t most_pixels = 1 << 14;

void use(const Picture& picture) {
  const std::size_t count = std::visit([](const auto& all) { return all.size(); }, picture.samples);
  expect(count > 0 && count == picture.size.area() * picture.channels, "the samples fill the size");
  expect((picture.bits > 8) == (picture.samples.index() == 1), "the samples suit the depth");
  if (picture.size.area() > most_pixels) return;
  try {
    to_grey(picture);
  } catch (const ParameterError&) {
    return;  // A Y4M may hold samples beyond its stated depth.
  }
  io::frame_view(io::with_channels(picture, 1));
  io::alpha_of(picture);
  const HostImage<Rgb> colours = io::to_rgb(picture, picture.bits);
  find_scribbles(picture, colours);
  find_scribbles(picture, HostImage<Rgb>(picture.size));
}

void check_floats(const std::filesystem::path& file, std::string (*encode)(HostView<const float>)) {
  const std::string written = encode(read_floats(file));
  expect(encode(read_floats(file_of(written, 1))) == written, "floats survive being written");
}

std::size_t big_endian(std::string_view bytes) {
  std::size_t number = 0;
  for (const char byte : bytes) number = number << 8 | static_cast<unsigned char>(byte);
  return number;
}

std::string with_mended_chunks(std::string png) {
  for (std::size_t at = 8; at + 12 <= png.size();) {
    const std::size_t length = big_endian(png.substr(at, 4));
    if (at + 12 + length > png.size()) break;
    const uLong sum = crc32(0, reinterpret_cast<const Bytef*>(&png[at + 4]), 4 + length);
    at += 12 + length;
    for (int i = 0; i < 4; ++i) png[at - 1 - i] = static_cast<char>(sum >> 8 * i);
  }
  return png;
}

/// Arithmetic coding makes megapixels of a few bytes, and the fuzzer would spend its time on them.
bool is_slow_jpeg(std::string_view bytes) {
  for (std::size_t at = 0; at + 9 <= bytes.size(); ++at) {
    const std::size_t marker = big_endian(bytes.substr(at, 2));
    const std::size_t area =
        big_endian(bytes.substr(at + 5, 2)) * big_endian(bytes.substr(at + 7, 2));
    if ((marker == 0xffc9 || marker == 0xffca) && area > most_pixels && area <= 1 << 26)
      return true;
  }
  return false;
}

}  // namespace

void pnm(std::string_view bytes) {
  io::Reader reader(file_of(bytes));
  for (; io::sniff(reader) == io::Format::pnm; io::skip_blanks(reader)) use(io::decode_pnm(reader));
}

void pfm(std::string_view bytes) {
  if (bytes.starts_with('P')) check_floats(file_of(bytes), io::encode_pfm);
}

void npy(std::string_view bytes) {
  if (!bytes.starts_with('\x93')) return;
  const std::filesystem::path file = file_of(bytes);
  if (!is_accepted([&] { use(read_picture(file)); })) check_floats(file, io::encode_npy);
}

void png_jpeg(std::string_view bytes) {
  if (bytes.starts_with('\x89')) use(read_picture(file_of(with_mended_chunks(std::string(bytes)))));
  if (bytes.starts_with('\xff') && !is_slow_jpeg(bytes)) use(read_picture(file_of(bytes)));
}

void exif(std::string_view bytes) {
  const int orientation = io::exif_orientation(bytes).value_or(1);
  expect(orientation >= 1 && orientation <= 8, "there are eight orientations");
  const Size size{1 + static_cast<int>(bytes.size() % 3), 1 + static_cast<int>(bytes.size() % 5)};
  std::vector<std::uint8_t> samples(3 * size.area());
  std::iota(samples.begin(), samples.end(), 0);
  const Picture turned = io::turned_upright({size, 3, 8, samples}, orientation);
  expect(std::ranges::is_permutation(std::get<0>(turned.samples), samples), "no pixel is lost");
}

void y4m(std::string_view bytes) {
  const auto source = video::open_y4m(io::Reader(file_of(bytes)));
  const video::SourceFacts facts = source->facts();
  expect(facts.rate.frames > 0 && facts.rate.seconds > 0, "the rate is positive");
  expect(facts.count <= bytes.size(), "a frame takes bytes");
  while (const auto frame = source->next()) {
    const auto* planes = std::get_if<video::Planes>(&frame->pixels);
    use(planes != nullptr ? to_picture(*planes) : std::get<Picture>(frame->pixels));
  }
}

void tiff_webp(std::string_view bytes) {
  io::Reader reader(file_of(bytes));
  if (!io::has_pages(io::sniff(reader))) return;
  const auto pages = io::open_pages(reader);
  for (std::size_t taken = 1; const auto page = pages->next(); ++taken) {
    expect(taken <= pages->count(), "each page was counted");
    if (page->pixels.shape().size.area() > most_pixels) return;
    use(io::picture_of_numbers(page->pixels, reader));
  }
}

}  // namespace bifovea::fuzz
