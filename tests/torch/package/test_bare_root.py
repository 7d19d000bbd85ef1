"""The portable wheel in a root with only Python, PyTorch and what manylinux_2_28 promises.

That is glibc 2.28 and the C++ library of GCC 7. There is no shell, compiler or library of Yoke's.
"""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from portable_wheel import WORK, built_wheel
from programs import ROOT, run

pytestmark = pytest.mark.full

# on_hosts.py has made the namespaces, so the mounts end with the command. Each host gets shared
# memory of its own.
ENTER = """
root=$0
mount --bind -o ro "$1" "$root/pytorch"
mount --rbind /dev "$root/dev"
mount -t tmpfs tmpfs "$root/dev/shm"
mount --rbind /sys "$root/sys"
mount -t proc proc "$root/proc"
mount --bind /etc/hosts "$root/etc/hosts"
if [ -n "$WITH_RDMA_PORT" ]; then
  mount -t tmpfs tmpfs "$root/sys/class"
  mkdir -p "$root/sys/class/infiniband/mlx5_0/ports/1" "$root/sys/class/net"
  mount --bind /sys/class/net "$root/sys/class/net"
fi
shift
chroot=$(PATH=$PATH:/usr/sbin command -v chroot)
exec env -i PATH=/usr/bin HOME=/tmp OMP_NUM_THREADS=1 YOKE_TIMEOUT=120 GLOO_SOCKET_IFNAME=lo \
  ${YOKE_RANK:+YOKE_RANK=$YOKE_RANK} $INSIDE "$chroot" "$root" "$@"
"""


class Root:
    def __init__(self, folder, torch_version):
        self.folder, self.torch_version = folder, torch_version
        self.pytorch = (WORK / f"python-3.11-torch-{torch_version}-site").resolve()
        for name in ("dev", "proc", "sys", "tmp", "etc", "pytorch", "lib64"):
            (folder / name).mkdir()
        (folder / "etc/hosts").touch()
        (folder / "etc/passwd").write_text("root:x:0:0::/tmp:\n")
        glibc = WORK / "toolchain/x86_64-conda-linux-gnu/sysroot/lib64"
        cxx = [WORK / "baseline/lib" / name for name in ("libstdc++.so.6", "libgcc_s.so.1")]
        for file in (*glibc.glob("*.so.*"), *cxx, WORK / "python-3.11/lib/libz.so.1"):
            shutil.copy(file, folder / "lib64")
        self.add_python()
        shutil.copy(Path(__file__).with_name("two_ranks.py"), folder)

    def add_python(self):
        python, usr = WORK / "python-3.11", self.folder / "usr"
        unwanted = shutil.ignore_patterns("libstdc++*", "libgcc_s*", "site-packages", "terminfo")
        shutil.copytree(python / "lib", usr / "lib", symlinks=True, ignore=unwanted)
        (usr / "bin").mkdir()
        shutil.copy(python / "bin/python", usr / "bin")
        site = usr / "lib/python3.11/site-packages"
        shutil.copytree(python / "lib/python3.11/site-packages/pip", site / "pip")
        for entry in self.pytorch.iterdir():
            if "yoke" not in entry.name and entry.name.partition("-")[0] != "pip":
                (site / entry.name).symlink_to(f"/pytorch/{entry.name}")

    def run(self, *words, hosts="0", inside="", rdma=""):
        on_hosts = (sys.executable, ROOT / "scripts/on_hosts.py", "ranks", hosts)
        enter = ("bash", "-ec", ENTER, self.folder, self.pytorch)
        return run(*on_hosts, *enter, *words, env={"INSIDE": inside, "WITH_RDMA_PORT": rdma})

    def check_training(self, output):
        for device in ("cpu", "yoke"):
            said = re.findall(rf"PyTorch (\d+\.\d+).* trained on {device}", output)
            assert said == 2 * [self.torch_version], output
        assert len(re.findall(r"refused: .*all_reduce.* 4", output)) == 2, output
        for file in ("/lib64/libc.so.6", "/lib64/libstdc++.so.6"):
            assert output.count(f"mapped {file}\n") == 2


@pytest.fixture(scope="module", params=["2.11", "2.16"])
def root(request, tmp_path_factory):
    wheel = built_wheel()
    probe = (sys.executable, ROOT / "scripts/on_hosts.py", "ranks", "0", "true")
    if subprocess.run(probe, timeout=60).returncode == 77:
        pytest.skip("network namespaces aren't allowed")
    root = Root(tmp_path_factory.mktemp("root"), request.param)
    shutil.copy(wheel, root.folder)
    root.run("python", "-m", "pip", "install", "--no-index", f"/{wheel.name}")
    yield root
    shutil.rmtree(root.folder)


def test_two_ranks_of_one_host_train(root):
    torchrun = ("python", "-m", "torch.distributed.run", "--standalone", "--local-addr=127.0.0.1")
    output = root.run(*torchrun, "--nproc-per-node=2", "/two_ranks.py")
    root.check_training(output)
    assert "libucp" not in output


def test_two_hosts_train_over_the_wheels_ucx(root):
    output = root.run("python", "/two_ranks.py", "/tmp/store", hosts="0,1")
    root.check_training(output)
    for file in ("libucp.yoke.so.0", "ucx/libuct_cma.yoke.so.0"):
        assert output.count(f"/torch_yoke/lib/bundled/{file}\n") == 2
    assert "RDMA" not in output


def test_a_plugin_without_its_runtime_is_unavailable_and_names_it(root):
    output = root.run("yoke", "devices")
    assert "cpu:0" in output and "sim:1" in output
    for plugin, runtime in (("opencl", "libOpenCL"), ("level_zero", "libze_loader")):
        assert re.search(rf"(?m)^{plugin}: .*no runtime: {runtime}.*\(unavailable\)$", output)
    assert not re.search("(?m)^failed", output)


def test_an_rdma_port_that_goes_unused_is_reported_unless_an_interface_is_chosen(root):
    bench = ("yoke", "bench", "--sizes=8", "--iterations=1")
    output = root.run(*bench, inside="YOKE_TRANSPORT=ucx", rdma="yes")
    assert "using TCP although this machine has RDMA ports" in output
    assert "RDMA" not in root.run(*bench, inside="YOKE_TRANSPORT=ucx YOKE_INTERFACE=lo", rdma="yes")
