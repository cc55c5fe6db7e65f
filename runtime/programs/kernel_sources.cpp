#include "programs/kernel_sources.hpp"

#include <algorithm>
#include <charconv>

#include <bifovea/error.hpp>

namespace bifovea::detail {
namespace {

std::string line_marker(int line, std::string_view name) {
  std::string quotable(name);
  std::replace_if(
      quotable.begin(), quotable.end(),
      [](char letter) { return letter == '"' || letter == '\\' || letter == '\n'; }, '_');
  return concat("#line ", line, " \"", quotable, "\"\n");
}

/// Such as "stereo/tile.cl:12", for a line of expanded text that counts from 1.
std::string own_line(std::string_view expanded, int line) {
  constexpr std::string_view marker = "#line ";
  std::string_view file;
  int own = 1;
  for (int number = 1; number < line && !expanded.empty(); ++number) {
    const std::string_view text = expanded.substr(0, expanded.find('\n'));
    expanded.remove_prefix(std::min(expanded.size(), text.size() + 1));
    ++own;
    const std::size_t quote = text.find('"');
    if (!text.starts_with(marker) || quote == std::string_view::npos) continue;
    std::from_chars(text.data() + marker.size(), text.data() + quote, own);
    file = text.substr(quote + 1, text.rfind('"') - quote - 1);
  }
  return concat(file, ':', own);
}

}  // namespace

std::string with_own_lines(std::string log, std::string_view expanded) {
  constexpr std::string_view whole = "<kernel>:";
  for (std::size_t at = 0; (at = log.find(whole, at)) != std::string::npos; ++at) {
    int line = 0;
    const char* end = std::from_chars(&log[at + whole.size()], log.data() + log.size(), line).ptr;
    if (line > 0) log.replace(at, end - &log[at], own_line(expanded, line));
  }
  return log;
}

std::string_view kernel_file(std::string_view name) {
  const std::string retired = concat("released/", name);
  for (const KernelFile& file : kernel_files()) {
    if (file.name == name || file.name == retired) return file.text;
  }
  throw ParameterError(concat("there is no built-in kernel file \"", name, '"'));
}

std::string expand_includes(std::string_view name, std::string_view text) {
  constexpr std::string_view directive = "#include \"";
  std::string expanded = line_marker(1, name);
  bool has_included = false;
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    if (line.starts_with(directive)) {
      const std::string_view rest = line.substr(directive.size());
      const std::string_view file = rest.substr(0, rest.find('"'));
      expanded += expand_includes(file, kernel_file(file)) + line_marker(number + 1, name);
      has_included = true;
      continue;
    }
    expanded.append(line) += '\n';
    // A marker in a branch that is not taken is skipped with it, so repeat it after the branch.
    if (has_included && (line.starts_with("#el") || line.starts_with("#endif"))) {
      expanded += line_marker(number + 1, name);
    }
  }
  return expanded;
}

}  // namespace bifovea::detail
