// Each target gives bytes to a reader, and what was read to the host code that uses it. A FileError
// is a refusal; any other exception is a finding, as is a broken expect().
#pragma once

#include <bifovea/error.hpp>
#include <bifovea/runtime.hpp>
#include <filesystem>
#include <string_view>

#include "tests/support/mock_device.hpp"

namespace bifovea::fuzz {

void pnm(std::string_view bytes);
void pfm(std::string_view bytes);
void npy(std::string_view bytes);
void png_jpeg(std::string_view bytes);
void exif(std::string_view bytes);
void y4m(std::string_view bytes);
void tiff_webp(std::string_view bytes);
void grid(std::string_view bytes);
void detections(std::string_view bytes);
void calibration(std::string_view bytes);
void bench_json(std::string_view bytes);
void cascade(std::string_view bytes);
void sparse_model(std::string_view bytes);
void saved_state(std::string_view bytes);
void cache(std::string_view bytes);

void expect(bool holds, const char* what);

/// A file in memory that holds these bytes until the next call with the same `slot`, 0 or 1.
std::filesystem::path file_of(std::string_view bytes, int slot = 0);

/// On a device that runs no kernels.
Queue& mock_queue(DeviceKind kind = DeviceKind::gpu);

template <class Work>
bool is_accepted(const Work& work) {
  try {
    work();
    return true;
  } catch (const FileError&) {
    return false;
  }
}

}  // namespace bifovea::fuzz
