name: Set up
description: Installs the pinned Rust and Node, and what the scripts need to install the other tools.

inputs:
  tools:
    description: Whether the job needs tools from conda-forge.
    default: 'true'
  cache-name:
    description: Jobs that install different tools need different names.
    default: ${{ github.job }}

runs:
  using: composite
  steps:
    - run: rustup toolchain install
      shell: bash
    - uses: actions/setup-node@v5
      with:
        node-version-file: .nvmrc
    - if: inputs.tools == 'true'
      uses: mamba-org/setup-micromamba@v2
    - if: inputs.tools == 'true'
      uses: actions/cache@v4
      with:
        path: .tools
        key: tools-${{ inputs.cache-name }}-${{ hashFiles('scripts/lib/tools.mjs', 'crates/wasm/Cargo.toml') }}
