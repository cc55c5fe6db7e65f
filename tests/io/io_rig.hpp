#pragma once

#include <bifovea/io.hpp>

#include "tests/support/checks.hpp"
#include "tests/support/files.hpp"
#include "tests/support/pictures.hpp"

namespace bifovea::test {

struct IoRig {
  /// The name says nothing about the type, as content must decide.
  [[nodiscard]] Picture decode(const std::string& bytes) const {
    return read_picture(folder.file("image.dat", bytes));
  }

  [[nodiscard]] auto refused(const std::string& bytes, const std::string& reason) const {
    return fails_with<FileError>([&] { std::ignore = decode(bytes); }, {"image.dat", reason});
  }

  /// However a file is cut short, that is an error.
  void check_every_cut_is_refused(const std::string& bytes) const {
    for (std::size_t length = 0; length < bytes.size();
         length += 1 + (bytes.size() - length) / 40) {
      BOOST_TEST_INFO("cut to " << length << " of " << bytes.size() << " bytes");
      BOOST_TEST(refused(bytes.substr(0, length), length < 8 ? "" : "truncated"));
    }
  }

  TemporaryFolder folder;
};

}  // namespace bifovea::test
