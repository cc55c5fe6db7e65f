#pragma once

#include <string_view>
#include <vector>

namespace bifovea::signatures {

/// A name, a number, a literal or an operator, as a view of the source.
using Token = std::string_view;
using Tokens = std::vector<Token>;

/// The tokens of each line that has any. Comments are dropped, and continued lines are joined.
std::vector<Tokens> lines_of(std::string_view source);

bool is_name(Token token);
bool is_number(Token token);

/// The place of the bracket that closes the one at `opening`, or the size if there is none.
std::size_t closing_of(const Tokens& tokens, std::size_t opening);

/// What lies between the bracket at `opening` and its partner, split at each outermost `separator`.
std::vector<Tokens> items_within(const Tokens& tokens, std::size_t opening, Token separator = ",");

}  // namespace bifovea::signatures
