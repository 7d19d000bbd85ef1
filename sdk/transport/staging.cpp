#include "transport/staging.hpp"

namespace yoke::detail {
namespace {

// This is as much as two slots of a collective hold.
constexpr std::size_t kMostUploading = kMiB;

}  // namespace

Staging::~Staging() {
  for (auto& [driver, stream] : streams_) {
    // A forked child has no thread to finish the stream's work.
    if (!driver->plugin().usable()) std::ignore = stream.release();
    if (stream) stream->close();
  }
}

Buffer Staging::allocate(const PointerInfo& pointer, std::size_t bytes) {
  return device(pointer.driver->name()).allocate_pinned(bytes);
}

void Staging::start(std::deque<Copy>& copies, const PointerInfo& pointer, Buffer pinned) {
  Driver& driver = *pointer.driver;
  auto known = streams_.find(&driver);
  if (known == streams_.end()) {
    auto stream =
        std::make_unique<StreamImpl>(driver, driver.info().highest_priority, std::nullopt);
    known = streams_.emplace(&driver, std::move(stream)).first;
  }
  YokePointer to = pointer.pointer();
  YokePointer from = host_pointer(pinned.data());
  if (&copies == &downloads_) std::swap(to, from);
  const std::size_t bytes = pinned.size();
  Copy& copy = copies.emplace_back(Copy{pointer.address, std::move(pinned), nullptr});
  known->second->submit(
      "a copy",
      [=, &driver](YokeStream native) {
        return driver.call(driver.tables().streams.copy_async, native, &to, &from, bytes);
      },
      [=, &driver] { driver.copy(to, from, bytes); });
  copy.done = known->second->record_event();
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
  copy->done->wait();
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
    uploads_.front().done->wait();
    uploading_ -= uploads_.front().pinned.size();
    uploads_.pop_front();
  }
}

void Staging::abandon() noexcept {
  for (const auto& [driver, stream] : streams_) {
    try {
      stream->synchronize();
    } catch (const std::exception&) {
      // The caller has an error already.
    }
  }
  downloads_.clear();
  uploads_.clear();
  uploading_ = 0;
}

}  // namespace yoke::detail
