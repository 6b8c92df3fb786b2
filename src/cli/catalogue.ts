import type { KeysUnder } from '../core/base/i18n/translate.ts'
import type { Command } from './cli.ts'
import type { HELP } from './i18n/help.ts'
import type { OptionName } from './options.ts'

export interface Entry {
  /** The words after `tacit`. */
  path: KeysUnder<'about.', keyof typeof HELP>
  /** In Commander's notation. */
  args?: string
  options?: OptionName[]
  /** Each follows `tacit <path>`. */
  examples: string[]
  load(): Promise<Command>
}

export type Group = 'see' | 'steer' | 'learn' | 'setUp'

const from =
  <Module extends Record<Key, Command>, Key extends string>(module: () => Promise<Module>, key: Key) =>
  async (): Promise<Command> =>
    (await module())[key]

/* oxlint-disable typescript/explicit-function-return-type -- each is its module's type */
const check = () => import('./commands/check.ts')
const completion = () => import('./commands/completion.ts')
const config = () => import('./commands/config.ts')
const conversations = () => import('./commands/conversations.ts')
const data = () => import('./commands/data.ts')
const directives = () => import('./commands/directives.ts')
const doctor = () => import('./commands/doctor.ts')
const explain = () => import('./commands/explain.ts')
const filters = () => import('./commands/filters.ts')
const inbox = () => import('./commands/inbox.ts')
const install = () => import('./commands/install.ts')
const learn = () => import('./commands/learn.ts')
const listen = () => import('./commands/listen.ts')
const overview = () => import('./commands/overview.ts')
const pricing = () => import('./commands/pricing.ts')
const reports = () => import('./commands/reports.ts')
const scan = () => import('./commands/scan.ts')
const transfer = () => import('./commands/transfer.ts')
const usage = () => import('./commands/usage.ts')
/* oxlint-enable typescript/explicit-function-return-type */

export const status = from(overview, 'status')

const FILTERS: OptionName[] = ['search', 'scope', 'onlyGlobal', 'workspace', 'csv']

const SELECTION: OptionName[] = [
  'range',
  'since',
  'until',
  'type',
  'status',
  'model',
  'workspace',
  'session',
  'csv',
]

/** The commands that `tacit --help` lists, in its order. */
// prettier-ignore
export const EVERYDAY: Entry['path'][] = ['status', 'tui', 'directives', 'inbox', 'why', 'undo', 'weekly', 'listen', 'usage', 'config', 'install', 'doctor']

/** Every command. The parser, the help and the shell completions are all made from this. */
// prettier-ignore
export const CATALOGUE: Record<Group, Entry[]> = {
  see: [
    { path: 'status', examples: ['', '--json'], load: status },
    { path: 'tui', examples: [''], load: from(overview, 'tui') },
    { path: 'scan', options: ['csv'], examples: ['', '--json'], load: from(scan, 'scan') },
    { path: 'weekly', options: ['markdown'], examples: ['', '--markdown > week.md'], load: from(overview, 'weekly') },
    { path: 'stats', options: ['window', 'csv'], examples: ['', '--window 50'], load: from(overview, 'stats') },
    { path: 'reports', options: ['rows', 'csv'], examples: ['', 'show 3f9c1a7e 2'], load: from(reports, 'list') },
    { path: 'reports list', options: ['rows', 'csv'], examples: ['--limit 10', '--csv'], load: from(reports, 'list') },
    { path: 'reports show', args: '<conversation> [turn]', examples: ['3f9c1a7e 2', 'last'], load: from(reports, 'show') },
    { path: 'reports clear', examples: ['--yes'], load: from(reports, 'clear') },
    { path: 'usage', options: ['by', ...SELECTION], examples: ['--range 7d', '--by model --csv', '--since 2026-09-01 --until 2026-09-30'], load: from(usage, 'totals') },
    { path: 'usage runs', options: [...SELECTION, 'page', 'pageSize'], examples: ['--status failed', '--type improve --page 2'], load: from(usage, 'runs') },
    { path: 'usage run', args: '<id>', examples: ['umtif3k2a1x-0'], load: from(usage, 'run') },
    { path: 'usage clear', examples: ['--yes'], load: from(usage, 'clear') },
    { path: 'pricing', options: ['at', 'csv'], examples: ['', '--at 2026-10-12T02:00Z'], load: from(pricing, 'pricing') },
  ],
  steer: [
    { path: 'directives', options: FILTERS, examples: ['', 'add "Use pnpm, never npm."'], load: from(directives, 'list') },
    { path: 'directives list', options: FILTERS, examples: ['--workspace .', '--search pnpm', '--scope ~/code/api', '--global', '--json'], load: from(directives, 'list') },
    { path: 'directives add', args: '<text...>', options: ['workspace', 'lastDay', 'onBranch'], examples: ['"Use pnpm, never npm."', '--workspace . --until 2027-03-01 "Staging is down."', '--workspace . - < rules.txt'], load: from(directives, 'add') },
    { path: 'directives edit', args: '<id> [text...]', options: ['lastDay', 'onBranch'], examples: ['dmtif "Use pnpm for every install."', "dmtif --branch 'hotfix/*'", 'dmtif --until none'], load: from(directives, 'edit') },
    { path: 'directives enable', args: '<id>', examples: ['dmtif'], load: from(directives, 'enable') },
    { path: 'directives disable', args: '<id>', examples: ['dmtif'], load: from(directives, 'disable') },
    { path: 'directives rescope', args: '<id> [dir]', options: ['workspace', 'global'], examples: ['dmtif ~/code/api', 'dmtif --global'], load: from(directives, 'rescope') },
    { path: 'directives remove', args: '<id>', examples: ['dmtif --yes'], load: from(directives, 'remove') },
    { path: 'directives start-trial', args: '<id>', examples: ['dmtif'], load: from(directives, 'startTrial') },
    { path: 'directives check', args: '<id>', options: ['command', 'with', 'unless', 'path', 'existing', 'unread', 'text', 'in', 'after', 'run', 'checkBranch', 'judge', 'arm', 'watch', 'auto', 'clear', 'try', 'backtest'], examples: ["dmtif --command 'npm install' --command 'npm i'", "dmtif --command 'git commit' --branch main", "dmtif --path 'db/migrations/**' --existing --arm", "dmtif --read '**/.env'", "dmtif --text ':\\s*any\\b' --in '**/*.ts'", "dmtif --after 'src/**' --run 'pnpm test'", "dmtif --try 'sudo npm i zod'", 'dmtif --backtest'], load: from(check, 'check') },
    { path: 'directives test', args: '<id>', options: ['stop'], examples: ['dmtif', 'dmtif --stop'], load: from(directives, 'test') },
    { path: 'directives history', args: '[id]', options: ['rows', 'csv'], examples: ['', 'dmtif'], load: from(directives, 'history') },
    { path: 'directives review', options: ['workspace'], examples: ['', '--workspace ~/code/api --yes'], load: from(inbox, 'review') },
    { path: 'directives share', args: '<ids...>', options: ['withGlobal'], examples: ['dmtif', 'dmtif dmtk2'], load: from(transfer, 'share') },
    { path: 'directives unshare', args: '<ids...>', examples: ['dmtif'], load: from(transfer, 'unshare') },
    { path: 'directives export', args: '[file]', options: ['agentsMd', 'withGlobal', 'workspaceOnly', 'sync', 'dryRun'], examples: ['> directives.json', '--agents-md CLAUDE.md --sync', '--agents-md docs/AGENTS.md --dry-run'], load: from(transfer, 'exportAll') },
    { path: 'directives import', args: '<file>', options: ['workspace', 'skip', 'pick', 'read', 'dryRun'], examples: ['directives.json', 'rules.md --dry-run', 'AGENTS.md --read'], load: from(transfer, 'importFile') },
    { path: 'inbox', options: ['workspace', 'page', 'pageSize', 'csv'], examples: ['', 'keep n3', 'dismiss n4 n5'], load: from(inbox, 'list') },
    { path: 'inbox list', options: ['workspace', 'page', 'pageSize', 'csv'], examples: ['--workspace .', '--json'], load: from(inbox, 'list') },
    { path: 'inbox keep', args: '<item> [text...]', options: ['workspace', 'global'], examples: ['n3', 'n3 --global', 'n3 "Never edit the seed files."'], load: from(inbox, 'keep') },
    { path: 'inbox keep-all', examples: [''], load: from(listen, 'keepAll') },
    { path: 'inbox dismiss', args: '[items...]', options: ['all', 'workspace'], examples: ['n4 n5', '--all', '--all --workspace ~/code/old'], load: from(inbox, 'dismiss') },
    { path: 'undo', args: '[change]', examples: ['', 'c12'], load: from(directives, 'undo') },
    { path: 'receipt', args: '<id>', examples: ['dmtif'], load: from(explain, 'receipt') },
    { path: 'why', args: '<what...>', examples: ['pnpm', 'dmtif', 'last', '3f9c1a7e 4'], load: from(explain, 'why') },
    { path: 'steering', options: ['workspace', 'session'], examples: ['', '--workspace .', '--session last'], load: from(explain, 'steering') },
    { path: 'conversations', options: ['rows', 'csv'], examples: ['--limit 5'], load: from(conversations, 'list') },
    { path: 'turns', args: '[conversation]', options: ['csv'], examples: ['', '3f9c1a7e'], load: from(conversations, 'turns') },
    { path: 'mark', args: '<conversation> [turn]', options: ['note'], examples: ['last --note "It edited the wrong file."', '3f9c1a7e 4'], load: from(conversations, 'mark') },
    { path: 'unmark', args: '<conversation> [turn]', options: ['reset'], examples: ['3f9c1a7e 4', '3f9c1a7e 4 --reset'], load: from(conversations, 'unmark') },
    { path: 'forget', options: ['session', 'workspace', 'directive', 'withDirectives'], examples: ['--session 3f9c1a7e', '--workspace ~/code/client --with-directives --yes', '--directive dmtif'], load: from(data, 'forget') },
  ],
  learn: [
    { path: 'listen', options: ['from', 'since', 'workspace', 'dryRun'], examples: ['--dry-run', '--from claude-code --since 2026-09-01', '--from ~/code/shop'], load: from(listen, 'listen') },
    { path: 'bootstrap-preview', options: ['turns', 'session'], examples: ['--limit 50'], load: from(learn, 'preview') },
    { path: 'bootstrap', options: ['turns', 'session'], examples: ['', '--limit 50 --yes'], load: from(learn, 'bootstrap') },
    { path: 'analyze', args: '<conversation> [turns...]', options: ['force'], examples: ['last', '3f9c1a7e 2 5 --force'], load: from(learn, 'analyze') },
    { path: 'learn', examples: [''], load: from(learn, 'learn') },
    { path: 'improve', args: '[draft...]', options: ['session', 'workspace'], examples: ['"fix the login bug"', '- < draft.txt'], load: from(learn, 'improve') },
  ],
  setUp: [
    { path: 'install', args: '[profiles...]', options: ['agent', 'dsh'], examples: ['', 'web headless', '--agent claude-code --agent codex', '--yes --dsh ~/tools/dsh'], load: from(install, 'install') },
    { path: 'uninstall', args: '[profiles...]', options: ['agent', 'dsh'], examples: ['', 'headless', '--agent codex'], load: from(install, 'uninstall') },
    { path: 'config', options: ['csv'], examples: ['', 'set costLimitDailyUsd 0.5'], load: from(config, 'list') },
    { path: 'config list', options: ['csv'], examples: ['', '--profile headless'], load: from(config, 'list') },
    { path: 'config get', args: '<key>', examples: ['model'], load: from(config, 'get') },
    { path: 'config set', args: '<key> <value...>', examples: ['costLimitDailyUsd 0.5', 'excludedWorkspaces ~/code/client ~/notes'], load: from(config, 'set') },
    { path: 'config unset', args: '<key>', examples: ['model'], load: from(config, 'unset') },
    { path: 'exclude', args: '[dir...]', examples: ['', '.', '~/code/client ~/notes'], load: from(config, 'exclude') },
    { path: 'unexclude', args: '<dir...>', examples: ['~/notes'], load: from(config, 'unexclude') },
    { path: 'move-workspace', args: '<from> <to>', examples: ['~/code/shop ~/code/store'], load: from(config, 'move') },
    { path: 'pause', examples: [''], load: from(config, 'pause') },
    { path: 'resume', examples: [''], load: from(config, 'resume') },
    { path: 'classify', args: '[text...]', options: ['previous'], examples: ['"It is still failing"', '--json < messages.jsonl'], load: from(filters, 'classifyText') },
    { path: 'redact', examples: ['< build.log'], load: from(filters, 'redactStdin') },
    { path: 'backup', args: '[folder]', examples: ['', '~/tacit-copy'], load: from(data, 'backup') },
    { path: 'restore', args: '<folder>', examples: ['~/tacit-copy', '~/tacit-copy --yes'], load: from(data, 'restore') },
    { path: 'doctor', options: ['report'], examples: ['', '--report'], load: from(doctor, 'doctor') },
    { path: 'check-install', args: '<profile>', examples: ['web', '~/.dsh/profiles/web'], load: from(doctor, 'checkInstall') },
    { path: 'completion', args: '<shell>', examples: ['bash >> ~/.bashrc', 'zsh > "${fpath[1]}/_tacit"', 'fish > ~/.config/fish/completions/tacit.fish'], load: from(completion, 'completion') },
  ],
}
