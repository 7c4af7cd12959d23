# One workflow for all the repositories of an organisation. It has the permissions that its caller grants.
name: cluster-preflight

on:
  workflow_call:
    inputs:
      policy-repository:
        description: OWNER/NAME of a repository of shared configuration, checked out in .cluster-preflight-policy.
        type: string
      policy-ref:
        description: Its branch, tag or commit.
        type: string
      config:
        description: Configuration file, in place of .cluster-preflight.yml.
        type: string
      config-from:
        description: Whose configuration applies to a pull request (head or base).
        type: string
      paths:
        description: Files or folders to report on, one a line.
        type: string
      fail-on:
        description: The least severe finding that fails the job.
        type: string
      name:
        description: Names the check run and marks the comments.
        type: string
      audit-issue:
        description: Keep a tracking issue on scheduled and manual runs.
        type: boolean
        default: false
    secrets:
      policy-token:
        description: Reads the policy repository, if it is private.
        required: false
    outputs:
      errors:
        description: The number of errors reported.
        value: ${{ jobs.check.outputs.errors }}
      warnings:
        description: The number of warnings reported.
        value: ${{ jobs.check.outputs.warnings }}
      notices:
        description: The number of notices reported.
        value: ${{ jobs.check.outputs.notices }}

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    concurrency: cluster-preflight-${{ inputs.name }}-${{ github.ref }}
    outputs:
      errors: ${{ steps.preflight.outputs.errors }}
      warnings: ${{ steps.preflight.outputs.warnings }}
      notices: ${{ steps.preflight.outputs.notices }}
    steps:
      - uses: actions/checkout@v7
      - if: inputs.policy-repository != ''
        name: Make room for the policy
        # Ignored by git, the policy is the same for both sides of a pull request, and is not itself checked.
        run: |
          rm -rf .cluster-preflight-policy
          echo /.cluster-preflight-policy >> .git/info/exclude
      - if: inputs.policy-repository != ''
        uses: actions/checkout@v7
        with:
          repository: ${{ inputs.policy-repository }}
          ref: ${{ inputs.policy-ref }}
          token: ${{ secrets.policy-token || github.token }}
          path: .cluster-preflight-policy
          persist-credentials: false
      - id: preflight
        uses: cluster-preflight/cluster-preflight@v1
        with:
          config: ${{ inputs.config }}
          config-from: ${{ inputs.config-from }}
          paths: ${{ inputs.paths }}
          fail-on: ${{ inputs.fail-on }}
          name: ${{ inputs.name }}
          audit-issue: ${{ inputs.audit-issue }}
