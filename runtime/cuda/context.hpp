#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include <bifovea/platform/environment.hpp>

#include "cuda/driver.hpp"

namespace bifovea::cuda {

/// A card's primary context. It is current only during our calls, so the caller's is left alone.
class Context {
 public:
  Context(int device, std::string id);
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context();

  [[nodiscard]] const std::string& id() const { return id_; }
  [[nodiscard]] CUctx_st* handle() const { return handle_; }

  template <class Function, class... Arguments>
  Result attempt(Function Driver::*entry, Arguments... arguments) const {
    const Result pushed = api_.cuCtxPushCurrent_v2(handle_);
    if (pushed != success) return pushed;
    const Result result = (api_.*entry)(arguments...);
    CUctx_st* popped = nullptr;
    api_.cuCtxPopCurrent_v2(&popped);
    return result;
  }

  /// Throws a DeviceError that says "cannot <action>".
  void check(Result result, std::string_view action) const;

  template <class Function, class... Arguments>
  void call(std::string_view action, Function Driver::*entry, Arguments... arguments) const {
    check(attempt(entry, arguments...), action);
  }

  /// For destructors, which have no one to report to.
  template <class Function, class... Arguments>
  void release(Function Driver::*entry, Arguments... arguments) const noexcept {
    if (!system::exiting()) attempt(entry, arguments...);
  }

 private:
  const Driver& api_ = driver();
  int device_;
  std::string id_;
  CUctx_st* handle_ = nullptr;
};

using ContextPointer = std::shared_ptr<const Context>;

/// Shared ownership of a driver handle. It keeps the context alive too.
template <class Handle>
std::shared_ptr<Handle> own(ContextPointer context, Handle* handle,
                            Entry<Result(Handle*)> Driver::*destroy) {
  return {handle, [context = std::move(context), destroy](Handle* dying) {
            context->release(destroy, dying);
          }};
}

}  // namespace bifovea::cuda
