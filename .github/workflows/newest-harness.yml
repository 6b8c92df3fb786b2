name: Newest harness

on:
  schedule:
    - cron: '17 5 * * 1'
  workflow_dispatch:

permissions:
  contents: read

jobs:
  newest:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: npm run build
      - name: Install the newest harness, without the pins of the tested one
        run: |
          mkdir "$RUNNER_TEMP/harness" && cd "$RUNNER_TEMP/harness"
          echo '{"private": true}' > package.json
          echo 'dangerouslyAllowAllBuilds: true' > pnpm-workspace.yaml
          "$GITHUB_WORKSPACE/node_modules/.bin/pnpm" add @deepseek-ai/dsh@latest
          echo "TACIT_HARNESS=$PWD" >> "$GITHUB_ENV"
      - run: npm test -- --project e2e
