import { readAction } from '../../../src/core/agents/dsh/actions.ts'
import { pathRules } from '../../../src/core/base/paths.ts'
import { compile } from '../../../src/core/checks/matching/compile.ts'
import { examine } from '../../../src/core/checks/matching/match.ts'
import { conditionsOf } from '../../../src/core/records/profile/check.ts'

export const LINUX = { rules: pathRules('linux'), cwd: '/code/app', home: '/home/me' }
export const WINDOWS = { rules: pathRules('win32'), cwd: 'C:\\Code\\App', home: 'C:\\Users\\me' }

export const compiled = (conditions, place = LINUX) => compile(conditionsOf(conditions), place)

/** What one tool call gives against one check. `disk` has the files' text by absolute path, and `branches` each checkout's branch. */
export function findings(
  conditions,
  tool,
  args,
  { place = LINUX, disk = {}, branches = {}, tick = () => {} } = {},
) {
  const action = readAction(tool, args)
  if (!action) return { matches: [], steps: [] }
  const check = { id: 'd1', compiled: compiled(conditions, place), roots: [place.cwd] }
  const files = {
    read: (path) => disk[path] ?? '',
    real: (path) => path,
    existed: (path, orFolder) =>
      path in disk || (orFolder && Object.keys(disk).some((each) => each.startsWith(`${path}/`))),
    branch: (path) => Object.entries(branches).findLast(([folder]) => path.startsWith(folder))?.[1] ?? '',
  }
  return examine([check], action, place, files, tick)
}

export const breaks = (...args: Parameters<typeof findings>) => findings(...args).matches.length > 0

/** One command on each line. `⏎` stands for a line break inside a command. */
export const lines = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => line.replaceAll('⏎', '\n'))
