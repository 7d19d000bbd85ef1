// A request is a byte for its kind and then its arguments. Counts and lengths have 64 bits. The
// protocol is internal to PyTorch, so every answer is checked.
#include "bootstrap/torchrun_store.hpp"

#include "base/bytes.hpp"
#include "base/format.hpp"
#include "base/numbers.hpp"

namespace yoke::detail {
namespace {

class TorchrunStore final : public KeyValueStore {
 public:
  TorchrunStore(ByteStream stream, std::string prefix)
      : stream_(std::move(stream)), prefix_(std::move(prefix)) {
    send(Query::validate, bytes_of(kValidationMagic));
  }

  void set(const std::string& key, const std::string& value) override {
    send(Query::set, sized(prefix_ + key), sized(value));
  }

  std::optional<std::string> get(const std::string& key, double seconds) override {
    const Bytes name = sized(prefix_ + key);
    const Bytes list = concatenate(bytes_of(std::uint64_t{1}), name);
    // The server treats a get of a missing key as an error, so the key is checked first.
    if (!(seconds > 0 ? appears(list, Seconds(seconds)) : exists(list))) return std::nullopt;
    send(Query::get, name);
    const std::string header = stream_.read(sizeof(std::uint64_t));
    const auto length = *record_from<std::uint64_t>(bytes_of_text(header));
    if (length > kMiB) reject(fmt::format("a value of {} bytes", length));
    return stream_.read(length);
  }

 private:
  enum class Query : std::uint8_t {
    validate = 0,
    set = 1,
    get = 3,
    check = 5,
    wait = 6,
    cancel_wait = 12
  };
  static constexpr std::uint32_t kValidationMagic = 0x3C85F7CE;

  static Bytes sized(std::string_view text) {
    return length_prefixed<std::uint64_t>(bytes_of_text(text));
  }

  template <class... Arguments>
  void send(Query query, const Arguments&... arguments) {
    stream_.write(as_text(concatenate(bytes_of(query), arguments...)));
  }

  bool exists(const Bytes& keys) {
    send(Query::check, keys);
    return says_present();
  }

  bool appears(const Bytes& keys, Seconds limit) {
    send(Query::wait, keys);
    if (stream_.await(limit)) return says_present();
    // The key may arrive before the cancellation, which the server then confirms as well.
    send(Query::cancel_wait);
    const bool came = says_present();
    if (came && says_present()) reject("two ends of one wait");
    return came;
  }

  // The answer 1 means "absent" after a check, and "cancelled" after a wait.
  bool says_present() {
    const auto answer = static_cast<unsigned char>(stream_.read(1)[0]);
    if (answer > 1) reject(fmt::format("the answer {}", answer));
    return answer == 0;
  }

  [[noreturn]] void reject(std::string_view what) const {
    stream_.reject(fmt::format("sent {}, so it speaks a protocol that Yoke doesn't know", what));
  }

  ByteStream stream_;
  const std::string prefix_;
};

}  // namespace

std::shared_ptr<KeyValueStore> torchrun_store(ByteStream stream, std::string prefix) {
  return std::make_shared<TorchrunStore>(std::move(stream), std::move(prefix));
}

}  // namespace yoke::detail
