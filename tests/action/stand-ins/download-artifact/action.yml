name: download-artifact
description: Copies what was uploaded, and fails if nothing was
inputs: { name: {}, path: {}, run-id: {}, github-token: {} }
runs:
  using: composite
  steps:
    - shell: bash
      env: { NAME: "${{ inputs.name }}", FOLDER: "${{ inputs.path }}" }
      run: cp -r "$UPLOADS/$NAME" "$FOLDER"
