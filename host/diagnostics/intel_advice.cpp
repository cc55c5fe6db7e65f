#include "diagnostics/intel_advice.hpp"

#include <bifovea/error.hpp>
#include <charconv>
#include <iomanip>

#include <bifovea/internal/text.hpp>

namespace bifovea::io {
namespace {

namespace fs = std::filesystem;
using detail::concat;
using detail::contains;

constexpr unsigned intel = 0x8086;
constexpr unsigned display_class = 0x03;

unsigned read_hexadecimal(const fs::path& file) {
  const std::string text = system::first_line(file).value_or("");
  unsigned value = 0;
  if (text.starts_with("0x")) std::from_chars(&text[2], text.data() + text.size(), value, 16);
  return value;
}

/// By which OpenCL driver serves it.
enum class Era { none, beignet, legacy, current };

Era era_of(unsigned model) {
  const auto among = [](unsigned value, std::initializer_list<unsigned> values) {
    return std::ranges::count(values, value) > 0;
  };
  if (model < 0x0150 || among(model >> 8, {0x25, 0x27, 0x29, 0x2a, 0x2e, 0xa0})) return Era::none;
  // Ivy Bridge, Haswell, Bay Trail and Cherry Trail. One Apollo Lake has an id among Haswell's.
  if (model != 0x0a84 && among(model >> 8, {0x01, 0x04, 0x0a, 0x0c, 0x0d, 0x0f, 0x22})) {
    return Era::beignet;
  }
  // Broadwell to Ice Lake, and their Atoms.
  return among(model >> 8,
               {0x0a, 0x16, 0x19, 0x1a, 0x31, 0x3e, 0x45, 0x4e, 0x59, 0x5a, 0x87, 0x8a, 0x9b})
             ? Era::legacy
             : Era::current;
}

std::string access_advice(const std::string& node, const system::NodeAccess& access) {
  if (!access.group_allowed || access.group == "root") {
    return concat("you may not open ", node,
                  ", and no group of users may; as root, give it to the ",
                  "group render with mode 660, and join that group");
  }
  if (access.user_listed) {
    return concat("you have joined the group ", access.group, ", but this login may not open ",
                  node, " yet; log out and in again");
  }
  return concat("you may not open ", node, "; join its group with \"sudo usermod -aG ",
                access.group, " $USER\" and log in again, or start a container with --group-add ",
                access.group);
}

/// What stands between this process and the GPU's kernel driver.
std::optional<std::string> kernel_advice(const fs::path& gpu, const Machine& machine) {
  std::error_code unbound;
  const std::string driver = fs::read_symlink(gpu / "driver", unbound).filename().string();
  if (driver.empty()) {
    return "no kernel driver has taken it; take nomodeset off the kernel's command line, or "
           "install "
           "a newer kernel and Intel's graphics firmware";
  }
  if (driver != "i915" && driver != "xe") {
    return concat("the kernel has given it to ", driver, ", and OpenCL needs i915 or xe");
  }
  for (const fs::path& entry : system::entries_of(gpu / "drm")) {
    const std::string name = entry.filename().string();
    if (!name.starts_with("renderD")) continue;
    const fs::path node = machine.root / "dev/dri" / name;
    if (std::error_code unknown; !fs::exists(node, unknown) && !unknown) {
      return concat("/dev/dri/", name, " is missing; start a container with --device /dev/dri");
    }
    const system::NodeAccess access = machine.access(node);
    if (access.allowed) return std::nullopt;
    return access_advice("/dev/dri/" + name, access);
  }
  return concat(driver, " has made no render node for it; \"sudo dmesg\" may say why");
}

bool has_intel_driver(const Machine& machine) {
  const auto files = system::entries_of(machine.root / "etc/OpenCL/vendors");
  return std::ranges::any_of(files, [](const fs::path& file) {
    const std::string library = system::first_line(file).value_or("");
    return file.extension() == ".icd" &&
           (contains(library, "libigdrcl") || contains(library, "beignet"));
  });
}

/// `alone` says that nothing else is at fault.
std::optional<std::string> driver_advice(Era era, bool alone, const Machine& machine) {
  if (era == Era::beignet) {
    return "Intel's present driver does not serve a GPU this old; it needs beignet-opencl-icd, "
           "which only older distributions have";
  }
  const std::string legacy =
      "from release 24.35 on, this GPU needs intel-opencl-icd-legacy1 from Intel's compute-runtime";
  if (!has_intel_driver(machine)) {
    return concat("Intel's OpenCL driver is not installed; install intel-opencl-icd ",
                  "(intel-compute-runtime on Fedora and Arch)",
                  era == Era::legacy ? "; " + legacy : "");
  }
  if (machine.vendors_variable) {
    return concat("OCL_ICD_VENDORS is set to ", *machine.vendors_variable,
                  ", which may hide Intel's driver; unset it");
  }
  if (!alone) return std::nullopt;
  return "Intel's OpenCL driver is installed, but does not list it; " +
         (era == Era::legacy ? legacy : "install a release of intel-opencl-icd newer than the GPU");
}

}  // namespace

std::vector<UnusableGpu> unusable_intel_gpus(const std::vector<DeviceInfo>& usable,
                                             const Machine& machine) {
  std::vector<fs::path> gpus = system::entries_of(machine.root / "sys/bus/pci/devices");
  std::erase_if(gpus, [](const fs::path& device) {
    return read_hexadecimal(device / "vendor") != intel ||
           read_hexadecimal(device / "class") >> 16 != display_class;
  });
  const auto working = std::ranges::count_if(usable, [](const DeviceInfo& device) {
    return device.kind == DeviceKind::gpu && contains(device.vendor, "Intel");
  });
  if (working >= std::ssize(gpus)) return {};

  std::vector<UnusableGpu> unusable;
  for (const fs::path& gpu : gpus) {
    const unsigned model = read_hexadecimal(gpu / "device");
    UnusableGpu found{gpu.filename().string(),
                      concat("8086:", std::hex, std::setfill('0'), std::setw(4), model),
                      {}};
    if (era_of(model) == Era::none) {
      found.advice = {"it is too old for OpenCL; install pocl-opencl-icd to run on the CPU"};
    } else {
      const auto kernel = kernel_advice(gpu, machine);
      if (kernel) found.advice.push_back(*kernel);
      // Where another works, there is no telling which one the driver passed over.
      const auto driver =
          working > 0 ? std::nullopt : driver_advice(era_of(model), !kernel, machine);
      if (driver) found.advice.push_back(*driver);
    }
    if (!found.advice.empty()) unusable.push_back(std::move(found));
  }
  return unusable;
}

}  // namespace bifovea::io
