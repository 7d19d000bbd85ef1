#include <yoke/communicator.hpp>

#include "base/fail.hpp"
#include "collective/all_reduce.hpp"
#include "collective/broadcast.hpp"
#include "runtime/contexts.hpp"
#include "runtime/operations.hpp"

namespace yoke::detail {

// Checks each call's arguments, and hands it to its algorithm.
class CommunicatorState {
 public:
  explicit CommunicatorState(Driver& driver) {
    driver.plugin().check_usable();
    const Seconds timeout = timeout_setting();
    if (auto launcher = find_launcher(timeout)) {
      workspace_.emplace(std::move(launcher), timeout, driver);
    }
  }

  int rank() const { return workspace_ ? workspace_->team.rank() : 0; }
  int size() const { return workspace_ ? workspace_->team.size() : 1; }

  void all_reduce(ConstView input, View output, Op op) {
    const Place* from = nullptr;
    const Place* to = nullptr;
    const auto check = [&] {
      if (input.count != output.count || input.type != output.type) {
        fail(ErrorCode::invalid_argument, "the input is {} of {}, but the output is {} of {}",
             input.count, name_of(input.type), output.count, name_of(output.type));
      }
      const bool in_place = input.data == output.data;
      from = &place_of(input, in_place ? "the data" : "the input");
      to = in_place ? from : &place_of(output, "the output");
      if (!is_known(op)) fail(ErrorCode::invalid_argument, "{} is no Op", static_cast<int>(op));
      if (!has_meaning(input.type, op)) {
        fail(ErrorCode::invalid_argument, "{} has no meaning for {}", name_of(op),
             name_of(input.type));
      }
      if (!in_place && overlap(input.data, output.data, bytes_in(input))) {
        fail(ErrorCode::invalid_argument,
             "the input and the output overlap without being the same");
      }
    };
    run({Kind::all_reduce, input.count, input.type, op}, check, [&] {
      detail::all_reduce(*workspace_, *from, *to, input.count,
                         Reduction::of(input.type, op, size()));
    });
    if (!workspace_) reduce_alone(*from, *to, bytes_in(input), input.type);
  }

  void broadcast(View data, int root) {
    const Place* place = nullptr;
    const auto check = [&] {
      place = &place_of(data, "the data");
      if (root < 0 || root >= size()) {
        fail(ErrorCode::invalid_argument, "the root is {}, but the ranks are 0 to {}", root,
             size() - 1);
      }
    };
    run({Kind::broadcast, data.count, data.type, Op::sum, root}, check,
        [&] { detail::broadcast(*workspace_, *place, bytes_in(data), root); });
  }

  void barrier() {
    run({Kind::barrier}, [] {}, [&] { workspace_->team.begin(); });
  }

 private:
  static std::size_t bytes_in(ConstView view) { return view.count * element_size(view.type); }

  const Place& place_of(ConstView view, const char* role) {
    return places_.locate(view.data, checked_bytes(view, role), role);
  }

  // `algorithm` runs only if there are other ranks.
  template <class Check, class Algorithm>
  void run(const Call& call, const Check& check, const Algorithm& algorithm) {
    if (workspace_ && workspace_->team.group().inherited()) [[unlikely]] {
      fail(ErrorCode::failed_precondition,
           "this process was forked from rank {}, and can't use its communicator", rank());
    }
    const std::lock_guard lock(mutex_);
    if (workspace_) {
      together([&] { workspace_->team.open(call); });
    } else {
      advance(lone_call_, call);
    }
    try {
      check();
    } catch (...) {
      refuse(current_error());
    }
    if (!workspace_) return;
    together([&] {
      algorithm();
      workspace_->team.end();
    });
  }

  // Whatever `action` throws becomes the communicator's error, unless it has one.
  template <class Action>
  void together(const Action& action) {
    try {
      action();
    } catch (...) {
      workspace_->borrowed.clear();
      workspace_->borrower.close_idle();
      workspace_->team.fail_here(current_error());
    }
  }

  [[noreturn, gnu::noinline]] void refuse(const Error& error) {
    const Header& header = workspace_ ? workspace_->team.call() : lone_call_;
    if (workspace_) workspace_->team.refuse(error);
    throw Error(error.code(),
                fmt::format("{}: rank {} passed a bad argument: {}", describe_call(header), rank(),
                            error.what()),
                {rank()});
  }

  // The reduction of one input is that input, but for booleans, which become 0 or 1.
  [[gnu::noinline]] static void reduce_alone(const Place& input, const Place& output,
                                             std::size_t bytes, DType type) {
    if (type != DType::boolean) {
      if (input.address != output.address) copy(output, input, bytes);
      return;
    }
    std::vector<std::byte> piece(std::min(bytes, 256 * kKiB));
    const std::byte* source = piece.data();
    for (std::size_t at = 0; at < bytes; at += piece.size()) {
      const std::size_t length = std::min(piece.size(), bytes - at);
      Workspace::read(piece.data(), input + at, length);
      reduce(Reduction::of(type, Op::sum, 1), {&source, 1}, piece.data(), nullptr, length);
      Workspace::write(output + at, piece.data(), length);
    }
  }

  std::mutex mutex_;
  PlaceCache places_;
  std::optional<Workspace> workspace_;  // Absent in a world of one,
  Header lone_call_{};                  // which numbers its calls here.
};

}  // namespace yoke::detail

namespace yoke {

Communicator::Communicator(std::unique_ptr<detail::CommunicatorState> state)
    : state_(std::move(state)) {}
Communicator::Communicator(Communicator&& other) noexcept = default;
Communicator& Communicator::operator=(Communicator&& other) noexcept = default;
Communicator::~Communicator() = default;

Communicator Communicator::from_environment(const Device& device) {
  return Communicator(
      std::make_unique<detail::CommunicatorState>(detail::Access::context(device).driver));
}

detail::CommunicatorState& Communicator::state() const {
  if (!state_) detail::fail(ErrorCode::failed_precondition, "this communicator was moved from");
  return *state_;
}

int Communicator::rank() const { return state().rank(); }
int Communicator::size() const { return state().size(); }
[[gnu::flatten]] void Communicator::all_reduce(View data, Op op) {
  state().all_reduce(data, data, op);
}
void Communicator::all_reduce(ConstView input, View output, Op op) {
  state().all_reduce(input, output, op);
}
void Communicator::broadcast(View data, int root) { state().broadcast(data, root); }
void Communicator::barrier() { state().barrier(); }

}  // namespace yoke
