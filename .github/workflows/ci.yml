name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

env:
  # Each job builds each crate once, so incremental state would only cost time.
  CARGO_INCREMENTAL: 0

jobs:
  lint:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ./.github/actions/setup
      - run: npm run lint -- --quick

  audit:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ./.github/actions/setup
      - run: npm run audit

  native:
    name: ${{ matrix.suite }} (${{ matrix.os }})
    strategy:
      fail-fast: false
      matrix:
        suite: [rust, cli]
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ./.github/actions/setup
        with:
          tools: 'false'
      - run: npm test -- ${{ matrix.suite }}
        shell: bash

  products:
    name: ${{ matrix.suites }}
    strategy:
      fail-fast: false
      matrix:
        # With `native`, these are all the suites of scripts/test.mjs.
        suites: [live, package playground compatibility, editors vscode, packaging]
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ./.github/actions/setup
        with:
          cache-name: ${{ github.job }}-${{ strategy.job-index }}
      # Ubuntu has no package of the extended support release, which the tests are run with on Debian.
      - if: contains(matrix.suites, 'playground')
        id: firefox
        uses: browser-actions/setup-firefox@v1
        with:
          firefox-version: latest-esr
      - run: npm test -- ${{ matrix.suites }}
        env:
          FIREFOX: ${{ steps.firefox.outputs.firefox-path }}

  action:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ./
        with:
          paths: examples/playground/webhook-without-rules
          strict: true
