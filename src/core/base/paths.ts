import { posix, win32 } from 'node:path'

/** How one platform spells and compares paths. Nothing here touches the disk. */
export interface PathRules {
  /** True on Windows and macOS, whose disks ignore case unless they were formatted otherwise. */
  ignoresCase: boolean
  /** Whether the path names one place whatever the current folder is. On Windows, `\src` and `C:src` do not. */
  isAbsolute: (path: string) => boolean
  /** `path` as seen from `folder`, with `..` resolved and the platform's separators. */
  resolve: (folder: string, path: string) => string
  /** Equal for two spellings of one path. It is for comparing and grouping, never for showing or opening. */
  keyOf: (path: string) => string
  isSame: (a: string, b: string) => boolean
  /** A folder is inside itself. Nothing is inside an empty string. */
  isInside: (path: string, folder: string) => boolean
  /** The part of `path` below `folder`, with `/` separators as globs need. Undefined if it is outside. */
  below: (path: string, folder: string) => string | undefined
}

/** Drops the `\\?\` that Windows puts before long paths, and writes the drive letter as a capital. */
function plainWindowsPath(path: string): string {
  return path
    .replace(/^[\\/]{2}[?.][\\/]UNC[\\/]/i, '\\\\')
    .replace(/^[\\/]{2}[?.][\\/](?=[a-z]:)/i, '')
    .replace(/^[a-z]:/, (drive) => drive.toUpperCase())
}

export function pathRules(platform: NodeJS.Platform): PathRules {
  const isWindows = platform === 'win32'
  const flavour = isWindows ? win32 : posix
  const ignoresCase = isWindows || platform === 'darwin'
  const plain = (path: string): string => (isWindows ? plainWindowsPath(path) : path)

  /** Ends in `/`, so that `/code/app` is not a prefix of `/code/app-v2`. */
  function slashed(path: string): string {
    const normal = flavour.normalize(plain(path) + flavour.sep)
    return isWindows ? normal.replaceAll('\\', '/') : normal
  }

  function keyOf(path: string): string {
    if (path === '') return ''
    // macOS also treats the composed and decomposed forms of an accented letter as one.
    const key = platform === 'darwin' ? slashed(path).normalize('NFC') : slashed(path)
    return ignoresCase ? key.toLowerCase() : key
  }

  const isInside = (path: string, folder: string): boolean =>
    folder !== '' && keyOf(path).startsWith(keyOf(folder))

  return {
    ignoresCase,
    isAbsolute: (path) => (isWindows ? /^(?:[a-z]:[\\/]|[\\/]{2})/i.test(path) : posix.isAbsolute(path)),
    resolve: (folder, path) => plain(flavour.resolve(plain(folder), plain(path))),
    keyOf,
    isSame: (a, b) => keyOf(a) === keyOf(b),
    isInside,
    below(path, folder) {
      if (!isInside(path, folder)) return undefined
      const depth = slashed(folder).split('/').length - 1
      return slashed(path).split('/').slice(depth, -1).join('/')
    },
  }
}

/** The rules of the machine that Tacit runs on. */
export const paths = pathRules(process.platform)

/** The last name, with either separator. It is all of a workspace's path that the ledger and the model get. */
export const baseName = (path: string): string => path.split(/[/\\]/).findLast(Boolean) ?? ''
