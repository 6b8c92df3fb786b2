const fs = process.getBuiltinModule('node:fs')
const { createRequire, enableCompileCache, getCompileCacheDir } = process.getBuiltinModule('node:module')
const { Script } = process.getBuiltinModule('node:vm')

/**
 * Runs a CommonJS bundle with its compiled code kept from an earlier run of the same `command`. Node's own
 * cache is taken before the code runs, and so lacks the functions, which are a quarter of a command's time.
 * This one is kept in the same folder, and `NODE_DISABLE_COMPILE_CACHE=1` switches off both.
 * @type {(url: URL, command: string) => void}
 */
export function runCached(url, command) {
  enableCompileCache()
  const folder = getCompileCacheDir()
  const { ino, ctimeMs } = fs.statSync(url)
  const cache = folder && `${folder}/tacit-${ino}-${ctimeMs}-${command}`
  // The folder is a shared one, and only the user's own file may become their code.
  const isOwn = cache && fs.statSync(cache, { throwIfNoEntry: false })?.uid === (process.getuid?.() ?? 0)
  const script = new Script(`(function (require, bundleUrl) {${fs.readFileSync(url, 'utf8')}\n})`, {
    filename: url.href,
    cachedData: isOwn ? fs.readFileSync(cache) : undefined,
  })
  if (cache && script.cachedDataRejected !== false) {
    process.once('exit', () => {
      try {
        fs.writeFileSync(`${cache}.${process.pid}`, script.createCachedData(), {
          mode: 0o600,
          flag: 'wx',
          flush: true,
        })
        fs.renameSync(`${cache}.${process.pid}`, cache)
      } catch {
        // The next run is only slower.
      }
    })
  }
  script.runInThisContext()(createRequire(url), url.href)
}
