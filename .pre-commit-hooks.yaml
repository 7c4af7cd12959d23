- id: cluster-preflight
  name: cluster-preflight
  description: Checks Ansible inventories and Kubernetes installer configs.
  entry: cluster-preflight check --tracked-only
  language: node
  # A change to one file can break another, so the whole repository is checked.
  pass_filenames: false
  # A commit that only deletes files gives pre-commit no file to match.
  always_run: true
