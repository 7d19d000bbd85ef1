// Sends and receives. They begin once the current stream has done its work, and run beside the
// collectives.
#include <ATen/core/LegacyTypeDispatch.h>
#include <c10/core/StreamGuard.h>

#include "backend/backend.hpp"
#include "backend/native_device.hpp"
#include "backend/outputs.hpp"
#include "backend/packed.hpp"
#include "device/views.hpp"

namespace torch_yoke {
namespace {

yoke::View view_when_ready(const Packed& data, c10::Device device) {
  if (!device.is_cpu() && !goes_through_host(device))
    c10::impl::getDeviceGuardImpl(device.type())->getStream(device).synchronize();
  return data.view();
}

}  // namespace

Backend::Result Backend::send(Tensors& tensors, int destination, int tag) {
  const at::AutoDispatchBelowADInplaceOrView below;
  refuse_if_capturing(only(tensors).device(), "send");
  const Packed data = Packed::of(only(tensors));
  auto work = make_work(c10d::OpType::SEND, "send", tensors, tensors);
  executor()->start_message(
      [&](yoke::Communicator& communicator) {
        return communicator.start_send(view_when_ready(data, tensors[0].device()), destination,
                                       tag);
      },
      work, [data](const yoke::Request& /*request*/) { return -1; });
  return work;
}

Backend::Result Backend::receive(Tensors& tensors, int source, int tag) {
  const at::Tensor& tensor = only(tensors);
  refuse_if_capturing(tensor.device(), "recv");
  check_outputs(tensors);
  const Packed data = Packed::for_output(tensor);
  auto work = source == yoke::any_source
                  ? make_work(c10d::OpType::RECVANYSOURCE, "recvAnySource", tensors, tensors)
                  : make_work(c10d::OpType::RECV, "recv", tensors, tensors);
  std::optional<c10::Stream> stream;
  if (!tensor.is_cpu() && (!is_plain(tensor) || goes_through_host(tensor.device()))) {
    stream = c10::impl::getDeviceGuardImpl(tensor.device().type())->getStream(tensor.device());
  }
  executor()->start_message(
      [&](yoke::Communicator& communicator) {
        return communicator.start_recv(view_when_ready(data, tensor.device()), source, tag);
      },
      work,
      [data, stream](const yoke::Request& request) {
        const at::AutoDispatchBelowADInplaceOrView below;
        const c10::OptionalStreamGuard guard(stream);
        data.unpack();
        if (stream) stream->synchronize();
        return request.source();
      });
  return work;
}

Backend::Result Backend::recv(Tensors& tensors, int source, int tag) {
  TORCH_CHECK_VALUE(source >= 0, "there is no rank ", source);
  return receive(tensors, source, tag);
}

Backend::Result Backend::recvAnysource(Tensors& tensors, int tag) {
  return receive(tensors, yoke::any_source, tag);
}

}  // namespace torch_yoke
