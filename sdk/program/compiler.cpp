#include "program/compiler.hpp"

#include "base/fail.hpp"
#include "base/settings.hpp"
#include "base/text.hpp"
#include "program/binary_cache.hpp"

namespace yoke::detail {
namespace {

void keep_binary(void* context, const void* binary, std::uint64_t bytes) noexcept {
  try {
    if (binary != nullptr)
      static_cast<std::string*>(context)->assign(static_cast<const char*>(binary), bytes);
  } catch (const std::exception& error) {
    log(Level::info, "a program's binary is not kept: {}", error.what());
  }
}

}  // namespace

bool Compiler::is_available() {
  driver_.init();
  if (!driver_.tables().has_programs()) return false;
  const std::lock_guard lock(probe_mutex_);
  if (!probed_) {
    Outcome outcome = probe();
    if (outcome.status != YOKE_UNAVAILABLE) outcome.check(driver_.name(), "finding its compiler");
    if (!outcome.ok()) log(Level::info, "{} has no compiler: {}", driver_.name(), outcome.text());
    probed_ = std::move(outcome);
  }
  return probed_->ok();
}

Outcome Compiler::probe() {
  const YokeDeviceInfo& info = driver_.description();
  if (info.dialect < YOKE_DIALECT_C || info.dialect > YOKE_DIALECT_HIP || info.largest_group == 0 ||
      (info.dialect == YOKE_DIALECT_C && info.largest_group != 1)) {
    fail(ErrorCode::bad_plugin,
         "{} has program hooks, but describe gave the dialect {} with groups of up to {}",
         driver_.name(), info.dialect, info.largest_group);
  }
  reserve_standard_descriptors();
  const YokeProgramHooks& hooks = driver_.tables().programs;
  if (hooks.identify_compiler != nullptr) {
    std::array<char, 4096> text{};
    Outcome outcome = driver_.call(hooks.identify_compiler, text.data(), text.size());
    if (outcome.ok()) identity_ = load_text(text);
    if (!outcome.declined()) return outcome;
  }
  // Only compile can tell then. A compiler that rejects this empty source is there all the same.
  const YokeSource source{sizeof source, "", "probe", 1, nullptr, 0, nullptr, nullptr};
  YokeProgram program = nullptr;
  const Outcome outcome = driver_.call(hooks.compile, &source, &program);
  if (outcome.ok() && program != nullptr) retire(program);
  return outcome.status == YOKE_UNAVAILABLE ? outcome : Outcome{};
}

YokeProgram Compiler::compile(const std::string& source, const std::string& kernel,
                              std::uint32_t group_size) {
  const std::string action = fmt::format("compiling \"{}\"", abridge(kernel));
  if (!is_available()) {
    fail(ErrorCode::unsupported, "{}: {} needs a compiler, and {}", driver_.name(), action,
         probed_ ? "there is none: " + probed_->text() : "its plugin has no program hooks");
  }
  if (const std::uint32_t most = driver_.description().largest_group;
      group_size == 0 || group_size > most) {
    fail(ErrorCode::invalid_argument, "{}: {}: the group size is {}, but must be 1 to {}",
         driver_.name(), action, group_size, most);
  }
  if (kernel.empty() || (source + kernel).find('\0') != std::string::npos) {
    fail(ErrorCode::invalid_argument, "{}: {}: the name is empty, or it or the source has a NUL",
         driver_.name(), action);
  }

  const auto start = std::chrono::steady_clock::now();
  const Plugin& plugin = driver_.plugin();
  const CacheEntry entry = identity_.empty()
                               ? CacheEntry()
                               : CacheEntry({plugin.name(), plugin.version(), identity_, kernel,
                                             std::to_string(group_size), source});
  std::string cached = entry.load();
  std::string fresh;
  YokeProgram program = nullptr;
  const auto attempt = [&] {
    fresh.clear();
    const YokeSource task{.struct_size = sizeof task,
                          .text = source.c_str(),
                          .kernel = kernel.c_str(),
                          .group_size = group_size,
                          .binary = cached.empty() ? nullptr : cached.data(),
                          .binary_bytes = cached.size(),
                          .save = entry ? keep_binary : nullptr,
                          .context = &fresh};
    return driver_.call(driver_.tables().programs.compile, &task, &program);
  };
  reserve_standard_descriptors();
  Outcome outcome = attempt();
  if (!outcome.ok() && !cached.empty()) {
    log(Level::info, "{}: the cached \"{}\" failed: {}", driver_.name(), kernel, outcome.text());
    entry.remove();
    cached.clear();
    outcome = attempt();
  }
  // The caller may well carry on without the program, so the compiler's message is also logged.
  if (!outcome.ok())
    log(Level::warning, "{}: \"{}\" doesn't compile: {}", driver_.name(), kernel, outcome.text());
  if (outcome.status == YOKE_FAILED) outcome.status = YOKE_INVALID_ARGUMENT;
  if (outcome.status == YOKE_UNAVAILABLE) outcome.status = YOKE_UNSUPPORTED;
  outcome.check(driver_.name(), action);
  if (program == nullptr) fail(ErrorCode::bad_plugin, "{}: {} gave null", driver_.name(), action);

  if (!fresh.empty()) entry.store(fresh);
  log(Level::debug, "{}: program \"{}\" {} in {:.3f} s", driver_.name(), kernel,
      cached.empty() || !fresh.empty() ? "compiled" : "loaded from the cache",
      Seconds(std::chrono::steady_clock::now() - start).count());
  return program;
}

void Compiler::retire(YokeProgram program) noexcept {
  if (!driver_.plugin().usable()) return;
  const std::lock_guard lock(retired_mutex_);
  retired_.push_back(program);
}

void Compiler::release_retired(const Streams& streams) {
  driver_.init();
  Batch latest;
  std::list<Batch> batches;
  {
    const std::lock_guard lock(retired_mutex_);
    latest.programs.swap(retired_);
    batches.swap(batches_);
  }
  try {
    if (!latest.programs.empty()) {
      for (const auto& stream : streams()) latest.events.push_back(stream->record_event());
      batches.push_back(std::exchange(latest, {}));
    }
  } catch (const Error& error) {
    // No event can be recorded on a stream that is being captured.
    log(Level::debug, "programs stay loaded for now: {}", error.what());
  }
  // Unloading code may wait for every stream of the device, as releasing memory may.
  if (!batches.empty() && driver_.park_gate().enter(ParkGate::kReleasing)) {
    std::erase_if(batches, [this](const Batch& batch) {
      if (!std::ranges::all_of(batch.events, &EventImpl::passed)) return false;
      for (YokeProgram program : batch.programs) {
        driver_.call_quietly(driver_.tables().programs.release_program, program);
      }
      return true;
    });
    driver_.park_gate().leave(ParkGate::kReleasing);
  }
  const std::lock_guard lock(retired_mutex_);
  retired_.insert(retired_.end(), latest.programs.begin(), latest.programs.end());
  batches_.splice(batches_.end(), batches);
}

}  // namespace yoke::detail
