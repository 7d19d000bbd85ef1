#include "transport/commons.hpp"

#include <fcntl.h>

#include <random>

#include "base/fail.hpp"
#include "base/log.hpp"

namespace yoke::detail {

struct Commons::Front {
  std::atomic<std::uint64_t> reserved;  // Beyond the first board.
  std::array<Pulse, kMaxRanks> pulses;
};

namespace {

// A multiple of every page size.
std::uint64_t room_for_board(int ranks) { return round_up(Board::bytes_for(ranks), 64 * kKiB); }

std::uint64_t own_incarnation() {
  static const std::uint64_t number = [] {
    std::random_device random;
    return std::uint64_t{random()} << 32 | random();
  }();
  // A forked child is another incarnation, and 0 stands for any.
  return (number + std::uint64_t{2} * fork_generation) | 1;
}

// Keeps a file open to `fetch_commons` while it lives.
class Offer {
 public:
  explicit Offer(const Descriptor& file) {
    const std::lock_guard lock(shelf().mutex);
    id_ = shelf().next_id++;
    shelf().files[id_] = file.get();
  }
  Offer(const Offer&) = delete;
  Offer& operator=(const Offer&) = delete;
  ~Offer() {
    const std::lock_guard lock(shelf().mutex);
    shelf().files.erase(id_);
  }
  std::uint64_t id() const { return id_; }

 private:
  struct Shelf {
    Shelf() {
      Endpoint::instance().provide(Service::fetch_commons, [this](const Question& question) {
        const std::lock_guard lock(mutex);
        const auto file = files.find(question.id);
        return file == files.end() ? Reply{} : Reply{Bytes(1), Descriptor::duplicate(file->second)};
      });
    }
    std::mutex mutex;
    std::map<std::uint64_t, int> files;
    std::uint64_t next_id = 1;
  };
  static Shelf& shelf() {
    static auto* const instance = new Shelf;
    return *instance;
  }
  std::uint64_t id_;
};

std::vector<Card> read_cards(const std::vector<Bytes>& gathered) {
  std::vector<Card> cards;
  std::vector<int> strangers;
  for (const Bytes& bytes : gathered) {
    const auto card = record_from<Card>(bytes);
    if (!card || card->version != kWireVersion) strangers.push_back(static_cast<int>(cards.size()));
    cards.push_back(card.value_or(Card{}));
  }
  if (strangers.empty()) return cards;
  throw Error(ErrorCode::mismatch,
              fmt::format("joining \"world\": the Yoke of {} doesn't speak wire version {}",
                          format_ranks(strangers), kWireVersion),
              strangers);
}

// Whether the ranks that may run where `mine` does outnumber the processors that they have.
bool is_crowded(const std::vector<Card>& cards, const cpu_set_t& mine) {
  cpu_set_t available = mine;
  int rivals = 0;
  for (const Card& card : cards) {
    cpu_set_t common;
    CPU_AND(&common, &mine, &card.processors);
    if (CPU_COUNT(&common) == 0) continue;
    CPU_OR(&available, &available, &card.processors);
    rivals += card.ranks;
  }
  return rivals > CPU_COUNT(&available);
}

// Empty if the first process no longer offers it.
Descriptor fetch_file(const Card& first, Seconds timeout) {
  auto result =
      Endpoint::instance().ask(first.address, Service::fetch_commons, first.offer, timeout);
  if (result.status == Endpoint::Result::Status::silent) {
    throw Error(ErrorCode::timeout,
                fmt::format("joining \"world\": rank 0 did not answer within {} s (YOKE_TIMEOUT)",
                            timeout.count()),
                {0});
  }
  if (result.status != Endpoint::Result::Status::answered) return {};
  if (!result.reply.descriptor) fail(ErrorCode::system, "it has too many open files");
  return std::move(result.reply.descriptor);
}

}  // namespace

Commons::Commons(std::unique_ptr<Launcher> launcher, int own_ranks, Seconds timeout)
    : launcher_(std::move(launcher)), process_(launcher_ ? launcher_->rank() : 0) {
  static_assert(sizeof(Front) <= kFirstBoard);
  try {
    join(own_ranks, timeout);
  } catch (...) {
    if (!launcher_) throw;
    Error error = current_error();
    if (error.ranks().empty() && error.code() != ErrorCode::failed_precondition) {
      error = {error.code(),
               fmt::format("rank {} cannot join \"world\": {}", process_, error.what()),
               {process_}};
    }
    launcher_->abandon(error);
    if (error.code() == ErrorCode::peer_failed) launcher_->blame(error.ranks().front());
    leave();
    throw Error(error);
  }
  if (!launcher_) return;
  launcher_->finish();
  log(Level::info, "joined as process {} of {}{}", process_, cards_.size(),
      crowded_ ? ", with more ranks than processors" : "");
}

std::vector<Bytes> Commons::all_gather(std::span<const std::byte> mine) const {
  return launcher_ ? launcher_->all_gather(mine)
                   : std::vector<Bytes>(1, Bytes(mine.begin(), mine.end()));
}

void Commons::join(int own_ranks, Seconds timeout) {
  Card mine{};
  mine.version = kWireVersion;
  mine.ranks = own_ranks;
  mine.incarnation = own_incarnation();
  if (launcher_) mine.address = Endpoint::instance().address();
  sched_getaffinity(0, sizeof mine.processors, &mine.processors);
  std::unique_ptr<Offer> offer;
  if (process_ == 0) file_ = create_shared_memory("yoke-board", kFirstBoard);
  if (process_ == 0 && launcher_) {
    offer = std::make_unique<Offer>(file_);
    mine.offer = offer->id();
  }

  cards_ = read_cards(all_gather(bytes_of(mine)));
  const auto ranks = static_cast<int>(processes().size());
  if (ranks > kMaxRanks) {
    fail(ErrorCode::invalid_argument, "there are {} ranks, but one host can have {}", ranks,
         kMaxRanks);
  }
  crowded_ = is_crowded(cards_, mine.processors);
  any_crowded_ = std::ranges::any_of(
      cards_, [&](const Card& card) { return is_crowded(cards_, card.processors); });
  first_board_end_ = kFirstBoard + room_for_board(ranks);
  if (process_ != 0) file_ = fetch_file(cards_[0], timeout);
  if (file_) {
    front_ = Mapping::shared(file_, kFirstBoard);
    first_board_ = open_board(kFirstBoard, ranks);
    if (launcher_) front().pulses[static_cast<std::size_t>(process_)].start();
    joined_.set();
  }
  // The first process also withdraws the file when another fails, and then the launcher names that.
  for (const Bytes& has_file : all_gather(Bytes(file_ ? 1 : 0))) {
    if (!has_file.empty()) continue;
    throw Error(ErrorCode::peer_failed, "joining \"world\": rank 0 went away before joining", {0});
  }
}

Commons::~Commons() { leave(); }

void Commons::leave() noexcept {
  if (!launcher_ || !joined_.is_set() || inherited()) return;
  front().pulses[static_cast<std::size_t>(process_)].stop();
}

std::vector<int> Commons::processes() const {
  std::vector<int> processes;
  for (int process = 0; process < std::ssize(cards_); ++process) {
    processes.insert(processes.end(), static_cast<std::size_t>(card(process).ranks), process);
  }
  return processes;
}

Pulse::State Commons::pulse(int process) const {
  if (process == process_) return Pulse::State::beating;
  return front().pulses[static_cast<std::size_t>(process)].state();
}

std::uint64_t Commons::reserve_board(int ranks) {
  return first_board_end_ + front().reserved.fetch_add(room_for_board(ranks));
}

std::shared_ptr<const Board> Commons::open_board(std::uint64_t place, int ranks) {
  const std::lock_guard lock(mutex_);
  if (place == kFirstBoard && first_board_) return std::exchange(first_board_, nullptr);
  if (auto board = boards_[place].lock()) return board;
  std::erase_if(boards_, [](const auto& entry) { return entry.second.expired(); });
  grow_shared_memory(file_, place + room_for_board(ranks));
  auto board =
      std::make_shared<const Board>(Mapping::shared(file_, Board::bytes_for(ranks), place), ranks);
  boards_[place] = board;
  return board;
}

void Commons::discard_board(std::uint64_t place, int ranks) const noexcept {
  fallocate(file_.get(), FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, static_cast<off_t>(place),
            static_cast<off_t>(room_for_board(ranks)));
}

void Commons::blame(int process) noexcept {
  if (launcher_ && process != process_) launcher_->blame(process);
}

}  // namespace yoke::detail
