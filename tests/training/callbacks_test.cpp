#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <thread>

#include "os/files.hpp"
#include "support/collectives.hpp"
#include "support/subject.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

struct Recorder : Callback {
  std::string name() const override { return "diary"; }
  CallbackSettings settings() const override { return values; }
  std::unique_ptr<Callback> clone() const override { return std::make_unique<Recorder>(*this); }
  void on(Moment moment, const TrainingState& state) override {
    text += std::to_string(static_cast<int>(moment)) + std::string(state.layer) +
            (state.pass == Pass::backward ? "< " : " ");
    step = state.step;
  }

  CallbackSettings values;
  std::string text;
  std::uint64_t step = 0;
};

void pass_through(
    Callbacks& callbacks, const char* layer, Pass pass, const std::function<void()>& work = [] {}) {
  callbacks.begin_layer(layer, pass, layer == std::string("input"));
  work();
  callbacks.end_layer();
}

// Takes the given time, as a layer's computation would.
void compute_for(int milliseconds) {
  const auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds(milliseconds);
  while (std::chrono::steady_clock::now() < end) std::this_thread::yield();
}

void require_refused(const std::string& json, std::initializer_list<std::string> words) {
  require_error(ErrorCode::invalid_argument, words,
                [&] { std::ignore = Callbacks::from_json(json); });
}

}  // namespace

TEST_CASE("callbacks hear of steps and of layers within layers, and copies are their own") {
  on_each_thread({device("cpu")}, [](Communicator& world) {
    Callbacks callbacks;
    callbacks.add(Recorder());
    require_error(ErrorCode::failed_precondition, {"no step"},
                  [&] { callbacks.begin_layer("a", Pass::forward); });
    Callbacks copy = callbacks;
    callbacks.begin_step(world);
    callbacks.begin_layer("a", Pass::forward);
    pass_through(callbacks, "b", Pass::backward);
    require_error(ErrorCode::failed_precondition, {"\"a\" has not ended"},
                  [&] { callbacks.end_step(); });
    callbacks.end_layer();
    require_error(ErrorCode::failed_precondition, {"no layer"}, [&] { callbacks.end_layer(); });
    callbacks.end_step();
    ENSURE(callbacks.find<Recorder>()->text == "0 1a 1b< 2b< 3b< 4b< 2a 3a 4a 5 ");
    ENSURE(callbacks.find<Recorder>()->step == 1);
    ENSURE(copy.find<Recorder>()->text.empty());
    ENSURE(callbacks.find<SyncLayers>() == nullptr);
  });
}

TEST_CASE(
    "sync_layers meets the other ranks after each pass in training, or only after the input's") {
  const auto barriers_with = [](const std::string& settings, Mode mode) {
    Communicator world = std::move(Communicator::for_threads({device("cpu")})[0]);
    Callbacks callbacks =
        Callbacks::from_json(R"({"callbacks": [{"name": "sync_layers")" + settings + "}]}");
    callbacks.begin_step(world, {}, mode);
    for (const Pass pass : {Pass::forward, Pass::backward}) {
      for (const char* layer : {"input", "dense"}) pass_through(callbacks, layer, pass);
    }
    return world.shrink().first_unfinished() - 1;
  };
  REQUIRE(barriers_with("", Mode::training) == 4);
  REQUIRE(barriers_with("", Mode::evaluation) == 0);
  REQUIRE(barriers_with(R"(, "only_input": true)", Mode::training) == 1);
  REQUIRE(barriers_with(R"(, "sync_mpi": false)", Mode::training) == 0);
}

TEST_CASE("sync_layers waits for the device unless told not to, and never for a reducer") {
  on_each_thread({device("sim:0"), device("sim:1")}, [](Communicator& world) {
    const Stream stream = world.device().create_stream();
    Reducer reducer(world, {{"used by one rank", 10}});
    Callbacks callbacks;
    callbacks.add(SyncLayers());
    callbacks.begin_step(world, stream);
    reducer.begin_step();
    std::atomic<bool> computed = false;
    callbacks.begin_layer("dense", Pass::backward);
    stream.call([&] {
      compute_for(20);
      computed = true;
    });
    if (world.rank() == 0) reducer.mark_ready(0);
    callbacks.end_layer();
    ENSURE(computed);
    pass_through(callbacks, "input", Pass::backward);
    reducer.end_step().wait();

    callbacks.find<SyncLayers>()->sync_gpus = false;
    const Gate gate(stream);
    pass_through(callbacks, "dense", Pass::forward);
    ENSURE(!stream.ready());
  });
}

TEST_CASE("the layer timer charges compute and wait to the right layer, and names the slow rank") {
  // The slow rank's layer is slow on the host, slow on its stream, or late for another reason.
  for (const std::string cause : {"host", "stream", "late"}) {
    for (const char* list :
         {R"("layer_timer", "sync_layers")", R"("sync_layers", "layer_timer")"}) {
      on_each_thread({device("cpu"), device("sim"), device("cpu")}, [&](Communicator& world) {
        const Stream stream = world.device().create_stream();
        Callbacks callbacks = Callbacks::from_json(std::string(R"({"callbacks": [)") + list + "]}");
        const bool slow = world.rank() == 1;
        callbacks.begin_step(world, stream);
        pass_through(callbacks, "input", Pass::forward);
        if (slow && cause == "late") compute_for(300);
        callbacks.begin_layer("dense", Pass::forward);
        if (slow && cause == "host") compute_for(300);
        if (slow && cause == "stream") stream.call([] { compute_for(300); });
        callbacks.end_layer();
        callbacks.end_step();
        callbacks.begin_step(world, stream, Mode::evaluation);
        pass_through(callbacks, "untimed", Pass::forward);

        const LayerReport report = callbacks.find<LayerTimer>()->report(world);
        ENSURE(report.layers.size() == 2);
        const LayerTimes& dense = report.layers[1];
        ENSURE(dense.layer == "dense" && dense.awaited_rank == 1 && report.total.awaited_rank == 1);
        ENSURE((dense.compute[1] > 0.2) == (cause != "late"));
        ENSURE(dense.wait[0] > dense.compute[0] && dense.wait[0] > dense.wait[1]);
        ENSURE(report.text.ends_with("rank 1\n"));
      });
    }
  }
}

TEST_CASE(
    "the layer timer names the slow rank without sync_layers, and refuses layers that differ") {
  on_each_thread(std::vector(2, device("cpu")), [](Communicator& world) {
    Callbacks callbacks;
    callbacks.add(LayerTimer());
    LayerTimer& timer = *callbacks.find<LayerTimer>();
    callbacks.begin_step(world);
    callbacks.begin_layer("outer", Pass::forward);
    pass_through(callbacks, "inner", Pass::forward,
                 [&] { compute_for(world.rank() == 0 ? 200 : 0); });
    callbacks.end_layer();
    const LayerReport report = timer.report(world);
    ENSURE(report.total.awaited_rank == 0);
    ENSURE(report.total.compute == report.layers[0].compute);

    timer.reset();
    ENSURE(timer.report(world).total.awaited_rank == -1);
    pass_through(callbacks, world.rank() == 0 ? "this" : "that", Pass::backward);
    require_error(ErrorCode::mismatch, {"rank 1 has \"that\" (backward)"},
                  [&] { timer.report(world); });
  });
}

TEST_CASE("empty settings keep the defaults") {
  for (const char* entry : {R"("sync_layers")", R"({"name": "sync_layers"})"}) {
    Callbacks callbacks = Callbacks::from_json(std::string(R"({"callbacks": [)") + entry + "]}");
    const SyncLayers& sync = *callbacks.find<SyncLayers>();
    REQUIRE((sync.sync_gpus && sync.sync_mpi && !sync.only_input));
  }
  REQUIRE(Callbacks::from_json("{}").to_json() == Callbacks().to_json());
}

TEST_CASE("settings of version 1 open, as editors save them too, and are written back the same") {
  const std::string stored = detail::read_text_file(TEST_FILES "/training/version_1.json", 4096);
  Callbacks callbacks = Callbacks::load(TEST_FILES "/training/version_1.json");
  const SyncLayers& sync = *callbacks.find<SyncLayers>();
  REQUIRE((!sync.sync_gpus && sync.sync_mpi && sync.only_input));
  REQUIRE(callbacks.find<LayerTimer>() != nullptr);
  REQUIRE(callbacks.to_json() == stored);

  std::string edited = "\xef\xbb\xbf/* mine, \xc3\xa9 */\r\n";
  std::string wide = "\xff\xfe";
  for (const char letter : stored) {
    edited += letter == '\n' ? " // why\r\n" : std::string(1, letter);
    wide += {letter, '\0'};
  }
  REQUIRE(Callbacks::from_json(edited).to_json() == stored);
  const std::string path =
      std::filesystem::temp_directory_path() / ("callbacks " + std::to_string(getpid()));
  for (const std::string& text : {edited, wide}) {
    std::ofstream(path) << text;
    Callbacks::load(path).save(path);
    REQUIRE(detail::read_text_file(path, 4096) == stored);
  }
  for (std::size_t length = 0; length + 1 < stored.size(); ++length) {
    std::ofstream(path) << stored.substr(0, length);
    require_error(ErrorCode::invalid_argument, {path, "line"},
                  [&] { std::ignore = Callbacks::load(path); });
  }
  std::filesystem::remove(path);
}

TEST_CASE("an unknown key or a wrong type in settings is named") {
  require_refused(std::string(1 << 20, ' ') + "{}", {"longer than 1"});
  require_refused(R"({"callback": []})", {"\"callback\" is unknown"});
  require_refused(R"({"callbacks": ["sync_layer"]})",
                  {"no callback \"sync_layer\"", "\"sync_layers\""});
  require_refused(R"({"callbacks": [{"name": "sync_layers", "sync_gpu": true}]})",
                  {"no setting \"sync_gpu\"", "\"sync_gpus\""});
  require_refused(R"({"callbacks": [{"name": "sync_layers", "sync_mpi": "no"}]})",
                  {R"("sync_mpi" of "sync_layers" is "no")", "true or false"});
  require_refused(R"({"callbacks": ["layer_timer", {"sync_layers": {}}]})",
                  {"callback 2 has no \"name\""});
  require_refused(R"({"callbacks": [{"name": 1}]})", {"\"name\" of callback 1 is 1"});
  require_refused(R"({"callbacks": [3]})", {"callback 1 is 3"});
  require_refused(R"({"callbacks": {}})", {"\"callbacks\" is an object"});
  require_refused(R"({"callbacks": [], "callbacks": []})", {"\"callbacks\" is there twice"});
  require_refused(R"({"version": 2, "more": 1})", {"newer Yoke"});
  require_refused("[]", {"the whole is an array"});
  require_refused(std::string(100000, '['), {"nested too deeply"});
  require_refused(std::string("{}\0{", 4), {"NUL"});
}

TEST_CASE("a user's callback is built by name, and its text stays text") {
  const CallbackSettings defaults = {{"every", 10}, {"rate", 0.5}, {"title", "none"}};
  register_callback("diary", defaults, [](const CallbackSettings& settings) {
    auto recorder = std::make_unique<Recorder>();
    recorder->values = settings;
    return recorder;
  });
  require_error(ErrorCode::invalid_argument, {"already"}, [] {
    register_callback("diary", {}, [](const CallbackSettings&) { return nullptr; });
  });

  Callbacks callbacks = Callbacks::from_json(R"({"callbacks": [{"name": "diary", "rate": 2}]})");
  CallbackSettings& values = callbacks.find<Recorder>()->values;
  REQUIRE(values == CallbackSettings{{"every", 10}, {"rate", 2.0}, {"title", "none"}});
  values["title"] = "\"}] // \\ \n \xe2\x82\xac";
  REQUIRE(Callbacks::from_json(callbacks.to_json()).find<Recorder>()->values == values);
  values["title"] = "\xff";
  require_error(ErrorCode::invalid_argument, {"\"title\""}, [&] { callbacks.to_json(); });
  require_refused(R"({"callbacks": [{"name": "diary", "every": 1.5}]})",
                  {"\"every\"", "whole number"});
  require_refused(R"({"callbacks": [{"name": "diary", "every": 9223372036854775808}]})",
                  {"whole number"});
}
