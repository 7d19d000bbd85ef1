#include "transport/staging.hpp"

namespace yoke::detail {
namespace {

// Two slots' worth.
constexpr std::size_t kMostUploading = kMiB;

}  // namespace

Staging::~Staging() {
  for (auto& [driver, queue] : queues_) {
    // A forked child has no thread to join.
    if (driver->plugin().usable()) {
      queue->close();
    } else {
      [[maybe_unused]] const StreamImpl* const kept = queue.release();
    }
  }
}

Buffer Staging::allocate(const PointerInfo& place, std::size_t bytes) {
  return device(place.driver->name()).allocate_pinned(bytes);
}

void Staging::start(std::deque<Copy>& copies, const PointerInfo& place, Buffer pinned) {
  Driver& driver = *place.driver;
  auto known = queues_.find(&driver);
  if (known == queues_.end()) {
    auto queue = std::make_unique<StreamImpl>(driver, driver.info().highest_priority, std::nullopt);
    known = queues_.emplace(&driver, std::move(queue)).first;
  }
  YokePointer to = place.pointer();
  YokePointer from = host_pointer(pinned.data());
  if (&copies == &downloads_) std::swap(to, from);
  const std::size_t bytes = pinned.size();
  Copy& copy = copies.emplace_back(Copy{place.address, std::move(pinned), nullptr});
  known->second->submit(
      "a copy",
      [=, &driver](YokeStream stream) {
        return driver.call(driver.tables().streams.copy_async, stream, &to, &from, bytes);
      },
      [=, &driver] { driver.copy(to, from, bytes); });
  copy.marker = known->second->mark();
}

const std::byte* Staging::download(const PointerInfo& from, std::size_t bytes, std::size_t ahead) {
  viewed_ = {};
  const auto wanted = [&] {
    return std::ranges::find_if(downloads_, [&](const Copy& copy) {
      return copy.address == from.address && copy.pinned.size() == bytes;
    });
  };
  if (wanted() == downloads_.end()) start(downloads_, from, allocate(from, bytes));
  if (ahead != 0) start(downloads_, from + bytes, allocate(from, ahead));
  const auto copy = wanted();
  copy->marker->wait();
  viewed_ = std::move(copy->pinned);
  downloads_.erase(copy);
  return static_cast<const std::byte*>(viewed_.data());
}

void Staging::upload(const PointerInfo& to, Buffer pinned) {
  uploading_ += pinned.size();
  start(uploads_, to, std::move(pinned));
  wait_for_uploads(kMostUploading);
}

void Staging::wait_for_uploads(std::size_t bytes_left) {
  while (uploading_ > bytes_left) {
    uploads_.front().marker->wait();
    uploading_ -= uploads_.front().pinned.size();
    uploads_.pop_front();
  }
}

void Staging::abandon() noexcept {
  for (const auto& [driver, queue] : queues_) {
    try {
      queue->synchronize();
    } catch (const std::exception&) {
      // The caller has an error already.
    }
  }
  downloads_.clear();
  uploads_.clear();
  uploading_ = 0;
}

}  // namespace yoke::detail
