// Turns a C++ class into the tables of <yoke/plugin.h>, and its exceptions into statuses.
//
//   struct Acme {
//     static constexpr const char* name = "acme";
//     void count(int32_t* count);
//     ...
//   };
//   YOKE_EXPORT_PLUGIN(Acme)
//
// Each public method that has a hook's name becomes that hook. It takes the hook's arguments
// without the state, and returns void or a YokeStatus. The class may also have `version`, `flags`,
// a constructor from Host, and `adjust(YokePlugin&, YokeTables&)` to drop tables at load time.
// Its one instance is never destroyed.
#pragma once

#if __cplusplus < 202002L
#error "<yoke/plugin.hpp> needs C++20: compile with -std=c++20, or use <yoke/plugin.h>"
#endif

#include <yoke/plugin.h>

#include <cstdint>
#include <cstring>
#include <functional>
#include <new>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>

namespace yoke::plugin {

// Thrown from a hook to return `status`. std::bad_alloc becomes YOKE_OUT_OF_MEMORY, and any other
// exception YOKE_FAILED.
class Failure : public std::runtime_error {
 public:
  Failure(YokeStatus status, const std::string& message)
      : std::runtime_error(message), status_(status) {}
  YokeStatus status() const noexcept { return status_; }

 private:
  YokeStatus status_;
};

// The host's services, bound to one plugin's name.
class Host {
 public:
  Host(const YokeHost* host, const char* plugin) : host_(host), plugin_(plugin) {}
  void log(YokeLogLevel level, const std::string& message) const {
    host_->log(level, plugin_, message.c_str());
  }
  // The value of YOKE_<PLUGIN>_<KEY>, or null.
  const char* setting(const char* key) const { return host_->setting(plugin_, key); }

 private:
  const YokeHost* host_;
  const char* plugin_;
};

// Fills a text field of YokeDeviceInfo, cutting what doesn't fit.
template <std::size_t Size>
void set_text(char (&field)[Size], std::string_view text) {
  field[text.copy(field, Size - 1)] = '\0';
}

// These two do nothing on a host that is too old to have the field.
inline void set_pci_address(YokeDeviceInfo& info, std::uint64_t domain, std::uint64_t bus,
                            std::uint64_t device, std::uint64_t function) {
  if (!YOKE_HAS(YokeDeviceInfo, &info, pci_address)) return;
  info.pci_address = domain << 16 | bus << 8 | device << 3 | function;
}
inline void set_uuid(YokeDeviceInfo& info, const void* sixteen_bytes) {
  if (YOKE_HAS(YokeDeviceInfo, &info, uuid)) std::memcpy(info.uuid, sixteen_bytes, 16);
}

namespace detail {

template <class Body>
YokeStatus guarded(const YokeHost* host, Body body) noexcept {
  try {
    if constexpr (std::is_void_v<decltype(body())>) {
      body();
      return YOKE_OK;
    } else {
      static_assert(std::is_same_v<decltype(body()), YokeStatus>,
                    "a hook returns void or YokeStatus");
      return body();
    }
  } catch (const Failure& failure) {
    return host->fail(failure.status(), failure.what());
  } catch (const std::bad_alloc&) {
    return host->fail(YOKE_OUT_OF_MEMORY, "the host is out of memory");
  } catch (const std::exception& error) {
    return host->fail(YOKE_FAILED, error.what());
  } catch (...) {
    return host->fail(YOKE_FAILED, "an exception that is no std::exception");
  }
}

template <class Class>
struct Binding {
  explicit Binding(const YokeHost* services) : host(services), object(construct(services)) {
    plugin.struct_size = sizeof plugin;
    plugin.abi_major = YOKE_ABI_MAJOR;
    plugin.abi_minor = YOKE_ABI_MINOR;
    plugin.name = Class::name;
    plugin.state = this;
    plugin.tables = &tables;
    tables.struct_size = sizeof tables;
    if constexpr (requires { object.version; }) plugin.version = object.version;
    if constexpr (requires { object.flags; }) plugin.flags = object.flags;
    bind_hooks();
    if constexpr (requires { &Class::adjust; }) object.adjust(plugin, tables);
  }

  static Class construct(const YokeHost* services) {
    if constexpr (std::is_constructible_v<Class, Host>) {
      return Class(Host(services, Class::name));
    } else {
      return Class();
    }
  }

  template <auto Method, class... Arguments>
  static YokeStatus call(void* state, Arguments... arguments) {
    auto& self = *static_cast<Binding*>(state);
    return guarded(self.host, [&] {
      if constexpr (std::is_member_pointer_v<decltype(Method)>) {
        return std::invoke(Method, self.object, arguments...);
      } else {
        return Method(arguments...);
      }
    });
  }

  template <auto Method, class... Arguments>
  static void bind(YokeStatus (*&hook)(void*, Arguments...)) {
    hook = &call<Method, Arguments...>;
  }

  void bind_hooks() {
#define YOKE_BIND(owner, table, hook)         \
  if constexpr (requires { &Class::hook; }) { \
    bind<&Class::hook>((table).hook);         \
    (table).struct_size = sizeof(table);      \
    (owner).table = &(table);                 \
  }
    YOKE_BIND(plugin, lookup, count)
    YOKE_BIND(plugin, lookup, describe)
    YOKE_BIND(plugin, lookup, init)
    YOKE_BIND(plugin, lookup, shutdown)
    YOKE_BIND(plugin, lookup, init_device)
    YOKE_BIND(plugin, lookup, has_context)
    YOKE_BIND(plugin, lookup, synchronize)
    YOKE_BIND(plugin, lookup, native_context)
    YOKE_BIND(plugin, lookup, locate)
    YOKE_BIND(tables, allocator, allocate)
    YOKE_BIND(tables, allocator, release)
    YOKE_BIND(tables, allocator, copy)
    YOKE_BIND(tables, allocator, allocate_pinned)
    YOKE_BIND(tables, allocator, release_pinned)
    YOKE_BIND(tables, allocator, register_host)
    YOKE_BIND(tables, allocator, unregister_host)
    YOKE_BIND(tables, allocator, memory_use)
    YOKE_BIND(tables, generator, fill_random)
    YOKE_BIND(tables, streams, create_stream)
    YOKE_BIND(tables, streams, wrap_stream)
    YOKE_BIND(tables, streams, destroy_stream)
    YOKE_BIND(tables, streams, native_stream)
    YOKE_BIND(tables, streams, flush)
    YOKE_BIND(tables, streams, copy_async)
    YOKE_BIND(tables, streams, create_event)
    YOKE_BIND(tables, streams, destroy_event)
    YOKE_BIND(tables, streams, record_event)
    YOKE_BIND(tables, streams, wait_event)
    YOKE_BIND(tables, streams, query_event)
    YOKE_BIND(tables, streams, synchronize_event)
    YOKE_BIND(tables, streams, elapsed)
    YOKE_BIND(tables, streams, query_stream)
    YOKE_BIND(tables, kernels, reduce)
    YOKE_BIND(tables, kernels, convert)
    YOKE_BIND(tables, kernels, fill)
    YOKE_BIND(tables, kernels, copy_strided)
    YOKE_BIND(tables, sharing, export_memory)
    YOKE_BIND(tables, sharing, unexport_memory)
    YOKE_BIND(tables, sharing, import_memory)
    YOKE_BIND(tables, sharing, unimport_memory)
    YOKE_BIND(tables, sharing, enable_peer)
    YOKE_BIND(tables, sharing, map_host)
    YOKE_BIND(tables, sharing, unmap_host)
    YOKE_BIND(tables, sharing, import_writable)
    YOKE_BIND(tables, signals, create_signal)
    YOKE_BIND(tables, signals, destroy_signal)
    YOKE_BIND(tables, signals, wait_signal)
    YOKE_BIND(tables, signals, release_signal)
    YOKE_BIND(tables, programs, compile)
    YOKE_BIND(tables, programs, launch)
    YOKE_BIND(tables, programs, release_program)
    YOKE_BIND(tables, programs, identify_compiler)
    YOKE_BIND(tables, library, matmul)
    YOKE_BIND(tables, library, convolution)
    YOKE_BIND(tables, collectives, create_communicator)
    YOKE_BIND(tables, collectives, enqueue_collective)
    YOKE_BIND(tables, collectives, progress)
    YOKE_BIND(tables, collectives, abort_communicator)
    YOKE_BIND(tables, collectives, destroy_communicator)
#undef YOKE_BIND
    if constexpr (requires { &Class::extension; }) bind<&Class::extension>(plugin.extension);
  }

  const YokeHost* host;
  Class object;
  YokePlugin plugin{};
  YokeTables tables{};
  YokeLookupHooks lookup{};
  YokeAllocatorHooks allocator{};
  YokeGeneratorHooks generator{};
  YokeStreamHooks streams{};
  YokeKernelHooks kernels{};
  YokeSharingHooks sharing{};
  YokeSignalHooks signals{};
  YokeProgramHooks programs{};
  YokeLibraryHooks library{};
  YokeCollectiveHooks collectives{};
};

}  // namespace detail

// The entry function of `Class`. A program can pass it to yoke::register_plugin.
template <class Class>
const YokePlugin* entry(const YokeHost* host) noexcept {
  const YokePlugin* result = nullptr;
  detail::guarded(host, [&] {
    alignas(detail::Binding<Class>) static unsigned char storage[sizeof(detail::Binding<Class>)];
    static auto* const binding = new (storage) detail::Binding<Class>(host);
    result = &binding->plugin;
  });
  return result;
}

}  // namespace yoke::plugin

#define YOKE_EXPORT_PLUGIN(Class)                                        \
  extern "C" const YokePlugin* yoke_plugin_entry(const YokeHost* host) { \
    return ::yoke::plugin::entry<Class>(host);                           \
  }
