- id: remnic-ci
  name: remnic-ci
  description: Fail if this branch damages a decision record or STATE.md
  entry: remnic-ci check --base auto
  language: python
  # A deleted file is damage too, and pre-commit would not pass it.
  always_run: true
  pass_filenames: false
