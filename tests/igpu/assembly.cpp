// Reads the assembly that Intel's compiler dumps, a line at a time.
#include <algorithm>
#include <iterator>
#include <map>
#include <regex>
#include <sstream>

#include <bifovea/error.hpp>
#include <bifovea/internal/text.hpp>

#include "tests/igpu/operands.hpp"

namespace bifovea::igpu {
namespace {

using Labels = std::map<std::string, int>;
using Words = std::vector<std::string>;

/// The macro for exact division takes its result from its first step, so the others do nothing.
Operation operation_named(const std::string& name) {
  using enum Operation;
  static const std::map<std::string, Operation> operations{// clang-format off
      {"mov", mov}, {"sel", sel}, {"csel", csel}, {"cmp", cmp}, {"add", add}, {"add3", add3},
      {"addc", addc}, {"subb", subb}, {"avg", avg}, {"mul", mul}, {"mach", mach}, {"macl", macl},
      {"mad", mad}, {"dp4a", dp4a}, {"and", bit_and}, {"or", bit_or}, {"xor", bit_xor},
      {"not", bit_not}, {"shl", shl}, {"shr", shr}, {"asr", asr}, {"rol", rol}, {"ror", ror},
      {"cbit", cbit}, {"lzd", lzd}, {"fbl", fbl}, {"rnde", rnde}, {"rndd", rndd}, {"rndz", rndz},
      {"math.iqot", quotient}, {"math.irem", remainder}, {"math.inv", inverse}, {"math.sqt", root},
      {"math.invm", division}, {"math.fdiv", division}, {"madm", nothing},
      {"jmpi", jmpi}, {"if", branch_if}, {"else", branch_else}, {"endif", converge},
      {"join", converge}, {"goto", go_to}, {"goto.b", go_to}, {"while", loop_while},
      {"break", loop_break}, {"wait", barrier}, {"sync.bar", barrier}, {"sync.nop", nothing},
      {"sync.allrd", nothing}, {"sync.allwr", nothing}, {"nop", nothing}};
  // clang-format on
  if (name.starts_with("bfn")) return bfn;
  const auto found = operations.find(name);
  if (found == operations.end()) throw std::runtime_error("no such instruction");
  return found->second;
}

/// Of an expression in s0, s1 and s2, from `at` on, with C's operators from that level down.
std::uint8_t truth_table(const char*& at, int level = 0) {
  if (level < 3) {
    std::uint8_t value = truth_table(at, level + 1);
    while (*at == "|^&"[level]) {
      const std::uint8_t other = truth_table(++at, level + 1);
      value = level == 0 ? value | other : level == 1 ? value ^ other : value & other;
    }
    return value;
  }
  const char first = *at++;
  if (first == '~') return ~truth_table(at, level);
  constexpr std::array<std::uint8_t, 3> sources{0xaa, 0xcc, 0xf0};
  const std::uint8_t value = first == '(' ? truth_table(at) : sources.at(*at - '0');
  ++at;
  return value;
}

int flag_bit(const std::ssub_match& flag, const std::ssub_match& half) {
  return 32 * std::stoi(flag) + 16 * std::stoi(half);
}

/// Takes "(W&~f0.1)", "(16|M0)" and "(lt)f0.0" out of the words.
void take_modifiers(Instruction& instruction, Words& words) {
  static const std::regex mask(R"(\((W)?&?(?:(~)?f(\d)\.(\d)(?:\.(any|all)(\d+)h)?)?\))");
  static const std::regex channels(R"(\((\d+)\|M(\d+)\))");
  static const std::regex condition(R"(\((\w\w)\)f(\d)\.(\d))");
  static const std::map<std::string, Condition> conditions{
      {"eq", Condition::eq}, {"ne", Condition::ne}, {"lt", Condition::lt},   {"le", Condition::le},
      {"gt", Condition::gt}, {"ge", Condition::ge}, {"eo", Condition::never}};
  std::erase_if(words, [&](const std::string& word) {
    std::smatch found;
    if (word[0] != '(') return false;
    if (std::regex_match(word, found, channels)) {
      instruction.channels = std::stoi(found[1]);
      instruction.first_channel = std::stoi(found[2]);
    } else if (std::regex_match(word, found, condition)) {
      instruction.condition = conditions.at(found[1]);
      instruction.condition_bit = flag_bit(found[2], found[3]);
    } else if (std::regex_match(word, found, mask)) {
      instruction.unmasked = found[1].matched;
      instruction.predicate_inverted = found[2].matched;
      if (found[3].matched) instruction.predicate_bit = flag_bit(found[3], found[4]);
      if (found[6].matched) instruction.predicate_span = std::stoi(found[6]);
      instruction.predicate_needs_all = found[5] == "all";
    }
    return !found.empty();
  });
}

void read_send(Instruction& instruction, Words& words, const std::string& comment) {
  const auto says = [&](const char* what) { return detail::contains(comment, what); };
  if (says("end of thread")) instruction.operation = Operation::end_of_thread;
  if (says("end of thread") || says("barrier") || says("fence")) return;
  instruction.operation = Operation::message;
  const std::span operands = std::span(words).subspan(1);
  instruction.message = words[0].starts_with("send")
                            ? read_data_port_message(operands, comment, instruction.channels)
                            : read_cache_message(words[0], operands, instruction.channels);
}

void read_arithmetic(Instruction& instruction, Words& words, int register_bytes) {
  instruction.saturates = words[1].starts_with("(sat)");
  instruction.result = read_operand(words[1].substr(instruction.saturates ? 5 : 0), register_bytes);
  int widest = std::max(bytes_of(instruction.result.type), 2);
  for (std::size_t i = 2; i < words.size(); ++i) {
    Operand& source = instruction.sources.at(i - 2) = read_operand(words[i], register_bytes);
    // A vector of eight constants is laid over the result's words, so dwords get every other one.
    if (source.kind == Operand::immediate && bytes_of(instruction.result.type) == 4) {
      for (std::int16_t& offset : source.offsets) offset = 2 * offset % 16;
    }
    widest = std::max(widest, bytes_of(source.type));
  }
  // An operand that is spread over more registers takes as many passes as one that fills them.
  for (const Operand& operand :
       {instruction.result, instruction.sources[0], instruction.sources[1]})
    widest = std::max(widest, std::min(operand.offsets[1] - operand.offsets[0], 8));
  constexpr int slowness_of_math = 4;
  instruction.passes = std::max(instruction.channels * widest / register_bytes, 1) *
                       (words[0].starts_with("math") ? slowness_of_math : 1);
  if (instruction.operation != Operation::bfn) return;
  const char* expression = words[0].c_str() + std::size("bfn");
  instruction.truth_table = truth_table(expression);
}

/// The compiler moves integers as floats, and a signalling NaN must stay as it is.
void move_floats_as_bits(Instruction& instruction) {
  const bool only_moves =
      instruction.operation == Operation::mov || instruction.operation == Operation::sel;
  if (!only_moves || instruction.condition != Condition::none || instruction.saturates) return;
  const Type type = instruction.result.type;
  const bool converts = std::ranges::any_of(instruction.sources, [&](const Operand& source) {
    return source.kind != Operand::none &&
           (source.type != type || source.negated || source.absolute);
  });
  if (converts || !is_real(type)) return;
  instruction.result.type = type == Type::f ? Type::ud : Type::q;
  for (Operand& source : instruction.sources) source.type = instruction.result.type;
}

Instruction read_instruction(const std::string& line, const Labels& labels, int register_bytes) {
  Instruction instruction;
  instruction.text = line;
  std::string code = line.substr(0, std::min(line.find('{'), line.find("//")));
  if (const std::size_t gap = code.find(", "); gap != std::string::npos) code.erase(gap + 1, 1);
  std::istringstream stream(code);
  Words words{std::istream_iterator<std::string>(stream), {}};
  take_modifiers(instruction, words);
  static const std::regex sends("(send|load|store|atomic).*");
  if (std::regex_match(words[0], sends)) {
    read_send(instruction, words, line.substr(code.size()));
    return instruction;
  }

  Operation& operation = instruction.operation = operation_named(words[0]);
  // Before Xe2, a mach that does not write the accumulator gives the product's low half.
  if (operation == Operation::mach && register_bytes == 32 && !detail::contains(line, "AccWrEn"))
    operation = Operation::macl;
  if (operation >= Operation::jmpi && operation <= Operation::loop_break) {
    instruction.jump = labels.at(words[1]);
    instruction.target = labels.at(words.back());
  } else if (operation != Operation::nothing && operation != Operation::barrier) {
    read_arithmetic(instruction, words, register_bytes);
    move_floats_as_bits(instruction);
  }
  return instruction;
}

/// On Gen9 their predicate names the channels that stay.
void invert_forward_gotos(std::vector<Instruction>& instructions) {
  for (int at = 0; Instruction & instruction : instructions) {
    if (std::min(instruction.jump, instruction.target) > at++ &&
        instruction.operation == Operation::go_to) {
      instruction.predicate_inverted = !instruction.predicate_inverted;
    }
  }
}

}  // namespace

std::vector<Instruction> read_assembly(const std::string& text, int register_bytes) {
  Words lines;
  Labels labels;
  // What comes before only loads the arguments, which we put in place.
  std::istringstream stream(text.substr(text.find("_main:")));
  for (std::string line; std::getline(stream, line);) {
    if (line.starts_with("//") || line.find_first_not_of(' ') == std::string::npos) continue;
    if (line.ends_with(':')) {
      labels[line.substr(0, line.size() - 1)] = static_cast<int>(lines.size());
    } else {
      lines.push_back(line);
    }
  }
  std::vector<Instruction> instructions;
  for (const std::string& line : lines) {
    try {
      instructions.push_back(read_instruction(line, labels, register_bytes));
    } catch (const std::exception& error) {
      throw std::runtime_error(detail::concat("cannot interpret (", error.what(), "): ", line));
    }
  }
  if (detail::contains(text, "//.platform SKL")) invert_forward_gotos(instructions);
  return instructions;
}

}  // namespace bifovea::igpu
