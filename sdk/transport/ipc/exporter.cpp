#include "transport/ipc/exporter.hpp"

#include <set>
#include <thread>

#include "base/log.hpp"
#include "base/text.hpp"
#include "memory/caching_allocator.hpp"
#include "transport/ipc/ipc_server.hpp"
#include "transport/ipc/staging_warning.hpp"

namespace yoke::detail {
namespace {

// How long a recall waits for a borrower. After that the segment waits for the next recall, and
// no recall waits for that borrower until it has been heard from.
constexpr Seconds kRecallLimit{0.5};

// Asks a borrower to close a segment. Returns whether it has done so, or has died.
bool has_closed(const PublicKey& borrower, std::uint64_t segment) {
  using Status = IpcServer::Result::Status;
  IpcServer& endpoint = IpcServer::instance();
  if (endpoint.is_silent(borrower)) return false;
  Deadline deadline(kRecallLimit);
  for (std::chrono::microseconds nap{50};; nap *= 2) {
    const auto [status, reply] =
        endpoint.ask(borrower, Service::return_segment, segment, kRecallLimit - deadline.elapsed());
    if (status == Status::silent) endpoint.suspect(borrower);
    if (status != Status::answered) return status == Status::gone;
    if (record_from<RecallAnswer>(reply.bytes) == RecallAnswer::closed) return true;
    if (deadline.expired()) return false;
    std::this_thread::sleep_for(std::min<Seconds>(nap, Deadline::kTick));
  }
}

class SegmentLoan;

struct LoanBook {
  LoanBook();
  std::mutex mutex;
  std::map<std::uint64_t, SegmentLoan*> open;
};

LoanBook& loan_book() {
  static auto* const instance = new LoanBook;
  return *instance;
}

class SegmentLoan final : public ExportHandle {
 public:
  explicit SegmentLoan(const Segment& segment) : segment_(segment) {
    store_text(offer_.plugin, driver().plugin().name());
    offer_.bytes = segment.size();
    offer_.share = {sizeof(YokeShare), -1, {}};
    reserve_standard_descriptors();
    const Outcome outcome = driver().call(driver().tables().sharing.export_memory,
                                          &segment.allocation.memory, &offer_.share);
    exported_ = outcome.ok();
    if (exported_) return;
    log(Level::info, "{} won't share memory: {}", driver().name(), outcome.text());
    warn_of_staging(driver(), "an export failed: " + outcome.text());
  }

  bool exported() const { return exported_; }

  // Under the loan_book's lock.
  IpcReply lend_to(const PublicKey& borrower) {
    borrowers_.insert(borrower);
    const auto bytes = bytes_of(offer_);
    return {{bytes.begin(), bytes.end()}, Descriptor::duplicate(offer_.share.descriptor)};
  }

  bool is_recallable() const override {
    const std::lock_guard lock(loan_book().mutex);
    return std::ranges::none_of(borrowers_, [](const PublicKey& borrower) {
      return IpcServer::instance().is_silent(borrower);
    });
  }

  // Under the loan_book's lock.
  void set_timeout(Seconds timeout) { timeout_ = timeout; }

  // Half the timeout, so that this rank isn't blamed along with the one that has stopped.
  Seconds longest_wait() const override {
    const std::lock_guard lock(loan_book().mutex);
    const auto is_dropped = [](const PublicKey& one) {
      return IpcServer::instance().is_dropped(one);
    };
    return std::ranges::any_of(borrowers_, is_dropped) ? Seconds(0) : timeout_ / 2;
  }

  bool recall() noexcept override {
    if (!exported_) return true;
    try {
      {
        const std::lock_guard lock(loan_book().mutex);
        loan_book().open.erase(segment_.id);
      }
      std::erase_if(borrowers_,
                    [&](const PublicKey& borrower) { return has_closed(borrower, segment_.id); });
      if (!borrowers_.empty()) return false;
      exported_ = false;
      driver()
          .call(driver().tables().sharing.unexport_memory, &segment_.allocation.memory,
                &offer_.share)
          .check(driver().name(), "ending the sharing of memory");
    } catch (const std::exception& error) {
      log(Level::warning, "{}", error.what());
    }
    return !exported_;
  }

 private:
  Driver& driver() const { return segment_.owner.driver(); }

  const Segment& segment_;
  SegmentOffer offer_{};
  bool exported_;
  Seconds timeout_{0};
  std::set<PublicKey> borrowers_;
};

LoanBook::LoanBook() {
  IpcServer::instance().provide(Service::borrow_segment, [this](const IpcRequest& question) {
    const std::lock_guard lock(mutex);
    const auto loan = open.find(question.id);
    return loan != open.end() ? loan->second->lend_to(question.asker) : IpcReply{};
  });
}

}  // namespace

bool lend(Segment& segment, Seconds timeout) {
  if (!segment.owner.driver().tables().has_sharing()) return false;
  const std::lock_guard lock(loan_book().mutex);
  if (!segment.loan) {
    auto loan = std::make_unique<SegmentLoan>(segment);
    if (loan->exported()) loan_book().open[segment.id] = loan.get();
    segment.loan = std::move(loan);
  }
  auto& loan = static_cast<SegmentLoan&>(*segment.loan);
  loan.set_timeout(timeout);
  return loan.exported();
}

}  // namespace yoke::detail
