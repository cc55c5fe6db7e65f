#include <algorithm>

#include <bifovea/bench/catalogue.hpp>
#include <bifovea/bench/igpu_estimates.hpp>

#include "io/cascades/cascade_file.hpp"
#include "tests/support/checks.hpp"

namespace bifovea::test {

BOOST_AUTO_TEST_SUITE(bench_igpu_estimates)

BOOST_AUTO_TEST_CASE(every_row_names_a_workload) {
  const auto workloads = bench::all_workloads(io::built_in_model_bytes(), true);
  const std::vector<bench::IgpuEstimate> rows = bench::igpu_estimates();
  BOOST_TEST(!rows.empty());
  for (const bench::IgpuEstimate& row : rows) {
    BOOST_TEST(std::ranges::count(workloads, row.workload, &bench::Workload::name) == 1,
               "no workload is named " << row.workload);
  }
}

BOOST_AUTO_TEST_CASE(a_table_is_read_by_column_and_a_fault_names_its_line) {
  const std::string table = "workload,uhd-620,iris-xe,lunar-lake\r\na@2x2,14.5,4,0.25\r\n";
  const auto rows = bench::parse_igpu_estimates(table);
  BOOST_TEST_REQUIRE(rows.size() == 1);
  BOOST_TEST(rows[0].workload == "a@2x2");
  const std::map<std::string, double> expected{
      {"uhd-620", 14.5}, {"iris-xe", 4}, {"lunar-lake", 0.25}};
  BOOST_TEST((rows[0].milliseconds == expected));

  const auto is_refused = [](const std::string& csv, const char* reason) {
    return fails_with<FileError>([&] { bench::parse_igpu_estimates(csv); }, {reason});
  };
  BOOST_TEST(is_refused("workload,iris-xe,uhd-620,lunar-lake\n", "line 1"));
  for (const char* row : {"b,1,2", "b,1,2,3,4", "b,1,2,3ms", "b,1,0,3", "b,inf,2,3", "a@2x2,1,2,3"})
    BOOST_TEST(is_refused(table + row, "line 3"));
}

BOOST_AUTO_TEST_CASE(a_device_gets_the_column_most_like_it) {
  const auto intel = [](const char* name, int units) {
    DeviceInfo device;
    device.name = name;
    device.vendor = "Intel(R) Corporation";
    device.kind = DeviceKind::gpu;
    device.compute_units = units;
    device.unified_memory = true;
    return device;
  };
  for (const auto& [device, column] : {std::pair{intel("Intel(R) UHD Graphics 620", 24), "uhd-620"},
                                       {intel("Intel(R) Iris(R) Xe Graphics", 96), "iris-xe"},
                                       {intel("Intel(R) Arc(TM) 140V GPU", 64), "lunar-lake"}}) {
    BOOST_TEST(bench::nearest_igpu(device) == column);
    BOOST_TEST(bench::is_intel_igpu(device));
  }
  DeviceInfo card = intel("Intel(R) Arc(TM) A770 Graphics", 512);
  card.unified_memory = false;
  BOOST_TEST(!bench::is_intel_igpu(card));
  BOOST_TEST(!bench::is_intel_igpu(intel("Intel(R) Xeon(R) Processor (as an iGPU)", 24)));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
