#include "collective/shm/backend.hpp"

namespace yoke::detail {

void ShmBackend::begin(const Operation& call) {
  // A rank with no data is discrete if its device is.
  const bool is_empty = call.input.count == 0 && call.output.count == 0;
  rounds.begin(call, is_empty ? !call.counts.empty() && !context.device.info().host_addressable
                              : !call.from->host_addressable || !call.to->host_addressable);
}

void ShmBackend::run(const Operation& call) {
  begin(call);
  switch (call.kind) {
#define YOKE_CASE(kind, ...) \
  case Kind::kind: shm::kind(*this, call); break;
    YOKE_COLLECTIVES(YOKE_CASE)
#undef YOKE_CASE
    default: break;
  }
  staging.finish();
  rounds.end();
  context.all_on_devices = rounds.discrete_ranks() == rounds.size();
}

bool ShmBackend::warm_up(const Operation& call) {
  begin(call);
  const PeerBuffers::Role role{
      .exports_input = true, .exports_output = call.kind == Kind::all_reduce, .reads = true};
  const bool opened = peer_buffers.open(call, role, Choice::always);
  peer_buffers.finish();
  rounds.end();
  return opened;
}

// A barrier is one round with nothing in it but the signature.
void shm::barrier(ShmBackend& backend, const Operation& /*call*/) { backend.rounds.round(); }

}  // namespace yoke::detail
