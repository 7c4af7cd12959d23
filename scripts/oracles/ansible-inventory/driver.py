"""Runs ansible-inventory's own command class for many cases. Ansible is imported once, and each case gets a fork."""
import json
import os
import sys

from ansible.cli.inventory import InventoryCLI
from ansible.plugins import loader

loader.init_plugin_loader()
loader.init_plugin_loader = sys.modules["ansible.cli"].init_plugin_loader = lambda *_: None
for name in ("host_list", "script", "auto", "yaml", "ini", "toml"):
    loader.inventory_loader.get(name)

for case in json.load(sys.stdin):
    pid = os.fork()
    if pid == 0:
        os.chdir(case["folder"])
        for descriptor, path in ((1, case["out"]), (2, case["out"] + ".err")):
            os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT), descriptor)
        status = 1
        try:
            InventoryCLI(["ansible-inventory", *case["args"]]).run()
        except SystemExit as end:
            status = end.code
        except BaseException as error:
            print(repr(error), file=sys.stderr)
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(status)
    print(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), flush=True)
