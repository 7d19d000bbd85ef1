#include "collective/device/launcher.hpp"

namespace yoke::detail {

static_assert(sizeof(kernel::Parameters) <= YOKE_MOST_PARAMETER_BYTES);

KernelLauncher::KernelLauncher(Group& group, DeviceContext& owner)
    : device(owner),
      records(group),
      rank(static_cast<std::uint32_t>(group.ranks.own_local)),
      ranks(static_cast<std::uint32_t>(group.ranks.shape.local_ranks)),
      stream(owner.make_stream(owner.driver.info().highest_priority, std::nullopt)) {
  Access::impl(stream)->make_background();
}

bool KernelLauncher::can_compute(const Operation& call) const {
  if (pattern_of(call.kind).sources != Pattern::all) return true;
  if (call.type == DType::f64 || call.type == DType::c128) return has_f64;
  return divides_exactly || call.op.op != Op::avg || is_integer(call.type);
}

std::uint64_t KernelLauncher::ended_calls() const {
  std::uint64_t ended = UINT64_MAX;
  for (const kernel::u64& word : std::span(control().report().ended, groups))
    ended = std::min(ended, ControlPage::load(word));
  return ended;
}

void KernelLauncher::launch(YokeStream plugin_stream, kernel::Parameters& parameters,
                            const PointerInfo& input, const PointerInfo& output) const {
  parameters.rank = rank;
  parameters.ranks = ranks;
  parameters.groups = groups;
  parameters.slot_bytes = slot_bytes;
  for (const kernel::u64* starts : {parameters.call.input_starts, parameters.call.output_starts}) {
    for (std::uint32_t block = 0; block < ranks && starts[block + 1] >= starts[block]; ++block)
      parameters.longest = std::max(parameters.longest, starts[block + 1] - starts[block]);
  }

  // The entries past the count are left unset, which saves time.
  std::array<YokePointer, 3 + kernel::MOST_RANKS> pointers;
  std::array<const YokePointer*, 3 + kernel::MOST_RANKS> list;
  const std::size_t count = 3 + program.windows;
  const YokePointer unused = control().pointer();
  pointers[0] = (parameters.flags & kernel::HAS_INPUT) != 0 ? input.pointer() : unused;
  pointers[1] = (parameters.flags & kernel::HAS_OUTPUT) != 0 ? output.pointer() : unused;
  pointers[2] = control().pointer();
  std::fill(std::ranges::copy(windows, &pointers[3]).out, pointers.data() + count, unused);
  for (std::size_t i = 0; i < count; ++i) {
    if (pointers[i].address == nullptr) parameters.skips[i] = std::exchange(pointers[i].offset, 0);
    list[i] = &pointers[i];
  }
  const YokeLaunch task{.struct_size = sizeof task,
                        .program = program.program,
                        .groups = groups,
                        .pointer_count = static_cast<std::uint32_t>(count),
                        .pointers = list.data(),
                        .parameters = &parameters,
                        .parameter_bytes = sizeof parameters};
  driver()
      .call(driver().tables().programs.launch, plugin_stream, &task)
      .check(driver().name(), "launching a collective");
}

}  // namespace yoke::detail
