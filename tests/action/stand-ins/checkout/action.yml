name: checkout
description: Runs the git commands of actions/checkout against the stand-in remote
inputs:
  token: { default: "${{ github.token }}" }
  fetch-depth: { default: "1" }
  persist-credentials: { default: "true" }
runs:
  using: composite
  steps:
    - shell: bash
      run: python3 -I "$CHECKOUT_SCRIPT"
      env:
        INPUT_TOKEN: ${{ inputs.token }}
        INPUT_FETCH_DEPTH: ${{ inputs.fetch-depth }}
        INPUT_PERSIST_CREDENTIALS: ${{ inputs.persist-credentials }}
