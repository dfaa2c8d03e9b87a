# The tests on Linux, macOS and Windows, installed from wheels alone. .ci/run has the full checks.
# This file passes actionlint, but has never been run.
name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.15"]
        include:
          - python: "3.11"
            extras: test,docx,scan
          - python: "3.15" # onnxruntime, which scan needs, has no wheel for it
            extras: test,docx
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install --only-binary ":all:" ".[${{ matrix.extras }}]"
      - run: python -m pytest -n auto -rs
