#pragma once

#include <bifovea/runtime.hpp>

#include "tests/support/guards.hpp"
#include "tests/support/ledger.hpp"

namespace bifovea::test {

enum class Guise {
  as_it_is,
  discrete_card,  ///< With memory of its own and with graphs, whatever the real device has.
};

/// A back end that asks the ledger before it passes each call on to `real`. A call that fails does
/// nothing: after a failed wait the work runs on, unless the device is lost. Its memory comes from
/// `guards`, if there are any.
Device faulty_device(const Device& real, Ledger& ledger, Guise guise = Guise::as_it_is,
                     Guards* guards = nullptr);

}  // namespace bifovea::test
