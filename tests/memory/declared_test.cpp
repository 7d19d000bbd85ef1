// Device::declare_memory. Without its lookup, sim can't tell its own memory from the host's, and
// the host faults on it. opencl_test.py runs the tests tagged [declared] on a program's own SVM.
#include "support/declared.hpp"

#include <future>

#include "support/collectives.hpp"
#include "support/subject.hpp"

namespace yoke::test {
namespace {

Device device_without_lookup() {
  setenv("YOKE_SIM_DISABLE", "lookup", 1);
  return subject();
}

std::byte* bytes_at(const std::shared_ptr<void>& memory) {
  return static_cast<std::byte*>(memory.get());
}

void require_refused(const Device& own, void* address, std::size_t bytes,
                     const std::string& reason) {
  require_error(ErrorCode::invalid_argument, {"declare_memory on " + own.name(), reason},
                [&] { return own.declare_memory(address, bytes); });
}

void require_operations_on_declared_memory(const Device& own) {
  constexpr std::size_t kCount = 1001;
  const std::vector inputs = {random_elements(DType::f32, kCount, 1),
                              random_elements(DType::f32, kCount, 2)};
  const Placed first("declared", inputs[0], 4);
  const Placed second(own.name(), inputs[1]);
  const Placed result("declared", Data(4 * kCount), 8);
  const View view{result.data(), kCount, DType::f32};
  const Stream stream = own.create_stream();
  const auto require_result = [&](const Data& expected) {
    stream.synchronize();
    REQUIRE(difference(DType::f32, expected, result.read()) == "");
  };

  stream.copy(result.data(), first.data(), 4 * kCount);
  require_result(inputs[0]);
  stream.fill(view, "aaaa");
  require_result(Data(4 * kCount, std::byte{'a'}));
  stream.reduce(view,
                std::array{ConstView{first.data(), kCount, DType::f32},
                           ConstView{second.data(), kCount, DType::f32}},
                Op::sum);
  require_result(reference_reduce(DType::f32, Op::sum, inputs));
  Data normal(4 * kCount);
  Generator(7).normal({normal.data(), kCount, DType::f32}, 0, 1);
  Generator(7).normal(view, 0, 1);
  require_result(normal);
}

}  // namespace

TEST_CASE("a range is its device's for as long as it is declared", "[declared]") {
  const Device own = device_without_lookup();
  const auto memory = allocate_natively(1000);
  std::byte* begin = bytes_at(memory) + 100;
  CHECK(!own.hooks().device_from_pointer(begin));
  MemoryDeclaration declaration = own.declare_memory(begin, 400);
  CHECK(own.hooks().device_from_pointer(begin) == own);
  CHECK(own.hooks().device_from_pointer(begin + 399) == own);
  CHECK(!own.hooks().device_from_pointer(begin + 400));
  CHECK(!own.hooks().device_from_pointer(begin - 1));
  CHECK(!own.hooks().is_pinned(begin));
  require_error(ErrorCode::invalid_argument, {"4 bytes at offset 397", "only 400"},
                [&] { read(begin + 397, 4); });
  declaration = nullptr;
  CHECK(!own.hooks().device_from_pointer(begin));
}

TEST_CASE("declared memory is copied, filled, reduced and drawn into", "[declared]") {
  require_operations_on_declared_memory(device_without_lookup());
}

TEST_CASE("declared memory passes YOKE_VALIDATE") {
  setenv("YOKE_VALIDATE", "1", 1);
  require_operations_on_declared_memory(device_without_lookup());
}

TEST_CASE("a range that is something else can't be declared", "[declared]") {
  const Device own = device_without_lookup();
  const auto memory = allocate_natively(1000);
  require_refused(own, nullptr, 10, "null");
  require_refused(own, memory.get(), 0, "no memory");
  require_refused(own, memory.get(), SIZE_MAX, "more than any memory");

  const MemoryDeclaration middle = own.declare_memory(bytes_at(memory) + 400, 200);
  for (const auto& [offset, bytes] : {std::pair{400, 200}, {0, 401}, {599, 10}, {0, 1000}}) {
    require_refused(own, bytes_at(memory) + offset, bytes, "already declared");
  }
  CHECK_NOTHROW(own.declare_memory(memory.get(), 400));
  CHECK_NOTHROW(own.declare_memory(bytes_at(memory) + 600, 400));
  require_error(ErrorCode::invalid_argument, {"register_host", "declared"},
                [&] { return own.register_host(memory.get(), 1000); });

  for (const Buffer& buffer :
       {own.allocate(8), own.allocate_pinned(8), device("cpu").allocate(8)}) {
    require_refused(own, buffer.data(), 8, "Yoke allocated");
    require_refused(own, static_cast<char*>(buffer.data()) - 8, 1 << 30, "Yoke allocated");
  }
  Data host(10000);
  const HostRegistration registration = own.register_host(host.data(), host.size());
  require_refused(own, host.data(), 8, "registered");
}

TEST_CASE("a plugin that knows its memory checks a declaration") {
  const Device own = device("sim");
  const auto memory = allocate_natively(1000);
  require_refused(device("sim:1"), memory.get(), 1000, "are on sim:0");
  require_refused(own, bytes_at(memory) + 1, 1000, "past the end");
  Data host(8);
  require_refused(own, host.data(), host.size(), "no memory of this device");
  require_operations_on_declared_memory(own);
}

TEST_CASE("memory can't be declared for a device that has only handles") {
  setenv("YOKE_SIM_DISABLE", "addresses", 1);
  Data host(8);
  require_error(ErrorCode::unsupported, {"sim:0", "no addresses"},
                [&] { return device("sim").declare_memory(host.data(), host.size()); });
}

TEST_CASE("the end of a declaration waits for the streams that use it", "[declared]") {
  const Device own = device_without_lookup();
  Communicator world = Communicator::from_environment(own);
  const auto memory = allocate_natively(400);
  const View view{memory.get(), 100, DType::f32};
  Data host(400);
  std::optional<Plan> plan;
  const std::vector<std::function<void(const Stream&)>> uses = {
      [&](const Stream& stream) { stream.fill(view, "aaaa"); },
      [&](const Stream& stream) { stream.copy(host.data(), memory.get(), 400); },
      [&](const Stream& stream) { stream.record_use(memory.get()); },
      [&](const Stream& stream) { world.all_reduce(stream, view, Op::sum); },
      [&](const Stream& /*stream*/) { plan->enqueue(); }};
  for (const Device& user : {own, device("cpu")}) {
    for (const auto& use : uses) {
      MemoryDeclaration declaration = own.declare_memory(memory.get(), 400);
      const Stream stream = user.create_stream();
      if (&use == &uses.back()) {
        plan.emplace(world).fill(stream, view, "aaaa");
        plan->distribute();
      }
      std::future<void> ending;
      const Gate gate(stream);
      use(stream);
      ending = std::async(std::launch::async, [&] { declaration = nullptr; });
      INFO("use " << &use - uses.data() << " on " << user.name());
      CHECK(ending.wait_for(std::chrono::milliseconds(20)) == std::future_status::timeout);
    }
  }
}

TEST_CASE("a declaration may end in a callback of a stream that used it", "[declared]") {
  const Stream stream = device_without_lookup().create_stream();
  const auto memory = allocate_natively(4);
  MemoryDeclaration declaration = subject().declare_memory(memory.get(), 4);
  stream.fill({memory.get(), 1, DType::f32}, "aaaa");
  stream.call([&] { declaration = nullptr; });
  stream.synchronize();
  CHECK(!subject().hooks().device_from_pointer(memory.get()));
}

TEST_CASE("a communicator remembers nothing from before a declaration or its end", "[declared]") {
  setenv("YOKE_BACKEND", "host", 1);
  const Device own = device_without_lookup();
  const auto memory = allocate_natively(400);
  Communicator world = Communicator::from_environment(own);
  // With one rank and one buffer this looks the memory up, and touches none of it.
  const auto broadcast = [&] { world.broadcast({memory.get(), 400, DType::u8}, 0); };
  const auto require_too_short = [&] {
    const MemoryDeclaration half = own.declare_memory(memory.get(), 200);
    require_error(ErrorCode::invalid_argument, {"only 200"}, broadcast);
  };
  broadcast();
  require_too_short();

  // Host memory stands in for a range that is the host's again after its declaration.
  Data host = noise(400, 1);
  Data copy(400);
  const auto gather = [&] {
    world.all_gather({host.data(), 400, DType::u8}, {copy.data(), 400, DType::u8});
  };
  MemoryDeclaration declaration = own.declare_memory(host.data(), 400);
  world.broadcast({host.data(), 400, DType::u8}, 0);
  declaration = nullptr;
  gather();
  CHECK(copy == host);
}

TEST_CASE("a plan replays on declared memory until the declaration ends", "[declared]") {
  const Device own = device_without_lookup();
  on_each_thread({own, own}, [](Communicator& world) {
    const auto memory = allocate_natively(400);
    MemoryDeclaration declaration = world.device().declare_memory(memory.get(), 400);
    const Stream stream = world.device().create_stream();
    const View view{memory.get(), 100, DType::i32};
    const int mine = world.rank() + 1;
    Plan plan(world);
    plan.fill(stream, view, &mine);
    plan.all_reduce(stream, view, Op::sum);
    plan.distribute();
    for (int replay = 0; replay < 2; ++replay) {
      plan.replay();
      int last = 0;
      yoke::copy(&last, bytes_at(memory) + 396, 4);
      ENSURE(last == 3);
    }
    world.barrier();
    declaration = nullptr;
    require_error(ErrorCode::invalid_argument, {"400 bytes", "no longer declared"},
                  [&] { plan.replay(); });
  });
}

TEST_CASE("collectives take declared memory, among threads and among processes", "[declared]") {
  const Device own = device_without_lookup();
  const auto body = [](Communicator& world) {
    require_random_calls(world, {"declared", "declared", world.device().name()}, 1, 25, 300000);
  };
  on_each_thread({own, own, own}, body);
  on_each_process({2}, [&](int /*rank*/) {
    Communicator world = Communicator::from_environment(own);
    body(world);
  });
}

}  // namespace yoke::test
