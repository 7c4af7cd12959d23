# Posts the report of check.yml. This job can write, so it must check out and run nothing of the pull request.
name: Preflight review

on:
  workflow_run:
    workflows: [Preflight]
    types: [completed]

permissions:
  actions: read
  contents: read
  pull-requests: write

concurrency: preflight-review-${{ github.event.workflow_run.head_repository.full_name }}-${{ github.event.workflow_run.head_branch }}

jobs:
  review:
    if: github.event.workflow_run.event == 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - id: download
        # A run that was cancelled, or could not check, has no report.
        continue-on-error: true
        uses: actions/download-artifact@v8
        with:
          name: preflight-report
          path: ${{ runner.temp }}/preflight
          run-id: ${{ github.event.workflow_run.id }}
          github-token: ${{ github.token }}
      - if: steps.download.outcome == 'success'
        # The verdict is the other workflow's. A failure here would show on the default branch.
        continue-on-error: true
        uses: cluster-preflight/cluster-preflight@v1
        with:
          report: ${{ runner.temp }}/preflight/report.json
          check-run: false
