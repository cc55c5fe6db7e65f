#include <bifovea/io.hpp>
#include <bifovea/platform/environment.hpp>

namespace bifovea {

namespace fs = std::filesystem;

std::optional<fs::path> find_face_model() {
  constexpr bool build_has_model = BIFOVEA_FACE_MODEL;
  if (!build_has_model) return std::nullopt;
  // Beside the program first, so that an installation may be moved.
  const fs::path program = system::program_folder();
  for (const fs::path& folder : {program / "../share/bifovea", program / BIFOVEA_DATA_FROM_PROGRAM,
                                 fs::path(BIFOVEA_INSTALLED_DATA)}) {
    if (folder.empty()) continue;
    const fs::path model = folder / "faces.cascade";
    if (std::error_code ignored; fs::exists(model, ignored)) return model.lexically_normal();
  }
  return std::nullopt;
}

}  // namespace bifovea
