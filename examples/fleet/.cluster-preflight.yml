policies:
  - id: owner
    message: Every host has an owner.
    hosts: all
    schema: { required: [owner] }

  - id: host-names
    message: A host is named after its environment and role.
    hosts: all
    schema:
      properties:
        inventory_hostname: { pattern: '^(prod|staging)-(cp|w)[0-9]+$' }

  - id: three-zones
    message: A production control plane spans three zones.
    clusters: 'prod*'
    hosts: kube_control_plane
    spread: { over: zone, at-least: 3 }

  - id: own-addresses
    message: No address is in two environments.
    hosts: all
    unique: ansible_host

  - id: one-version
    message: Staging and production run one version.
    clusters: [staging, prod]
    equal: kubernetesVersion
