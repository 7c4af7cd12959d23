# Checks the pull request with a read-only token, and hands its report to review.yml.
name: Preflight

on:
  pull_request:
  merge_group:

permissions:
  contents: read

jobs:
  preflight:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - id: preflight
        uses: cluster-preflight/cluster-preflight@v1
        with:
          check-run: false
          review-comments: false
          summary-comment: false
      - if: always() && steps.preflight.outputs.report != ''
        uses: actions/upload-artifact@v7
        with:
          name: preflight-report
          path: ${{ steps.preflight.outputs.report }}
          overwrite: true
          retention-days: 1
