#include "collective/shm/backend.hpp"

namespace yoke::detail {

void ShmBackend::begin(const Operation& operation) {
  // A rank with an empty block goes along with whatever suits its device.
  const bool is_empty = operation.input.count == 0 && operation.output.count == 0;
  rounds.begin(operation,
               is_empty ? !operation.counts.empty() && !context.device.info().host_addressable
                        : !operation.from->host_addressable || !operation.to->host_addressable);
}

void ShmBackend::run(const Operation& operation) {
  begin(operation);
  switch (operation.kind) {
#define YOKE_CASE(kind, ...) \
  case Kind::kind: shm::kind(*this, operation); break;
    YOKE_COLLECTIVES(YOKE_CASE)
#undef YOKE_CASE
    default: break;
  }
  staging.finish();
  rounds.end();
}

bool ShmBackend::warm_up(const Operation& operation) {
  begin(operation);
  const PeerBuffers::Role role{
      .exports_input = true, .exports_output = operation.kind == Kind::all_reduce, .reads = true};
  const bool opened = peer_buffers.open(operation, role, Choice::always);
  peer_buffers.finish();
  rounds.end();
  return opened;
}

// A barrier is one round with nothing in it but the signature.
void shm::barrier(ShmBackend& backend, const Operation& /*operation*/) { backend.rounds.round(); }

extern const BackendType kShmBackend{
    [](GroupShape shape) { return !shape.spans_hosts(); }, Rounds::shared_bytes,
    [](CollectiveContext& context) -> std::unique_ptr<CollectiveBackend> {
      return std::make_unique<ShmBackend>(context);
    }};

}  // namespace yoke::detail
