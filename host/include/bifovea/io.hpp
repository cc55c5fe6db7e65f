// Image files; docs/reference/file-formats.md lists the formats. A file's content decides its type.
// A file is written beside its target and renamed into place. Every failure is a FileError.
#pragma once

#include <cstdint>
#include <filesystem>

#include <bifovea/faces.hpp>
#include <bifovea/picture.hpp>

namespace bifovea {

/// PNG, JPEG, WebP or TIFF (turned upright), BMP, GIF, PNM, or NPY of 8- or 16-bit unsigned
/// integers. Of several pages or frames it is the first; open_video() gives them all. A TIFF's
/// floats must lie from 0 to 1, and become 16 bits.
Picture read_picture(const std::filesystem::path& path);

/// The same, but a TIFF's floats and signed integers stay as they are.
HostArray read_array(const std::filesystem::path& path);

/// An NPY file of the shape (depth, height, width), or a TIFF with a page for each slice. Booleans
/// become uint8, float64 becomes float32, and other integers that an array cannot hold int32.
HostArray read_volume(const std::filesystem::path& path);
/// The name's ending picks .npy or .tif. A volume of one slice is written as a picture.
void write_volume(const std::filesystem::path& path, const HostArray& volume);

/// A one-channel PFM or TIFF, or a two-dimensional NPY, of float32.
HostImage<float> read_floats(const std::filesystem::path& path);

/// One of OpenCV's Haar or LBP cascades, in its old or its new XML, or a model from
/// `bifovea train`. The error for a damaged one says where the fault is.
Cascade read_cascade(const std::filesystem::path& path);

/// The built-in face model, which is for research only. It is the file below if there is one,
/// else a copy that this call links into the program. A build may leave it out.
Cascade built_in_cascade();
/// Its file, in share/bifovea/ beside the program's folder or under the configured install prefix.
std::optional<std::filesystem::path> find_face_model();

/// The name's ending picks .png, .jpg, .webp, .tif or .npy. A format that has no room for such
/// pixels is a ParameterError. `quality`, from 1 to 100, is a JPEG's (95), or makes a WebP lossy.
void write_picture(const std::filesystem::path& path, const HostArray& image,
                   std::optional<int> quality = {});
void write_picture(const std::filesystem::path& path, const Picture& picture,
                   std::optional<int> quality = {});

template <class Pixel>
void write_picture(const std::filesystem::path& path, const HostImage<Pixel>& image,
                   std::optional<int> quality = {}) {
  write_picture(path, HostArray(image), quality);
}

/// A name with another format's ending, such as .jpg, gets a warning on standard error.
void write_png(const std::filesystem::path& path, HostView<const std::uint8_t> grey);
void write_png(const std::filesystem::path& path, HostView<const Rgb> colour);

/// Disparities in pixels, +infinity where invalid. The name's ending picks .pfm, .npy or .png.
/// A PNG holds 256 times each value in 16 bits, and 0 for invalid; values that do not fit are
/// refused.
void write_disparity(const std::filesystem::path& path, HostView<const float> pixels);

}  // namespace bifovea
