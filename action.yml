name: crdcheck
description: Check CRDs and Kubernetes manifests as the API server would, and annotate the lines that it would refuse.
branding: { icon: check-circle, color: blue }

inputs:
  paths:
    description: Files and folders to check, one on each line.
    default: .
  schemas:
    description: Files and folders of CRDs or OpenAPI documents, one on each line.
    default: ''
  catalogs:
    description: Where to look for the schemas of other kinds, one on each line. Each is a folder, a URL or `public`.
    default: ''
  render:
    description: Run the runner's kustomize and helm, and check their output.
    default: 'false'
  values:
    description: Values files for the charts that are rendered, one on each line.
    default: ''
  baseline:
    description: A file of errors to pass over, from `crdcheck check --write-baseline`.
    default: ''
  features:
    description: Features to turn on, one on each line.
    default: ''
  strict:
    description: Skip nothing, so that whatever kubectl would refuse is an error.
    default: 'false'
  sarif-file:
    description: Also write the results to this file, as SARIF.
    default: ''

runs:
  using: composite
  steps:
    - id: sources
      name: Identify this version
      shell: bash
      # Assigned first, so that a failure stops the job. An empty digest would share one cache among all versions.
      run: |
        digest=$("$GITHUB_ACTION_PATH/scripts/source-digest")
        echo "digest=$digest" >> "$GITHUB_OUTPUT"

    - id: cache
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/crdcheck
        key: crdcheck-${{ runner.os }}-${{ runner.arch }}-${{ steps.sources.outputs.digest }}

    - id: install
      name: Install crdcheck
      if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      env:
        # An action that is used by its path has no repository of its own.
        RELEASES: ${{ github.server_url }}/${{ github.action_repository || github.repository }}/releases/download
      run: |
        export CRDCHECK_RELEASES=${CRDCHECK_RELEASES:-$RELEASES}
        "$GITHUB_ACTION_PATH/scripts/install-binary" "$RUNNER_TEMP/crdcheck/bin"

    # Saved now: a cache is otherwise saved only when the job passes.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/crdcheck
        key: ${{ steps.cache.outputs.cache-primary-key }}

    - id: check
      name: Check
      shell: bash
      # Inputs reach the script as variables, so they are never read as shell code.
      env:
        PATHS: ${{ inputs.paths }}
        SCHEMAS: ${{ inputs.schemas }}
        CATALOGS: ${{ inputs.catalogs }}
        RENDER: ${{ inputs.render }}
        VALUES: ${{ inputs.values }}
        BASELINE: ${{ inputs.baseline }}
        FEATURES: ${{ inputs.features }}
        STRICT: ${{ inputs.strict }}
        SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        args=()
        add_lines() {
          while read -r line; do
            if [ -n "$line" ]; then args+=("$1$line"); fi
          done <<< "$2"
        }
        add_flag() {
          case "$2" in
            true) args+=("--$1") ;;
            false) ;;
            *) echo "::error::the input $1 must be true or false"; exit 2 ;;
          esac
        }
        add_lines --catalog= "$CATALOGS"
        add_lines --values= "$VALUES"
        add_lines --baseline= "$BASELINE"
        add_lines --schema= "$SCHEMAS"
        add_lines --feature= "$FEATURES"
        add_flag strict "$STRICT"
        add_flag render "$RENDER"
        args+=(--)
        add_lines '' "$PATHS"
        crdcheck="$RUNNER_TEMP/crdcheck/bin/crdcheck"
        if [ -n "$SARIF_FILE" ]; then
          "$crdcheck" check --format sarif "${args[@]}" > "$SARIF_FILE" || [ $? -eq 1 ]
        fi
        "$crdcheck" check --format github "${args[@]}"
