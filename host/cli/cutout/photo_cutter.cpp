#include "cli/cutout/photo_cutter.hpp"

#include <bifovea/io.hpp>
#include <bifovea/matting.hpp>
#include <bifovea/saliency.hpp>
#include <bifovea/subject.hpp>
#include <future>

#include "cli/common/console.hpp"
#include "cli/cutout/hints.hpp"
#include "cli/inputs/folder_inputs.hpp"
#include "io/cascades/cascade_file.hpp"
#include "io/picture_frames.hpp"

namespace bifovea::cli {
namespace {

/// What the user has settled stays as the mask has it.
void keep_hints(const HostHints& hints, const HostImage<std::uint8_t>& mask,
                HostImage<std::uint8_t>& trimap) {
  const Rect box = hints.box.value_or(Rect{0, 0, mask.size().width, mask.size().height});
  for (int y = 0; y < mask.size().height; ++y) {
    for (int x = 0; x < mask.size().width; ++x) {
      const bool is_outside = x < box.x || y < box.y || x >= box.right() || y >= box.bottom();
      if (is_outside || (hints.scribbles && (*hints.scribbles)(x, y) != Mark::none))
        trimap(x, y) = mask(x, y);
    }
  }
}

}  // namespace

HostHints HintedPhoto::hints() const {
  HostHints given{box};
  if (scribbles) given.scribbles = scribbles->marks;
  return given;
}

HintedPhoto read_hinted_photo(const CutoutJob& job, const std::filesystem::path& path) {
  using detail::concat;
  ScribbleColours colours;
  if (job.object_colour) colours.object = parse_colour("--object-colour", *job.object_colour);
  if (job.background_colour)
    colours.background = parse_colour("--background-colour", *job.background_colour);
  const std::optional<Rect> box = job.box ? std::optional(parse_box(*job.box)) : std::nullopt;

  std::future<Picture> painted;
  if (job.scribbles) painted = std::async(std::launch::async, read_one_picture, *job.scribbles);
  const Picture picture = read_one_picture(path);
  const int bits = picture.bits > 8 ? job.bits.value_or(picture.bits) : 8;
  if (picture.bits > 8) {
    note(concat(path.string(), " is read as ", bits, "-bit; its top 8 bits are used"));
  } else if (job.bits) {
    note(concat(path.string(), " has 8 bits, so --bits does not apply"));
  }
  HintedPhoto input{io::to_rgb(picture, bits), io::alpha_of(picture)};
  if (box) input.box = clipped_box(*box, picture.size);
  if (job.scribbles)
    input.scribbles =
        scribbles_in(painted.get(), *job.scribbles, input.photo, colours, box.has_value());
  if (picture.channels % 2 == 0)
    input.on_backdrop = io::to_rgb(io::as_seen(picture, job.bits), bits);
  return input;
}

PhotoCutter::PhotoCutter(const CutoutJob& job, Queue& queue) : job_(job), queue_(queue) {
  if (!job.is_soft && !job.is_automatic) return;
  if (io::built_in_model_bytes().empty()) {
    note("this build has no face model, so people get no special care");
  } else {
    detector_.emplace(queue.device(), built_in_cascade());
  }
}

void PhotoCutter::prepare(Size size) {
  if (cutout_ && size == size_) return;
  cutout_.emplace(queue_.device(), size, job_.parameters);
  size_ = size;
}

HostImage<std::uint8_t> PhotoCutter::mask_of(const HintedPhoto& input) {
  const HostImage<Rgb>& photo = input.seen();
  prepare(photo.size());
  const std::vector<Face> faces = detector_ ? detector_->run(queue_, photo) : std::vector<Face>();
  HostImage<std::uint8_t> mask(size_);
  if (job_.is_automatic) {
    const HostImage<Mark> marks =
        guess_marks(photo, Saliency(queue_.device(), size_).run(queue_, photo), faces);
    if (std::ranges::max(marks.pixels()) == Mark::none) return mask;
    mask = cutout_.value().run(queue_, photo, {.scribbles = marks});
  } else {
    mask = cutout_.value().run(queue_, photo, input.hints());
  }
  add_hair(queue_, photo, input.hints(), faces, mask);
  return mask;
}

HostArray PhotoCutter::softened(const HintedPhoto& input, const HostImage<std::uint8_t>& mask) {
  const Device& device = queue_.device();
  Matter matter(device, size_);
  const Image<std::uint8_t> trimap(device, size_);
  matter.write_trimap(queue_, queue_.upload(HostArray(mask)).image<std::uint8_t>(),
                      job_.soft_radius.value_or(Matter::usual_radius(size_)), trimap);
  HostImage<std::uint8_t> hinted = queue_.download(trimap);
  keep_hints(input.hints(), mask, hinted);
  queue_.upload(hinted, trimap);
  matter.run(queue_, queue_.upload(HostArray(input.photo)).image<Rgb>(), trimap, {device, size_});
  const DeviceArray rgba(device, {{ElementType::u8, 4}, size_});
  matter.write_foreground(queue_, rgba);
  return queue_.download(rgba);
}

Picture PhotoCutter::transparent(const HintedPhoto& input, const HostImage<std::uint8_t>& mask) {
  Picture picture =
      job_.is_soft ? io::picture_of(softened(input, mask)) : io::with_alpha(input.photo, mask);
  auto& samples = std::get<std::vector<std::uint8_t>>(picture.samples);
  for (std::size_t i = 0; i < size_.area(); ++i)
    samples[4 * i + 3] =
        static_cast<std::uint8_t>((samples[4 * i + 3] * input.alpha.pixels()[i] + 127) / 255);
  return picture;
}

std::optional<std::string> doubt_about(const CutoutJob& job, const HostImage<std::uint8_t>& mask) {
  const auto [least, most] = std::ranges::minmax(mask.pixels());
  if (least > 0)
    return "the mask is full: nothing was told apart as background; mark some with --scribbles";
  if (most > 0) return {};
  if (job.is_automatic)
    return "the mask is empty: nothing stands out; say where the object is, with --box or "
           "--scribbles";
  return "the mask is empty: nothing in the box stands out enough for its size; mark the object "
         "with --scribbles, or lower --smoothness";
}

}  // namespace bifovea::cli
