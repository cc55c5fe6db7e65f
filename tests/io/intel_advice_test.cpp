#include <bifovea/platform/machine.hpp>

#include "host/diagnostics/intel_advice.hpp"

#include "tests/support/checks.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace bifovea::test {
namespace {

namespace fs = std::filesystem;

constexpr const char* gpu = "sys/bus/pci/devices/0000:00:02.0/";
constexpr const char* driver_file = "etc/OpenCL/vendors/intel.icd";

/// A laptop with a UHD 620 and an Intel network card, where nothing is amiss.
struct Laptop {
  Laptop() {
    add_pci(gpu, "0x030000\n", "0x5917\n");
    add_pci("sys/bus/pci/devices/0000:00:1f.6/", "0x020000\n", "0x15d7\n");
    bind("i915");
    put(std::string(gpu) + "drm/card0/dev", "226:0\n");
    put(std::string(gpu) + "drm/renderD128/dev", "226:128\n");
    put("dev/dri/renderD128", "");
    put(driver_file, "/usr/lib/x86_64-linux-gnu/intel-opencl/libigdrcl.so\n");
    put("etc/OpenCL/vendors/intel64.icd", "libintelocl.so\n");  // For the CPU.
  }

  void put(const std::string& name, const std::string& text) const {
    fs::create_directories((root.path() / name).parent_path());
    write_bytes(root / name, text);
  }
  void add_pci(const std::string& folder, const char* kind, const char* model) const {
    put(folder + "vendor", "0x8086\n");
    put(folder + "class", kind);
    put(folder + "device", model);
  }
  void bind(const std::string& driver) const {
    const fs::path link = root.path() / gpu / "driver";
    fs::remove(link);
    if (!driver.empty()) fs::create_symlink("../../drivers/" + driver, link);
  }

  [[nodiscard]] std::string advice(const std::vector<DeviceInfo>& usable = {}) const {
    std::string text;
    const io::Machine machine{root.path(), [&](const fs::path&) { return access; }, variable};
    for (const io::UnusableGpu& unusable : io::unusable_intel_gpus(usable, machine)) {
      for (const std::string& line : unusable.advice) text += unusable.address + ' ' + line + '\n';
    }
    return text;
  }

  TemporaryFolder root;
  system::NodeAccess access{true, "render", true};
  std::optional<std::string> variable;
};

DeviceInfo intel(DeviceKind kind) {
  DeviceInfo device;
  device.vendor = "Intel(R) Corporation";
  device.kind = kind;
  return device;
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(io_intel_advice, Laptop)

BOOST_AUTO_TEST_CASE(a_working_or_absent_gpu_gets_none) {
  BOOST_TEST(advice({intel(DeviceKind::gpu)}) == "");
  BOOST_TEST(mentions(advice({intel(DeviceKind::cpu)}), {"does not list it"}));

  add_pci("sys/bus/pci/devices/0000:03:00.0/", "0x030000\n", "0x56a0\n");
  const std::string second = advice({intel(DeviceKind::gpu)});
  BOOST_TEST(second.starts_with("0000:03:00.0 no kernel driver"), second);

  fs::remove_all(root / "sys");
  BOOST_TEST(advice() == "");
}

BOOST_AUTO_TEST_CASE(the_package_follows_the_generation) {
  BOOST_TEST(mentions(advice(), {"is installed", "legacy1"}));
  variable = "/opt/icd";
  BOOST_TEST(mentions(advice(), {"OCL_ICD_VENDORS", "/opt/icd"}));
  fs::remove(root / driver_file);
  BOOST_TEST(mentions(advice(), {"not installed", "install intel-opencl-icd", "legacy1"}));
  add_pci(gpu, "0x030000\n", "0x9a49\n");
  BOOST_TEST(!detail::contains(advice(), "legacy1"));
  add_pci(gpu, "0x030000\n", "0x0416\n");
  BOOST_TEST(mentions(advice(), {"beignet"}));
  add_pci(gpu, "0x030000\n", "0x0126\n");
  BOOST_TEST(mentions(advice(), {"too old", "pocl"}));
}

BOOST_AUTO_TEST_CASE(each_obstacle_before_the_kernel_driver_is_named) {
  access = {false, "video", true};
  BOOST_TEST(mentions(advice(), {"/dev/dri/renderD128", "usermod -aG video"}));
  BOOST_TEST(!detail::contains(advice(), "install"));
  access.user_listed = true;
  BOOST_TEST(mentions(advice(), {"log out"}));
  access = {false, "root", true};
  BOOST_TEST(!detail::contains(advice(), "usermod"));
  fs::remove_all(root / "dev");
  BOOST_TEST(mentions(advice(), {"--device /dev/dri"}));
  bind("vfio-pci");
  BOOST_TEST(mentions(advice(), {"vfio-pci"}));
  bind("");
  fs::remove(root / driver_file);
  BOOST_TEST(mentions(advice(), {"nomodeset", "intel-opencl-icd"}));
}

BOOST_AUTO_TEST_CASE(the_command_gives_it_from_the_real_files) {
  fs::remove(root / driver_file);
  const TemporaryFolder none;
  const Words no_drivers{"OCL_ICD_VENDORS=" + none.path().string(), "OCL_ICD_FILENAMES="};
  const Words words{"devices", "--sysroot", root.path()};
  BOOST_TEST(mentions(run_bifovea(words, no_drivers).out,
                      {"Intel GPU at 0000:00:02.0 (8086:5917)", "is not installed"}));
  BOOST_TEST(mentions(run_bifovea(words + Words{"--json"}, no_drivers).out,
                      {R"("model": "8086:5917")", "is not installed"}));

  const fs::path node = root / "dev/dri/renderD128";
  fs::permissions(node, fs::perms::owner_all);
  BOOST_TEST((system::access_to(node).allowed && !system::access_to(node).group_allowed));
  fs::permissions(node, fs::perms::group_all, fs::perm_options::add);
  BOOST_TEST(system::access_to(node).group_allowed);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
