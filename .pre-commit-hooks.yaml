- id: remnic-ci
  name: remnic-ci
  description: Fail if this branch, with what is staged, damages a decision record or STATE.md
  entry: remnic-ci check --base auto --staged
  language: python
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0 # the first with that name for the stage
  # A deleted file is damage too, and pre-commit would not pass it.
  always_run: true
  pass_filenames: false
  # Otherwise a pass hides its output, which may say that nothing was compared.
  verbose: true
