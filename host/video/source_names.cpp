#include "video/source_names.hpp"

#include <array>
#include <filesystem>

#include <bifovea/internal/text.hpp>
#include <bifovea/platform/environment.hpp>
#include <bifovea/platform/files.hpp>

namespace bifovea::video {
namespace {

constexpr std::string_view hidden_secret = "***";

bool names_a_secret(const std::string& key) {
  return std::ranges::any_of(
      std::array{"pass", "pwd", "pw", "pas", "psw", "token", "secret", "key", "auth", "sig"},
      [&](std::string_view word) {
        return word.size() > 3 ? detail::contains(key, word) : key.ends_with(word);
      });
}

/// Cameras put these in the query, and some in the path.
void hide_parameters(std::string& url, std::size_t from) {
  for (auto equals = url.find('=', from); equals != std::string::npos;
       equals = url.find('=', equals + 1)) {
    const std::size_t key = url.find_last_of("?&;/=", equals - 1) + 1;
    if (!names_a_secret(detail::lower_case(url.substr(key, equals - key)))) continue;
    url.replace(equals + 1, url.find('&', equals) - equals - 1, hidden_secret);
  }
}

/// Such as admin:secret@camera/live, or with one slash after its scheme.
bool is_mistyped_url(const std::string& name) {
  const std::size_t at = name.rfind('@'), path = name.find('/', at);
  std::error_code ignored;
  return path != std::string::npos && name.find(':') < at &&
         !std::filesystem::exists(name.substr(0, path), ignored);
}

}  // namespace

SourceKind kind_of_source(const std::string& name) {
  namespace fs = std::filesystem;
  if (name == "-") return SourceKind::pipe;
  if (system::is_windows && name.starts_with("video=")) return SourceKind::camera;
  if (system::is_windows && system::is_stream(name)) return SourceKind::pipe;
  std::error_code ignored;
  const fs::file_status status = fs::status(name, ignored);
  if (!fs::exists(status))
    return detail::contains(name, "://") ? SourceKind::url : SourceKind::file;
  if (fs::is_directory(status)) return SourceKind::folder;
  if (fs::is_regular_file(status)) return SourceKind::file;
  const bool is_camera = fs::is_character_file(status) &&
                         fs::canonical(name, ignored).string().starts_with("/dev/video");
  return is_camera ? SourceKind::camera : SourceKind::pipe;
}

std::string without_password(std::string name) {
  const std::size_t scheme_end = name.find("://");
  if (scheme_end == std::string::npos && !is_mistyped_url(name)) return name;
  const std::size_t slash = name.find(":/");
  const std::size_t start = slash == std::string::npos ? 0 : slash + 2;
  // Up to the last @, since people do not escape the / or @ in a password.
  const std::size_t colon = name.find(':', start), at = name.rfind('@');
  if (at != std::string::npos && colon < at) name.replace(colon + 1, at - colon - 1, hidden_secret);
  hide_parameters(name, start);
  return name;
}

}  // namespace bifovea::video
