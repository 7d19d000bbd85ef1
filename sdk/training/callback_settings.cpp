// Callbacks by name, and their JSON:
//
//   {"version": 1, "callbacks": [{"name": "sync_layers", "only_input": true}, "layer_timer"]}
#include <yoke/callbacks.hpp>

#include <cmath>
#include <mutex>
#include <nlohmann/json.hpp>
#include <set>

#include "base/fail.hpp"
#include "base/float_mode.hpp"
#include "base/json.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "os/files.hpp"

namespace yoke {
namespace {

using detail::fail;
using detail::json_string;
using Json = nlohmann::ordered_json;
using Setting = CallbackSettings::mapped_type;

constexpr int kSettingsVersion = 1;
constexpr std::size_t kLongestSettings = detail::kMiB;
constexpr int kDeepestSettings = 8;

struct Factory {
  CallbackSettings defaults;
  std::function<std::unique_ptr<Callback>(const CallbackSettings&)> make;
};

struct Factories {
  static Factories& instance() {
    static auto* const factories = new Factories;
    return *factories;
  }

  Factories() {
    by_name[SyncLayers().name()] = {
        SyncLayers().settings(), [](const CallbackSettings& settings) {
          auto callback = std::make_unique<SyncLayers>();
          callback->sync_gpus = std::get<bool>(settings.at("sync_gpus"));
          callback->sync_mpi = std::get<bool>(settings.at("sync_mpi"));
          callback->only_input = std::get<bool>(settings.at("only_input"));
          return callback;
        }};
    by_name[LayerTimer().name()] = {
        {}, [](const CallbackSettings&) { return std::make_unique<LayerTimer>(); }};
  }

  std::mutex mutex;
  std::map<std::string, Factory> by_name;
};

template <class Map>
std::string keys_of(const Map& map) {
  std::vector<std::string> keys;
  keys.reserve(map.size());
  for (const auto& [key, value] : map) keys.push_back(json_string(key));
  return keys.empty() ? "none" : detail::format_list(keys);
}

Factory factory_of(const std::string& name) {
  Factories& factories = Factories::instance();
  const std::lock_guard lock(factories.mutex);
  if (const auto factory = factories.by_name.find(name); factory != factories.by_name.end())
    return factory->second;
  fail(ErrorCode::invalid_argument, "there is no callback {}; there are {}", json_string(name),
       keys_of(factories.by_name));
}

[[noreturn]] void refuse_value(const std::string& what, const Json& value, const char* wanted) {
  fail(ErrorCode::invalid_argument, "{} is {}, but must be {}", what,
       value.is_structured() ? std::string("an ") + value.type_name() : value.dump(), wanted);
}

// Returns the value with the type of `default_value`.
Setting read_value(const std::string& what, const Json& value, const Setting& default_value) {
  if (std::holds_alternative<bool>(default_value)) {
    if (!value.is_boolean()) refuse_value(what, value, "true or false");
    return value.get<bool>();
  }
  if (std::holds_alternative<std::int64_t>(default_value)) {
    if (!value.is_number_integer() ||
        (value.is_number_unsigned() && value.get<std::uint64_t>() > INT64_MAX)) {
      refuse_value(what, value, "a whole number of 64 bits");
    }
    return value.get<std::int64_t>();
  }
  if (std::holds_alternative<double>(default_value)) {
    if (!value.is_number()) refuse_value(what, value, "a number");
    const detail::StandardFloatMode mode;
    return value.get<double>();
  }
  if (!value.is_string()) refuse_value(what, value, "a string");
  return value.get<std::string>();
}

std::unique_ptr<Callback> build_callback(const Json& item, std::size_t number) {
  const std::string title = fmt::format("callback {}", number);
  if (!item.is_string() && !item.is_object()) refuse_value(title, item, "a name or an object");
  const Json entry = item.is_string() ? Json{{"name", item}} : item;
  if (!entry.contains("name"))
    fail(ErrorCode::invalid_argument, "{} has no \"name\", only {}", title,
         keys_of(entry.get_ref<const Json::object_t&>()));
  const auto name =
      std::get<std::string>(read_value("the \"name\" of " + title, entry["name"], ""));
  const Factory factory = factory_of(name);
  CallbackSettings settings = factory.defaults;
  for (const auto& [key, value] : entry.get_ref<const Json::object_t&>()) {
    if (key == "name") continue;
    const auto setting = settings.find(key);
    if (setting == settings.end()) {
      fail(ErrorCode::invalid_argument, "{} has no setting {}; it has {}", json_string(name),
           json_string(key), keys_of(settings));
    }
    setting->second = read_value(fmt::format("{} of {}", json_string(key), json_string(name)),
                                 value, setting->second);
  }
  std::unique_ptr<Callback> callback = factory.make(settings);
  if (!callback) fail(ErrorCode::invalid_argument, "the maker of {} gave null", json_string(name));
  return callback;
}

// Refuses duplicate keys, of which the JSON library would silently keep the last.
Json parse_settings(std::string_view text) {
  if (text.size() > kLongestSettings) {
    fail(ErrorCode::invalid_argument, "they are longer than {}",
         detail::format_bytes(kLongestSettings));
  }
  if (const auto nul = text.find('\0'); nul != std::string_view::npos) {
    fail(ErrorCode::invalid_argument, "byte {} is a NUL; save them as UTF-8", nul);
  }
  std::vector<std::set<std::string>> keys;
  const auto watch = [&](int depth, Json::parse_event_t event, Json& parsed) {
    if (depth > kDeepestSettings) fail(ErrorCode::invalid_argument, "they are nested too deeply");
    if (event == Json::parse_event_t::object_start) keys.emplace_back();
    if (event == Json::parse_event_t::object_end) keys.pop_back();
    if (event == Json::parse_event_t::key &&
        !keys.back().insert(parsed.get<std::string>()).second) {
      fail(ErrorCode::invalid_argument, "the key {} is there twice", parsed.dump());
    }
    return true;
  };
  try {
    const detail::StandardFloatMode mode;
    return Json::parse(text, watch, true, true);
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    fail(ErrorCode::invalid_argument, "{}", message.substr(message.find("] ") + 2));
  }
}

std::vector<std::unique_ptr<Callback>> build_callbacks(std::string_view text,
                                                       const std::string& source) {
  try {
    const Json all = parse_settings(text);
    if (!all.is_object()) refuse_value("the whole", all, R"(like {"callbacks": ["sync_layers"]})");
    const Json version = all.value("version", Json(kSettingsVersion));
    if (version != kSettingsVersion) {
      refuse_value(
          "\"version\"", version,
          version.is_number() && version > kSettingsVersion ? "1: a newer Yoke wrote them" : "1");
    }
    for (const auto& [key, value] : all.get_ref<const Json::object_t&>()) {
      if (key == "version" || key == "callbacks") continue;
      fail(ErrorCode::invalid_argument,
           R"(the key {} is unknown; there are "callbacks" and "version")", json_string(key));
    }
    const Json list = all.value("callbacks", Json::array());
    if (!list.is_array()) refuse_value("\"callbacks\"", list, "an array");
    std::vector<std::unique_ptr<Callback>> callbacks;
    for (const Json& item : list) callbacks.push_back(build_callback(item, callbacks.size() + 1));
    return callbacks;
  } catch (const Error& error) {
    fail(error.code(), "{}: {}", source, error.what());
  }
}

}  // namespace

void register_callback(std::string_view name, CallbackSettings defaults,
                       std::function<std::unique_ptr<Callback>(const CallbackSettings&)> make) {
  if (!make)
    fail(ErrorCode::invalid_argument, "register_callback: the function for {} is empty",
         json_string(name));
  if (defaults.contains("name"))
    fail(ErrorCode::invalid_argument, "register_callback: no setting can be called \"name\"");
  Factories& factories = Factories::instance();
  const std::lock_guard lock(factories.mutex);
  if (!factories.by_name
           .try_emplace(std::string(name), Factory{std::move(defaults), std::move(make)})
           .second) {
    fail(ErrorCode::invalid_argument, "register_callback: there is a callback {} already",
         json_string(name));
  }
}

Callbacks Callbacks::from_json(std::string_view text) {
  Callbacks callbacks;
  callbacks.callbacks_ = build_callbacks(text, "the callback settings");
  return callbacks;
}

Callbacks Callbacks::load(const std::string& path) {
  Callbacks callbacks;
  // This reads far enough to tell that a file is too long, in any encoding.
  const std::string text = detail::read_text_file(path, 2 * kLongestSettings + 4);
  callbacks.callbacks_ = build_callbacks(text, "the callback settings in " + path);
  return callbacks;
}

std::string Callbacks::to_json() const {
  Json list = Json::array();
  for (const auto& callback : callbacks_) {
    Json entry = {{"name", callback->name()}};
    for (const auto& [key, setting] : callback->settings()) {
      const Json value = std::visit([](const auto& held) { return Json(held); }, setting);
      const bool has_no_json =
          value.is_number_float()
              ? !std::isfinite(value.get<double>())
              : value.is_string() && Json::parse(json_string(value.get<std::string>())) != value;
      if (has_no_json || key == "name") {
        fail(ErrorCode::invalid_argument, "{} of {} can't be written as JSON", json_string(key),
             json_string(callback->name()));
      }
      entry[key] = value;
    }
    list.push_back(std::move(entry));
  }
  const detail::StandardFloatMode mode;
  return Json{{"version", kSettingsVersion}, {"callbacks", list}}.dump(
             2, ' ', false, Json::error_handler_t::replace) +
         "\n";
}

void Callbacks::save(const std::string& path) const { detail::replace_file(path, to_json()); }

}  // namespace yoke
