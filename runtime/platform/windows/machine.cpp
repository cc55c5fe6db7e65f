// Facts about the machine, for reports and for advice.
#include <bifovea/platform/machine.hpp>

#include "platform/windows/api.hpp"
// After windows.h.
#include <psapi.h>

#include <array>

namespace bifovea::system {
namespace {

std::string from_registry(const wchar_t* key, const wchar_t* name) {
  std::array<wchar_t, 256> text{};
  DWORD bytes = sizeof text;
  ::RegGetValueW(HKEY_LOCAL_MACHINE, key, name, RRF_RT_REG_SZ, nullptr, text.data(), &bytes);
  return narrow(text.data());
}

}  // namespace

// Devices have no nodes here.
NodeAccess access_to(const std::filesystem::path& /*node*/) {
  return {};
}

std::string system_name() {
  return "Windows build " +
         from_registry(LR"(SOFTWARE\Microsoft\Windows NT\CurrentVersion)", L"CurrentBuildNumber");
}

std::string processor_name() {
  const std::string name =
      from_registry(LR"(HARDWARE\DESCRIPTION\System\CentralProcessor\0)", L"ProcessorNameString");
  return name.substr(0, name.find_last_not_of(' ') + 1);
}

std::size_t page_bytes() {
  SYSTEM_INFO facts{};
  ::GetSystemInfo(&facts);
  return facts.dwPageSize;
}

std::size_t resident_bytes() {
  PROCESS_MEMORY_COUNTERS counts{};
  ::K32GetProcessMemoryInfo(::GetCurrentProcess(), &counts, sizeof counts);
  return counts.WorkingSetSize;
}

// Windows commits memory as it is asked for, so an allocation past any limit simply fails.
std::optional<std::size_t> memory_left() {
  return std::nullopt;
}

std::optional<std::size_t> container_memory() {
  return std::nullopt;
}

}  // namespace bifovea::system
