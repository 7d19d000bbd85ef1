#include <malloc.h>

#include <cstring>
#include <future>
#include <random>
#include <thread>

#include "support/subject.hpp"
#include "support/toy.hpp"

using namespace yoke;
using namespace yoke::test;

TEST_CASE("a stream copies between every kind of memory, in order, without waiting", "[device]") {
  toy();
  const Device own = subject();
  const Data message = noise(70001, 1);
  Data pageable(message.size());
  Data registered(3 * message.size());
  const HostRegistration registration =
      own.register_host(&registered[message.size()], message.size());
  std::vector<Buffer> buffers;
  for (const Device& where : {own, own, device("sim:1"), device("cpu"), device("toy")}) {
    buffers.push_back(where.allocate(message.size()));
  }
  buffers.push_back(own.allocate_pinned(message.size()));
  buffers.push_back(device("toy").allocate_pinned(message.size()));
  std::vector<void*> pointers = {pageable.data(), &registered[message.size()]};
  for (const Buffer& buffer : buffers) pointers.push_back(buffer.data());

  const Stream stream = own.create_stream();
  std::mt19937 random(1);
  for (int round = 0; round < 20; ++round) {
    std::ranges::shuffle(pointers, random);
    for (void* pointer : pointers) yoke::copy(pointer, Data(message.size()).data(), message.size());
    Gate gate(stream);
    stream.copy(pointers[0], message.data(), message.size());
    for (std::size_t i = 1; i < pointers.size(); ++i)
      stream.copy(pointers[i], pointers[i - 1], message.size());
    REQUIRE(!stream.ready());
    require_holds(pointers[0], Data(message.size()));
    gate.open();
    stream.synchronize();
    REQUIRE(stream.ready());
    require_holds(pointers.back(), message);
  }
}

TEST_CASE("callbacks run in turn, and later work waits for them", "[device]") {
  const Stream stream = subject().default_stream();
  REQUIRE(stream == subject().default_stream());
  const Buffer counter = stream.allocate(sizeof(int));
  const Buffer pinned = subject().allocate_pinned(sizeof(int));
  auto* host = static_cast<int*>(pinned.data());
  const int zero = 0;
  stream.fill({counter.data(), 1, DType::i32}, &zero);
  for (int i = 0; i < 200; ++i) {
    stream.copy(host, counter.data(), sizeof(int));
    stream.call([host] { ++*host; });
    stream.copy(counter.data(), host, sizeof(int));
  }
  subject().synchronize();
  REQUIRE(*host == 200);
}

TEST_CASE("a stream waits for an event of its own device or any other", "[device]") {
  const Data message = noise(1 << 20, 2);
  for (const Device& other : {subject(), device("sim:1"), device("cpu")}) {
    for (const bool gated : {false, true}) {
      const Stream writer = other.create_stream();
      const Stream reader = subject().create_stream();
      const Buffer source = holding(other.allocate(message.size()), message);
      const Buffer middle = holding(other.allocate(message.size()), Data(message.size()));
      const Buffer end = subject().allocate(message.size());
      std::optional<Gate> gate;
      if (gated) gate.emplace(writer);
      writer.copy(middle.data(), source.data(), message.size());
      const Event written = writer.record();
      reader.wait(written);
      reader.wait(Event());
      reader.copy(end.data(), middle.data(), message.size());
      const Event read = reader.record();
      if (gated) REQUIRE((!written.ready() && !read.ready()));
      gate.reset();
      read.synchronize();
      REQUIRE(written.ready());
      require_holds(end.data(), message);
    }
  }
}

TEST_CASE("polling a stream sees it finish", "[device]") {
  const Stream stream = subject().create_stream();
  const Buffer buffer = stream.allocate(1 << 20);
  stream.fill({buffer.data(), buffer.size(), DType::u8}, "x");
  while (!stream.ready()) std::this_thread::yield();
  require_holds(buffer.data(), Data(buffer.size(), std::byte{'x'}));
}

TEST_CASE("timed events measure the work between them", "[device]") {
  using Clock = std::chrono::steady_clock;
  const Stream stream = subject().create_stream();
  const auto before = Clock::now();
  const Event start = stream.record(Timing::on);
  stream.call([] {
    for (const auto end = Clock::now() + std::chrono::milliseconds(5); Clock::now() < end;) {
    }
  });
  const double seconds = stream.record(Timing::on).seconds_since(start);
  CHECK(seconds >= 0.005);
  CHECK(seconds <= std::chrono::duration<double>(Clock::now() - before).count());
  require_error(ErrorCode::invalid_argument, {"Timing::on"},
                [&] { stream.record().seconds_since(start); });
}

TEST_CASE("fill, reduce and convert give the reference's bits wherever the memory is", "[device]") {
  const Stream stream = subject().create_stream();
  const std::string own = subject().name();
  for (const DType type : all_types()) {
    for (const Op op : all_ops()) {
      if (!is_defined(type, op)) continue;
      const std::size_t count = op == Op::sum && type == DType::f16 ? 70001 : 101;
      const std::vector inputs = {random_elements(type, count, 1), random_elements(type, count, 2),
                                  random_elements(type, count, 3)};
      const Placed first(own, inputs[0], 1);
      const Placed second(op == Op::min ? "malloc" : own, inputs[1], 2);
      const Placed third(op == Op::max ? "sim:1" : own, inputs[2]);
      const std::array<ConstView, 3> sources = {
          {{first.data(), count, type}, {second.data(), count, type}, {third.data(), count, type}}};
      stream.reduce({first.data(), count, type}, sources, op);
      stream.fill({second.data(), count, type}, inputs[2].data());
      stream.synchronize();
      REQUIRE(difference(type, reference_reduce(type, op, inputs), first.read()) == "");
      Data filled(inputs[2].size());
      for (std::size_t at = 0; at < filled.size(); ++at) filled[at] = inputs[2][at % size_of(type)];
      REQUIRE(difference(DType::u8, filled, second.read()) == "");
    }
  }

  const Data floats = random_elements(DType::f32, 1001, 4);
  Data expected(2 * 1001);
  for (std::size_t i = 0; i < 1001; ++i) {
    float value = 0;
    std::memcpy(&value, &floats[4 * i], 4);
    const std::uint32_t code = encode(DType::bf16, value * 0.3F);
    std::memcpy(&expected[2 * i], &code, 2);
  }
  const Placed from(own, floats);
  const Placed to(own, Data(expected.size()));
  stream.convert({to.data(), 1001, DType::bf16}, {from.data(), 1001, DType::f32}, 0.3);
  stream.synchronize();
  REQUIRE(difference(DType::bf16, expected, to.read()) == "");
}

TEST_CASE("bad arguments to a stream are refused at the call", "[device]") {
  const Stream stream = subject().create_stream(1000);
  CHECK(stream.priority() == subject().info().highest_priority);
  const Buffer buffer = stream.allocate(64);
  auto* data = static_cast<char*>(buffer.data());
  const auto invalid = ErrorCode::invalid_argument;
  const std::array<ConstView, 1> floats = {{{data, 4, DType::f32}}};
  require_error(invalid, {"only 64"}, [&] { stream.fill({data, 65, DType::u8}, "x"); });
  require_error(invalid, {"element", "null"}, [&] { stream.fill({data, 1, DType::u8}, nullptr); });
  require_error(invalid, {"overlap"}, [&] { stream.copy(data, data + 1, 2); });
  require_error(invalid, {"overlap"}, [&] { stream.convert({data, 4, DType::f16}, floats[0]); });
  require_error(invalid, {"f32", "i32"}, [&] { stream.convert({data, 4, DType::i32}, floats[0]); });
  require_error(invalid, {"must be 5"},
                [&] { stream.reduce({data + 32, 5, DType::f32}, floats, Op::sum); });
  require_error(invalid, {"bit_or"},
                [&] { stream.reduce({data, 4, DType::f32}, floats, Op::bit_or); });
  const std::vector<ConstView> too_many(65, {data, 4, DType::f32});
  require_error(invalid, {"65 sources", "64"},
                [&] { stream.reduce({data, 4, DType::f32}, too_many, Op::sum); });
  require_error(invalid, {"0 sources"}, [&] { stream.reduce({data, 4, DType::f32}, {}, Op::sum); });
  require_error(invalid, {"empty"}, [&] { stream.call(nullptr); });
  stream.synchronize();
}

TEST_CASE("a callback's failure shows at the next wait, downstream too, and only once",
          "[device]") {
  const Stream stream = subject().create_stream();
  const Stream downstream = subject().create_stream();
  const Event before = stream.record();
  stream.call([] { throw Error(ErrorCode::aborted, "first"); });
  stream.call([] { throw std::runtime_error("second"); });
  const Event after = stream.record();
  downstream.wait(after);
  require_error(ErrorCode::aborted, {"first"}, [&] { downstream.synchronize(); });
  before.synchronize();
  require_error(ErrorCode::aborted, {"first"}, [&] { stream.synchronize(); });
  require_error(ErrorCode::aborted, {"first"}, [&] { after.ready(); });
  stream.synchronize();
  downstream.synchronize();

  stream.call([&] { stream.synchronize(); });
  require_error(ErrorCode::failed_precondition, {"its own stream"},
                [&] { subject().synchronize(); });
  subject().synchronize();
}

TEST_CASE("a stream keeps a reported failure only while an event can still throw it") {
  const Stream stream = subject().create_stream();
  const auto fail = [&](const std::string& text) {
    stream.call([text] { throw std::runtime_error(text); });
    Event behind = stream.record();
    require_error(ErrorCode::system, {text}, [&] { stream.synchronize(); });
    return behind;
  };
  const Event first = fail("the first");
  const std::string long_text(64 << 10, 'x');
  const std::size_t heap = mallinfo2().uordblks;
  for (int failure = 0; failure < 100; ++failure) fail(long_text);
  REQUIRE(mallinfo2().uordblks < heap + 10 * long_text.size());
  require_error(ErrorCode::system, {"the first"}, [&] { first.synchronize(); });
}

TEST_CASE("synchronising a device reports each stream's failure in turn", "[device]") {
  const std::array streams = {subject().create_stream(), subject().create_stream()};
  streams[0].call([] { throw Error(ErrorCode::aborted, "first"); });
  streams[1].call([] { throw Error(ErrorCode::aborted, "second"); });
  require_error(ErrorCode::aborted, {"first"}, [] { subject().synchronize(); });
  require_error(ErrorCode::aborted, {"second"}, [&] { streams[1].synchronize(); });
}

TEST_CASE("a registration outlasts the copies that rely on it", "[device]") {
  const Stream stream = subject().create_stream();
  Data message = noise(100000, 1);
  const Buffer buffer = stream.allocate(message.size());
  for (int round = 0; round < 20; ++round) {
    const HostRegistration registration = subject().register_host(message.data(), message.size());
    stream.call([] { std::this_thread::yield(); });
    stream.copy(buffer.data(), message.data(), message.size());
  }
  require_holds(buffer.data(), message);
  stream.synchronize();
}

TEST_CASE("a callback may allocate, free, add work and let go of its own stream", "[device]") {
  const Device device = subject();
  std::promise<Data> result;
  {
    const Stream stream = device.create_stream();
    const Gate gate(stream);
    auto kept = std::make_shared<Buffer>(stream.allocate(8 << 20));
    stream.call([&, stream, kept] {
      device.allocate(3 << 20);
      device.empty_cache();
      stream.fill({kept->data(), 4, DType::u8}, "y");
      stream.call([&result, kept] { result.set_value(read(kept->data(), 4)); });
    });
  }
  const bool filled = result.get_future().get() == Data(4, std::byte{'y'});
  REQUIRE(filled);
  device.synchronize();
}

TEST_CASE("destroying a stream waits for its work, and leaves no thread", "[device]") {
  subject().create_stream().synchronize();
  const int threads = running_threads();
  int calls = 0;
  for (int i = 0; i < 50; ++i) subject().create_stream().call([&] { ++calls; });
  REQUIRE(calls == 50);
  // A thread that has been joined may be listed a moment longer.
  REQUIRE(running_threads() < threads + 10);
}

TEST_CASE("threads that share streams and buffers get what a serial run would", "[device]") {
  const Device device = subject();
  const std::array streams = {device.create_stream(), device.create_stream(),
                              device.default_stream()};
  std::atomic<int> wrong{0};
  std::vector<std::jthread> threads(3);
  for (std::size_t id = 0; id < threads.size(); ++id) {
    threads[id] = std::jthread([&, id] {
      std::mt19937 random(id);
      for (std::uint32_t step = 0; step < 150; ++step) {
        const Stream& first = streams[random() % 3];
        const Stream& second = streams[random() % 3];
        const std::size_t count = std::size_t{1} << random() % 18;
        const std::uint32_t value = step * 4 + static_cast<std::uint32_t>(id);
        // Freed at once, while both streams are still to use it.
        const Buffer buffer =
            random() % 2 == 0 ? first.allocate(4 * count) : device.allocate(4 * count);
        auto result = std::make_shared<Buffer>(device.allocate_pinned(4 * count));
        first.fill({buffer.data(), count, DType::u32}, &value);
        second.wait(first.record());
        second.copy(result->data(), buffer.data(), 4 * count);
        second.call([&wrong, result, value, count] {
          const auto* values = static_cast<const std::uint32_t*>(result->data());
          if (values[0] != value || values[count - 1] != value) ++wrong;
        });
        if (random() % 16 == 0) device.empty_cache();
      }
    });
  }
  threads.clear();
  device.synchronize();
  REQUIRE(wrong == 0);
}

TEST_CASE("vendor kernels on a native or wrapped stream are in order with Yoke's work",
          "[device]") {
  if (subject().default_stream().native_handle() == nullptr) {
    require_error(ErrorCode::unsupported, {"no streams"}, [] { subject().wrap_stream(nullptr); });
    return;
  }
  if (sim_runtime().resolve(subject().allocate(1).data()) == nullptr)
    return;  // It has only handles.
  const auto double_it = [](void* address) {
    *static_cast<int*>(sim_runtime().resolve(address)) *= 2;
  };
  void* native = sim_runtime().create_stream(0);
  for (const bool wrapped : {false, true}) {
    const Stream stream = wrapped ? subject().wrap_stream(native) : subject().create_stream();
    if (wrapped) REQUIRE(stream.native_handle() == native);
    const Buffer buffer = stream.allocate(sizeof(int));
    int value = 0;
    for (int round = 0; round < 20; ++round) {
      stream.call([&] { ++value; });
      stream.copy(buffer.data(), &value, sizeof value);
      sim_runtime().launch(stream.native_handle(), double_it, buffer.data());
      stream.copy(&value, buffer.data(), sizeof value);
    }
    stream.synchronize();
    REQUIRE(value == (2 << 20) - 2);
  }
  sim_runtime().destroy_stream(native);
}
