// Gives the recorded work to Kineto, the library behind `torch.profiler`.
#include "profiler/register.hpp"

#if __has_include(<torch/csrc/profiler/standalone/privateuse1_profiler.h>)
// Kineto's headers use PyTorch's copy of fmt, which PyTorch doesn't export.
#define FMT_HEADER_ONLY
#include <kineto/libkineto.h>
#include <kineto/output_base.h>
#define USE_KINETO
#include <torch/csrc/profiler/standalone/privateuse1_profiler.h>

#include <map>

#include "device/devices.hpp"
#include "profiler/recorder.hpp"

namespace torch_yoke {
namespace {

using libkineto::ActivityType;
using ActivityTypes = std::set<ActivityType>;
using Activity = libkineto::GenericTraceActivity;

ActivityType activity_type_of(yoke::WorkKind kind) {
  if (kind == yoke::WorkKind::copy) return ActivityType::GPU_MEMCPY;
  return kind == yoke::WorkKind::fill ? ActivityType::GPU_MEMSET : ActivityType::CONCURRENT_KERNEL;
}

class TracerSession final : public libkineto::IActivityProfilerSession {
 public:
  explicit TracerSession(ActivityTypes types) : types_(std::move(types)) {}

  void start() override { start_recording(); }
  void stop() override { records_ = stop_recording(); }
  std::vector<std::string> errors() override { return {}; }

  void pushCorrelationId(std::uint64_t id) override {
    push_correlation(Correlation::of_operator, id);
  }
  void popCorrelationId() override { pop_correlation(Correlation::of_operator); }
  void pushUserCorrelationId(std::uint64_t id) override {
    push_correlation(Correlation::of_annotation, id);
  }
  void popUserCorrelationId() override { pop_correlation(Correlation::of_annotation); }

  void processTrace(libkineto::ActivityLogger& logger) override {
    processTrace(logger, [](std::int32_t /*id*/) { return nullptr; }, 0, 0);
  }

  void processTrace(libkineto::ActivityLogger& logger, libkineto::getLinkedActivityCallback find,
                    std::int64_t start, std::int64_t /*end*/) override {
    const auto on_cpu = [&](std::uint64_t id) {
      return id != 0 ? find(static_cast<std::int32_t>(id)) : nullptr;
    };
    for (const WorkRecord& record : records_) {
      if (!types_.contains(activity_type_of(record.kind))) continue;
      add_work(record, on_cpu(record.operator_id));
      const libkineto::ITraceActivity* annotation = on_cpu(record.annotation_id);
      if (annotation != nullptr && types_.contains(ActivityType::GPU_USER_ANNOTATION))
        extend_annotation(record, *annotation);
      streams_.emplace(record.stream.device_index(), record.stream.id());
    }
    for (const auto& activity : buffer_->activities) logger.handleActivity(*activity);
    for (c10::DeviceIndex index = 1; !streams_.empty() && index < std::ssize(devices()); ++index)
      logger.handleDeviceInfo(info_on(index), start);
  }

  // Kineto asks for only one device, so `processTrace` has described the others.
  std::unique_ptr<libkineto::DeviceInfo> getDeviceInfo() override {
    return streams_.empty() ? nullptr : std::make_unique<libkineto::DeviceInfo>(info_on(0));
  }

  std::vector<libkineto::ResourceInfo> getResourceInfos() override {
    std::vector<libkineto::ResourceInfo> infos;
    for (const auto& [device, id] : streams_) {
      // The order of the numbers depends on Kineto's version.
      libkineto::ResourceInfo info{0, 0, 0, "stream " + std::to_string(id)};
      info.deviceId = device;
      info.id = info.sortIndex = id;
      infos.push_back(info);
    }
    return infos;
  }

  std::unique_ptr<libkineto::CpuTraceBuffer> getTraceBuffer() override {
    return streams_.empty() ? nullptr : std::move(buffer_);
  }

 private:
  static libkineto::DeviceInfo info_on(c10::DeviceIndex index) {
    return {index, libkineto::kExceedMaxPid + index, "yoke:" + std::to_string(index),
            devices()[index].name()};
  }

  // The activity has the record's track and times.
  Activity& add_activity(const WorkRecord& record, ActivityType type, const std::string& name) {
    buffer_->emplace_activity(buffer_->span, type, name);
    Activity& activity = *buffer_->activities.back();
    activity.device = +record.stream.device_index();
    activity.resource = static_cast<std::int32_t>(record.stream.id());
    activity.startTime = record.start;
    activity.endTime = record.end;
    return activity;
  }

  // Adds the work, and the host's call from which a viewer draws an arrow to it.
  void add_work(const WorkRecord& record, const libkineto::ITraceActivity* op) {
    const std::int32_t id = ++last_id_;
    const auto link = [&](Activity& activity) {
      activity.id = id;
      activity.linked = op;
      activity.flow.id = id;
      activity.flow.type = libkineto::kLinkAsyncCpuGpu;
      activity.addMetadata("correlation", id);
    };
    if (types_.contains(ActivityType::PRIVATEUSE1_RUNTIME)) {
      Activity& call = add_activity(record, ActivityType::PRIVATEUSE1_RUNTIME, "yokeLaunch");
      link(call);
      call.flow.start = 1;
      call.device = libkineto::processId();
      call.resource = record.thread;
      call.startTime = record.call_start;
      call.endTime = record.is_on_host ? record.call_start : record.call_end;
    }
    Activity& work =
        add_activity(record, activity_type_of(record.kind),
                     op != nullptr ? op->name() + " (" + record.name + ")" : record.name);
    link(work);
    work.addMetadata("device", work.device);
    work.addMetadata("stream", work.resource);
  }

  // On each stream, a `record_function` spans the work that was added within it.
  void extend_annotation(const WorkRecord& record, const libkineto::ITraceActivity& on_cpu) {
    Activity*& span =
        annotations_[{record.stream.device_index(), record.stream.id(), record.annotation_id}];
    if (span == nullptr) {
      span = &add_activity(record, ActivityType::GPU_USER_ANNOTATION, on_cpu.name());
      span->id = static_cast<std::int32_t>(record.annotation_id);
    }
    span->endTime = record.end;
  }

  const ActivityTypes types_;
  std::vector<WorkRecord> records_;
  std::unique_ptr<libkineto::CpuTraceBuffer> buffer_ =
      std::make_unique<libkineto::CpuTraceBuffer>();
  std::int32_t last_id_ = 0;
  std::set<std::pair<int, c10::StreamId>> streams_;
  std::map<std::tuple<int, c10::StreamId, std::uint64_t>, Activity*> annotations_;
};

class Tracer final : public libkineto::IActivityProfiler {
 public:
  const std::string& name() const override { return name_; }
  const ActivityTypes& availableActivities() const override { return own_types_; }

  std::unique_ptr<libkineto::IActivityProfilerSession> configure(
      const ActivityTypes& types, const libkineto::Config& /*config*/) override {
    if (std::ranges::find_first_of(types, own_types_) == types.end()) return nullptr;
    return std::make_unique<TracerSession>(types);
  }
  std::unique_ptr<libkineto::IActivityProfilerSession> configure(
      std::int64_t /*start*/, std::int64_t /*duration*/, const ActivityTypes& types,
      const libkineto::Config& config) override {
    return configure(types, config);
  }

 private:
  const std::string name_ = "yoke";
  const ActivityTypes own_types_ = {ActivityType::CONCURRENT_KERNEL, ActivityType::GPU_MEMCPY,
                                    ActivityType::GPU_MEMSET};
};

}  // namespace

void register_tracer() {
  torch::profiler::impl::PrivateUse1ProfilerRegistry::instance().registerFactory(
      [] { return std::make_unique<Tracer>(); });
}

}  // namespace torch_yoke
#else
void torch_yoke::register_tracer() {}
#endif
