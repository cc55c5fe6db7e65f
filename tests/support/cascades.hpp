// Cascades and photos made up for the tests.
#pragma once

#include <boost/test/unit_test.hpp>

#include <bifovea/internal/viola_jones.hpp>

namespace bifovea::test {

struct CascadeRecipe {
  Cascade::Kind kind = Cascade::haar;
  Size window{24, 24};
  int stages = 6;
  int most_nodes = 1;
  bool tilted = false;
};

/// Each stage passes about half of the windows of a patchy photo.
faces::ViolaJones random_cascade(const CascadeRecipe& recipe, unsigned seed);

/// Texture at several scales, with some flat patches.
HostImage<std::uint8_t> patchy_photo(Size size, int seed);

/// Finds a bright block that fills the middle half of its 24x16 window each way.
faces::ViolaJones block_cascade();
/// Dark, with such a block in the middle of each box.
HostImage<std::uint8_t> block_photo(Size size, const std::vector<Rect>& boxes);

/// One element to a line.
std::string new_xml(const faces::ViolaJones& cascade);
std::string old_xml(const faces::ViolaJones& cascade);

/// Says which is the first to differ.
boost::test_tools::predicate_result same_faces(const std::vector<Face>& actual,
                                               const std::vector<Face>& expected);

}  // namespace bifovea::test
