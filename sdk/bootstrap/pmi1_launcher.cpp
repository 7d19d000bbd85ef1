// Each request and each answer is a line of NAME=VALUE fields. Values are short text, so a rank's
// bytes go as hexadecimal with their length in front, in pieces under the keys yoke-ROUND-RANK-N.
#include "bootstrap/pmi1_launcher.hpp"

#include <charconv>

#include "base/fail.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "bootstrap/byte_stream.hpp"
#include "bootstrap/exchange_launcher.hpp"
#include "bootstrap/join_errors.hpp"
#include "bootstrap/join_message.hpp"

namespace yoke::detail {
namespace {

constexpr std::size_t kLongestPmiLine = 4 * kKiB;
constexpr std::size_t kLongestPmiMessage = kMiB;
// These limits are in bytes. Slurm reads a request into a buffer of 1,024 characters, whatever
// maximum it announces for a value.
constexpr std::int64_t kLongestPmiPiece = 320;
constexpr std::int64_t kShortestPmiPiece = 16;

// Returns the field's value, or an empty text if the line has no such field.
std::string pmi_field(std::string_view line, std::string_view name) {
  const std::string start = fmt::format("{}=", name);
  for (const std::string& field : split(line, ' ')) {
    if (field.starts_with(start)) return field.substr(start.size());
  }
  return {};
}

std::string to_hexadecimal(std::string_view bytes) {
  std::string text;
  for (const char byte : bytes) text += fmt::format("{:02x}", static_cast<unsigned char>(byte));
  return text;
}

std::optional<Bytes> from_hexadecimal(std::string_view text) {
  Bytes bytes;
  for (; text.size() >= 2; text.remove_prefix(2)) {
    unsigned char byte = 0;
    if (std::from_chars(text.data(), text.data() + 2, byte, 16).ptr != text.data() + 2) break;
    bytes.push_back(std::byte{byte});
  }
  return text.empty() ? std::optional(bytes) : std::nullopt;
}

class Pmi1Launcher final : public ExchangeLauncher {
 public:
  Pmi1Launcher(Descriptor socket, int rank, int size, Seconds timeout)
      : ExchangeLauncher(rank, size),
        stream_(std::move(socket), "the launcher on PMI_FD", timeout),
        timeout_(timeout) {
    ask("init pmi_version=1 pmi_subversion=1", "response_to_init");
    // The launcher's limit includes a final NUL.
    const auto limit = parse_integer(pmi_field(ask("get_maxes", "maxes"), "vallen_max"));
    if (limit.value_or(0) <= 2 * kShortestPmiPiece) stream_.reject("has no usable vallen_max");
    piece_bytes_ = static_cast<std::size_t>(std::min((*limit - 1) / 2, kLongestPmiPiece));
    kvs_name_ = pmi_field(ask("get_my_kvsname", "my_kvsname"), "kvsname");
    if (kvs_name_.empty()) stream_.reject("gave no kvsname");
  }

 private:
  std::vector<Bytes> exchange(Bytes mine) override {
    ++round_;
    const Bytes packed = length_prefixed(mine);
    for (std::size_t piece = 0; piece * piece_bytes_ < packed.size(); ++piece) {
      ask(fmt::format("put {} value={}", key_fields(rank(), piece),
                      to_hexadecimal(as_text(packed).substr(piece * piece_bytes_, piece_bytes_))),
          "put_result");
    }
    stream_.write("cmd=barrier_in\n");
    if (!stream_.await(timeout_)) throw ambiguous_absence_error("PMI-1", other_ranks(), timeout_);
    read_answer("barrier_out");
    std::vector<Bytes> all;
    all.reserve(static_cast<std::size_t>(size()));
    for (int sender = 0; sender < size(); ++sender) {
      all.push_back(sender == rank() ? mine : fetch(sender));
    }
    return all;
  }

  Bytes fetch(int sender) {
    const Bytes first = fetch_piece(sender, 0);
    JoinReader reader(first, sender);
    const auto length = reader.take<std::uint32_t>();
    if (length > kLongestPmiMessage) {
      fail_malformed(sender, fmt::format("it claims to have {} bytes", length));
    }
    Bytes bytes = concatenate(reader.rest());
    for (std::size_t piece = 1; bytes.size() < length; ++piece) {
      append(bytes, fetch_piece(sender, piece));
    }
    if (bytes.size() != length) fail_malformed(sender, "it is longer than it claims");
    return bytes;
  }

  Bytes fetch_piece(int sender, std::size_t piece) {
    const auto bytes =
        from_hexadecimal(pmi_field(ask("get " + key_fields(sender, piece), "get_result"), "value"));
    if (!bytes || bytes->empty()) fail_malformed(sender, "it is not hexadecimal");
    return *bytes;
  }

  // Without a finalize request, the launcher takes the process's exit for a failure.
  void close() noexcept override {
    try {
      ask("finalize", "finalize_ack");
    } catch (const std::exception&) {
      // The join is over, so the ranks no longer need the launcher.
    }
  }

  std::string key_fields(int sender, std::size_t piece) const {
    return fmt::format("kvsname={} key=yoke-{}-{}-{}", kvs_name_, round_, sender, piece);
  }

  std::string ask(std::string_view request, std::string_view answer) {
    stream_.write(fmt::format("cmd={}\n", request));
    return read_answer(answer);
  }

  std::string read_answer(std::string_view expected) {
    std::string line = stream_.read_line(kLongestPmiLine);
    const std::string status = pmi_field(line, "rc");
    if (pmi_field(line, "cmd") == expected && (status.empty() || status == "0")) return line;
    std::ranges::replace_if(line, [](char at) { return at < ' ' || at > '~'; }, '?');
    stream_.reject(fmt::format("answered \"{:.200}\" where a good {} was due", line, expected));
  }

  ByteStream stream_;
  const Seconds timeout_;
  std::size_t piece_bytes_ = 0;
  std::string kvs_name_;
  int round_ = 0;
};

}  // namespace

std::unique_ptr<Launcher> pmi1_launcher(Descriptor socket, int rank, int size, Seconds timeout) {
  return std::make_unique<Pmi1Launcher>(std::move(socket), rank, size, timeout);
}

}  // namespace yoke::detail
