#include <future>

#include "runtime/programs/kernel_sources.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/devices.hpp"

namespace bifovea::test {
namespace {

constexpr const char* launch_kernels = R"(
KERNEL(64) scale_and_add(GLOBAL uint* values, uint addend) {
  const int i = (group_y() * groups_across() + group_x()) * 64 + item_id();
  values[i] = values[i] * FACTOR + addend;
}
KERNEL(64) churn(GLOBAL uint* values, int rounds) {
  uint value = values[item_id()];
  for (int i = 0; i < rounds; ++i) value = (value ^ value >> 7) * 2654435761u + 1;
  values[item_id()] = value;
})";

using Values = std::vector<std::uint32_t>;

/// Six groups' worth of ones, and kernels to change them.
struct Rig {
  explicit Rig(Queue& queue)
      : program(queue.device(), "test", launch_kernels, {{"FACTOR", 3}}),
        step(program.kernel("scale_and_add")),
        values(queue.device(), count) {
    queue.upload(Values(count, 1), values);
  }

  static constexpr std::size_t count = 384;
  static constexpr Grid grid{3, 2};
  Program program;
  Kernel step;
  Buffer<std::uint32_t> values;
};

}  // namespace

BOOST_AUTO_TEST_SUITE(runtime_launch)

BOOST_AUTO_TEST_CASE(launches_run_in_order) {
  on_every_device([](Queue& queue) {
    const Rig rig(queue);
    BOOST_TEST(rig.step.group_size() == 64);
    queue.launch(rig.step, Rig::grid, rig.values, 1);
    queue.launch(rig.step, Rig::grid, rig.values, 2);
    BOOST_TEST(queue.download(rig.values) == Values(Rig::count, 14));
  });
}

BOOST_AUTO_TEST_CASE(a_wrong_launch_is_refused_and_the_queue_goes_on) {
  on_every_device([](Queue& queue) {
    const Rig rig(queue);
    const auto refused = [&](const std::string& part, Grid grid, const auto&... arguments) {
      return fails_with<ParameterError>([&] { queue.launch(rig.step, grid, arguments...); },
                                        {"scale_and_add", part});
    };
    BOOST_TEST(refused("takes 2 arguments, not 1", Rig::grid, rig.values));
    BOOST_TEST(refused("argument 1", Rig::grid, rig.values, std::uint16_t{1}));
    BOOST_TEST(refused("0x1", {0, 1}, rig.values, 1));
    BOOST_TEST(refused("65535", {1, 65536}, rig.values, 1));
    Queue other(Device::open(queue.device().info().id));
    BOOST_TEST(fails_with<ParameterError>([&] { other.launch(rig.step, Rig::grid, rig.values, 1); },
                                          {"another Device"}));
    BOOST_TEST(fails_with<ParameterError>([&] { std::ignore = rig.program.kernel("absent"); },
                                          {"absent"}));
    BOOST_TEST(queue.download(rig.values) == Values(Rig::count, 1));
  });
}

BOOST_AUTO_TEST_CASE(a_compile_error_comes_with_the_compilers_words) {
  on_every_device([](Queue& queue) {
    BOOST_TEST(fails_with<DeviceError>(
        [&] { Program(queue.device(), "mine.cl", "KERNEL(32) broken() { no_such_name = 1; }"); },
        {"mine.cl", "no_such_name"}));
  });
}

BOOST_AUTO_TEST_CASE(lines_of_the_whole_text_become_those_of_its_files) {
  const std::string text = "#line 1 \"prelude.h\"\na\n#line 7 \"mine.cl\"\nb\nc\n";
  BOOST_TEST(detail::with_own_lines("<kernel>:5:2: error, see <kernel>:2:1", text) ==
             "mine.cl:8:2: error, see prelude.h:1:1");
}

BOOST_AUTO_TEST_CASE(a_recording_runs_only_when_replayed) {
  on_every_device([](Queue& queue) {
    auto rig = std::make_unique<Rig>(queue);
    const Buffer<std::uint32_t> values = rig->values;
    const Recording once = queue.record([&] {
      queue.launch(rig->step, Rig::grid, values, 1);
      queue.launch(rig->step, Rig::grid, values, 2);
    });
    rig.reset();
    const Recording twice = queue.record([&] {
      queue.replay(once);
      queue.replay(once);
    });
    BOOST_TEST(twice.launch_count() == 4);
    BOOST_TEST(queue.download(values) == Values(Rig::count, 1));
    queue.replay(once);
    queue.replay(queue.record([] {}));
    BOOST_TEST(queue.download(values) == Values(Rig::count, 14));
    Queue second(queue.device());
    second.replay(twice);
    BOOST_TEST(second.download(values) == Values(Rig::count, (14 * 9 + 5) * 9 + 5));
  });
}

BOOST_AUTO_TEST_CASE(a_recording_refuses_transfers_and_ends) {
  on_every_device([](Queue& queue) {
    const Rig rig(queue);
    BOOST_TEST(fails_with<ParameterError>(
        [&] { std::ignore = queue.record([&] { std::ignore = queue.download(rig.values); }); },
        {"while recording"}));
    queue.launch(rig.step, Rig::grid, rig.values, 4);
    BOOST_TEST(queue.download(rig.values) == Values(Rig::count, 7));
  });
}

BOOST_AUTO_TEST_CASE(events_order_two_queues_and_time_the_work) {
  on_every_device([](Queue& queue) {
    constexpr int rounds = 200'000;
    const Rig rig(queue);
    Queue timed(queue.device(), Timing::on);
    const Event start = timed.mark();
    timed.launch(rig.program.kernel("churn"), {}, rig.values, rounds);
    const Event end = timed.mark();
    queue.wait_for(end);

    std::uint32_t expected = 1;
    const std::uint32_t actual = queue.download(rig.values)[0];
    for (int i = 0; i < rounds; ++i) expected = (expected ^ expected >> 7) * 2654435761U + 1;
    BOOST_TEST(actual == expected);
    BOOST_TEST(end.milliseconds_since(start) > 0);
    BOOST_TEST(fails_with<ParameterError>(
        [&] { std::ignore = queue.mark().milliseconds_since(start); }, {"Timing::on"}));
  });
}

BOOST_AUTO_TEST_CASE(threads_share_a_device_and_a_kernel) {
  on_every_device([](Queue& main_queue) {
    const Rig shared(main_queue);
    const auto work = [&](std::uint32_t addend) {
      Queue queue(main_queue.device());
      const Rig rig(queue);
      std::uint32_t expected = 1;
      for (int i = 0; i < 200; ++i, expected = expected * 3 + addend) {
        queue.launch(shared.step, Rig::grid, rig.values, addend);
      }
      return queue.download(rig.values) == Values(Rig::count, expected);
    };
    std::vector<std::future<bool>> threads;
    for (std::uint32_t i = 0; i < 4; ++i)
      threads.push_back(std::async(std::launch::async, work, i));
    for (auto& thread : threads) BOOST_TEST(thread.get());
  });
}

// Under CUDA, freeing memory waits for the whole card.
BOOST_AUTO_TEST_CASE(a_thread_records_while_another_frees_memory) {
  on_every_device([](Queue& queue) {
    const Rig rig(queue);
    auto freeing = std::async(std::launch::async, [&] {
      for (int i = 0; i < 500; ++i) std::ignore = Buffer<std::uint32_t>(queue.device(), 1);
    });
    std::uint32_t expected = 1;
    do {
      queue.replay(queue.record([&] {
        for (int i = 0; i < 50; ++i, expected = expected * 3 + 1) {
          queue.launch(rig.step, Rig::grid, rig.values, 1);
        }
      }));
    } while (freeing.wait_for(std::chrono::seconds(0)) != std::future_status::ready);
    freeing.get();
    BOOST_TEST(queue.download(rig.values) == Values(Rig::count, expected));
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
