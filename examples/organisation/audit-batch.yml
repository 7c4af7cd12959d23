name: Audit some repositories

on:
  workflow_call:
    inputs:
      repositories:
        description: A JSON list of OWNER/NAME.
        type: string
        required: true
    secrets:
      token:
        description: Reads their contents and writes their issues.
        required: true

permissions: {}

jobs:
  audit:
    name: ${{ matrix.repository }}
    runs-on: ubuntu-latest
    timeout-minutes: 15
    strategy:
      fail-fast: false
      max-parallel: 5
      matrix:
        repository: ${{ fromJSON(inputs.repositories) }}
    steps:
      - uses: actions/checkout@v7
        with:
          repository: ${{ matrix.repository }}
          token: ${{ secrets.token }}
          persist-credentials: false
      - uses: cluster-preflight/cluster-preflight@v1
        with:
          repository: ${{ matrix.repository }}
          token: ${{ secrets.token }}
          audit-issue: true
          # Only an app can create a check run.
          check-run: false
          fail-on: never
