#include "conformance/objects.hpp"

namespace yoke::conformance {
namespace {

using detail::Seconds;

void check_completion(Probe& probe, const char* promise,
                      const std::function<void(const Event&)>& wait) {
  probe.needs_streams();
  Delay delay(probe);
  const Stream stream(probe);
  // All attempts use one event, since each recording must replace the last.
  const Event event(probe);
  for (int attempt = 0; attempt < Delay::kAttempts; ++attempt) {
    const Sentinel sentinel(probe);
    delay.hold(stream);
    sentinel.send(stream);
    event.record(stream);
    if (event.reached())
      sentinel.must_have_arrived("query_event succeeds only once earlier work has finished");
    delay.release();
    wait(event);
    sentinel.must_have_arrived(promise);
    probe.check(event.reached(), "an event that has completed stays so", "it was not ready again");
  }
}

void query(Probe& probe) {
  check_completion(probe, "query_event succeeds only once earlier work has finished",
                   [](const Event& event) {
                     while (!event.reached()) std::this_thread::yield();
                   });
}

void synchronize(Probe& probe) {
  check_completion(probe, "synchronize_event returns only once earlier work has finished",
                   [](const Event& event) { event.synchronize(); });
}

// One stream writes a message late, and another waits for an event before it reads. `interfere` is
// called after that wait is enqueued.
void check_wait(Probe& probe,
                const std::function<void(std::optional<Event>&, const Stream& idle)>& interfere) {
  probe.needs_streams();
  constexpr std::size_t kBytes = 4096;
  Delay delay(probe);
  const Memory middle(probe, kBytes);
  const Pinned end(probe, kBytes);
  const Stream writer(probe);
  const Stream reader(probe);
  const Stream idle(probe);
  for (int attempt = 0; attempt < Delay::kAttempts; ++attempt) {
    const Bytes message = random_bytes(kBytes, static_cast<std::uint64_t>(attempt));
    const Memory origin(probe, message);
    delay.hold(writer);
    writer.copy(middle.at(), origin.at(), kBytes);
    std::optional<Event> event(std::in_place, probe, writer);
    YOKE_MUST(probe, streams.wait_event, reader.get(), event->get());
    interfere(event, idle);
    reader.copy(end.at(), middle.at(), kBytes);
    reader.flush();
    delay.release();
    reader.finish();
    probe.same_bytes("a stream that waits for an event sees the work before it", message,
                     end.bytes());
    writer.finish();
  }
}

void wait(Probe& probe) {
  check_wait(probe, [](std::optional<Event>&, const Stream&) {});
}

void record_again(Probe& probe) {
  probe.doing("recording an event again, on an idle stream, after a stream began to wait for it");
  check_wait(probe, [](std::optional<Event>& event, const Stream& idle) {
    event->record(idle);
    event->synchronize();
  });
}

void destroy(Probe& probe) {
  probe.doing("destroying a pending event that a stream waits for");
  check_wait(probe, [](std::optional<Event>& event, const Stream&) { event.reset(); });
}

void elapsed(Probe& probe) {
  probe.needs_streams();
  const auto now = [] { return std::chrono::steady_clock::now(); };
  const Stream stream(probe);
  const auto before_start = now();
  const Event start(probe, stream, YOKE_EVENT_TIMED);
  start.synchronize();
  const auto after_start = now();
  std::this_thread::sleep_for(Seconds(0.05));
  const auto before_end = now();
  const Event end(probe, stream, YOKE_EVENT_TIMED);
  end.synchronize();
  const double most = Seconds(now() - before_start).count() * 1.1;
  const double least = Seconds(before_end - after_start).count() * 0.9;
  double seconds = -1;
  YOKE_MUST(probe, streams.elapsed, start.get(), end.get(), &seconds);
  probe.check(seconds >= least && seconds <= most,
              fmt::format("from {:.4f} to {:.4f} seconds", least, most),
              fmt::format("it gave {}", seconds));
}

void failure(Probe& probe) {
  probe.needs_streams();
  const void* table = nullptr;
  if (const auto& hook = probe.plugin().header().extension; hook != nullptr) {
    probe.succeed("extension", probe.call("extension", hook, "yoke.faults", &table));
  }
  const auto faults = detail::adopt(static_cast<const YokeFaultHooks*>(table));
  if (faults.enqueue_failure == nullptr)
    probe.skip("the plugin has no yoke.faults extension to make work fail");

  const Stream failing(probe);
  const Stream waiting(probe);
  const Event first(probe);
  const Event second(probe);
  probe.succeed("enqueue_failure",
                probe.call("enqueue_failure", faults.enqueue_failure, failing.get()));
  // Once the work has failed, any hook may be the one to say so.
  const auto reported = [&](const Outcome& outcome) {
    probe.check(outcome.status != YOKE_NOT_READY && (outcome.ok() || !outcome.message.empty()),
                "the failure is reported, with a message",
                "a hook returned only: " + outcome.text());
    return !outcome.ok();
  };
  const auto reports = [&](const Event& event, const Stream& stream) {
    return reported(YOKE_TRY(probe, streams.record_event, event.get(), stream.get())) ||
           reported(YOKE_TRY(probe, streams.flush, stream.get())) ||
           (reported(YOKE_TRY(probe, streams.synchronize_event, event.get())) &&
            reported(YOKE_TRY(probe, streams.query_event, event.get())));
  };
  probe.check(reports(first, failing), "an event after failed work reports the failure",
              "it reported success");
  probe.check(reported(YOKE_TRY(probe, streams.wait_event, waiting.get(), first.get())) ||
                  reports(second, waiting),
              "so does an event on a stream that waited for it", "it reported success");
  // The device may be lost, so nothing is cleaned up.
  probe.conclude(Verdict::pass, "", "");
}

constexpr Rule kEventsRules[] = {
    {"event.query",
     "query_event succeeds once the work before the latest recording has finished, and no sooner.",
     query},
    {"event.synchronize", "synchronize_event waits for the work before the latest recording.",
     synchronize},
    {"event.wait", "Work after wait_event follows the work before the event.", wait},
    {"event.record_again",
     "Recording an event again doesn't change a wait that was enqueued before.", record_again},
    {"event.destroy", "Destroying a pending event doesn't release a stream that waits for it.",
     destroy},
    {"event.elapsed", "elapsed gives the seconds between two events.", elapsed},
    {"event.failure",
     "Failed work shows in later events, on its stream and on those that wait for it.", failure},
};

}  // namespace

std::span<const Rule> event_rules() { return kEventsRules; }

}  // namespace yoke::conformance
