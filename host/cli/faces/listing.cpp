#include "cli/faces/listing.hpp"

#include <cmath>
#include <iomanip>

#include <bifovea/internal/text.hpp>
#include "cli/common/console.hpp"

namespace bifovea::cli {
namespace {

using detail::concat;

/// To a thousandth, and never minus zero.
double rounded(float value) {
  return std::round(1000.0 * value) / 1000 + 0.0;
}

std::string shown(float value) {
  return concat(std::setprecision(12), rounded(value));
}

}  // namespace

FaceListing::FaceListing(Outputs& outputs, std::optional<std::string> csv, bool json)
    : outputs_(outputs), csv_name_(std::move(csv)), json_(json) {}

void FaceListing::add(const std::string& name, std::optional<std::int64_t> frame,
                      const std::vector<Face>& faces) {
  if (images_++ == 0 && csv_name_) {
    csv_ = &outputs_.open(*csv_name_);
    csv_->append("image,x,y,w,h,score,roll\n");
  }
  face_count_ += std::ssize(faces);
  const std::string image = frame ? concat(name, '#', *frame) : name;
  std::string text;
  for (const auto& [box, score, roll] : faces) {
    if (json_) {
      faces_.push_back({{"image", name},
                        {"x", box.x},
                        {"y", box.y},
                        {"w", box.width},
                        {"h", box.height},
                        {"score", rounded(score)},
                        {"roll", rounded(roll)}});
      if (frame) faces_.back()["frame"] = *frame;
    }
    if (csv_) {
      text += concat(detail::csv_text(image), ',', box.x, ',', box.y, ',', box.width, ',',
                     box.height, ',', shown(score), ',', shown(roll), '\n');
    } else if (!json_) {
      text += concat(image, ": ", box.size(), " at ", box.x, ',', box.y, ", score ", shown(score),
                     roll == 0 ? "" : ", roll " + shown(roll), '\n');
    }
  }
  if (csv_) {
    csv_->append(text);
  } else if (!text.empty()) {
    print(text);
  }
}

void FaceListing::add_failure(const std::string& name, const std::string& reason) {
  report_error(reason);
  failures_.push_back({{"image", name}, {"reason", reason}});
}

}  // namespace bifovea::cli
