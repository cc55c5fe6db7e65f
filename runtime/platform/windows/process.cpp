#include <bifovea/platform/process.hpp>

#include <memory>
#include <system_error>

#include <bifovea/error.hpp>

#include "platform/windows/api.hpp"

namespace bifovea::system {
namespace {

using OwnedHandle = std::unique_ptr<void, decltype(&::CloseHandle)>;

/// As CommandLineToArgvW undoes it: backslashes are doubled only before a quotation mark.
std::wstring as_argument(const std::wstring& word) {
  std::wstring text = L"\"";
  std::size_t backslashes = 0;
  for (const wchar_t letter : word) {
    if (letter == L'"') text.append(backslashes + 1, L'\\');
    backslashes = letter == L'\\' ? backslashes + 1 : 0;
    text += letter;
  }
  return text.append(backslashes, L'\\') + L'"';
}

OwnedHandle stream_for_child(const std::filesystem::path& file, DWORD access, DWORD creation) {
  SECURITY_ATTRIBUTES inherited{sizeof(SECURITY_ATTRIBUTES), nullptr, TRUE};
  HANDLE handle = ::CreateFileW(file.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE,
                                &inherited, creation, FILE_ATTRIBUTE_NORMAL, nullptr);
  if (handle == INVALID_HANDLE_VALUE) throw_last_error();
  return {handle, ::CloseHandle};
}

}  // namespace

int run_program(const std::vector<std::string>& words, const std::filesystem::path& output,
                const std::filesystem::path& errors) try {
  std::wstring line;
  for (const std::string& word : words) line += as_argument(wide(word)) + L' ';
  const OwnedHandle nothing = stream_for_child(L"NUL", GENERIC_READ, OPEN_EXISTING);
  const OwnedHandle said = stream_for_child(output, GENERIC_WRITE, CREATE_ALWAYS);
  const OwnedHandle complained = stream_for_child(errors, GENERIC_WRITE, CREATE_ALWAYS);
  STARTUPINFOW start{};
  start.cb = sizeof(start);
  start.dwFlags = STARTF_USESTDHANDLES;
  start.hStdInput = nothing.get();
  start.hStdOutput = said.get();
  start.hStdError = complained.get();
  PROCESS_INFORMATION child{};
  if (::CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &start,
                       &child) == 0) {
    throw_last_error();
  }
  const OwnedHandle process(child.hProcess, ::CloseHandle), thread(child.hThread, ::CloseHandle);
  ::WaitForSingleObject(process.get(), INFINITE);
  DWORD status = 1;
  ::GetExitCodeProcess(process.get(), &status);
  return static_cast<int>(status);
} catch (const std::system_error& error) {
  throw FileError("cannot start " + words.at(0) + ": " + error.code().message());
}

}  // namespace bifovea::system
