#include "support/ranks.hpp"
#include "support/subject.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

using Words = std::vector<std::uint32_t>;

// Each group does out = 3 * out + in + number, so the result shows the order of the launches.
Program triple_and_add(const Device& on) {
  const Dialect dialect = compiler_of(on).value().dialect;
  const char* start =
      dialect == Dialect::c
          ? "#define MEMORY\n"
            "void run(char* const* p, const void* raw, unsigned long long group) {\n"
            "char *out = p[0], *in = p[1]; struct Words w = *(const struct Words*)raw;"
      : dialect == Dialect::opencl
          ? "#define MEMORY global\n"
            "kernel void run(global char* out, global char* in, struct Words w) {\n"
            "size_t group = get_group_id(0);"
          : "#define MEMORY\n"
            "extern \"C\" __global__ void run(char* out, char* in, Words w) {\n"
            "unsigned group = blockIdx.x;";
  return {on,
          std::string("struct Words { unsigned long out, in, number; };\n") + start +
              "MEMORY unsigned* own = (MEMORY unsigned*)(out + w.out) + group;\n"
              "*own = 3 * *own + ((MEMORY unsigned*)(in + w.in))[group] + (unsigned)w.number;\n}",
          "run", 1};
}

void launch_on(const Program& program, const Stream& stream, std::uint32_t groups, const void* out,
               const void* in, std::uint64_t number) {
  program.launch(stream, groups, std::array{out, in}, {&number, 1});
}

template <class Element>
Buffer buffer_with(const Device& on, const std::vector<Element>& values) {
  Buffer buffer = on.allocate(values.size() * sizeof(Element));
  copy(buffer.data(), values.data(), buffer.size());
  return buffer;
}

template <class Element = std::uint32_t>
std::vector<Element> values_in(const Buffer& buffer) {
  std::vector<Element> values(buffer.size() / sizeof(Element));
  copy(values.data(), buffer.data(), buffer.size());
  return values;
}

std::byte* past(const Buffer& buffer, std::size_t bytes) {
  return static_cast<std::byte*>(buffer.data()) + bytes;
}

bool subject_has(const char* hook) {
  return std::ranges::count(subject().info().vendor_hooks, hook) != 0;
}

// Multiplies two matrices of 2 x 2, and writes the result behind them.
Matmul square_product(const Buffer& twelve_floats) {
  return {.result = {past(twelve_floats, 32), 0, 2, 1},
          .left = {past(twelve_floats, 0), 0, 2, 1},
          .right = {past(twelve_floats, 16), 0, 2, 1},
          .rows = 2,
          .columns = 2,
          .depth = 2};
}

}  // namespace

TEST_CASE("launches run in their turn, and keep their program and buffers alive", "[device]") {
  const Device on = subject();
  if (!compiler_of(on)) {
    // Only level_zero's stand-in has the hooks and no compiler, behind the loader's validation.
    REQUIRE(subject_has("programs") == (on.hooks().name() == "level_zero"));
    require_error(ErrorCode::unsupported,
                  {on.name(), subject_has("programs") ? "no OpenCL C" : "no program hooks"},
                  [&] { const Program program(on, "", "run", 1); });
    return;
  }
  const Stream stream = on.create_stream();
  const Buffer out = buffer_with(on, Words{7, 1, 2, 7});
  Buffer in = buffer_with(on, Words{7, 7, 10, 20});
  std::optional program = triple_and_add(on);
  launch_on(*program, stream, 2, past(out, 4), past(in, 8), 100);

  Words seen;
  const Gate gate(stream);
  stream.call([&] { seen = values_in(out); });
  for (const std::uint64_t number : {1, 2}) {
    launch_on(*program, stream, 2, past(out, 4), past(in, 8), number);
  }
  program.reset();
  in = {};
  const Buffer reused = buffer_with(on, Words(4));
  // A compile is a moment at which destroyed programs are released.
  triple_and_add(on);
  gate.open();
  on.synchronize();
  REQUIRE(seen == Words{7, 113, 126, 7});
  REQUIRE(values_in(out) == Words{7, 3 * (3 * 113 + 11) + 12, 3 * (3 * 126 + 21) + 22, 7});
}

TEST_CASE("a launch starts with no further call, and doesn't wait for a busy stream") {
  const Device sim = device("sim");
  const Stream stream = sim.create_stream();
  const Buffer out = buffer_with(sim, Words{1});
  const Buffer in = buffer_with(sim, Words{2});
  const Gate gate(stream.native_handle());
  launch_on(triple_and_add(sim), stream, 1, out.data(), in.data(), 4);
  triple_and_add(sim);
  triple_and_add(sim);
  REQUIRE(values_in(out) == Words{1});
  gate.open();
  wait_until([&] { return values_in(out) == Words{9}; });
}

TEST_CASE("a launch on an idle stream allocates nothing") {
  const Device sim = device("sim");
  const Stream stream = sim.create_stream();
  const Buffer values = stream.allocate(4);
  const Program program = triple_and_add(sim);
  const long before = allocations_by_yoke();
  for (int i = 0; i < 20; ++i) launch_on(program, stream, 1, values.data(), values.data(), 0);
  REQUIRE(allocations_by_yoke() == before);
}

TEST_CASE("launches stay in order with the collectives on their stream") {
  on_each_thread({device("sim:0"), device("sim:1")}, [](Communicator& world) {
    const Stream stream = world.device().create_stream();
    const Program program = triple_and_add(world.device());
    const Buffer out = buffer_with(world.device(), Words{0});
    const Buffer in = buffer_with(world.device(), Words{1});
    std::uint32_t expected = 0;
    for (std::uint32_t round = 0; round < 10; ++round) {
      launch_on(program, stream, 1, out.data(), in.data(), round);
      world.all_reduce(stream, View{out.data(), 1, DType::u32}, Op::sum);
      expected = 2 * (3 * expected + 1 + round);
    }
    stream.synchronize();
    ENSURE(values_in(out) == Words{expected});
  });
}

TEST_CASE("a launch takes memory from the vendor's runtime, and no other device's or the host's") {
  const Device sim = device("sim");
  const Stream stream = sim.create_stream();
  const Program program = triple_and_add(sim);
  const Buffer own = buffer_with(sim, Words{1});
  const Placed foreign("foreign", Data{std::byte{5}, {}, {}, {}}, 4);
  launch_on(program, stream, 1, own.data(), foreign.data(), 0);
  stream.synchronize();
  REQUIRE(values_in(own) == Words{8});

  const auto refuses = [&](const void* in, const char* cause) {
    require_error(ErrorCode::invalid_argument, {"\"run\": pointer 1", cause},
                  [&] { launch_on(program, stream, 1, own.data(), in, 0); });
  };
  const std::uint32_t on_host = 0;
  refuses(&on_host, "the host");
  refuses(sim.allocate_pinned(4).data(), "the host");
  refuses(device("sim:1").allocate(4).data(), "sim:1");
  refuses(nullptr, "null");
  refuses(past(own, 4), "no live buffer");
  const void* freed = sim.allocate(4).data();
  refuses(freed, "freed");
}

TEST_CASE("a launch beyond the limits, and a bad source, say what is wrong") {
  const Device sim = device("sim");
  const Program program = triple_and_add(sim);
  const Buffer values = sim.allocate(4);
  for (const auto& [groups, pointers, numbers] : std::vector<std::array<std::uint32_t, 3>>{
           {0, 2, 1}, {65536, 2, 1}, {1, 0, 1}, {1, 33, 1}, {1, 2, 95}}) {
    const std::vector<const void*> list(pointers, values.data());
    const std::vector<std::uint64_t> words(numbers);
    require_error(
        ErrorCode::invalid_argument, {std::to_string(groups) + " groups", "65535"},
        [&, count = groups] { program.launch(sim.default_stream(), count, list, words); });
  }
  require_error(ErrorCode::invalid_argument, {"sim:0", "sim:1"}, [&] {
    launch_on(program, device("sim:1").default_stream(), 1, values.data(), values.data(), 0);
  });
  require_error(ErrorCode::invalid_argument, {"\"run\"", "no_such_name"},
                [&] { const Program bad(sim, "int run = no_such_name;", "run", 1); });
}

TEST_CASE("a launch that the plugin fails is reported, also from behind a callback") {
  for (const bool deferred : {false, true}) {
    setenv("YOKE_SIM_FAULT", "launch", 1);
    on_each_process({1}, [&](int /*rank*/) {
      const Stream stream = device("sim").create_stream();
      const Buffer values = stream.allocate(4);
      require_error(ErrorCode::device_failed, {"launching \"run\""}, [&] {
        std::optional<Gate> gate;
        if (deferred) gate.emplace(stream);
        launch_on(triple_and_add(stream.device()), stream, 1, values.data(), values.data(), 0);
        gate.reset();
        stream.synchronize();
      });
    });
    unsetenv("YOKE_SIM_FAULT");
  }
}

TEST_CASE("a program may outlive main, and a forked child can only destroy it") {
  static std::optional<Program> program;
  const Device sim = device("sim");
  program = triple_and_add(sim);
  const Stream stream = sim.create_stream();
  const Buffer values = stream.allocate(4);
  const auto launch = [&] { launch_on(*program, stream, 1, values.data(), values.data(), 0); };
  launch();
  stream.synchronize();
  require_in_child([&] {
    const bool refused = throws(ErrorCode::failed_precondition, launch) &&
                         throws(ErrorCode::failed_precondition, [&] { triple_and_add(sim); });
    program.reset();
    return refused;
  });
}

TEST_CASE("the vendor's library gets a task only when that keeps the stream's order", "[device]") {
  const Stream stream = subject().create_stream();
  const std::vector<float> before = {1, 2, 3, 4, 5, 6, 7, 8, 0, 0, 0, 0};
  const Buffer values = buffer_with(subject(), before);
  {
    const Gate gate(stream);
    REQUIRE(!try_library(stream, square_product(values)));
  }
  stream.synchronize();
  REQUIRE(values_in<float>(values) == before);
  const bool taken = try_library(stream, square_product(values));
  // Another plugin may lack its vendor's library on this machine.
  REQUIRE((taken || subject().hooks().name() != "sim"));
  stream.synchronize();
  REQUIRE(values_in<float>(values) ==
          (taken ? std::vector<float>{1, 2, 3, 4, 5, 6, 7, 8, 19, 22, 43, 50} : before));
}

TEST_CASE("the vendor's library gets no matmul that its hook forbids") {
  const Stream stream = device("sim").create_stream();
  const Buffer values = buffer_with(stream.device(), std::vector<float>(12));
  const auto offer = [&](const std::function<void(Matmul&)>& change) {
    Matmul task = square_product(values);
    change(task);
    return try_library(stream, task);
  };
  CHECK(offer([](Matmul& task) { task.left.row_stride = 0; }));
  CHECK(!offer([](Matmul& task) { task.depth = 0; }));
  CHECK(!offer([](Matmul& task) { task.type = DType::i32; }));
  CHECK(!offer([](Matmul& task) { task.result.row_stride = 1; }));
  CHECK(!offer([&](Matmul& task) { task.result.data = past(values, 28); }));
  for (const std::uint64_t stride : {std::uint64_t{7}, std::uint64_t{1} << 62}) {
    require_error(ErrorCode::invalid_argument, {"the right operand"},
                  [&] { offer([&](Matmul& task) { task.right.row_stride = stride; }); });
  }
  const std::array<float, 4> on_host{};
  require_error(ErrorCode::invalid_argument, {"the left operand", "the host"},
                [&] { offer([&](Matmul& task) { task.left.data = on_host.data(); }); });
}

TEST_CASE("the vendor's library gets each pass of a convolution, if its sizes agree") {
  using Pass = Convolution::Pass;
  using Floats = std::vector<float>;
  const Stream stream = device("sim").create_stream();
  const Floats before = {1, 2, 3, 10, 20, 1, 2};
  const Buffer values = buffer_with(stream.device(), before);
  Convolution task{.input = values.data(), .weight = past(values, 12), .output = past(values, 20)};
  task.input_size[2] = 3;
  task.kernel_size[2] = task.output_size[2] = 2;
  for (const auto& [pass, expected] : {std::pair{Pass::output, Floats{1, 2, 3, 10, 20, 50, 80}},
                                       {Pass::input_gradient, {10, 40, 40, 10, 20, 1, 2}},
                                       {Pass::weight_gradient, {1, 2, 3, 5, 8, 1, 2}}}) {
    copy(values.data(), before.data(), values.size());
    task.pass = pass;
    REQUIRE(try_library(stream, task));
    stream.synchronize();
    REQUIRE(values_in<float>(values) == expected);
  }
  task.output_size[2] = 1;
  CHECK(!try_library(stream, task));
  task.groups = 2;
  require_error(ErrorCode::invalid_argument, {"2 groups"},
                [&] { static_cast<void>(try_library(stream, task)); });
}
