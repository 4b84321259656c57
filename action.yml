name: remnic-ci
description: Guard the architecture card, decision records and STATE.md on each pull request
branding:
  icon: book-open
  color: blue

inputs:
  token:
    description: Fetches the base and keeps the comment
    default: ${{ github.token }}
  comment:
    description: auto (when there is something to say), always or never
    default: auto
  comment-key:
    description: Keep a separate comment and artifact (remnic-report-KEY) under this name; set it in a matrix
    default: ""
  fail-on:
    description: The mildest finding that fails (error, warning or never)
    default: error
  include-inherited:
    description: Also fail on findings that the base already had
    default: "false"
  base:
    description: Compare with this branch, tag or commit, whatever the event
    default: ""
  out:
    description: Where the artifacts go, also outside the checkout; by default remnic-report in the repository's root
    default: ""
  from-report:
    description: On workflow_run, only comment, from the artifact downloaded into this folder
    default: ""
  config:
    description: A configuration file other than .remnic-ci.toml or pyproject.toml
    default: ""
  working-directory:
    description: Where the repository is checked out
    default: "."
  upload-artifact:
    description: Upload the artifacts
    default: "true"
  site:
    description: Also write the web page, index.html, among the artifacts
    default: "false"
  symbols:
    description: Also install tree-sitter, for the native structural provider
    default: "false"
  python-path:
    description: A Python of version 3.10 or newer; by default the runner's
    default: ""

outputs:
  ok:
    description: true if the check passed or is switched off; false if it failed or could not run
    value: ${{ steps.check.outputs.ok }}
  errors:
    description: How many errors count
    value: ${{ steps.check.outputs.errors }}
  warnings:
    description: How many warnings count
    value: ${{ steps.check.outputs.warnings }}
  card-changed:
    description: true if the architecture's structure changed
    value: ${{ steps.check.outputs.card-changed }}
  failure:
    description: Why the check could not run; empty if it ran
    value: ${{ steps.check.outputs.failure }}
  report-dir:
    description: The folder that holds the artifacts and report.sarif; empty if there are none
    value: ${{ steps.check.outputs.report-dir }}

runs:
  using: composite
  steps:
    - name: Check
      id: check
      shell: bash
      # Without -I, a venv.py or pip.py in the pull request would run.
      run: '"$REMNIC_PYTHON" -I "$GITHUB_ACTION_PATH/action/launch.py"'
      env:
        REMNIC_PYTHON: ${{ inputs.python-path || (runner.os == 'Windows' && 'python' || 'python3') }}
        GITHUB_TOKEN: ${{ inputs.token }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_COMMENT_KEY: ${{ inputs.comment-key }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_INCLUDE_INHERITED: ${{ inputs.include-inherited }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_OUT: ${{ inputs.out }}
        INPUT_FROM_REPORT: ${{ inputs.from-report }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_WORKING_DIRECTORY: ${{ inputs.working-directory }}
        INPUT_SITE: ${{ inputs.site }}
        INPUT_SYMBOLS: ${{ inputs.symbols }}

    - name: Upload the artifacts
      # Runs after a failed check too. The upload does not work on GitHub Enterprise Server.
      if: >-
        !cancelled() && inputs.upload-artifact == 'true' && steps.check.outputs.report-dir != ''
        && !endsWith(github.api_url, '/api/v3')
      continue-on-error: true
      uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
      with:
        name: ${{ steps.check.outputs.artifact-name }}
        path: |
          ${{ steps.check.outputs.report-dir }}/report.json
          ${{ steps.check.outputs.report-dir }}/report.md
          ${{ steps.check.outputs.report-dir }}/report.sarif
          ${{ steps.check.outputs.report-dir }}/card.md
          ${{ steps.check.outputs.report-dir }}/card-diff.md
          ${{ steps.check.outputs.report-dir }}/decisions.md
          ${{ inputs.site == 'true' && format('{0}/index.html', steps.check.outputs.report-dir) || '' }}
        include-hidden-files: true
        overwrite: true
