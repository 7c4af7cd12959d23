name: Preflight

on:
  pull_request:
  merge_group:

permissions:
  contents: read
  checks: write
  pull-requests: write

jobs:
  preflight:
    uses: cluster-preflight/cluster-preflight/.github/workflows/preflight.yml@v1
    with:
      policy-repository: example-org/cluster-policy
      config: .cluster-preflight-policy/policy.yml
      config-from: base
