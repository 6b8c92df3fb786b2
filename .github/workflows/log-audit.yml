name: Log audit

on:
  schedule:
    - cron: '43 6 * * 1'
  workflow_dispatch:

permissions:
  actions: read
  contents: read

jobs:
  audit:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - name: Fetch the logs of the last eight days
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          mkdir "$RUNNER_TEMP/logs"
          runs=$(gh run list --status completed --created ">=$(date -d '8 days ago' +%F)" --limit 500 --json databaseId --jq '.[].databaseId')
          for id in $runs; do
            gh run view "$id" --log > "$RUNNER_TEMP/logs/$id.log" || echo "::warning::Run $id has no log."
          done
      - run: node scripts/audit-logs.ts "$RUNNER_TEMP/logs"
