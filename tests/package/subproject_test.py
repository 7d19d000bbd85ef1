"""Yoke's sources as a part of another project."""

import os
import shutil

from harness import ROOT, Case, label

PROJECT = """
cmake_minimum_required(VERSION 3.22)
project(outside CXX)
{take_yoke}
include(CTest)
if(NOT BUILD_TESTING OR TARGET yoke_tests OR TARGET train_fashion)
  message(FATAL_ERROR "Yoke took over this project's options")
endif()
add_executable(main main.cpp)
target_link_libraries(main yoke::yoke)
"""


class Test(Case):
    def assert_reduces(self, take_yoke, place):
        work = self.folder()
        shutil.copy(ROOT / "samples/all_reduce/main.cpp", work)
        (work / "CMakeLists.txt").write_text(PROJECT.format(take_yoke=take_yoke))
        self.command("cmake", "-GNinja", "-B", "out", "-DYOKE_UNITY=ON", cwd=work)
        build = ("cmake", "--build", work / "out", "--parallel", str(os.cpu_count()), "--target")
        self.command(*build, "main", deadline=1200)
        self.assert_has(self.command(work / "out/main").stdout, "1000000 of 1000000 sums are 1")
        self.command(*build, "yoke_command", deadline=1200)
        done = self.command(work / "out" / place / "bin/yoke", "run", "-n", "2", work / "out/main")
        self.assertEqual(done.stdout.count("1000000 of 1000000 sums are 3"), 2)

    @label("full")
    def test_add_subdirectory_all_reduces(self):
        self.assert_reduces(f'add_subdirectory("{ROOT}" yoke EXCLUDE_FROM_ALL)', "yoke")

    @label("full")
    def test_fetch_content_all_reduces(self):
        commit = self.command("git", "-C", ROOT, "rev-parse", "HEAD").stdout.strip()
        take_yoke = f"""
            include(FetchContent)
            FetchContent_Declare(yoke GIT_REPOSITORY "file://{ROOT}" GIT_TAG {commit})
            FetchContent_MakeAvailable(yoke)
        """
        self.assert_reduces(take_yoke, "_deps/yoke-build")
