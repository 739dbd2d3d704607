name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:
permissions:
  contents: read

jobs:
  # A course's fork changes only its course, so it needs none of the long jobs.
  course:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: pip install --editable .
      - run: python py/tools/check_course.py

  test:
    if: ${{ !github.event.repository.fork || github.event_name == 'workflow_dispatch' }}
    strategy:
      fail-fast: false
      matrix:
        script: [run, wide]
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v3
      # Ubuntu would otherwise refuse bubblewrap its namespaces.
      - run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: bash .ci/${{ matrix.script }}

  command-line:
    if: ${{ !github.event.repository.fork || github.event_name == 'workflow_dispatch' }}
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      PYTHONUTF8: "1"
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: pip install --editable ".[dev]"
      - run: mazetrace build site
      - run: >-
          pytest tests/unit/test_running.py tests/unit/test_solvers.py tests/unit/test_checker.py
          tests/unit/test_gradebooks.py tests/unit/test_grading.py -k "not autograder"
