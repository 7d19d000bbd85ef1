#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <set>
#include <thread>

#include "support/subject.hpp"

using namespace yoke;
using namespace yoke::test;
namespace fs = std::filesystem;

namespace {

using Fill = std::function<void(Generator&, View, const std::optional<Stream>&)>;

std::vector<std::pair<DType, Fill>> every_fill() {
  std::vector<std::pair<DType, Fill>> fills;
  for (const DType type : all_types()) {
    const auto add = [&](const Fill& fill) { fills.emplace_back(type, fill); };
    if (type != DType::boolean)
      add([](auto& generator, View out, auto& on) { generator.bits(out, on); });
    if (type >= DType::c64) continue;
    add([](auto& generator, View out, auto& on) { generator.bernoulli(out, 0.3, on); });
    if (type >= DType::f8e4m3) {
      add([](auto& generator, View out, auto& on) { generator.uniform(out, -2.1, 5, on); });
      add([](auto& generator, View out, auto& on) { generator.normal(out, 1, 0.7, on); });
    } else if (type != DType::boolean) {
      add([](auto& generator, View out, auto& on) {
        generator.integers(out, 3, size_of(out.type) == 8 ? INT64_MAX / 3 : 100, on);
      });
    }
  }
  return fills;
}

std::vector<float> draw(Generator generator, std::size_t count = 5) {
  std::vector<float> values(count);
  generator.uniform({values.data(), count, DType::f32});
  return values;
}

struct File {
  ~File() { fs::remove(path); }
  void write(const std::string& text) const { std::ofstream(path, std::ios::binary) << text; }
  std::string path = fs::temp_directory_path() / ("yoke-generator-" + std::to_string(getpid()));
};

}  // namespace

TEST_CASE("every distribution has the host's bits on the device, whatever the count", "[device]") {
  const Stream stream = subject().create_stream();
  for (const auto& [type, fill] : every_fill()) {
    constexpr std::size_t kLongest = 66001;
    Generator generator(0x1234567890);
    const GeneratorState start{generator.state().seed, 0xfffffff0};
    generator.set_state(start);
    Data expected(kLongest * size_of(type));
    fill(generator, {expected.data(), kLongest, type}, {});
    for (const std::size_t count : {std::size_t{1}, std::size_t{77}, kLongest}) {
      if (count == kLongest && size_of(type) != 2) continue;
      const Placed out(subject().name(), Data(count * size_of(type)), count % 3);
      generator.set_state(start);
      fill(generator, {out.data(), count, type}, count == 1 ? std::optional<Stream>() : stream);
      stream.synchronize();
      const Data first(expected.begin(),
                       expected.begin() + static_cast<long>(count * size_of(type)));
      REQUIRE(difference(DType::u8, first, out.read()) == "");
    }
  }
}

TEST_CASE("a generator's state is a seed and an offset, which behave as PyTorch's do") {
  STATIC_REQUIRE(sizeof(GeneratorState) == 16);
  Generator generator = device("sim").default_generator();
  CHECK(generator == hooks("sim").default_generator(0));
  CHECK(generator != hooks("sim").default_generator(1));
  CHECK(generator.state() == GeneratorState{67280421310721, 0});
  const auto first = draw(generator);
  CHECK(device("sim").default_generator().state().offset == 2);
  CHECK(draw(hooks("sim").new_generator()) == first);

  const GeneratorState saved = generator.state();
  const Generator clone = generator.clone();
  const auto second = draw(generator);
  CHECK(second != first);
  CHECK(draw(clone) == second);
  generator.set_state(saved);
  CHECK(draw(generator) == second);
  generator.seed(5);
  CHECK(generator.state() == GeneratorState{5, 0});
  CHECK(clone.state().seed == Generator::default_seed);
}

TEST_CASE("threads that share a generator never get the same numbers") {
  Generator generator(1);
  std::vector<std::uint64_t> values(4000);
  {
    std::vector<std::jthread> threads(4);
    for (std::size_t id = 0; id < 4; ++id) {
      threads[id] = std::jthread([&, id] {
        for (std::size_t i = 0; i < 1000; ++i)
          generator.bits({&values[id * 1000 + i], 1, DType::u64});
      });
    }
  }
  CHECK(std::set(values.begin(), values.end()).size() == values.size());
}

TEST_CASE("bad arguments to a generator are named, and use up no numbers") {
  Generator generator;
  std::array<double, 1> memory{};
  const auto as = [&](DType type) { return View{memory.data(), 1, type}; };
  const auto invalid = ErrorCode::invalid_argument;
  require_error(invalid, {"uniform", "i32"}, [&] { generator.uniform(as(DType::i32)); });
  require_error(invalid, {"no value"}, [&] { generator.uniform(as(DType::f32), 1, 1); });
  require_error(invalid, {"no value of bf16"},
                [&] { generator.uniform(as(DType::bf16), 1.001, 1.002); });
  require_error(invalid, {"range of f16"}, [&] { generator.uniform(as(DType::f16), 0, 1e6); });
  require_error(invalid, {"nan"}, [&] { generator.uniform(as(DType::f64), NAN, 1); });
  require_error(invalid, {"deviation -1"}, [&] { generator.normal(as(DType::f32), 0, -1); });
  require_error(invalid, {"1.5"}, [&] { generator.bernoulli(as(DType::u8), 1.5); });
  require_error(invalid, {"empty"}, [&] { generator.integers(as(DType::i8), 5, 5); });
  require_error(invalid, {"range of u8"}, [&] { generator.integers(as(DType::u8), 0, 257); });
  require_error(invalid, {"range of u64"}, [&] { generator.integers(as(DType::u64), -1, 5); });
  require_error(invalid, {"boolean"}, [&] { generator.bits(as(DType::boolean)); });
  require_error(invalid, {"null"}, [&] { generator.bits({nullptr, 1, DType::u8}); });
  CHECK(generator.state().offset == 0);
}

TEST_CASE("a saved generator loads again, however the file has been passed around") {
  const File file;
  Generator generator(UINT64_MAX);
  draw(generator, 1000);
  generator.save(file.path);
  std::string text;
  std::getline(std::ifstream(file.path), text, '\0');
  REQUIRE(text.starts_with("yoke-generator 1\nseed 18446744073709551615\noffset 250\nchecksum "));

  std::string windows = "\xef\xbb\xbf";
  std::string wide = "\xff\xfe";
  for (const char letter : text) {
    windows += letter == '\n' ? " \r\n" : std::string{letter};
    wide += {letter, '\0'};
  }
  for (const std::string& form : {text, windows, wide, text.substr(0, text.size() - 1)}) {
    file.write(form);
    Generator loaded;
    loaded.load(file.path);
    CHECK(loaded.state() == generator.state());
  }

  Generator untouched(3);
  const auto refused = [&](const std::string& contents, const std::string& cause) {
    file.write(contents);
    require_error(ErrorCode::invalid_argument, {file.path, cause},
                  [&] { untouched.load(file.path); });
  };
  for (std::size_t length = 0; length + 1 < text.size(); ++length)
    refused(text.substr(0, length), "");
  refused("yoke-generator 2\nanything", "version 2");
  refused(std::string(text).replace(text.find("250"), 3, "251"), "checksum");
  refused(text + "more", "follows");
  refused("PK\3\4", "doesn't begin");
  require_error(ErrorCode::system, {"/no/such/file"}, [&] { untouched.load("/no/such/file"); });
  require_error(ErrorCode::system, {"/no/such/file"}, [&] { untouched.save("/no/such/file"); });
  CHECK(untouched.state() == GeneratorState{3, 0});
}

TEST_CASE("a file of format version 1 loads") {
  Generator generator;
  generator.load(TEST_FILES "/random/version_1.generator");
  CHECK(generator.state() == GeneratorState{67280421310721, 123456789012});
}
