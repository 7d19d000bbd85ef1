#include "transport/process_table.hpp"

#include <fcntl.h>

#include "base/fail.hpp"
#include "base/log.hpp"
#include "transport/connect_hosts.hpp"
#include "transport/identity/identity.hpp"

namespace yoke::detail {

struct ProcessTable::Front {
  std::atomic<std::uint64_t> reserved;  // Beyond the first board.
  std::array<LivenessLock, kMaxRanks> pulses;
  // Places that boards have given back, as `free_place` writes them, or 0. A rank may stop or die
  // at any moment, so there is no lock.
  std::array<std::atomic<std::uint64_t>, 4096> free_places;
};

namespace {

// A multiple of every page size.
constexpr std::uint64_t kBoardUnit = 64 * kKiB;
constexpr int kRoomBits = 20;

std::uint64_t room_for_board(SegmentShape shape) {
  return round_up(ShmSegment::bytes_for(shape), kBoardUnit);
}

std::uint64_t free_place(std::uint64_t place, SegmentShape shape) {
  return (place / kBoardUnit << kRoomBits) | (room_for_board(shape) / kBoardUnit);
}

// Keeps a file open to `fetch_arena` while it lives.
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
      IpcServer::instance().provide(Service::fetch_arena, [this](const IpcRequest& request) {
        const std::lock_guard lock(mutex);
        const auto file = files.find(request.id);
        return file == files.end() ? IpcReply{}
                                   : IpcReply{Bytes(1), Descriptor::duplicate(file->second)};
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

std::vector<PeerInfo> read_cards(const std::vector<Bytes>& gathered) {
  std::vector<PeerInfo> cards;
  std::vector<int> strangers;
  std::uint32_t theirs = 0;
  for (const Bytes& bytes : gathered) {
    const auto card = record_from<PeerInfo>(bytes);
    if (!card || card->version != kWireVersion || card->ranks < 1 || card->ranks > kLargestWorld) {
      strangers.push_back(static_cast<int>(cards.size()));
      if (const auto version = record_from<std::uint32_t>(bytes)) theirs = *version;
    }
    cards.push_back(card.value_or(PeerInfo{}));
  }
  if (strangers.empty()) return cards;
  throw Error(ErrorCode::mismatch,
              fmt::format("joining \"world\": the Yoke of {} doesn't speak wire version {}, but {}",
                          format_ranks(strangers), kWireVersion, theirs),
              strangers);
}

// Whether the ranks that may run where `mine` does outnumber the processors that they have.
bool is_crowded(const std::vector<PeerInfo>& cards, const PeerInfo& mine) {
  cpu_set_t available = mine.processors;
  int rivals = 0;
  for (const PeerInfo& card : cards) {
    if (card.machine != mine.machine) continue;
    cpu_set_t common;
    CPU_AND(&common, &mine.processors, &card.processors);
    if (CPU_COUNT(&common) == 0) continue;
    CPU_OR(&available, &available, &card.processors);
    rivals += card.ranks;
  }
  return rivals > CPU_COUNT(&available);
}

// Empty if that process is out of reach, or no longer offers it.
Descriptor fetch_file(const PeerInfo& card, int process, Seconds timeout) {
  auto result =
      IpcServer::instance().call(card.public_key, Service::fetch_arena, card.offer, timeout);
  if (result.status == IpcServer::Result::Status::silent) {
    throw Error(ErrorCode::timeout,
                fmt::format("joining \"world\": rank {} did not answer within {} s (YOKE_TIMEOUT)",
                            process, timeout.count()),
                {process});
  }
  if (result.status != IpcServer::Result::Status::answered) return {};
  if (!result.reply.descriptor) fail(ErrorCode::system, "it has too many open files");
  return std::move(result.reply.descriptor);
}

}  // namespace

ProcessTable::ProcessTable(std::unique_ptr<Launcher> launcher, int own_ranks, Seconds timeout)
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
    // A rank that was found missing may only have left over an earlier failure.
    const std::optional<Error> first = launcher_->abandon(error);
    if (first && error.code() == ErrorCode::peer_failed) error = *first;
    if (error.code() == ErrorCode::peer_failed) launcher_->blame(error.ranks().front());
    leave();
    throw Error(error);
  }
  if (!launcher_) return;
  launcher_->finish();
  log(Level::info, "joined as process {} of {}{}", process_, cards_.size(),
      crowded_ ? ", with more ranks than processors" : "");
}

std::vector<Bytes> ProcessTable::all_gather(std::span<const std::byte> mine) const {
  return launcher_ ? launcher_->all_gather(mine)
                   : std::vector<Bytes>(1, Bytes(mine.begin(), mine.end()));
}

void ProcessTable::join(int own_ranks, Seconds timeout) {
  PeerInfo mine{};
  mine.version = kWireVersion;
  mine.ranks = own_ranks;
  mine.incarnation = own_incarnation();
  mine.machine = own_machine();
  mine.nonce = random_word();
  if (launcher_) {
    IpcServer::instance();
    mine.public_key = own_public_key();
    mine.network = own_network();
  }
  sched_getaffinity(0, sizeof mine.processors, &mine.processors);
  const Descriptor own_file = create_shared_memory("yoke-board", kFirstBoard);
  std::optional<Offer> offer;
  if (!is_network_forced() && launcher_) mine.offer = offer.emplace(own_file).id();

  cards_ = read_cards(all_gather(bytes_of(mine)));
  if (launcher_) {
    for (const PeerInfo& each : cards_) trust(each.public_key);
  }
  find_hosts(mine, timeout);
  if (!file_) file_ = Descriptor::duplicate(own_file.get());
  open_file();
  connections_.resize(cards_.size());
  if (neighbours_.size() < cards_.size())
    connections_ = connect_hosts(*launcher_, cards_, hosts_, timeout);
  all_gather({});
}

// A host is those that have the same process's file, so that no name can mislead.
void ProcessTable::find_hosts(const PeerInfo& mine, Seconds timeout) {
  std::int32_t host = 0;
  for (; host < process_; ++host) {
    if (mine.offer == 0 || card(host).offer == 0 || card(host).machine != mine.machine) continue;
    if ((file_ = fetch_file(card(host), host, timeout))) break;
  }
  for (const Bytes& bytes : all_gather(bytes_of(host))) {
    const auto process = static_cast<int>(hosts_.size());
    hosts_.push_back(record_from<std::int32_t>(bytes).value_or(process));
    if (hosts_.back() == host) neighbours_.push_back(process);
  }
}

void ProcessTable::open_file() {
  SegmentShape shape{0, 0};
  for (const int process : neighbours_) shape.seats += card(process).ranks;
  for (const PeerInfo& each : cards_) shape.ranks += each.ranks;
  if (shape.seats > kMaxRanks) {
    fail(ErrorCode::invalid_argument, "there are {} ranks, but one host can have {}", shape.seats,
         kMaxRanks);
  }
  if (shape.ranks > kLargestWorld) {
    fail(ErrorCode::invalid_argument, "there are {} ranks, but a job can have {}", shape.ranks,
         kLargestWorld);
  }
  crowded_ = is_crowded(cards_, card(process_));
  any_crowded_ = std::ranges::any_of(
      neighbours_, [this](int process) { return is_crowded(cards_, card(process)); });
  first_board_end_ = kFirstBoard + room_for_board(shape);
  front_ = Mapping::shared(file_, kFirstBoard);
  first_board_ = open_board(kFirstBoard, shape);
  if (launcher_) pulse_of(process_).start();
  joined_.set();
}

LivenessLock& ProcessTable::pulse_of(int process) const {
  const auto place = std::ranges::lower_bound(neighbours_, process) - neighbours_.begin();
  return front().pulses[static_cast<std::size_t>(place)];
}

ProcessTable::~ProcessTable() { leave(); }

void ProcessTable::leave() noexcept {
  if (!launcher_ || !joined_.is_set() || inherited()) return;
  pulse_of(process_).stop();
}

std::vector<int> ProcessTable::processes() const {
  std::vector<int> processes;
  for (int process = 0; process < std::ssize(cards_); ++process) {
    processes.insert(processes.end(), static_cast<std::size_t>(card(process).ranks), process);
  }
  return processes;
}

LivenessLock::State ProcessTable::pulse(int process) const {
  if (process == process_) return LivenessLock::State::beating;
  return pulse_of(process).state();
}

std::uint64_t ProcessTable::reserve_board(SegmentShape shape) {
  for (std::atomic<std::uint64_t>& slot : front().free_places) {
    std::uint64_t seen = slot.load();
    const std::uint64_t place = (seen >> kRoomBits) * kBoardUnit;
    if (seen == free_place(place, shape) && slot.compare_exchange_strong(seen, 0)) return place;
  }
  return first_board_end_ + front().reserved.fetch_add(room_for_board(shape));
}

std::shared_ptr<const ShmSegment> ProcessTable::open_board(std::uint64_t place,
                                                           SegmentShape shape) {
  const std::lock_guard lock(mutex_);
  if (place == kFirstBoard && first_board_) return std::exchange(first_board_, nullptr);
  if (auto board = boards_[{place, shape}].lock()) return board;
  std::erase_if(boards_, [](const auto& entry) { return entry.second.expired(); });
  grow_shared_memory(file_, place + room_for_board(shape));
  auto board = std::make_shared<const ShmSegment>(
      Mapping::shared(file_, ShmSegment::bytes_for(shape), place), shape);
  boards_[{place, shape}] = board;
  return board;
}

bool ProcessTable::discard_board(std::uint64_t place, SegmentShape shape) const noexcept {
  return fallocate(file_.get(), FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE,
                   static_cast<off_t>(place), static_cast<off_t>(room_for_board(shape))) == 0;
}

void ProcessTable::release_board(std::uint64_t place, SegmentShape shape) const noexcept {
  if (!discard_board(place, shape)) return;
  for (std::atomic<std::uint64_t>& slot : front().free_places) {
    std::uint64_t none = 0;
    if (slot.load() == 0 && slot.compare_exchange_strong(none, free_place(place, shape))) return;
  }
}

void ProcessTable::drop(int process) {
  if (process == process_) return;
  if (Connection* far = connection(process)) return far->network->drop(*far);
  IpcServer::instance().suspect(card(process).public_key, true);
}

void ProcessTable::blame(int process) noexcept {
  if (launcher_ && process != process_) launcher_->blame(process);
}

}  // namespace yoke::detail
