name: CI
on: [push, pull_request]
permissions:
  contents: read
jobs:
  ci:
    runs-on: ubuntu-latest
    # The formatters' output differs between versions, so the system is pinned.
    container: debian:12
    timeout-minutes: 60
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates git make
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run
      - if: always()
        run: cat results/summary.md >> "$GITHUB_STEP_SUMMARY"
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: report
          path: results/report.html
  macos:
    runs-on: macos-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: make deps
      - run: make -j3 all test-unit check bench
      - run: make install PREFIX="$RUNNER_TEMP/usr"
      - name: A program, a plug-in and a trace
        run: |
          cc -shared -fPIC -Iinclude examples/solver_plugin.c -o build/flood.so
          build/pathrace hunt --moves grid4 --cases 2000 --plugin build/flood.so \
            --program 'mine=python3 examples/solver.py'
          build/pathrace solve --from a1 --to h8 --trace build/steps.html
