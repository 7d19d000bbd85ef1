#include "device/tables.hpp"

#include <initializer_list>

#include "base/fail.hpp"

namespace yoke::detail {
namespace {

struct Hook {
  const char* name;
  bool present;
};

#define YOKE_HOOK(table, hook) \
  Hook { #hook, (table).hook != nullptr }

void require(const char* table, std::size_t size, std::initializer_list<Hook> hooks) {
  if (size == 0) {
    fail(ErrorCode::bad_plugin, "its {} table, which is required, is missing or has no struct_size",
         table);
  }
  for (const Hook& hook : hooks) {
    if (hook.present) continue;
    fail(ErrorCode::bad_plugin, "its {} table has no {} hook, which is required", table, hook.name);
  }
}

void all_or_none(const char* table, std::initializer_list<Hook> hooks) {
  const auto* present = std::ranges::find(hooks, true, &Hook::present);
  const auto* absent = std::ranges::find(hooks, false, &Hook::present);
  if (present == hooks.end() || absent == hooks.end()) return;
  fail(ErrorCode::bad_plugin, "its {} table has no {} hook, which is required with {}", table,
       absent->name, present->name);
}

template <class Struct>
Struct adopt_optional(const char* table, const Struct* theirs) {
  if (theirs != nullptr && theirs->struct_size == 0) {
    fail(ErrorCode::bad_plugin, "its {} table has no struct_size", table);
  }
  return adopt(theirs);
}

}  // namespace

YokeLookupHooks adopt_lookup(const YokeLookupHooks* theirs) {
  const YokeLookupHooks lookup = adopt(theirs);
  require("lookup", lookup.struct_size, {YOKE_HOOK(lookup, count), YOKE_HOOK(lookup, describe)});
  return lookup;
}

Tables::Tables(const YokeTables* theirs) {
  const YokeTables tables = adopt(theirs);
  allocator = adopt(tables.allocator);
  generator = adopt_optional("generator", tables.generator);
  streams = adopt_optional("stream", tables.streams);
  kernels = adopt_optional("kernel", tables.kernels);
  sharing = adopt_optional("sharing", tables.sharing);
  signals = adopt_optional("signal", tables.signals);
  programs = adopt_optional("program", tables.programs);
  library = adopt_optional("library", tables.library);
  collectives = adopt_optional("collective", tables.collectives);

  require(
      "allocator", allocator.struct_size,
      {YOKE_HOOK(allocator, allocate), YOKE_HOOK(allocator, release), YOKE_HOOK(allocator, copy)});
  all_or_none("allocator",
              {YOKE_HOOK(allocator, allocate_pinned), YOKE_HOOK(allocator, release_pinned)});
  all_or_none("allocator",
              {YOKE_HOOK(allocator, register_host), YOKE_HOOK(allocator, unregister_host)});
  all_or_none("stream", {YOKE_HOOK(streams, create_stream), YOKE_HOOK(streams, wrap_stream),
                         YOKE_HOOK(streams, destroy_stream), YOKE_HOOK(streams, native_stream),
                         YOKE_HOOK(streams, flush), YOKE_HOOK(streams, copy_async),
                         YOKE_HOOK(streams, create_event), YOKE_HOOK(streams, destroy_event),
                         YOKE_HOOK(streams, record_event), YOKE_HOOK(streams, wait_event),
                         YOKE_HOOK(streams, query_event), YOKE_HOOK(streams, synchronize_event),
                         YOKE_HOOK(streams, elapsed)});
  all_or_none("sharing", {YOKE_HOOK(sharing, export_memory), YOKE_HOOK(sharing, unexport_memory),
                          YOKE_HOOK(sharing, import_memory), YOKE_HOOK(sharing, unimport_memory)});
  all_or_none("sharing", {YOKE_HOOK(sharing, map_host), YOKE_HOOK(sharing, unmap_host)});
  all_or_none("signal", {YOKE_HOOK(signals, create_signal), YOKE_HOOK(signals, destroy_signal),
                         YOKE_HOOK(signals, wait_signal), YOKE_HOOK(signals, release_signal)});
  all_or_none("program", {YOKE_HOOK(programs, compile), YOKE_HOOK(programs, launch),
                          YOKE_HOOK(programs, release_program)});
  all_or_none(
      "collective",
      {YOKE_HOOK(collectives, create_communicator), YOKE_HOOK(collectives, enqueue_collective),
       YOKE_HOOK(collectives, progress), YOKE_HOOK(collectives, abort_communicator),
       YOKE_HOOK(collectives, destroy_communicator)});
  if (programs.identify_compiler != nullptr && !has_programs()) {
    fail(ErrorCode::bad_plugin, "its program table has only an identify_compiler hook");
  }
  if (streams.query_stream != nullptr && !has_streams()) {
    fail(ErrorCode::bad_plugin, "its stream table has only a query_stream hook");
  }
  if (has_signals() && !has_streams()) {
    fail(ErrorCode::bad_plugin, "it has a signal table but no stream table");
  }
  if (has_collectives() && !has_streams()) {
    fail(ErrorCode::bad_plugin, "it has a collective table but no stream table");
  }
}

}  // namespace yoke::detail
