#include "python/core/call.hpp"

#include <bifovea/cuda_interop.hpp>
#include <bifovea/internal/cuda_diversion.hpp>
#include <bifovea/internal/host_input.hpp>

#include "python/core/library.hpp"
#include "python/core/shared_queue.hpp"

namespace bifovea::python {
namespace {

using detail::concat;

/// Each holds its inputs, so a caller far ahead of the device must not pile up any number.
constexpr std::size_t most_flights = 64;

Session& usable(Session& session) {
  require_same_process();
  return session;
}

}  // namespace

Frame Operand::frame() const {
  if (bytes_in(array.form.element) == 1) {
    return array.form.channels == 1 ? Frame(image<std::uint8_t>()) : image<Rgb>();
  }
  return array.form.channels == 1 ? Frame(image<std::uint16_t>()) : image<Rgb16>();
}

Call::Call(Session& session) : session_(usable(session)), turn_(session.turn_) {
  operands_.reserve(most_operands);
}

Operand& Call::add(Array array, const char* name) {
  if (operands_.size() == most_operands) throw ParameterError("the call has too many arrays");
  const auto is_alike = [&](const Operand& other) {
    return other.array.home.on_card() && other.array.home.library == array.home.library;
  };
  if (array.home.shared != nullptr) {
    shared_ = array.home.shared;
    if (shared_->device() != session_.device()) {
      throw ParameterError(concat(name, " is on ", shared_->device().info().id,
                                  ", but the work is for ", session_.device().info().id,
                                  "; to_device() moves it"));
    }
  } else if (Tracing::is_on()) {
    throw ParameterError(concat(name,
                                " is not a DeviceArray, so a pipeline cannot replay this step; "
                                "pass it as an argument, or call to_device() on it beforehand"));
  } else if (!array.home.on_card()) {
    waits_ = true;
  } else if (array.home.card != session_.card_) {
    require_card(array.home.card, session_.device(), name);
  } else if (std::ranges::none_of(operands_, is_alike)) {
    CUstream_st* stream = array.home.current_stream().value_or(session_.own_stream_);
    if (std::ranges::find(streams_, stream) == streams_.end()) streams_.push_back(stream);
  }
  return operands_.emplace_back(Operand{std::move(array)});
}

Operand& Call::input(nb::handle object, const char* name, Forms forms, std::optional<Size> size) {
  Array array = inspect(object, name, forms, session_.own_stream_);
  if (size) require_shape(array, name, *size);
  if (!home_ || (!array.home.on_host() && home_->on_host())) home_ = array.home;
  return add(in_rows(std::move(array), name), name);
}

Operand& Call::output(nb::handle out, PixelType form, Size size) {
  Home home = home_.value_or(session_.home_);
  if (!out.is_none()) {
    Array array = inspect(out, "out", form, session_.own_stream_);
    require_shape(array, "out", size);
    if (!array.writable) throw ParameterError("out is read-only");
    if (!array.object.is(out)) throw nb::type_error("out must be a NumPy or a DLPack array");
    home = array.home;
    const auto is_in_the_way = [&](const Operand& other) { return array.overlaps(other.array); };
    // Where kernels cannot write straight to it, they write a new array that is then assigned.
    if (array.pitch != 0 && (home.on_host() || std::ranges::none_of(operands_, is_in_the_way))) {
      Operand& operand = add(std::move(array), "out");
      operand.is_output = true;
      operand.result = nb::borrow(out);
      return operand;
    }
    if (home.on_card()) require_card(home.card, session_.device(), "out");
  }
  Operand& operand = add(new_array(home, size, form, &session_.device()), "the result");
  operand.is_output = operand.is_fresh = true;
  if (!out.is_none()) operand.result = nb::borrow(out);
  return operand;
}

void Call::order_streams(Queue& queue, std::size_t first) {
  // The last call may have been on another stream, and uses the same scratch memory.
  const std::deque<Session::Flight>& flights = session_.flights_;
  if (flights.empty() || flights.back().done.passed()) {
    flights_over_ = flights.size();
  } else {
    queue.wait_for(flights.back().done);
  }
  for (std::size_t i = first; i < streams_.size(); ++i) {
    const auto mark_other = [&] {
      const cuda::Diversion other(queue, streams_[i]);
      return queue.mark();
    };
    queue.wait_for(mark_other());
  }
}

// All at once, since they may share pages.
void Call::lend_inputs(const Device& device) {
  if (!device.info().unified_memory) return;
  std::vector<Operand*> lent;
  std::vector<detail::HostRegion> pixels;
  for (Operand& operand : operands_) {
    const Array& array = operand.array;
    if (!array.home.on_host() || operand.is_output) continue;
    lent.push_back(&operand);
    pixels.push_back(array.rows());
  }
  loans_ = detail::lend_regions(device, pixels);
  for (std::size_t i = 0; i < lent.size(); ++i)
    lent[i]->region = loans_[i].value_or(detail::Region());
}

void Call::place_operands(Queue& queue) {
  const Device& device = queue.device();
  while (session_.staging_.size() < operands_.size()) session_.staging_.emplace_back();
  lend_inputs(device);
  for (std::size_t i = 0; i < operands_.size(); ++i) {
    Operand& operand = operands_[i];
    const Array& array = operand.array;
    Staging& staging = session_.staging_[i];
    if (array.home.shared != nullptr) {
      operand.region = array.region;
    } else if (array.home.on_card()) {
      operand.region = cuda::raw::borrow(device, array.data, array.size, array.pitch,
                                         array.form.bytes(), bytes_in(array.form.element));
    } else if (operand.is_output) {
      operand.region = staging.target(device, array);
    } else if (!operand.region.allocation) {
      operand.region = staging.upload(queue, array);
    }
    if (operand.is_bgr && array.form.channels == 3) {
      operand.region = staging.swap_red_and_blue(queue, operand.region, array);
    }
  }
}

void Call::enqueue(Queue& queue, const std::function<void(Queue&)>& work) {
  try {
    place_operands(queue);
    work(queue);
    for (std::size_t i = 0; i < operands_.size(); ++i) {
      const Operand& operand = operands_[i];
      if (operand.is_output && operand.array.home.on_host())
        session_.staging_[i].download(queue, operand.array);
    }
  } catch (...) {
    const detail::Loan ended(queue.is_recording() ? nullptr : &queue);
    throw;
  }
}

void Call::enqueue_shared(Queue& queue, const std::function<void(Queue&)>& work) {
  session_.shared_ = shared_;
  if (queue.is_recording() && !session_.flights_.empty()) session_.flights_.back().done.wait();
  order_streams(queue, 0);
  enqueue(queue, work);
  if (waits_ || !streams_.empty()) queue.finish();
}

void Call::enqueue_own(const std::function<void(Queue&)>& work) {
  if (Tracing::is_on())
    throw ParameterError(
        "this call waits for the device, so a pipeline cannot replay it; make it afterwards");
  Queue& queue = session_.queue_;
  std::optional<cuda::Diversion> diversion;
  if (!streams_.empty()) diversion.emplace(queue, streams_[0]);
  if (session_.shared_ != nullptr)
    session_.shared_->use([&](Queue& shared) { queue.wait_for(shared.mark()); });
  order_streams(queue, 1);
  enqueue(queue, work);

  const std::deque<Session::Flight>& flights = session_.flights_;
  // Only a library's own stream orders its later work after ours.
  if (waits_ || streams_.size() != 1 || streams_[0] == session_.own_stream_) {
    queue.finish();
    flights_over_ = flights.size();
    return;
  }
  done_ = queue.mark();
  if (flights.size() >= most_flights) flights.front().done.wait();
  while (flights_over_ < flights.size() && flights[flights_over_].done.passed()) ++flights_over_;
}

// A caching allocator hands out a dropped array's memory at once, to any stream that the array was
// made on. So the caller's arrays are held until the kernels are over. Fresh ones were made on the
// work's own stream, and need no holding.
void Call::settle_flights() {
  std::deque<Session::Flight>& flights = session_.flights_;
  for (; flights_over_ > 0; --flights_over_) {
    landed_.push_back(std::move(flights.front()));
    flights.pop_front();
  }
  if (!done_) return;
  Session::Flight& flight =
      flights.emplace_back(Session::Flight{*std::exchange(done_, std::nullopt), {}});
  flight.arrays.reserve(operands_.size());
  for (const Operand& operand : operands_) {
    const Array& array = operand.array;
    if (!operand.is_fresh) flight.arrays.push_back(array.capsule ? array.capsule : array.object);
  }
}

void Call::run(const std::function<void(Queue&)>& work) {
  without_gil([&] {
    if (shared_ == nullptr) return enqueue_own(work);
    shared_->use([&](Queue& queue) { enqueue_shared(queue, work); });
  });
  settle_flights();
  if (home_) session_.home_ = *home_;
  for (Operand& operand : operands_) {
    if (!operand.is_fresh) continue;
    if (operand.result) {
      call_method(operand.array.home.library->adapter, "assign", operand.result,
                  hand_over(operand.array));
    } else {
      operand.result = hand_over(operand.array);
    }
  }
}

}  // namespace bifovea::python
