import shutil

from harness import ROOT, Case

INCLUDE = f"-I{ROOT / 'hooks_interface/include'}"

# Every function of the element math, with nothing known at compile time.
KERNEL = """
#include <yoke/random.h>
KERNEL void draw(GLOBAL yoke_value* values, yoke_random random, yoke_u64 index) {
  values[index] = yoke_random_element(&random, index);
}
KERNEL void reduce(GLOBAL yoke_value* values, int type, int op, yoke_u32 count, float scale) {
  yoke_tree tree;
  for (yoke_u32 i = 0; i < count; ++i) {
    yoke_tree_push(&tree, type, op, i, count,
                   yoke_scale(type, yoke_accumulator(type, values[i]), scale));
  }
  values[0] = yoke_element(type, yoke_divide(type, tree.stack[0], count));
}
"""

PRODUCT = """
#include <yoke/random.h>
KERNEL void product(GLOBAL float* x) { x[0] = yoke_real_f32(x[0], x[1], x[2], x[3]); }
KERNEL void normal(GLOBAL float* x, yoke_u32 a, yoke_u32 b) { x[0] = yoke_normal_f32(a, b, 1); }
"""


class Test(Case):
    def compile(self, source, *command, kernel="", space=""):
        folder = self.folder()
        (folder / "source").write_text(f"#define KERNEL {kernel}\n#define GLOBAL {space}\n{source}")
        self.command(*command, INCLUDE, "source", "-o", "output", cwd=folder)
        return (folder / "output").read_text(errors="replace")

    def test_the_headers_are_strict_c11(self):
        for compiler in ("gcc", "clang"):
            flags = ["-xc", "-std=c11", "-pedantic", "-Wall", "-Wextra", "-Werror", "-S"]
            self.assertIn(
                "reduce", self.compile("#include <yoke/plugin.h>" + KERNEL, compiler, *flags)
            )

    def test_the_element_math_is_opencl_c_with_and_without_f64(self):
        for f64 in ("+", "-"):
            flags = ["-xcl", "-cl-std=CL1.2", "-target", "spir64", "-emit-llvm", "-S", "-Werror"]
            flags += ["-Xclang", f"-cl-ext={f64}cl_khr_fp64"]
            code = self.compile(KERNEL, "clang", *flags, kernel="__kernel", space="__global")
            self.assertEqual("double" in code, f64 == "+")
            self.assertNotIn("fmuladd", code)

    def test_the_element_math_is_hip_and_is_not_fused(self):
        flags = ["-xhip", "--offload-arch=gfx90a", "-nogpuinc", "-nogpulib", "--cuda-device-only"]
        flags += ["-O2", "-S"]
        kernel = "__attribute__((global))"
        self.assertIn("reduce", self.compile(KERNEL, "clang", *flags, kernel=kernel))
        self.assertNotRegex(self.compile(PRODUCT, "clang", *flags, kernel=kernel), r"v_fma|v_mac")

    def test_the_element_math_is_cuda_and_is_not_fused(self):
        if not shutil.which("nvcc"):
            self.skipTest("there is no nvcc")
        flags = ["-x", "cu", "-ptx", "-Werror", "all-warnings"]
        self.assertIn("reduce", self.compile(KERNEL, "nvcc", *flags, kernel="__global__"))
        code = self.compile(PRODUCT, "nvcc", *flags, kernel="__global__")
        self.assertNotRegex(code, r"\b(fma|div|sqrt|rsqrt|lg2|cos)\.|\.f64")

    def test_a_host_compiler_does_not_fuse_it(self):
        flags = ["-xc", "-O2", "-march=native", "-ffp-contract=fast", "-S"]
        for compiler in ("gcc", "clang"):
            self.assertNotRegex(self.compile(PRODUCT, compiler, *flags), r"fn?m(add|sub)")
