#include "transport/host_group.hpp"

#include <sched.h>

#include "base/fail.hpp"
#include "base/log.hpp"

namespace yoke::detail {
namespace {

// What each rank tells the others. The version comes first in every version.
struct Card {
  std::uint32_t version;
  Address address;
  std::uint64_t board;  // Rank 0's offer.
  cpu_set_t processors;
};

// Keeps a board open to `fetch_board` while it lives.
class BoardOffer {
 public:
  explicit BoardOffer(const Descriptor& memory) {
    const std::lock_guard lock(shelf().mutex);
    id_ = shelf().next_id++;
    shelf().boards[id_] = memory.get();
  }
  BoardOffer(const BoardOffer&) = delete;
  BoardOffer& operator=(const BoardOffer&) = delete;
  ~BoardOffer() {
    const std::lock_guard lock(shelf().mutex);
    shelf().boards.erase(id_);
  }
  std::uint64_t id() const { return id_; }

 private:
  struct Shelf {
    Shelf() {
      Endpoint::instance().provide(Service::fetch_board, [this](const Question& question) {
        const std::lock_guard lock(mutex);
        const auto board = boards.find(question.id);
        return board == boards.end() ? Reply{}
                                     : Reply{Bytes(1), Descriptor::duplicate(board->second)};
      });
    }
    std::mutex mutex;
    std::map<std::uint64_t, int> boards;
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
    ++rivals;
  }
  return rivals > CPU_COUNT(&available);
}

// Empty if rank 0 no longer offers it.
Descriptor fetch_board(const Card& first, Seconds timeout) {
  auto result = Endpoint::instance().ask(first.address, Service::fetch_board, first.board, timeout);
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

HostGroup::HostGroup(Launcher& launcher, Seconds timeout) : rank_(launcher.rank()) {
  try {
    join(launcher, timeout);
  } catch (...) {
    Error error = current_error();
    if (error.ranks().empty() && error.code() != ErrorCode::failed_precondition) {
      error = {error.code(),
               fmt::format("rank {} cannot join \"world\": {}", rank_, error.what()),
               {rank_}};
    }
    launcher.abandon(error);
    if (error.code() == ErrorCode::peer_failed) launcher.blame(error.ranks().front());
    leave();
    throw Error(error);
  }
  launcher.finish();
  log(Level::info, "joined as rank {} of {}{}", rank_, size(),
      crowded_ ? ", with more ranks than processors" : "");
}

void HostGroup::join(Launcher& launcher, Seconds timeout) {
  Card mine{};
  mine.version = kWireVersion;
  mine.address = Endpoint::instance().address();
  sched_getaffinity(0, sizeof mine.processors, &mine.processors);
  Descriptor memory;
  std::optional<BoardOffer> offer;
  if (rank_ == 0) {
    memory = create_shared_memory("yoke-board", Board::bytes_for(launcher.size()));
    mine.board = offer.emplace(memory).id();
  }

  const std::vector<Card> cards = read_cards(launcher.all_gather(bytes_of(mine)));
  for (const Card& card : cards) addresses_.push_back(card.address);
  crowded_ = is_crowded(cards, mine.processors);
  if (rank_ != 0) memory = fetch_board(cards[0], timeout);
  if (memory) {
    board_.emplace(memory, size());
    board_->seat(rank_).pulse.start();
    joined_.set();
  }
  // Rank 0 also withdraws the board when another rank fails, and then the launcher names that one.
  for (const Bytes& has_board : launcher.all_gather(Bytes(memory ? 1 : 0))) {
    if (!has_board.empty()) continue;
    throw Error(ErrorCode::peer_failed, "joining \"world\": rank 0 went away before joining", {0});
  }
}

HostGroup::~HostGroup() { leave(); }

void HostGroup::leave() noexcept {
  if (!joined_.is_set() || joined_.inherited()) return;
  board_->seat(rank_).pulse.stop();
  board_->control().bell.ring();
}

}  // namespace yoke::detail
