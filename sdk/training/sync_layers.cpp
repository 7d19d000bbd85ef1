#include <yoke/callbacks.hpp>

namespace yoke {

std::string SyncLayers::name() const { return "sync_layers"; }

CallbackSettings SyncLayers::settings() const {
  return {{"sync_gpus", sync_gpus}, {"sync_mpi", sync_mpi}, {"only_input", only_input}};
}

std::unique_ptr<Callback> SyncLayers::clone() const { return std::make_unique<SyncLayers>(*this); }

void SyncLayers::on(Moment moment, const TrainingState& state) {
  if (moment != Moment::layer_sync || state.mode != Mode::training) return;
  if (only_input && !(state.is_input && state.pass == Pass::forward)) return;
  if (sync_gpus) {
    const Device device = state.stream ? state.stream->device() : state.communicator.device();
    device.synchronize();
  }
  if (sync_mpi) state.communicator.barrier();
}

}  // namespace yoke
