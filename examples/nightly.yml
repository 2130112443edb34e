# A nightly build on GitHub Actions, for a project that `llm-ledger init` made.
# Copy it to .github/workflows/ there, and add the requirements.txt and fetch-data.sh that it runs.
# The job fails on a missing price, a bad row or a breach.
name: LLM ledger

on:
  schedule:
    - cron: "30 5 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"

      # One line that pins the ledger: git+<repository URL>@<commit>
      - run: pip install --requirement requirements.txt

      # Git does not hold data/. Your script fills it, with data/closed/ once you have closed a month.
      - run: ./fetch-data.sh data

      - run: llm-ledger build

      # Also after a failure: a breach still has its pages, and after an error the index says why
      # there are none. The pages name users, so keep the repository private.
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: llm-ledger
          path: output/
          retention-days: 30
