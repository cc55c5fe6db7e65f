#include "batches/lifting.hpp"

#include <algorithm>
#include <set>

#include "programs/kernel_sources.hpp"
#include "signatures/tokens.hpp"

namespace bifovea::detail {
namespace {

using signatures::closing_of;
using signatures::Token;
using signatures::Tokens;

/// The places of a function's tokens: INLINE type name(...) {...}, or KERNEL(...) name(...) {...}
struct FunctionText {
  std::size_t first, name, parameters_end, last;
};

/// What replaces a token, by where it starts in the source.
using Edits = std::map<const char*, std::pair<Token, std::string>>;

/// On one line, so that the compiler's messages keep their line numbers.
std::string prologue_of(const backend::KernelInfo& kernel, const Differences& differences,
                        const std::set<std::string, std::less<>>& renamed) {
  std::string text = concat("GLOBAL const uint* member_row = row_of_member(member_table, ",
                            differences.shared_row_words.value_or(differences.row_words()), "); ");
  if (differences.grids) text += "const uint4 member_place = place_in_member(member_row); ";
  std::size_t column = differences.grids ? 2 : differences.first_column;
  for (const auto& [place, words] : differences.parameters) {
    const std::string& name = kernel.signature[place].name;
    const std::string& type = kernel.signature[place].type_name;
    if (kernel.signature[place].type.is_pointer) {
      text += concat(name, " = (GLOBAL ", type, "*)((GLOBAL uchar*)", name, " + member_row[",
                     column, "]); ");
    } else if (renamed.contains(name)) {
      text +=
          concat("MEMBER_VALUE(", type, ", ", name, ", ", words, ", member_row + ", column, ") ");
    } else {
      text += concat(name, " += member_row[", column, "]; ");  // An image's offset or pitch.
    }
    column += words;
  }
  return text;
}

class Lifter {
 public:
  explicit Lifter(std::string_view source) : source_(source) {
    for (const Tokens& line : signatures::lines_of(source)) {
      if (line[0] != "#") code_.insert(code_.end(), line.begin(), line.end());
      if (line[0] == "#" && line.size() > 2 && line[1] == "define") macros_.push_back(line);
    }
    for (std::size_t at = 0; at < code_.size(); ++at) {
      const bool is_kernel = code_[at] == "KERNEL" || code_[at] == "LANE_KERNEL";
      if (!is_kernel && code_[at] != "INLINE") continue;
      if (const auto text = function_at(at)) (is_kernel ? kernels_ : helpers_).push_back(*text);
    }
  }

  /// A group's place in its own image is no longer its place in the grid. So it becomes a first
  /// argument of each helper that asks for it, directly or through others.
  void pass_place_to_helpers() {
    const std::set<Token> needy = helpers_that_need_the_place();
    const auto add_argument = [&](const Tokens& tokens, std::size_t name, const char* text) {
      const bool has_none = tokens[name + 2] == ")" || tokens[name + 2] == "void";
      replace(tokens[name + 1], concat('(', text, has_none ? "" : ", "));
      if (tokens[name + 2] == "void") replace(tokens[name + 2], "");
    };
    const auto edit_calls = [&](const Tokens& tokens) {
      for (std::size_t at = 0; at + 2 < tokens.size(); ++at) {
        if (needy.contains(tokens[at]) && tokens[at + 1] == "(")
          add_argument(tokens, at, "member_place");
      }
    };
    edit_calls(code_);
    std::ranges::for_each(macros_, edit_calls);
    for (const FunctionText& helper : helpers_) {
      if (needy.contains(code_[helper.name]))
        add_argument(code_, helper.name, "uint4 member_place");
    }
  }

  /// Drops every other kernel, and says whether there is this one.
  bool keep_kernel(const backend::KernelInfo& kernel, const Differences& differences) {
    bool is_found = false;
    for (const FunctionText& text : kernels_) {
      if (code_[text.name] != kernel.name) {
        for (std::size_t at = text.first; at <= text.last; ++at) replace(code_[at], "");
        continue;
      }
      std::set<std::string, std::less<>> renamed;
      for (const auto& differing : differences.parameters) {
        const signatures::Parameter& parameter = kernel.signature[differing.place];
        const Token* name =
            std::find(&code_[text.name + 1], &code_[text.parameters_end], parameter.name);
        if (parameter.type.is_pointer || name == &code_[text.parameters_end]) continue;
        replace(*name, parameter.name + "_of_first");
        renamed.insert(parameter.name);
      }
      replace(code_[text.parameters_end], ", GLOBAL const uint* member_table)");
      replace(code_[text.parameters_end + 1], "{ " + prologue_of(kernel, differences, renamed));
      is_found = true;
    }
    return is_found;
  }

  [[nodiscard]] std::string text() const {
    std::string edited;
    const char* copied_to = source_.data();
    for (const auto& [start, edit] : edits_) {
      edited.append(copied_to, start).append(edit.second);
      copied_to = start + edit.first.size();
    }
    return edited.append(copied_to, source_.data() + source_.size());
  }

 private:
  void replace(Token token, std::string text) { edits_[token.data()] = {token, std::move(text)}; }

  [[nodiscard]] std::optional<FunctionText> function_at(std::size_t first) const {
    for (std::size_t at = first + 1; at < code_.size() && code_[at] != ";"; ++at) {
      if (code_[at] != "(") continue;
      const std::size_t end = closing_of(code_, at);
      if (end + 1 >= code_.size() || code_[end + 1] != "{") continue;
      const std::size_t last = closing_of(code_, end + 1);
      return last < code_.size() ? std::optional(FunctionText{first, at - 1, end, last})
                                 : std::nullopt;
    }
    return std::nullopt;
  }

  [[nodiscard]] std::set<Token> helpers_that_need_the_place() const {
    std::set<Token> asking{"group_x", "group_y", "groups_across"}, helpers;
    const auto asks = [&](Token token) { return asking.contains(token); };
    for (std::size_t known = 0; known < asking.size();) {
      known = asking.size();
      for (const Tokens& macro : macros_) {
        if (std::any_of(macro.begin() + 3, macro.end(), asks)) asking.insert(macro[2]);
      }
      for (const FunctionText& helper : helpers_) {
        if (std::none_of(&code_[helper.parameters_end], &code_[helper.last], asks)) continue;
        asking.insert(code_[helper.name]);
        helpers.insert(code_[helper.name]);
      }
    }
    return helpers;
  }

  std::string_view source_;
  Tokens code_;  ///< All but the preprocessor's lines.
  std::vector<Tokens> macros_;
  std::vector<FunctionText> kernels_, helpers_;
  Edits edits_;
};

}  // namespace

std::optional<backend::Source> lifted_source(const backend::KernelInfo& kernel,
                                             const Differences& differences) {
  backend::Source source = *kernel.source;
  Lifter lifter(kernel.source->text);
  if (differences.grids) lifter.pass_place_to_helpers();
  if (!lifter.keep_kernel(kernel, differences)) return std::nullopt;
  source.text = lifter.text();
  const std::size_t end_of_prelude = source.text.find(concat("#line 1 \"", source.name, '"'));
  if (end_of_prelude == std::string::npos) return std::nullopt;
  constexpr const char* header = "runtime/members.h";
  source.text.insert(end_of_prelude, expand_includes(header, kernel_file(header)));
  source.options.push_back(concat("-DGRIDS_DIFFER=", differences.grids));
  return source;
}

}  // namespace bifovea::detail
