- id: cluster-preflight
  name: cluster-preflight
  description: Checks Ansible inventories and Kubernetes installer configs.
  entry: cluster-preflight check
  language: node
  # A change to one file can break another, so the whole repository is checked.
  pass_filenames: false
  types: [text]
