// A calibration file, whatever its syntax, as named lists of words.
#pragma once

#include <filesystem>
#include <initializer_list>
#include <string>
#include <vector>

namespace bifovea::calibration {

/// Files may also hold every corner that was found, or whole maps.
inline constexpr std::size_t most_mebibytes = 256;
/// No matrix of a calibration has this many numbers, so a longer list is cut short here.
inline constexpr std::size_t most_words = 100;

struct Entry {
  std::string key;  ///< As written. A nested one follows its parent's and a dot.
  std::vector<std::string> words;
  std::string plain_key;  ///< As find() compares it.
  std::string file = {};

  /// There must be one of these counts of them; with none given, any.
  [[nodiscard]] std::vector<double> numbers(std::initializer_list<std::size_t> counts = {}) const;
  /// For one that counts pixels.
  [[nodiscard]] int whole(double number) const;
  /// Throws a FileError that names the file and the key.
  [[noreturn]] void fail(const std::string& reason) const;
};

using Entries = std::vector<Entry>;

/// No key or number of a calibration is long, so a long text is cut short, with dots at its end.
std::string shortened(std::string_view text);

/// Shortens the key and the words. Throws a ParameterError if there are too many entries.
void add_entry(Entries& entries, std::string_view key, const std::vector<std::string_view>& words);

/// Ends the message for a file that is none of them.
inline constexpr const char* known_kinds =
    "the kinds that are read are OpenCV's YAML, XML or JSON (with M1, D1, M2, D2, R and T), ROS's "
    "camera_info (YAML or ost.txt), Kalibr's camchain, EuRoC's sensor.yaml, KITTI's calib.txt or "
    "calib_cam_to_cam.txt, and Middlebury's calib.txt";

enum class Syntax { assignments, rows, ini, yaml, json, xml };

struct File {
  std::string name;
  Syntax syntax;
  Entries entries;
};

/// One, or one for each camera of ROS's ost.txt.
std::vector<File> read_entries(const std::filesystem::path& path);

/// The first of these keys that is there, or null. Case and punctuation do not count, so
/// "cameramatrix1" finds camera_matrix_1. A key that is there twice with two values is a FileError.
const Entry* find(const Entries& entries, const std::vector<std::string>& keys);

/// Each throws a ParameterError that gives the line at fault.
Entries parse_yaml(std::string_view written);
Entries parse_xml(std::string_view text);
Entries parse_json(std::string_view text);
/// Lines such as `cam0=[f 0 cx; 0 f cy; 0 0 1]`, and such as `P0: f 0 cx 0 ...`.
Entries parse_assignments(std::string_view text);
Entries parse_rows(std::string_view text);
std::vector<Entries> parse_ini(std::string_view text);

bool has_kitti_projection(std::string_view text);

}  // namespace bifovea::calibration
