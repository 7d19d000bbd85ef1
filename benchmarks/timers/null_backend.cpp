// A torch.distributed backend that does nothing. A call on it costs only what PyTorch itself adds.
#include <pybind11/pybind11.h>

#include <torch/csrc/distributed/c10d/Backend.hpp>

PYBIND11_DECLARE_HOLDER_TYPE(T, c10::intrusive_ptr<T>, true)

namespace {

struct FinishedWork final : c10d::Work {
  FinishedWork() { finish(); }
};

class NullBackend final : public c10d::Backend {
 public:
  NullBackend(int rank, int size, bool returns_work)
      : c10d::Backend(rank, size), returns_work_(returns_work) {}

  const std::string getBackendName() const override { return "null"; }

  c10::intrusive_ptr<c10d::Work> allreduce(std::vector<at::Tensor>& /*tensors*/,
                                           const c10d::AllreduceOptions& /*options*/) override {
    if (!returns_work_) return nullptr;
    return c10::make_intrusive<FinishedWork>();
  }

 private:
  const bool returns_work_;
};

}  // namespace

PYBIND11_MODULE(null_backend, module) {
  module.def("create", [](int rank, int size, bool returns_work) {
    return c10::intrusive_ptr<c10d::Backend>(
        c10::make_intrusive<NullBackend>(rank, size, returns_work));
  });
}
