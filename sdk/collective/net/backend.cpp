// The backend for ranks on several hosts. It turns each operation into a CollectiveSpec, and runs
// that on the communicator's channels.
#include "collective/net/backend.hpp"

#include "collective/local_collectives.hpp"
#include "collective/net/channel_fabric.hpp"
#include "collective/net/spec.hpp"

namespace yoke::detail {
namespace {

class NetBackend final : public CollectiveBackend {
 public:
  explicit NetBackend(CollectiveContext& context)
      : context_(context), group_(context.group), fabric_(context) {}

  void run(const Operation& call) override try {
    group_.view.own().begun.store(context_.sequence, std::memory_order_release);
    if (!run_signed(call, context_.signature)) {
      const Error error = explain_mismatch(call);
      fabric_.wait_until_sent();
      context_.fail_with(error);
    }
    fabric_.wait_until_sent();
    context_.staging.finish();
  } catch (...) {
    fabric_.revoke();
    throw;
  }

  // The failure detectors carry the refusal to the ranks that wait for this one.
  void refuse(const std::string& reason) override {
    group_.view.own().begun = context_.sequence;
    group_.view.set_refusal(group_.rank(), reason);
    group_.view.own().refused = context_.sequence;
    group_.transport.wake_all();
  }

 private:
  using Part = Handshake::Part;

  [[gnu::always_inline]] bool run_signed(const Operation& call, const Signature& signature) {
    LocalCollectives* const local = context_.local;
    Buffers buffers{context_.staging, *call.from, *call.to, call.output_bytes(), local};
    buffers.are_on_device = local != nullptr ? local->takes(call) : !buffers.are_on_host();
    specify(spec_, call, fabric_, group_.job().tuning);
    const bool is_exposed = call.to->host_addressable && (spec_.algorithm == Algorithm::pipeline ||
                                                          spec_.algorithm == Algorithm::pairwise);
    if (is_exposed) expose(spec_, {call.to->address, buffers.output_bytes});
    const bool agree = run_spec(fabric_, signature, spec_, buffers);
    if (is_exposed) fabric_.withdraw_output();
    context_.all_on_devices = buffers.are_on_device;
    return agree;
  }

  // In an all_to_all, a sender knows only the offsets within its own block.
  void expose(const CollectiveSpec& spec, std::span<std::byte> output) {
    std::vector<Chunk> blocks = spec.outgoing.empty() ? std::vector<Chunk>() : spec.chunks;
    fabric_.expose_output([output, blocks = std::move(blocks)](int sender) {
      return blocks.empty() ? output : output.subspan(blocks[sender].output, blocks[sender].bytes);
    });
  }

  // Returns the bytes of each rank that has any.
  std::vector<Part> collect(Bytes own) {
    Handshake message{};
    if (!own.empty()) message.parts.push_back({{group_.rank(), 1}, std::move(own)});
    return run_handshake(fabric_, std::move(message)).parts;
  }

  template <class Record>
  static Record record_in(const Part& part) {
    const auto record = record_from<Record>(part.data);
    if (!record) throw malformed(part.of.first);
    return *record;
  }

  Error explain_mismatch(const Operation& call) {
    const Signature& own = context_.signature;
    std::vector<RankCall> all(group_.size());
    for (const Part& part : collect(concatenate(bytes_of(own)))) {
      all[part.of.first].signature = record_in<Signature>(part);
    }
    // A rank is ahead only if it has refused, and its host is about to report why.
    const auto is_ahead = [&](auto& one) { return one.signature.sequence != own.sequence; };
    if (std::ranges::any_of(all, is_ahead)) {
      fabric_.wait_until_sent();
      fabric_.await_failure();
    }

    // Ranks with equal signatures have equal details, so only the first of them sends those.
    const bool is_first =
        std::ranges::find(all, own, &RankCall::signature) - all.begin() == group_.rank();
    const Bytes details =
        concatenate(bytes_of(call.op.scale), bytes_of(call.site), std::as_bytes(call.counts));
    std::deque<std::vector<std::size_t>> all_counts;
    for (const Part& part : collect(is_first ? details : Bytes())) {
      const Signature signature = all[part.of.first].signature;
      ByteSpan rest = part.data;
      const double scale = take_record<double>(rest).value_or(1);
      const std::uint64_t site = take_record<std::uint64_t>(rest).value_or(0);
      std::vector<std::size_t>& counts = all_counts.emplace_back();
      while (const auto count = take_record<std::size_t>(rest)) counts.push_back(*count);
      if (!counts.empty() && counts.size() != all.size()) throw malformed(part.of.first);
      for (RankCall& one : all) {
        if (one.signature == signature) one = {signature, scale, site, counts};
      }
    }
    const std::optional<Error> mismatch = find_mismatch(all, group_.name());
    return mismatch ? *mismatch : explain_uneven_pair(call);
  }

  // In this all_to_all, some rank expects another count than its peer has for it.
  Error explain_uneven_pair(const Operation& call) {
    std::vector<std::size_t> own(call.counts.begin(), call.counts.end());
    std::vector<std::size_t> sent(own.size());
    const PointerInfo from{reinterpret_cast<std::byte*>(own.data())};
    const PointerInfo to{reinterpret_cast<std::byte*>(sent.data())};
    run_signed({.kind = Kind::all_to_all,
                .output = {sent.data(), sent.size(), DType::u64},
                .count = own.empty() ? 0U : 1U,
                .type = DType::u64,
                .from = &from,
                .to = &to},
               {});

    const auto pair = find_uneven_pair(group_.rank(), sent, call.output_counts);
    const std::vector<Part> pairs = collect(pair ? concatenate(bytes_of(*pair)) : Bytes());
    if (pairs.empty())
      return {ErrorCode::system, context_.describe() + ": a rank's message is malformed"};
    return describe_uneven_pair(context_.describe(), record_in<UnevenPair>(pairs[0]));
  }

  CollectiveContext& context_;
  Group& group_;
  ChannelFabric fabric_;
  CollectiveSpec spec_;
};

}  // namespace

std::size_t net_backend_shared_bytes(GroupShape shape) { return ChannelSet::shared_bytes(shape); }

std::unique_ptr<CollectiveBackend> make_net_backend(CollectiveContext& context) {
  return std::make_unique<NetBackend>(context);
}

}  // namespace yoke::detail
