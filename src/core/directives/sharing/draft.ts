import { dirname } from 'node:path'
import { Failure } from '../../base/failure.ts'
import type { Tacit } from '../../context/tacit.ts'
import { editsOf } from '../../records/history.ts'
import { conditionsOf } from '../../records/profile/check.ts'
import { profileDamage, readProfile } from '../../records/profile/profile.ts'
import type { Directive } from '../../records/profile/schema.ts'
import {
  addExportedFile,
  exportedFiles,
  saveSharing,
  sharingSchema,
  storedSharing,
} from '../../records/rule-files.ts'
import type { Sharing } from '../../records/rule-files.ts'
import type { Transaction } from '../../store/store.ts'
import { badFile, writeUserFile } from '../../store/user-files.ts'
import { canonicalPath, checkoutOf, normalisePath } from '../../store/workspaces.ts'
import { currentCheck } from '../check-state.ts'
import { isSameScope, scopeFor } from '../scopes.ts'
import { Block, checksPathOf, hashOf, itemOf, readChecks, spellingsOf } from './files.ts'
import type { SharedCheck } from './files.ts'

/** A file in a git checkout, or a link to one, may be read by a team. Any other is the user's own. */
export const isTeamFile = (path: string): boolean =>
  [path, normalisePath(path)].some((each) => checkoutOf(dirname(each)) !== undefined)

export const hashOfCheck = (check: SharedCheck): string => hashOf(JSON.stringify(check))

/** Release 1.1.0 did not record its lines. They are those that are, or once were, the words of a directive here. */
function takenOver(tacit: Tacit, block: Block): Partial<Sharing> {
  const items = new Set(block.items)
  const earlier = editsOf(tacit).flatMap(({ before }) => before ?? [])
  const found = [...readProfile(tacit).directives, ...earlier].flatMap(({ id, text, workspace }) => {
    const item = spellingsOf(text).find((each) => items.delete(each))
    return item ? [{ id, hash: hashOf(item), workspace }] : []
  })
  return {
    exported: true,
    lines: Object.fromEntries(found.map(({ id, hash }) => [id, hash])),
    ours: found.map(({ hash }) => hash),
    unasked: found.flatMap(({ id, workspace }) => (workspace ? [] : [id])),
  }
}

/** A file in a new worktree starts from what is known of its main checkout's copy. */
export function sharingOf(tacit: Tacit, path: string, block: Block): Sharing {
  const all = storedSharing(tacit)
  const isOld = !all[path]?.lines && exportedFiles(tacit).includes(path)
  const known = all[path] ?? { ...all[canonicalPath(path)], sync: false, stamp: '' }
  return sharingSchema.parse({ ...known, ...(isOld && takenOver(tacit, block)) })
}

/** A rule file and its checks as they are about to be. Only what Tacit wrote, and nobody has changed since, can change. */
export class Draft {
  readonly path: string
  readonly block: Block
  readonly sharing: Sharing
  readonly isTeam: boolean
  readonly #saved: ReturnType<typeof readChecks>
  readonly #checks: SharedCheck[]

  constructor(tacit: Tacit, path: string) {
    // The block would lose every directive that cannot be read.
    const damage = profileDamage(tacit)
    if (damage) throw new Failure('damaged-profile', damage.file)
    this.path = path
    this.block = new Block(path)
    this.sharing = sharingOf(tacit, path, this.block)
    this.isTeam = isTeamFile(path)
    this.#saved = this.isTeam ? readChecks(path) : undefined
    if (this.isTeam && !this.#saved) throw badFile('bad-checks', checksPathOf(path))
    this.#checks = [...(this.#saved?.checks ?? [])]
  }

  /** The directives of which Tacit wrote a line or a check. */
  get ids(): string[] {
    return Object.keys({ ...this.sharing.lines, ...this.sharing.checks })
  }

  get checksChanged(): boolean {
    return JSON.stringify(this.#checks) !== JSON.stringify(this.#saved?.checks ?? [])
  }

  get changed(): boolean {
    return this.block.changed || this.checksChanged
  }

  /** Where the line is that Tacit wrote for the directive, or -1. */
  placeOf(id: string): number {
    return this.block.items.findIndex((item) => item && hashOf(item) === this.sharing.lines[id])
  }

  /** Brings a directive's line and check up to date, or with no directive takes them out. */
  put(id: string, directive?: Directive): void {
    const { block, sharing } = this
    const [at, old] = [this.placeOf(id), sharing.lines[id]]
    const wanted = directive && itemOf(directive.text)
    const item = block.items.some((other, index) => other === wanted && index !== at) ? undefined : wanted
    const hash = item === undefined ? [] : [hashOf(item)]
    block.put(at, item)
    sharing.seen =
      at < 0 ? [...sharing.seen, ...hash] : sharing.seen.flatMap((each) => (each === old ? hash : each))
    this.#record(sharing.lines, id, hash[0])
    if (this.isTeam) this.#putCheck(id, directive)
  }

  #putCheck(id: string, directive: Directive | undefined): void {
    const checks = this.#checks
    const at = checks.findIndex((each) => hashOfCheck(each) === this.sharing.checks[id])
    const isTaken = checks.some(({ rule }, index) => rule === directive?.text && index !== at)
    const check = directive && !isTaken ? this.#checkOf(directive) : undefined
    checks.splice(at < 0 ? checks.length : at, Number(at >= 0), ...(check ? [check] : []))
    this.#record(this.sharing.checks, id, check && hashOfCheck(check))
  }

  #checkOf(directive: Directive): SharedCheck | undefined {
    const { text, workspace } = directive
    const check = currentCheck(directive)
    if (!check) return undefined
    // A teammate's globs start at the file's folder, where those of a wider workspace would mean other files.
    const isWider = workspace && !isSameScope(workspace, scopeFor(dirname(this.path)))
    if (isWider && check.paths.length + check.in.length + check.after.length > 0) return undefined
    const given = Object.entries(conditionsOf(check)).filter(
      ([, value]) => !['""', '[]', 'false', undefined].includes(JSON.stringify(value)),
    )
    return { rule: text, ...Object.fromEntries(given) }
  }

  #record(hashes: Record<string, string>, id: string, hash: string | undefined): void {
    if (hash === undefined) return void Reflect.deleteProperty(hashes, id)
    hashes[id] = hash
    if (!this.sharing.ours.includes(hash)) this.sharing.ours.push(hash)
  }

  save(tacit: Tacit, tx: Transaction): void {
    const { path, block } = this
    const checks = this.checksChanged && this.#saved?.bytesWith(this.#checks)
    if (block.changed) writeUserFile(path, block.bytes)
    addExportedFile(tacit, tx, path)
    saveSharing(tacit, tx, path, this.sharing)
    if (checks) writeUserFile(checksPathOf(path), checks, { makeFolder: true })
  }
}
