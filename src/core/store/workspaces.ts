import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, dirname, join, relative, resolve } from 'node:path'
import { orUndefined } from '../base/failure.ts'
import { baseName, paths } from '../base/paths.ts'

export function absolutePath(path: string): string {
  return paths.resolve(
    '.',
    path.replace(/^~(?=$|[/\\])/, () => homedir()),
  )
}

/** Absolute, with `..`, symbolic links and letter case resolved as far as the path exists. */
export function normalisePath(path: string): string {
  const absolute = absolutePath(path)
  if (existsSync(absolute)) return orUndefined(() => realpathSync.native(absolute)) ?? absolute
  const parent = dirname(absolute)
  return parent === absolute ? absolute : join(normalisePath(parent), basename(absolute))
}

export const isInside = paths.isInside

/** The checkout that holds `path`. A home folder kept in git does not count. */
export function checkoutOf(path: string): string | undefined {
  if (path === dirname(path) || paths.isSame(path, homedir())) return undefined
  return existsSync(join(path, '.git')) ? path : checkoutOf(dirname(path))
}

/** Git's own folder for a checkout. In a worktree or a submodule, `.git` is a file that names it. */
function gitFolderOf(checkout: string): string {
  const link = join(checkout, '.git')
  return statSync(link).isFile()
    ? resolve(checkout, readFileSync(link, 'utf8').replace('gitdir:', '').trim())
    : link
}

/** The branch that the first checkout after `time` left. Git's reflog has whole seconds. */
function branchLeftAfter(gitFolder: string, time: number): string | undefined {
  const reflog = join(gitFolder, 'logs', 'HEAD')
  const text = existsSync(reflog) ? readFileSync(reflog, 'utf8') : ''
  const moves = text.matchAll(/ (\d+) [-+]\d{4}\tcheckout: moving from (\S+)/g)
  return [...moves].find(([, seconds]) => Number(seconds) >= Math.floor(time / 1000))?.[2]
}

/** Now, or at an earlier `time`. Read from `.git`, with no command run. Empty outside a checkout, and on a detached head. */
export function branchAt(path: string, time?: number): string {
  const checkout = path && checkoutOf(normalisePath(path))
  try {
    const head = checkout ? readFileSync(join(gitFolderOf(checkout), 'HEAD'), 'utf8') : ''
    const earlier = checkout && time ? branchLeftAfter(gitFolderOf(checkout), time) : undefined
    return earlier ?? /^ref: refs\/heads\/(\S+)/.exec(head)?.[1] ?? ''
  } catch {
    return ''
  }
}

/** For a git worktree, the checkout that it was made from. */
function mainCheckoutOf(checkout: string): string {
  const gitFolder = orUndefined(() => gitFolderOf(checkout))
  if (!gitFolder || basename(dirname(gitFolder)) !== 'worktrees') return checkout
  const common = dirname(dirname(gitFolder))
  return normalisePath(basename(common) === '.git' ? dirname(common) : common)
}

/** One name for a folder: normalised, and moved from a git worktree to the same place in its main checkout. */
export function canonicalPath(path: string): string {
  const real = normalisePath(path)
  const checkout = checkoutOf(real)
  return checkout ? join(mainCheckoutOf(checkout), relative(checkout, real)) : real
}

/** The paths by which a folder can be inside a workspace: its own, and its canonical one. */
export function placesOf(path: string): string[] {
  return [...new Set([normalisePath(path), canonicalPath(path)])]
}

/** The workspace of a conversation's folder: the innermost known one around it, else its checkout, else itself. */
export function workspaceOf(cwd: string, known: readonly string[] = []): string {
  const path = canonicalPath(cwd)
  const around = [...known.filter((folder) => isInside(path, folder)), checkoutOf(path) ?? '']
  return around.toSorted((a, b) => b.length - a.length)[0] || path
}

/** The folders that are inside no other. The home folder and its parents are too broad to be workspaces. */
export function outermost(workedIn: readonly string[]): string[] {
  const spellings = new Map(workedIn.map((path) => [paths.keyOf(path), path]))
  const keys = [...spellings.keys()].filter((key) => key && !isInside(homedir(), key))
  return keys
    .filter((key) => !keys.some((other) => other !== key && key.startsWith(other)))
    .flatMap((key) => spellings.get(key) ?? [])
}

/**
 * A label for each path, for the user: its folder's name, with as many parent folders as it takes to tell it from
 * the others (`work/app`, `play/app`). A label is always the end of its own path, so two can never swap.
 */
export function labelWorkspaces(folders: Iterable<string>): Map<string, string> {
  const all = [...new Set(folders)]
  const endingsOf = (path: string): string[] => {
    const names = path.split(/[/\\]/).filter(Boolean)
    return names.map((_, depth) => names.slice(-1 - depth).join('/'))
  }
  const uses = Map.groupBy(all.flatMap(endingsOf), (ending) => ending)
  return new Map(
    all.map((path) => [path, endingsOf(path).find((end) => uses.get(end)?.length === 1) ?? path]),
  )
}

/** A name for each path, for the model, which is told no parent folder. Folders with the same name are numbered. */
export function numberWorkspaces(folders: Iterable<string>): Map<string, string> {
  const labels = new Map<string, string>()
  for (const path of new Set(folders)) {
    const taken = new Set(labels.values())
    let label = baseName(path) || 'root'
    for (let n = 2; taken.has(label); n++) label = `${baseName(path)} (${n})`
    labels.set(path, label)
  }
  return labels
}
