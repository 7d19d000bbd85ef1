#include "collective/net/backend.hpp"

#include "collective/net/specs.hpp"
#include "collective/shm/peer_buffers.hpp"
#include "collective/signature.hpp"

namespace yoke::detail {
namespace {

class StagedBuffers final : public Buffers {
 public:
  StagedBuffers(Staging& staging, const PointerInfo& from, const PointerInfo& to,
                std::size_t output_bytes)
      : staging_(staging), from_(from), to_(to), whole_(output_bytes) {}

  bool are_on_host() const override { return from_.host_addressable && to_.host_addressable; }
  const std::byte* read(std::size_t offset, std::size_t bytes) override {
    return staging_.view(from_ + offset, bytes, 0);
  }
  void produce(std::size_t offset, std::size_t bytes,
               const std::function<void(std::byte*)>& fill) override {
    staging_.produce(to_ + offset, bytes, fill);
  }
  void write(std::size_t offset, const std::byte* data, std::size_t bytes) override {
    staging_.write(to_ + offset, data, bytes, whole_);
  }
  void keep(std::size_t from, std::size_t to, std::size_t bytes) override {
    // A broadcast's root has no output.
    if (whole_ != 0) copy_directly(to_ + to, from_ + from, bytes, whole_);
  }

 private:
  Staging& staging_;
  const PointerInfo& from_;
  const PointerInfo& to_;
  std::size_t whole_;
};

PointerInfo place_of(std::span<const std::byte> bytes) {
  return {.address = const_cast<std::byte*>(bytes.data()), .host_addressable = true};
}

template <class Record>
Record record_in(const SignatureAllReduce::Part& part) {
  const auto record = record_from<Record>(part.data);
  if (!record) throw malformed(part.of.first);
  return *record;
}

}  // namespace

std::string NetBackend::describe() const { return describe_call(header_, group_.roster().name); }

void NetBackend::open(Kind kind) {
  header_ = {};
  header_.sequence = static_cast<std::uint32_t>(++sequence_);
  header_.kind = static_cast<std::uint8_t>(kind);
  if (group_.has_error()) throw group_.first_error();
  group_.standing().begun = sequence_;
}

void NetBackend::run(const Operation& call) {
  run(call, spec_of(call, group_.rank(), group_.size()), *call.from, *call.to,
      call.output.count * element_size(call.type));
}

Bytes NetBackend::gather(const Operation& call, std::span<const std::byte> mine) {
  Bytes all(mine.size() * static_cast<std::size_t>(group_.size()));
  const Operation bytes{.kind = Kind::all_gather, .count = mine.size()};
  run(call, spec_of(bytes, group_.rank(), group_.size()), place_of(mine), place_of(all),
      all.size());
  return all;
}

void NetBackend::run(const Operation& call, const CollectiveSpec& flow, const PointerInfo& from,
                     const PointerInfo& to, std::size_t output_bytes) {
  declare(header_, call);
  StagedBuffers buffers(staging_, from, to, output_bytes);
  if (run_spec(links_, std::bit_cast<SignatureAllReduce::Claim>(header_), flow, buffers)) return;
  const Error error = find_mismatch(call);
  links_.flush();
  group_.publish(error);
  throw group_.first_error();
}

void NetBackend::end() {
  links_.flush();
  staging_.finish();
  group_.seat().finished = sequence_;
}

void NetBackend::refuse(const Error& error) {
  group_.ledger().set_excuse(group_.rank(), error.what());
  group_.standing().refused = sequence_;
  group_.spread_news();
}

void NetBackend::publish_refusal() {
  if (sequence_ == 0 || group_.standing().refused != sequence_) return;
  group_.publish_own(describe(),
                     {ErrorCode::invalid_argument, group_.ledger().excuse(group_.rank())});
}

// The bytes of each rank that has any.
std::vector<SignatureAllReduce::Part> NetBackend::collect(Bytes mine) {
  SignatureAllReduce tally{};
  if (!mine.empty()) tally.parts.push_back({{group_.rank(), 1}, std::move(mine)});
  return tally_all(links_, std::move(tally)).parts;
}

Error NetBackend::find_mismatch(const Operation& call) {
  const auto ranks = static_cast<std::size_t>(group_.size());
  const auto own = bytes_of(header_);
  std::vector<Claim> claims(ranks);
  for (const SignatureAllReduce::Part& part : collect({own.begin(), own.end()})) {
    claims[static_cast<std::size_t>(part.of.first)].header = record_in<Signature>(part);
  }
  // Only a refusal puts a rank ahead, and its host is about to say why.
  if (std::ranges::any_of(claims,
                          [&](Claim& one) { return one.header.sequence != header_.sequence; })) {
    links_.flush();
    vigil_.wait(Vigil::kAnyone, [] { return false; });
  }
  if (std::ranges::count(claims, header_, &Claim::header) == group_.size()) {
    return find_uneven_pair(call);
  }

  // One rank speaks for all with the same header, which has a checksum of the rest.
  struct Rest {
    double scale;
    std::uint64_t site;
  };
  Bytes details;
  if (std::ranges::find(claims, header_, &Claim::header) - claims.begin() == group_.rank()) {
    append(details, bytes_of(Rest{call.op.scale, call.site}));
    append(details, std::as_bytes(call.counts));
  }
  std::deque<std::vector<std::size_t>> all_counts;
  for (const SignatureAllReduce::Part& part : collect(std::move(details))) {
    const Signature header = claims[static_cast<std::size_t>(part.of.first)].header;
    const auto head = record_in<Rest>(part);
    std::vector<std::size_t>& counts = all_counts.emplace_back();
    for (auto rest = std::span(part.data).subspan(sizeof head);
         const auto count = take_record<std::size_t>(rest);) {
      counts.push_back(*count);
    }
    if (!counts.empty() && counts.size() != ranks) throw malformed(part.of.first);
    for (Claim& claim : claims) {
      if (claim.header == header) claim = {header, head.scale, head.site, counts};
    }
  }
  return describe_mismatch(claims, group_.roster().name);
}

// For an all_to_all in which a rank expects something else than another has for it.
Error NetBackend::find_uneven_pair(const Operation& call) {
  std::vector<std::size_t> offered(call.counts.size());
  const Operation swap{.kind = Kind::all_to_all,
                       .count = offered.empty() ? 0 : sizeof(std::size_t)};
  const PointerInfo from = place_of(std::as_bytes(call.counts));
  const PointerInfo to = place_of(std::as_bytes(std::span(offered)));
  StagedBuffers buffers(staging_, from, to, offered.size() * sizeof(std::size_t));
  run_spec(links_, {}, spec_of(swap, group_.rank(), group_.size()), buffers);

  Bytes mine;
  if (const auto [sent, wanted] = std::ranges::mismatch(offered, call.output_counts);
      sent != offered.end()) {
    append(mine, bytes_of(UnevenPair{static_cast<int>(sent - offered.begin()), group_.rank(), *sent,
                                     *wanted}));
  }
  const std::vector<SignatureAllReduce::Part> pairs = collect(std::move(mine));
  if (pairs.empty()) return {ErrorCode::system, describe() + ": a rank's message is malformed"};
  return describe_uneven_pair(describe(), record_in<UnevenPair>(pairs[0]));
}

}  // namespace yoke::detail
