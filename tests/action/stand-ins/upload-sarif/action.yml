name: upload-sarif
description: Keeps the file that code scanning would get
inputs: { sarif_file: {} }
runs:
  using: composite
  steps:
    - shell: bash
      env: { FILE: "${{ inputs.sarif_file }}" }
      run: cp "$FILE" "$UPLOADS/scanned.sarif"
