name: fleet
on: pull_request
jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix: { shard: [1, 2, 3] }
    steps:
      - uses: actions/checkout@v4
      - run: npm ci && python3 -m venv .venv && .venv/bin/pip install ./MHS/sdk
      # Exit 5 is left for the merge to judge.
      - run: >-
          npx mhs-run fleet MHS/drivers/*/* --python .venv/bin/python --driver-tests
          --shard ${{ matrix.shard }}/3 --out-dir out || test $? = 5
      - uses: actions/upload-artifact@v4
        with: { name: "shard-${{ matrix.shard }}", path: out }
  merge:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with: { pattern: shard-*, path: shards }
      - run: npm ci
      - run: npx mhs-run fleet --merge shards/* --out-dir result --html result/index.html --markdown "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with: { name: fleet, path: result }
