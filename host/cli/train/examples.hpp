#pragma once

#include <bifovea/training.hpp>
#include <filesystem>
#include <optional>

namespace bifovea::cli {

struct ExampleFolders {
  std::string positives, negatives;
  std::optional<std::string> validation;
  std::optional<int> bits;  ///< The significant ones of 16-bit images.
};

/// Every folder that read_examples() takes images from.
std::vector<std::filesystem::path> folders_of(const ExampleFolders& folders);

/// A folder of crops is one pose, or holds a folder for each. Any bad image is a FileError.
TrainingSet read_examples(const ExampleFolders& folders);

}  // namespace bifovea::cli
