name: Audit the organisation

on:
  schedule:
    - cron: '17 5 * * 1'
  workflow_dispatch:

permissions: {}

concurrency: audit

jobs:
  list:
    runs-on: ubuntu-latest
    outputs:
      batches: ${{ steps.list.outputs.batches }}
    steps:
      - id: list
        name: List the repositories with the topic "kubernetes-cluster"
        env:
          GH_TOKEN: ${{ secrets.AUDIT_TOKEN }}
        shell: bash
        # A matrix holds 256 jobs at most, so each job of this one starts a matrix of its own.
        run: |
          batches=$(gh api --paginate "orgs/$GITHUB_REPOSITORY_OWNER/repos?per_page=100" |
            jq --slurp --compact-output '
              [.[][] | select((.archived | not) and any(.topics[]; . == "kubernetes-cluster")) | .full_name]
              | [range(0; length; 200) as $start | .[$start:$start + 200] | tojson]')
          echo "batches=$batches" >> "$GITHUB_OUTPUT"

  audit:
    name: Batch
    needs: list
    if: needs.list.outputs.batches != '[]'
    strategy:
      fail-fast: false
      max-parallel: 1
      matrix:
        batch: ${{ fromJSON(needs.list.outputs.batches) }}
    uses: ./.github/workflows/audit-batch.yml
    with:
      repositories: ${{ matrix.batch }}
    secrets:
      token: ${{ secrets.AUDIT_TOKEN }}
