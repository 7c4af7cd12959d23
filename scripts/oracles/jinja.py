"""Evaluates templates with Ansible's own Jinja. Reads {variables, templates} as JSON and prints one result for each."""

import json
import sys

from ansible.parsing.dataloader import DataLoader
from ansible.plugins.loader import init_plugin_loader
from ansible.template import Templar, trust_as_template

init_plugin_loader()
request = json.load(sys.stdin)


def evaluate(text, is_file):
    templar = Templar(DataLoader(), variables=json.loads(request["variables"]))
    try:
        value = templar.template(trust_as_template(text), escape_backslashes=not is_file)
        return {"json": json.dumps(value)}
    except Exception as error:
        return {"error": str(error)}


json.dump([evaluate(*template) for template in request["templates"]], sys.stdout)
