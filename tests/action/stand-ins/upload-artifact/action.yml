name: upload-artifact
description: Copies the files into a folder, and refuses a relative path as the real one does
inputs: { name: {}, path: {}, include-hidden-files: {}, overwrite: {} }
runs:
  using: composite
  steps:
    - shell: bash
      env: { NAME: "${{ inputs.name }}", FILES: "${{ inputs.path }}" }
      run: |
        if [[ "$FILES" == */../* || "$FILES" == */./* ]]; then exit 1; fi
        mkdir -p "$UPLOADS/$NAME"
        cp $FILES "$UPLOADS/$NAME"
