#include <yoke/program.hpp>

#include "base/fail.hpp"
#include "runtime/contexts.hpp"
#include "runtime/observer.hpp"
#include "runtime/operations.hpp"

namespace yoke {
namespace detail {

class ProgramImpl {
 public:
  ProgramImpl(DeviceContext& owner, const std::string& source, const std::string& kernel,
              std::uint32_t group_size)
      : device(owner),
        name(kernel),
        action(fmt::format("launching \"{}\"", kernel)),
        program(owner.compiler.compile(source, kernel, group_size)) {}
  ProgramImpl(const ProgramImpl&) = delete;
  ProgramImpl& operator=(const ProgramImpl&) = delete;
  ~ProgramImpl() { device.compiler.retire(program); }

  DeviceContext& device;
  const std::string name;
  const std::string action;
  YokeProgram program;
};

namespace {

constexpr std::uint32_t kMostGroups = 65535;
constexpr std::size_t kMostWords = YOKE_MOST_PARAMETER_BYTES / sizeof(std::uint64_t);

// The fields of `pointers` and `words` past their counts are left unset, which saves time.
struct LaunchArguments {
  std::uint32_t groups;
  std::uint32_t pointer_count;
  std::uint32_t word_count;
  std::array<YokePointer, YOKE_MOST_POINTERS> pointers;
  std::array<std::uint64_t, kMostWords> words;
};

Outcome call_launch(const ProgramImpl& program, YokeStream plugin_stream,
                    const LaunchArguments& arguments) {
  std::array<const YokePointer*, YOKE_MOST_POINTERS> list;
  for (std::size_t i = 0; i < arguments.pointer_count; ++i) list[i] = &arguments.pointers[i];
  const YokeLaunch task{
      .struct_size = sizeof task,
      .program = program.program,
      .groups = arguments.groups,
      .pointer_count = arguments.pointer_count,
      .pointers = list.data(),
      .parameters = arguments.words.data(),
      .parameter_bytes = static_cast<std::uint32_t>(arguments.word_count * sizeof(std::uint64_t))};
  Driver& driver = program.device.driver;
  Outcome outcome = driver.call(driver.tables().programs.launch, plugin_stream, &task);
  // No default can take over a launch, so declining one is a failure.
  if (outcome.declined()) outcome.check(driver.name(), program.action);
  return outcome;
}

// Hands a launch to the stream's host thread, which makes it when its turn comes.
void launch_later(const std::shared_ptr<ProgramImpl>& program, StreamImpl& stream,
                  const LaunchArguments& arguments) {
  const auto launch = [program, copy = std::make_shared<const LaunchArguments>(arguments)](
                          YokeStream plugin_stream) {
    return call_launch(*program, plugin_stream, *copy);
  };
  stream.submit(program->action.c_str(), launch, [program, launch] {
    launch(nullptr).check(program->device.driver.name(), program->action);
  });
}

}  // namespace
}  // namespace detail

std::optional<CompilerInfo> compiler_of(const Device& device) {
  detail::DeviceContext& context = detail::Access::context(device);
  if (!context.compiler.is_available()) return std::nullopt;
  const YokeDeviceInfo& info = context.driver.description();
  return CompilerInfo{.dialect = static_cast<Dialect>(info.dialect),
                      .largest_group = info.largest_group,
                      .group_memory = info.group_memory,
                      .compute_units = std::max(info.compute_units, 1U),
                      .has_f64 = info.has_f64 != 0,
                      .exact_division = info.exact_division != 0};
}

Program::Program(const Device& device, const std::string& source, const std::string& kernel,
                 std::uint32_t group_size) {
  detail::DeviceContext& context = detail::Access::context(device);
  context.release_programs();
  impl_ = std::make_shared<detail::ProgramImpl>(context, source, kernel, group_size);
}

void Program::launch(const Stream& stream, std::uint32_t groups,
                     std::span<const void* const> pointers,
                     std::span<const std::uint64_t> numbers) const {
  using detail::fail;
  if (!impl_) fail(ErrorCode::invalid_argument, "launch: the program has been moved from");
  const detail::ProgramImpl& program = *impl_;
  const auto& queue = detail::Access::impl(stream);
  detail::Driver& driver = program.device.driver;
  if (&queue->driver() != &driver) {
    fail(ErrorCode::invalid_argument, "{}: the program is for {}, but the stream is on {}",
         program.action, driver.name(), queue->driver().name());
  }
  const std::size_t words = pointers.size() + numbers.size();
  if (groups == 0 || groups > detail::kMostGroups || pointers.empty() ||
      pointers.size() > YOKE_MOST_POINTERS || words > detail::kMostWords) {
    fail(ErrorCode::invalid_argument,
         "{}: there are {} groups, {} pointers and {} numbers, but must be 1 to {} groups, 1 to {} "
         "pointers, and at most {} pointers and numbers together",
         program.action, groups, pointers.size(), numbers.size(), detail::kMostGroups,
         int{YOKE_MOST_POINTERS}, detail::kMostWords);
  }
  driver.init();

  detail::LaunchArguments arguments;
  arguments.groups = groups;
  arguments.pointer_count = static_cast<std::uint32_t>(pointers.size());
  arguments.word_count = static_cast<std::uint32_t>(words);
  bool needs_checkpoint = false;
  for (std::size_t i = 0; i < pointers.size(); ++i) {
    YokePointer& pointer = arguments.pointers[i];
    // Nearly every pointer is in a buffer of this device's allocator, which takes one lookup.
    if (const detail::Segment* segment = program.device.memory.record_use(pointers[i], queue)) {
      pointer = segment->allocation.pointer(detail::address_of(pointers[i]) -
                                            detail::address_of(segment->base()));
    } else {
      const std::string role = fmt::format("{}: pointer {}", program.action, i);
      pointer = detail::use_own_memory(queue, pointers[i], 1, role.c_str(), needs_checkpoint);
    }
    arguments.words[i] = pointer.address == nullptr ? std::exchange(pointer.offset, 0) : 0;
  }
  std::ranges::copy(numbers, std::span(arguments.words).subspan(pointers.size()).begin());

  const detail::ObservedWork observed(stream, WorkKind::kernel, program.name);
  const auto launch_now = [&](YokeStream plugin_stream) {
    return detail::call_launch(program, plugin_stream, arguments);
  };
  if (!queue->try_submit(program.action.c_str(), std::cref(launch_now))) {
    detail::launch_later(impl_, *queue, arguments);
  }
  if (needs_checkpoint) queue->checkpoint();
}

}  // namespace yoke
