#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>

#include "signatures/tokens.hpp"

namespace bifovea::signatures {

/// Stands for whatever depends on a condition that only the driver's compiler can decide.
inline constexpr Token unknown_token = "@";

/// As much of C's preprocessor as it takes to see the declarations of a source that compiles.
class Preprocessor {
 public:
  struct Declaration {
    Tokens tokens;    ///< With macros replaced. A function's end before its body.
    Tokens body;      ///< Of a function, as it was written.
    bool is_certain;  ///< False if the compiler may have passed over some of it.
  };

  /// The source and this object must outlive the result.
  std::vector<Declaration> declarations_of(std::string_view source);

 private:
  struct Macro {
    std::optional<Tokens> parameters;
    Tokens body;
    bool is_expanding = false;
  };
  enum class Branch { taken, waiting, done, undecided };

  void obey(const Tokens& directive);
  void define(const Tokens& directive);
  Branch branch_for(const Tokens& directive);
  Tokens expanded(const Tokens& tokens);
  Tokens substituted(const Macro& macro, const std::vector<Tokens>& arguments);
  void split_off(Tokens& pending, bool is_certain, std::vector<Declaration>& declarations);
  [[nodiscard]] bool is_within(Branch branch) const;

  std::map<Token, Macro> macros_;
  std::vector<Branch> branches_;
  std::deque<std::string> pasted_;
};

}  // namespace bifovea::signatures
