// The steps in which the ranks of a new communicator set up a backend. All take each step, and then
// all go on or none does.
#pragma once

#include "base/error_record.hpp"
#include "base/text.hpp"
#include "collective/backend.hpp"

namespace yoke::detail {

// Says which rank can't have the backend, and why. The communicator is still usable.
struct SetupFailure : Error {
  using Error::Error;
};
// A step throws this if it has given up only because of another rank.
struct OtherRankFailed : std::exception {};

class SetupSteps {
 public:
  SetupSteps(CollectiveContext& context, CollectiveBackend& host)
      : context_(context), host_(host) {}

  // Returns what `step` has returned on each rank. If it has thrown on any, all throw SetupFailure.
  template <class Step, class Result = std::invoke_result_t<Step>>
  std::vector<Result> gather(const Step& step) {
    struct Record {
      Result result;
      bool has_failed;
      std::array<char, 256> reason;
    } own{};
    try {
      own.result = step();
    } catch (const OtherRankFailed&) {
      own.has_failed = true;
    } catch (...) {
      own.has_failed = true;
      store_text(own.reason, current_error().what());
    }
    const std::vector<Record> all = gather_records(all_gather(), context_.group.size(), own);
    const bool has_failed = std::ranges::any_of(all, &Record::has_failed);
    // The step may have failed over a rank that died just after its own part. This finds that out.
    if (has_failed) gather_records(all_gather(), context_.group.size(), 0);
    std::vector<Result> results;
    for (const Record& one : all) {
      const auto rank = static_cast<int>(results.size());
      if (const std::string reason = load_text(one.reason); !reason.empty())
        throw SetupFailure(ErrorCode::unsupported, fmt::format("rank {}: {}", rank, reason),
                           {rank});
      results.push_back(one.result);
    }
    if (has_failed) throw SetupFailure(ErrorCode::unsupported, "a rank gave up");
    return results;
  }

  template <class Step>
  void run(const Step& step) {
    gather([&] {
      step();
      return true;
    });
  }

  // Its operations take no sequence number.
  AllGather all_gather() {
    return [this](const Operation& call) {
      context_.signature.kind = Kind::creation;
      sign(context_.signature, call);
      host_.run(call);
    };
  }

 private:
  CollectiveContext& context_;
  CollectiveBackend& host_;
};

// While this lives, the communicator's timeout is at least `least`.
class LongerTimeout {
 public:
  LongerTimeout(Group& group, Seconds least)
      : view_(group.view), before_(view_.timeout()), name_before_(view_.timeout_name()) {
    if (before_ < least) view_.set_timeout(least, kName);
  }
  LongerTimeout(const LongerTimeout&) = delete;
  LongerTimeout& operator=(const LongerTimeout&) = delete;
  ~LongerTimeout() {
    if (view_.timeout_name() == kName) view_.set_timeout(before_, name_before_);
  }

 private:
  static constexpr char kName[] = "the limit for setting up a backend";

  MembershipView& view_;
  const Seconds before_;
  const char* const name_before_;
};

}  // namespace yoke::detail
