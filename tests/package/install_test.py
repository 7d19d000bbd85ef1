import re
import shutil

from harness import BUILD, ROOT, Case
from manual import PAGES, blocks

PROJECT = """
cmake_minimum_required(VERSION 3.22)
project(outside {language})
find_package(yoke REQUIRED)
{targets}
"""


class Test(Case):
    def setUp(self):
        self.work = self.folder()
        self.command("cmake", "--install", BUILD, "--prefix", self.work / "first")
        self.prefix = (self.work / "first").rename(self.work / "moved")
        self.yoke = self.prefix / "bin/yoke"
        shutil.copy(ROOT / "samples/all_reduce/main.cpp", self.work)

    def build(self, language, targets):
        (self.work / "CMakeLists.txt").write_text(
            PROJECT.format(language=language, targets=targets)
        )
        build = self.work / "build"
        self.command(
            "cmake", "-GNinja", self.work, "-B", build, f"-DCMAKE_PREFIX_PATH={self.prefix}"
        )
        self.command("cmake", "--build", build)
        return build

    def assert_reduces(self, *program, **env):
        done = self.command(
            self.yoke, "run", "-n", "2", "--", *program, env={"YOKE_LOG": "info"} | env
        )
        self.assertEqual(done.stdout.count("1000000 of 1000000 sums are 3"), 2)
        self.assertNotIn(str(BUILD), done.stderr)

    def test_a_cmake_project_all_reduces(self):
        targets = "add_executable(main main.cpp)\ntarget_link_libraries(main yoke::yoke)"
        self.assert_reduces(self.build("CXX", targets) / "main")

    def test_a_project_all_reduces_with_the_tarball(self):
        self.command("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.work)
        shutil.rmtree(self.prefix)
        (tarball,) = self.work.glob("yoke-*.tar.gz")
        self.prefix.mkdir()
        self.command("tar", "-xf", tarball, "--strip-components=1", "-C", self.prefix)
        shutil.rmtree(self.work / "_CPack_Packages")
        self.test_a_cmake_project_all_reduces()

    def test_the_examples_in_the_manual_run(self):
        examples = [code for page in PAGES for code in blocks(page, "cpp")]
        self.assertGreater(len(examples), 3)
        body = "".join("{\n" + re.sub("#include.*", "", code) + "}\n" for code in examples)
        (self.work / "main.cpp").write_text(
            f"#include <yoke/yoke.hpp>\n#include <cstdio>\nint main() {{\n{body}}}"
        )
        targets = "add_executable(main main.cpp)\ntarget_link_libraries(main yoke::yoke)"
        program = self.build("CXX", targets) / "main"
        done = self.command(self.yoke, "run", "-n", "2", program, cwd=self.work)
        self.assertEqual(sorted(done.stdout.splitlines()), ["1", "1", "device", "device"])

    def test_pkg_config_gives_all_that_a_program_needs(self):
        (file,) = self.prefix.rglob("yoke.pc")
        env = {"PKG_CONFIG_PATH": file.parent}
        flags = self.command("pkg-config", "--cflags", "--libs", "yoke", env=env).stdout.split()
        self.command("g++", "-std=c++20", "main.cpp", *flags, "-o", "main", cwd=self.work)
        self.assert_reduces(self.work / "main")

    def test_a_plugin_in_c_builds_against_the_hooks_alone_and_exports_one_symbol(self):
        source = (ROOT / "tests/fixtures/plugin.c").read_text()
        (self.work / "acme.c").write_text(f'#define NAME "acme"\nint stray;\n{source}')
        targets = (
            "add_library(yoke_acme MODULE acme.c)\ntarget_link_libraries(yoke_acme yoke::hooks)"
        )
        library = self.build("C", targets) / "libyoke_acme.so"
        symbols = self.command("nm", "-D", "--defined-only", library).stdout
        self.assertEqual(symbols.split()[2:], ["yoke_plugin_entry"])
        self.assertNotIn("libyoke.so", self.command("readelf", "-d", library).stdout)
        env = {"YOKE_PLUGIN_PATH": library.parent}
        self.command(self.yoke, "bench", "--device", "acme", "--sizes", "8,1M", "-i", "1", env=env)

    def test_without_tests_no_test_library_is_needed(self):
        options = ["-DBUILD_TESTING=OFF", "-DCMAKE_DISABLE_FIND_PACKAGE_Catch2=ON"]
        self.command("cmake", "-GNinja", ROOT, "-B", self.work / "lean", *options)
        self.assertFalse((self.work / "lean/tests").exists())
