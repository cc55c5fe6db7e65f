#include <bifovea/io.hpp>

#include "runtime/system.hpp"

namespace bifovea {
namespace {

namespace fs = std::filesystem;

constexpr bool build_has_model = BIFOVEA_FACE_MODEL;
constexpr const char* advice =
    "; name a cascade with --cascade: one of OpenCV's, or your own from bifovea train";

}  // namespace

std::optional<fs::path> find_face_model() {
  if (!build_has_model) return std::nullopt;
  // Beside the program first, so that an installation may be moved.
  const fs::path program = system::program_folder();
  for (const fs::path& folder : {program / "../share/bifovea", program / BIFOVEA_DATA_FROM_PROGRAM,
                                 fs::path(BIFOVEA_INSTALLED_DATA)}) {
    const fs::path model = folder / "faces.cascade";
    if (std::error_code ignored; fs::exists(model, ignored)) return model.lexically_normal();
  }
  return std::nullopt;
}

Cascade built_in_cascade() {
  if (const auto model = find_face_model()) return read_cascade(*model);
  if (!build_has_model) {
    throw FileError(
        detail::concat("this build leaves out the face model (BIFOVEA_FACE_MODEL is OFF)", advice));
  }
  throw FileError(detail::concat(
      "the face model, faces.cascade, is neither in ",
      (system::program_folder() / BIFOVEA_DATA_FROM_PROGRAM).lexically_normal().string(),
      " nor in " BIFOVEA_INSTALLED_DATA, advice));
}

}  // namespace bifovea
