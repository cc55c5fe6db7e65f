// The queue of a faulty device, and the objects that it unwraps for the real one.
#pragma once

#include "runtime/device_state.hpp"
#include "tests/support/faulty_device.hpp"

namespace bifovea::test {

struct FaultyMemory final : backend::Memory {
  FaultyMemory(Ledger& ledger, std::shared_ptr<detail::Allocation> wrapped, Ledger::Bytes lent)
      : counted(ledger, "buffer"), real(std::move(wrapped)), borrowed(lent) {}

  Counted counted;
  std::shared_ptr<detail::Allocation> real;
  Ledger::Bytes borrowed;
};

struct FaultyKernel final : backend::Kernel {
  FaultyKernel(Ledger& ledger, std::shared_ptr<backend::Kernel> wrapped)
      : counted(ledger, "kernel"), real(std::move(wrapped)) {
    info = real->info;
  }

  Counted counted;
  std::shared_ptr<backend::Kernel> real;
};

std::unique_ptr<backend::Queue> faulty_queue(std::unique_ptr<backend::Queue> real, Ledger& ledger,
                                             Guise guise);

}  // namespace bifovea::test
