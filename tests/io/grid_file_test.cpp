#include <bifovea/grid_file.hpp>

#include "tests/support/checks.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace bifovea::test {
namespace {

const std::string head = "3 2 2\n0 0 0\n0 0 0\n1 2 3\n4 5 -6\n";
const std::string grid = head + "7 8 9\n10 11 12\n13 14\n15 16\n17 18 19\n";

void check_grid(const std::string& path) {
  const GridEnergy energy = read_grid_energy(path);
  BOOST_TEST(energy.cost0.pixels() == (std::vector{1, 2, 3, 4, 5, -6}));
  BOOST_TEST(energy.cost1.pixels() == (std::vector{7, 8, 9, 10, 11, 12}));
  BOOST_TEST(energy.right.pixels() == (std::vector{13, 14, 0, 15, 16, 0}));
  BOOST_TEST(energy.down.pixels() == (std::vector{17, 18, 19, 0, 0, 0}));
}

boost::test_tools::predicate_result is_refused(const std::string& bytes,
                                               std::initializer_list<std::string> parts) {
  const TemporaryFolder folder;
  return fails_with<FileError>([&] { read_grid_energy(folder.file("grid.txt", bytes)); }, parts);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(io_grid_file)

BOOST_AUTO_TEST_CASE(it_reads_the_same_however_it_was_saved) {
  const TemporaryFolder folder;
  std::string windows = "\xef\xbb\xbf";
  std::string utf16 = "\xff\xfe";
  for (const char letter : grid) {
    windows += letter == '\n' ? " \r\n\r\n" : letter == ' ' ? "\t" : std::string(1, letter);
    utf16 += {letter, '\0'};
  }
  for (const std::string& bytes : {windows, utf16, '+' + grid.substr(0, grid.size() - 1), grid})
    check_grid(folder.file("a", bytes));
  BOOST_TEST_REQUIRE(
      run_script(folder.path(), "gzip <a >b; (head -c 9 a | gzip; tail -c +10 a | gzip) >c")
          .status == 0);
  check_grid(folder / "b");
  check_grid(folder / "c");

  std::string packed = read_bytes(folder / "b");
  BOOST_TEST(is_refused(packed.substr(0, packed.size() - 3), {"truncated"}));
  BOOST_TEST(is_refused(packed.substr(0, packed.size() - 20), {"truncated", "values expected"}));
  packed[packed.size() - 6] ^= 1;
  BOOST_TEST(is_refused(packed, {"gzip data is damaged"}));
}

BOOST_AUTO_TEST_CASE(a_single_pixel_has_no_weights) {
  const TemporaryFolder folder;
  BOOST_TEST(read_grid_energy(folder.file("a", "1 1 2 0 5 6")).cost1(0, 0) == 6);
}

BOOST_AUTO_TEST_CASE(each_fault_names_its_block_and_what_was_expected) {
  BOOST_TEST(is_refused("", {"grid.txt", "the header", "0 of the 3"}));
  BOOST_TEST(is_refused("3 2 4", {"4 labels"}));
  BOOST_TEST(is_refused("0 2 2", {"empty"}));
  BOOST_TEST(is_refused("40000 2 2", {"too large"}));
  BOOST_TEST(is_refused("16000 16000 2 1 1", {"ground truth", "2 of the 256000000"}));
  BOOST_TEST(is_refused(head + "7 8", {"costs of label 1", "2 of the 6"}));
  BOOST_TEST(
      is_refused(head + "7 8 9\n10 1.5", {"line 7", "\"1.5\"", "value 5 of the 6", "(1, 1)"}));
  BOOST_TEST(is_refused(head + "7 2147483648", {"2147483648", "costs of label 1", "(1, 0)"}));
  BOOST_TEST(is_refused(head + "7 8 9 10 11 12 13 14 -15",
                        {"-15", "horizontal weights", "of the 4", "(0, 1)"}));
  BOOST_TEST(is_refused(grid.substr(0, grid.size() - 4), {"vertical weights", "2 of the 3"}));
  BOOST_TEST(is_refused(grid + "20", {"\"20\" follows the last block", "3 values"}));
  BOOST_TEST(is_refused("\x89PNG" + std::string(9999, 'x'), {"?PNG", "header"}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
