#include "p2p/label_index.hpp"

#include <map>
#include <random>

#include "support/catch.hpp"

using yoke::detail::Label;

namespace {

struct Labelled {
  int peer;
  std::string key;
  Label label() const { return {7, true, peer, key}; }
};

}  // namespace

TEST_CASE("an index of labels holds what a map would, through random puts and takes") {
  std::mt19937 random(1);
  for (const unsigned keys : {1U, 3U, 20U, 2000U}) {
    yoke::detail::LabelIndex<std::unique_ptr<Labelled>> index;
    std::map<std::pair<int, std::string>, const Labelled*> map;
    int wrong = 0;
    for (int turn = 0; turn < 30000; ++turn) {
      const Labelled one{static_cast<int>(random() % 2), std::to_string(random() % keys)};
      const Labelled*& expected = map[{one.peer, one.key}];
      wrong += index.find(one.label()) != expected ? 1 : 0;
      if (random() % 2 == 0) {
        auto fresh = std::make_unique<Labelled>(one);
        expected = fresh.get();
        index.put(std::move(fresh));
      } else {
        wrong += index.take(one.label()).get() != std::exchange(expected, nullptr) ? 1 : 0;
      }
    }
    REQUIRE(wrong == 0);
  }
}
