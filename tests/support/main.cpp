#if __has_include(<catch2/catch_session.hpp>)
#include <catch2/catch_session.hpp>
#else
#define CATCH_CONFIG_RUNNER
#include <catch2/catch.hpp>
#endif

#include <cstdlib>

int main(int argc, char** argv) {
  setenv("YOKE_CACHE_DIR", PROGRAM_CACHE, 0);
  return Catch::Session().run(argc, argv) == 0 ? 0 : 1;
}
