// The words of Intel's assembly.
#pragma once

#include <span>
#include <string>

#include "tests/igpu/instruction.hpp"

namespace bifovea::igpu {

/// The first byte of a register such as "r12", "acc1" or "f0".
int register_place(const std::string& word, int register_bytes);

/// Such as "-(abs)r4.2<8;8,1>:d", "r[a0.0]<1,0>:d" or "0x76543210:v".
Operand read_operand(const std::string& word, int register_bytes);

/// A send of Gen9 or Gen12, by the compiler's description of it in `comment`.
Message read_data_port_message(std::span<const std::string> operands, const std::string& comment,
                               int channels);

/// A load, store or atomic of Xe2, such as "load.ugm.d32x4.a64".
Message read_cache_message(const std::string& name, std::span<const std::string> operands,
                           int channels);

}  // namespace bifovea::igpu
