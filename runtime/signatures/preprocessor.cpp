#include "signatures/preprocessor.hpp"

#include <algorithm>

#include "signatures/condition.hpp"

namespace bifovea::signatures {
namespace {

/// Drivers predefine names such as __OPENCL_VERSION__, cl_khr_fp16 and POCL_DEVICE_ADDRESS_BITS.
bool may_be_predefined(Token name) {
  return std::ranges::any_of(
      std::initializer_list<Token>{"_", "cl_", "CL_", "CLK_", "POCL_", "FP_"},
      [&](Token start) { return name.starts_with(start); });
}

void append(Tokens& tokens, const Tokens& more) {
  tokens.insert(tokens.end(), more.begin(), more.end());
}

}  // namespace

bool Preprocessor::is_within(Branch branch) const {
  return std::ranges::find(branches_, branch) != branches_.end();
}

Tokens Preprocessor::substituted(const Macro& macro, const std::vector<Tokens>& arguments) {
  const Tokens names = macro.parameters.value_or(Tokens());
  if (!names.empty() && names.size() != arguments.size()) return {unknown_token};
  Tokens result;
  const Tokens& body = macro.body;
  for (std::size_t at = 0; at < body.size(); ++at) {
    if (body[at] == "##") continue;
    const bool joins_last = at > 0 && body[at - 1] == "##";
    const bool joins_next = at + 1 < body.size() && body[at + 1] == "##";
    Tokens part{body[at]};
    if (const auto name = std::ranges::find(names, body[at]); name != names.end()) {
      part = arguments[name - names.begin()];
      if (!joins_last && !joins_next) part = expanded(part);
    }
    if (joins_last && !result.empty() && !part.empty()) {
      part[0] = pasted_.emplace_back(std::string(result.back()).append(part[0]));
      result.pop_back();
    }
    append(result, part);
  }
  return result;
}

Tokens Preprocessor::expanded(const Tokens& tokens) {
  Tokens result;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const auto found = macros_.find(tokens[at]);
    const bool is_called = at + 1 < tokens.size() && tokens[at + 1] == "(";
    if (found == macros_.end() || found->second.is_expanding ||
        (found->second.parameters && !is_called)) {
      result.push_back(tokens[at]);
      continue;
    }
    Macro& macro = found->second;
    const Tokens body =
        substituted(macro, macro.parameters ? items_within(tokens, at + 1) : std::vector<Tokens>());
    if (macro.parameters) at = closing_of(tokens, at + 1);
    macro.is_expanding = true;
    append(result, expanded(body));
    macro.is_expanding = false;
  }
  return result;
}

void Preprocessor::define(const Tokens& directive) {
  const Token name = directive[2];
  Macro macro;
  std::size_t start = 3;
  if (start < directive.size() && directive[start] == "(" &&
      directive[start].data() == name.data() + name.size()) {
    macro.parameters.emplace();
    for (const Tokens& item : items_within(directive, start)) append(*macro.parameters, item);
    start = std::min(closing_of(directive, start) + 1, directive.size());
  }
  macro.body.assign(directive.begin() + start, directive.end());
  macros_[name] = std::move(macro);
}

Preprocessor::Branch Preprocessor::branch_for(const Tokens& directive) {
  Tokens written(directive.begin() + 2, directive.end());
  if (directive[1].ends_with("def")) written.insert(written.begin(), "defined");
  if (directive[1].ends_with("ndef")) written.insert(written.begin(), "!");

  Tokens condition;
  for (std::size_t at = 0; at < written.size(); ++at) {
    if (written[at] != "defined" || at + 1 == written.size()) {
      condition.push_back(written[at]);
      continue;
    }
    const bool has_brackets = written[at + 1] == "(" && at + 2 < written.size();
    const Token name = written[at + (has_brackets ? 2 : 1)];
    at += has_brackets ? 3 : 1;
    const auto found = macros_.find(name);
    const bool is_defined = found != macros_.end();
    if (is_defined ? found->second.body == Tokens{unknown_token} : may_be_predefined(name))
      return Branch::undecided;
    condition.emplace_back(is_defined ? "1" : "0");
  }
  condition = expanded(condition);
  for (Token& token : condition) {
    if (is_name(token) && !may_be_predefined(token) && token != "true") token = "0";
  }
  const std::optional<bool> holds = evaluate(condition);
  if (!holds) return Branch::undecided;
  return *holds ? Branch::taken : Branch::waiting;
}

void Preprocessor::obey(const Tokens& directive) {
  const Token verb = directive.size() > 1 ? directive[1] : "";
  if (verb.starts_with("if")) return branches_.push_back(branch_for(directive));
  if (verb == "endif" && !branches_.empty()) return branches_.pop_back();
  if (verb.starts_with("el") && !branches_.empty()) {
    Branch& branch = branches_.back();
    if (branch == Branch::taken) branch = Branch::done;
    if (branch == Branch::waiting) branch = verb == "else" ? Branch::taken : branch_for(directive);
    return;
  }
  if ((verb != "define" && verb != "undef") || directive.size() < 3) return;
  if (is_within(Branch::waiting) || is_within(Branch::done)) return;
  if (is_within(Branch::undecided)) {
    macros_[directive[2]] = {std::nullopt, {unknown_token}};
  } else if (verb == "define") {
    define(directive);
  } else {
    macros_.erase(directive[2]);
  }
}

/// Moves the whole declarations at the start of `pending` to the list.
void Preprocessor::split_off(Tokens& pending, bool is_certain,
                             std::vector<Declaration>& declarations) {
  Tokens head;
  for (std::size_t at = 0; at < pending.size(); ++at) {
    const bool is_bracket = pending[at] == "(" || pending[at] == "{";
    const std::size_t last = is_bracket ? closing_of(pending, at) : at;
    if (last == pending.size()) return;
    const bool is_body = pending[at] == "{" && !head.empty() && head.back() == ")";
    const Tokens part(pending.begin() + at, pending.begin() + last + 1);
    at = last;
    if (!is_body && part != Tokens{";"}) {
      append(head, part);
      continue;
    }
    declarations.push_back({expanded(head), is_body ? part : Tokens(), is_certain});
    pending.erase(pending.begin(), pending.begin() + last + 1);
    return split_off(pending, is_certain, declarations);
  }
}

std::vector<Preprocessor::Declaration> Preprocessor::declarations_of(std::string_view source) {
  std::vector<Declaration> declarations;
  Tokens pending;
  bool is_certain = true;
  std::ptrdiff_t open_braces = 0;
  for (const Tokens& line : lines_of(source)) {
    if (line[0] == "#") {
      obey(line);
    } else if (!is_within(Branch::waiting) && !is_within(Branch::done)) {
      if (pending.empty()) is_certain = true;
      if (open_braces == 0 && is_within(Branch::undecided)) is_certain = false;
      append(pending, line);
      open_braces += std::ranges::count(line, "{") - std::ranges::count(line, "}");
      if (open_braces == 0) split_off(pending, is_certain, declarations);
    }
  }
  declarations.push_back({expanded(pending), {}, is_certain});
  return declarations;
}

}  // namespace bifovea::signatures
