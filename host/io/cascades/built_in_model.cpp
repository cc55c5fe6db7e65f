// In a file of its own, so that only a program that calls this has the model linked into it.
#include <bifovea/internal/sparse_model.hpp>
#include <bifovea/io.hpp>

#include "io/cascades/cascade_file.hpp"
#include "io/cascades/face_model_bytes.hpp"

namespace bifovea {

std::string io::built_in_model_bytes() {
  const auto model = find_face_model();
  return model ? read_cascade_bytes(*model) : std::string(face_model_bytes());
}

Cascade built_in_cascade() {
  if (const auto model = find_face_model()) return read_cascade(*model);
  if (io::face_model_bytes().empty()) {
    throw FileError(
        "this build leaves out the face model (BIFOVEA_FACE_MODEL is OFF); name a cascade with "
        "--cascade: one of OpenCV's, or your own from bifovea train");
  }
  return sparse::make_cascade(sparse::decode_model(io::face_model_bytes()));
}

}  // namespace bifovea
