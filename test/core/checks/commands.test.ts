import { describe, expect, test } from 'vitest'
import { breaks, findings, lines } from './support.ts'

const NPM = { commands: ['npm install', 'npm i'] }

const MATCHES = lines(String.raw`
npm install
npm i zod
npm   install   --save-dev vitest
npm --prefix web install
cd web && CI=1 npm install zod
/usr/local/bin/npm install
./node_modules/.bin/npm install
"npm" 'install'
n\pm ins"tall"
npm $'install'
npm \⏎  install
sudo npm install
sudo -u deploy -H npm install
sudo -Eu deploy FOO=1 npm install
sudo --user=deploy -- npm install
env CI=1 npm install
env -i -u HOME PATH=/bin npm install
env -S 'npm install'
timeout 60 npm install
timeout -k 5 --signal=KILL 2m npm install
nice -n 10 nohup npm install &
time npm install
command npm install
exec npm install
echo zod | xargs npm install
xargs -n 1 -I {} npm install {} < packages.txt
npx npm install
npx -y npm@10 install
npx -p node@22 -c 'npm install'
corepack npm install
pnpm exec npm install
bash -c 'npm install'
sh -ec "cd web; npm install"
bash -o pipefail -lc 'npm install | tail'
sudo bash -c "env A=1 sh -c 'npm install'"
bash <<'EOF'⏎npm install⏎EOF
echo 'npm install' | sh
eval "npm install"
$(npm install)
echo "result: $(npm install 2>&1)"
OUT=$(npm install)
diff <(npm install) old.txt
cat <<EOF⏎$(npm install)⏎EOF
(cd web; npm install)
{ npm install; } > log.txt
npm install 2>&1 | tail -5
test -d node_modules || npm install
! npm install
if [ -f package.json ]; then npm install; fi
if npm install; then echo ok; fi
for d in web api; do (cd $d && npm install); done
while read name; do npm install "$name"; done < list
until npm install; do sleep 1; done
case $os in linux) npm install;; esac
setup() { npm install; }; setup
PM=npm; $PM install
export CMD="npm install"; $CMD
for pm in yarn npm; do $pm install; done
find . -name package.json -execdir npm install \;
git pull⏎npm install # after a pull
cmd /c npm install
retry() { n=$1; shift; "$@" || "$@"; }; retry 2 npm install
bash -s -- web <<EOF⏎npm install⏎EOF
git commit -m "$(cat <<'EOF'⏎Don't (ever⏎EOF⏎)" && npm install
npm install && echo "unclosed
`).concat('echo `npm install`')

const NEAR_MISSES = lines(String.raw`
pnpm install
cnpm install
npm-check install
npmx install
npm
npm ci
npm init -y
npm uninstall zod
npm run install:all
npm install-test
npm info zod
npm view zod --json
npm "install zod"
install npm
yarn install
pip install npm
brew install npm
apt-get install -y npm
pnpm install npm
pnpm i -g npm
npm ls; pnpm install
npm -v && make install
npm ls | grep install
npm test > install
npm test # then npm install
# npm install
echo npm install
echo "npm install"
echo 'a; npm install'
echo '$(npm install)'
echo "\$(npm install)"
echo a \&\& npm install
printf '%s\n' "npm install" >> README.md
grep 'npm install' README.md
rg -n npm install docs
sed -i 's/npm install/pnpm install/' README.md
git commit -m "Replace npm install"
git commit -m "$(cat <<'EOF'⏎npm install is gone⏎EOF⏎)"
cat <<EOF⏎npm install⏎EOF
cat > setup.sh <<'EOF'⏎$(npm install)⏎EOF
cat <<< 'npm install'
python3 <<EOF⏎npm install⏎EOF
bash setup.sh <<EOF⏎npm install⏎EOF
bash -c 'echo npm install'
bash -c 'pnpm install' npm install
bash -n -c 'npm install'
bash setup.sh npm install
command -v npm install
which npm install
man npm install
sudo -u npm install -d /opt/app
sudo -l npm install
sudo pnpm install
env NOTE='npm install' pnpm test
env -u npm install a b
timeout 5 echo npm install
xargs echo npm install
xargs -I npm install npm /opt
npx pnpm install
npx -p npm install-peerdeps
NOTE="npm install"
PM=pnpm; $PM install
(PM=npm); $PM install
alias setup='npm install'
setup() { npm install; }
for word in npm install; do echo $word; done
[[ $line == "npm install" ]]
find . -name npm -o -name install
node -e "console.log('npm install')"
say() { echo "$@"; }; say npm install
run() { shift; "$@"; }; run npm install
gh pr create --body "$(cat <<'EOF'⏎1) Don't run⏎npm install⏎EOF⏎)"
`)

describe('in Bash', () => {
  test('the table is large, and at least half of it is near misses', () => {
    expect(new Set([...MATCHES, ...NEAR_MISSES]).size).toBeGreaterThanOrEqual(100)
    expect(NEAR_MISSES.length).toBeGreaterThanOrEqual(MATCHES.length)
  })
  test.each(MATCHES)('matches %s', (command) => expect(breaks(NPM, 'bash', { command })).toBe(true))
  test.each(NEAR_MISSES)('passes %s', (command) => expect(breaks(NPM, 'bash', { command })).toBe(false))

  test.each([
    ['git push --force', 'git -C web push origin main --force', true],
    ['git push --force', 'git push --force-with-lease', false],
    ['git push --force-with-lease', 'git push --force-with-lease=main:abc', true],
    ['git push origin main', 'git push main origin', false],
    ['git commit --no-verify', 'git commit -m "skip --no-verify"', false],
    ['git commit -m "work in progress"', "git commit -m 'work in progress'", true],
    ['git push', 'git stash push -m wip', false],
    ['git push', 'git -C web log --grep push', false],
    ['git stash push', 'git stash push -m wip', true],
    ['git add', 'git worktree add ../next', false],
    ['git push -f', 'git -C web push -uf origin main', true],
    ['git commit -n', 'git commit -anm wip', true],
    ['git branch -D', 'git branch -d old', false],
    ['rm -rf', 'rm -fr build', true],
    ['rm -rf', 'rm -r -v -f build', true],
    ['rm -rf', 'rm -f a.txt', false],
    ['rm -rf', 'rm -r -- -f', false],
    ['find -delete', 'find . -depth -ls', false],
    ['npm install', 'cd web\r\nnpm install\r\n', true],
    ['pip install', 'python -u -m pip install flask', true],
    ['pip install', 'python tool.py -m pip install', false],
    ['git add .', 'git add ./src', false],
    ["git add '*'", 'git add *', true],
    ['docker build', 'docker exec web npm run build', false],
    ['docker build', 'docker --context remote build .', true],
    ['docker compose up', 'docker compose -f dev.yml up -d', true],
    ['docker compose up', 'docker compose exec web migrate up', false],
    ['kubectl delete', 'kubectl -n prod delete pod x', true],
    ['kubectl delete', 'kubectl auth can-i delete pods', false],
    ['kubectl delete', 'kubectl --namespace=prod explain delete', false],
    ['gh pr merge', 'gh pr comment 7 --body merge', false],
    ['git push', 'git --paginate log push', false],
    ['npm ci', 'npm run ci', false],
    ['npm ci', 'npm --silent run ci', false],
    ['npm run ci', 'npm ci', false],
    ['npm run ci', 'npm run -s ci', true],
    ['npm run', 'npm run build', true],
    ['pnpm test', 'pnpm --filter web run test', true],
    ['pnpm run test', 'pnpm test', true],
    ['pnpm test', 'pnpm -r build test', false],
    ['pnpm test', 'pnpm -r run build test', false],
    ['pnpm test', 'pnpm --filter test build', false],
    ['pnpm test', 'pnpm -r --parallel -C web test', true],
    ['pnpm test', 'pnpm run --filter web test', true],
    ['pnpm test', 'pnpm --filter run build test', false],
    ['npm test', 'npm -w web test', true],
    ['npm test', 'npm -g view test', false],
    ['yarn test', 'yarn --silent why test', false],
    ['cargo test', 'cargo -q new test', false],
    ['docker build', 'docker -D logs build', false],
    ['npm test', 'npm t', true],
    ['npm t', 'npm run-script test', true],
    ['pnpm test', 'pnpm -r tst', true],
    ['npm test', 'npm run t', false],
    ['npm run t', 'npm t', false],
    ['npm run t', 'npm run t', true],
    ['yarn test', 'yarn workspace web test', true],
    ['cargo clippy', 'cargo +nightly clippy', true],
    ['make deploy', 'make build deploy', true],
    ['rm notes', 'rm draft notes', true],
    ['kubectl --context prod', 'kubectl get pods --context=prod', true],
    ['kubectl --context=prod', 'kubectl --context prod get pods', true],
    ['kubectl --context prod', 'kubectl --context dev -n prod get pods', false],
    ['git push --force main', 'git push --force origin main', true],
    ['npm install', 'npm install --help', false],
    ['git push', 'git push --dry-run', false],
    ['kubectl apply', 'kubectl apply -f a.yml --dry-run=client', false],
    ['kubectl apply', 'kubectl apply -f a.yml --dry-run=none', true],
    ['npm publish --dry-run', 'npm publish --dry-run', true],
    ['sudo', 'cd /; sudo ls', true],
    ['npx', 'npx tsc', true],
    ['./scripts/deploy.sh', 'scripts/deploy.sh --now', true],
    ['pip install', 'python3.12 -m pip install flask', true],
    ['pip install', 'uv pip install flask', false],
    ['python', 'uv run python main.py', false],
    ['uv run', 'uv run python main.py', true],
    ['constructor', 'toString; __proto__', false],
  ])('%s against %s is %s', (pattern, command, expected) =>
    expect(breaks({ commands: [pattern] }, 'bash', { command })).toBe(expected),
  )

  test('a match names the simple command, not the whole line', () => {
    const { matches } = findings(NPM, 'bash', { command: 'cd web && sudo npm i "$name" | tail' })
    expect(matches).toEqual([{ id: 'd1', kind: 'command', what: 'npm i …' }])
  })
})
