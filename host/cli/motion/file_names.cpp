#include <map>

#include <bifovea/internal/text.hpp>

#include "cli/common/console.hpp"
#include "cli/motion/job.hpp"
#include "cli/outputs/names.hpp"
#include "video/source_names.hpp"

namespace bifovea::cli {
namespace {

constexpr std::string_view name_mark = "{name}";

/// An input's stem, if that is its alone; else input-1, input-2, and so on.
std::vector<std::string> short_names_of(const std::vector<std::string>& inputs) {
  std::vector<std::string> names;
  std::map<std::string, int> uses;
  for (const std::string& input : inputs) {
    const bool is_path = input != "-" && video::kind_of_source(input) != video::SourceKind::url;
    ++uses[names.emplace_back(
        is_path ? (std::filesystem::path(input) / "").parent_path().stem().string() : "")];
  }
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (uses[names[i]] > 1 || names[i].empty() || names[i].starts_with('.') ||
        names[i].starts_with("input-"))
      names[i] = detail::concat("input-", i + 1);
  }
  return names;
}

}  // namespace

std::vector<MotionFiles> files_of_inputs(const MotionJob& job) {
  struct Option {
    const char* flag;
    MotionFiles::Path MotionFiles::*path;
    bool is_folder;
    bool may_be_shared = false;
  };
  const std::array<Option, 9> options{
      {{"--masks", &MotionFiles::masks, true},
       {"--raw-masks", &MotionFiles::raw_masks, true},
       {"--overlay", &MotionFiles::overlay, job.files.overlay && names_folder(*job.files.overlay)},
       {"--background", &MotionFiles::background, false},
       {"--load-state", &MotionFiles::load_state, false},
       {"--save-state", &MotionFiles::save_state, false},
       {"--mot", &MotionFiles::mot, false},
       {"--clips", &MotionFiles::clips, true},
       {"--ignore", &MotionFiles::ignore, false, true}}};
  const std::vector<std::string> names = short_names_of(job.inputs);
  std::vector<MotionFiles> all(names.size(), job.files);
  for (const auto& [flag, member, is_folder, may_be_shared] : options) {
    const MotionFiles::Path& given = job.files.*member;
    if (!given || given->empty() || given == "-") continue;
    const std::size_t mark = given->find(name_mark);
    if (all.size() == 1) {
      if (mark != std::string::npos)
        note(detail::concat("with one input, the {name} of ", flag, " stays as it is"));
      continue;
    }
    if (mark == std::string::npos && may_be_shared) continue;
    if (mark == std::string::npos && !is_folder) {
      const std::filesystem::path path = *given;
      throw ParameterError(
          detail::concat("with several inputs, ", flag, " needs {name} in it, as in ",
                         (path.parent_path() / "{name}").string(), path.extension().string()));
    }
    for (std::size_t i = 0; i < all.size(); ++i) {
      std::string& own = (all[i].*member).value();
      own = mark == std::string::npos ? (std::filesystem::path(own) / names[i]).string()
                                      : own.replace(mark, name_mark.size(), names[i]);
      if (is_folder) own += '/';  // The name may have a dot.
    }
  }
  return all;
}

}  // namespace bifovea::cli
