// PyTorch's `reconfigure`, which gives a group new members. They join afresh through the group's
// store, so they need never have been in a group together.
//
// A handle is "yoke:RANK:TOKEN". It has the rank with which the process made its group, and random
// digits that tell the process from any other with that rank.
#include <c10/util/StringUtil.h>
#include <torch/csrc/distributed/c10d/PrefixStore.hpp>

#include <random>
#include <regex>

#include "backend/backend.hpp"

namespace torch_yoke {

c10::intrusive_ptr<Backend> Backend::make_reconfigurable(c10::intrusive_ptr<c10d::Store> store,
                                                         int rank, int size, Timeout timeout,
                                                         std::string name,
                                                         std::optional<c10::Device> device) {
  std::random_device entropy;
  const std::uint64_t token = std::uniform_int_distribution<std::uint64_t>()(entropy);
  auto backend =
      c10::make_intrusive<Backend>(rank, size, nullptr, timeout, std::move(name), device);
  backend->reconfiguration_ = std::make_shared<Reconfiguration>(
      Reconfiguration{std::move(store), c10::str("yoke:", rank, ":", token)});
  return backend;
}

Backend::Reconfiguration& Backend::reconfiguration() const {
  TORCH_CHECK(reconfiguration_,
              "only the group of init_process_group(enable_reconfigure=True) can be reconfigured");
  return *reconfiguration_;
}

#ifdef C10D_BACKEND_HAS_RECONFIGURE

namespace {

int first_rank_in(const std::string& handle) {
  static const std::regex form(R"(yoke:(\d{1,9}):\d{1,20})");
  std::smatch parts;
  TORCH_CHECK_VALUE(std::regex_match(handle, parts, form), "reconfigure got \"", handle,
                    "\", which is not a handle of the backend \"yoke\"");
  return std::stoi(parts[1]);
}

// A set goes in the order of the first ranks, so a replacement gets the place that it has asked
// for.
std::vector<std::string> members_in(const c10d::ReconfigureOptions& options) {
  std::vector<std::string> listed;
  std::visit([&](const auto& all) { listed.assign(all.begin(), all.end()); }, options.handles);
  std::set<std::pair<int, std::string>> sorted;
  for (const std::string& handle : listed) {
    TORCH_CHECK_VALUE(sorted.emplace(first_rank_in(handle), handle).second,
                      "reconfigure got the handle \"", handle, "\" twice");
  }
  if (!std::holds_alternative<std::vector<std::string>>(options.handles))
    std::ranges::transform(sorted, listed.begin(), [](const auto& one) { return one.second; });
  return listed;
}

}  // namespace

c10d::ReconfigureHandle Backend::get_reconfigure_handle() const { return reconfiguration().handle; }

Backend::Result Backend::reconfigure(const c10d::ReconfigureOptions& options) {
  auto& [store, handle, used_uuids] = reconfiguration();
  const std::vector<std::string> members = members_in(options);
  const auto rank = static_cast<int>(std::ranges::find(members, handle) - members.begin());
  const auto size = static_cast<int>(members.size());
  TORCH_CHECK_VALUE(rank != size, "reconfigure got ", size, " handles, but not this process's, \"",
                    handle, "\"");
  TORCH_CHECK(!used_uuids.contains(options.uuid), "reconfigure's uuid ", options.uuid,
              " was already used by this process, and each call needs a new one");
  c10d::PrefixStore own_store(c10::str("reconfigure/", options.uuid), store);
  const std::string list = c10::Join(",", members);
  TORCH_CHECK(own_store.compareSet("members", std::string(), list) == list, "reconfigure's uuid ",
              options.uuid, " was already used with other handles, or with these in another order");

  // The old group ends first, since a member that is waiting in it could otherwise never come.
  if (const auto old = executor_or_null()) {
    old->finish_awaited_calls();
    old->cancel_calls("its calls were cancelled by reconfigure");
    old->shut_down();
    const std::lock_guard lock(mutex_);
    executor_ = nullptr;
  }
  used_uuids.insert(options.uuid);
  auto joined =
      connect(own_store, rank, size, options.timeout.value_or(timeout_),
              options.timeout ? "the timeout of reconfigure" : kGroupTimeout, {}, "world", device_);
  joined->set_timeout(timeout_);
  {
    const std::lock_guard lock(mutex_);
    executor_ = std::move(joined);
    rank_ = rank;
    size_ = size;
    sequence_ = 0;
    awaits_reconfigure_ = false;
  }
  auto work = make_work(c10d::OpType::UNKNOWN, "reconfigure", {}, {});
  work->end(nullptr);
  return work;
}

#endif

}  // namespace torch_yoke
