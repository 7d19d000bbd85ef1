import json
import shutil

from harness import BUILD, FIXTURES, YOKE, Case, label


@label("sanitized")
class Test(Case):
    def test_the_cpu_is_listed_with_no_setting(self):
        self.assert_has(self.command(YOKE, "devices").stdout, "cpu:0")
        plugins = json.loads(self.command(YOKE, "devices", "--json").stdout)["plugins"]
        (cpu,) = (plugin for plugin in plugins if plugin["name"] == "cpu")
        self.assertEqual([device["device"] for device in cpu["devices"]], ["cpu:0"])
        self.assertIs(cpu["devices"][0]["host_addressable"], True)
        self.assertIs(cpu["devices"][0]["runs_on_host"], True)

    def test_each_device_shows_whose_hooks_it_has(self):
        env = {"YOKE_SIM_DISABLE": "signals,kernels"}
        lines = self.command(YOKE, "devices", env=env).stdout.splitlines()
        first = next(i for i, line in enumerate(lines) if "sim:1" in line)
        self.assert_has(lines[first + 1], "vendor's hooks:", "streams", "sharing")
        defaults = ["signals", "reduce", "convert", "fill", "copy_strided"]
        self.assertEqual(lines[first + 2].split(), ["defaults:", *defaults])
        plugins = json.loads(self.command(YOKE, "devices", "--json", env=env).stdout)["plugins"]
        devices = {entry["device"]: entry for plugin in plugins for entry in plugin["devices"]}
        self.assertEqual(devices["sim:0"]["default_hooks"], defaults)
        own = ["copy_strided", "sharing", "import_writable"]
        self.assertEqual(devices["cpu:0"]["vendor_hooks"], own)

    def test_each_failure_is_shown_on_one_line_beside_the_good_plugins(self):
        folder = self.folder() / 'odd "name\\'
        folder.mkdir()
        shutil.copy(BUILD / "lib/yoke/libyoke_cpu.so", folder / "libyoke_again.so")
        env = {"YOKE_PLUGIN_PATH": f"{folder}:{FIXTURES}:/no/such/folder"}
        text = self.command(YOKE, "devices", env=env, errors="replace").stdout
        self.assert_has(text, "cpu:0", "alpha:0")
        causes = {
            f"{FIXTURES}/libyoke_no_release.so": "no release hook",
            f"{FIXTURES}/libyoke_no_driver.so": "here",
            f"{folder}/libyoke_again.so": "already taken",
            "/no/such/folder": "No such file",
        }
        plugins = json.loads(self.command(YOKE, "devices", "--json", env=env).stdout)["plugins"]
        errors = {plugin["path"]: plugin["error"] for plugin in plugins}
        for path, cause in causes.items():
            (line,) = (line for line in text.splitlines() if path in line)
            self.assert_has(line, cause)
            self.assert_has(errors[path], cause)
