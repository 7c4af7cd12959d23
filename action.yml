name: cluster-preflight
description: Checks Ansible, GitOps and Kubernetes installer files against each other, and comments on the faulty lines.
branding:
  icon: check-circle
  color: blue

inputs:
  token:
    description: Token for posting results. Without write access, findings become workflow annotations.
    default: ${{ github.token }}
  paths:
    description: Files or folders to report on, one per line. The rest of the repository is still read for context.
  config:
    description: Configuration file, instead of .cluster-preflight.yml.
  fail-on:
    description: The least severe finding that fails the job (error, warning, notice or never).
    default: error
  installer:
    description: NAME@VERSION to check against, instead of the version that the repository shows. One per line.
  name:
    description: Names the check run and marks the comments. Give each job of a matrix its own name.
    default: cluster-preflight
  config-from:
    description: Whose configuration and ignore comments apply (head or base). With base, a pull request cannot loosen its own check.
    default: head
  scope:
    description: Which findings to report (new, all, or auto for new ones where the event has a base).
    default: auto
  review-comments:
    description: Comment on the faulty lines of a pull request.
    default: 'true'
  check-run:
    description: Create a check run with an annotation for each finding.
    default: 'true'
  summary-comment:
    description: Keep one comment with the plan and the findings outside the diff, if there is anything to report.
    default: 'true'
  resolve-threads:
    description: 'Resolve the thread of a comment once its finding is fixed. Needs contents: write.'
    default: 'false'
  audit-issue:
    description: 'On scheduled and manual runs, keep one tracking issue current. Needs issues: write.'
    default: 'false'
  sarif-file:
    description: Also write every finding, old and new, as SARIF 2.1.0 to this path.
  max-comments:
    description: The most review comments that are open at once. The other findings go to the summary comment.
    default: '25'
  repository:
    description: OWNER/NAME of the checked-out repository, where it is not the workflow's own. For auditing an organisation.
  report:
    description: Path of a JSON report made elsewhere, such as by a fork's pull request. The action posts it and checks nothing.

outputs:
  errors:
    description: The number of errors reported.
  warnings:
    description: The number of warnings reported.
  notices:
    description: The number of notices reported.
  report:
    description: The path of the JSON report.

runs:
  using: node24
  main: dist/action/index.js
