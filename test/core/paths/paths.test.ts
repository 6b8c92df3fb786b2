import { describe, expect, test } from 'vitest'
import { pathRules } from '../../../src/core/base/paths.ts'

const r = String.raw

describe('on Windows', () => {
  const { isInside, isSame, isAbsolute, resolve, below } = pathRules('win32')

  test.each([
    [r`C:\Code\App`, r`c:\code\app`],
    [r`C:\Code\App`, 'C:/Code/App/'],
    [r`C:\Code\App`, r`C:\Code\\Lib\..\App\.`],
    [r`C:\Code\App`, r`\\?\C:\Code\App`],
    [r`C:\Élan\项目`, r`c:\élan\项目`],
    [r`\\nas\team\App`, '//NAS/Team/app'],
    [r`\\nas\team\App`, r`\\?\UNC\nas\team\App`],
    ['C:\\', 'c:/'],
  ])('%s and %s are one folder', (a, b) => {
    expect(isSame(a, b)).toBe(true)
    expect(isInside(r`${a}\src`, b)).toBe(true)
    expect(isInside(`${b}/src`, a)).toBe(true)
  })

  test.each([
    [r`D:\Code\App`, r`C:\Code\App`],
    [r`C:\Code\App-v2`, r`C:\Code\App`],
    [r`C:\Code`, r`C:\Code\App`],
    [r`C:\Code\App\..\Lib`, r`C:\Code\App`],
    [r`\\nas\team2\App`, r`\\nas\team`],
    [r`\\other\team\App`, r`\\nas\team`],
    [r`C:\Code`, ''],
    ['', r`C:\Code`],
  ])('%s is not inside %s', (path, folder) => {
    expect(isInside(path, folder)).toBe(false)
    expect(below(path, folder)).toBeUndefined()
  })

  test('a path needs a drive or a share to be absolute', () => {
    const given = [r`C:\a`, 'c:/a', r`\\nas\team`, r`\\?\C:\a`, r`\a`, '/a', 'C:a', r`a\b`]
    expect(given.filter(isAbsolute)).toEqual(given.slice(0, 4))
  })

  test.each([
    [r`c:\Code\App`, 'src/a.ts', r`C:\Code\App\src\a.ts`],
    [r`C:\Code\App`, r`..\Lib`, r`C:\Code\Lib`],
    [r`C:\Code\App`, r`\Temp`, r`C:\Temp`],
    [r`C:\Code\App`, 'd:/x', r`D:\x`],
    [r`\\?\C:\Code`, 'a', r`C:\Code\a`],
    [r`\\nas\team\App`, r`..\..\x`, r`\\nas\team\x`],
  ])('from %s, %s is %s', (folder, path, resolved) => {
    expect(resolve(folder, path)).toBe(resolved)
  })

  test.each([
    [r`C:\Code\App\Src\Main.ts`, 'c:/code/app', 'Src/Main.ts'],
    [r`C:\Code\App`, r`C:\Code\App`, ''],
    [r`C:\Code`, 'C:\\', 'Code'],
    [r`\\?\UNC\nas\team\App\a.ts`, r`\\NAS\team`, 'App/a.ts'],
    [r`C:\İzmir\a.ts`, r`C:\İzmir`, 'a.ts'],
  ])('%s below %s is "%s"', (path, folder, rest) => {
    expect(below(path, folder)).toBe(rest)
  })
})

test('macOS ignores case and the form of accents, and a backslash is part of a name', () => {
  const { isInside, below } = pathRules('darwin')
  expect(below('/users/ann/Cafe\u0301/A.ts', '/Users/Ann/Caf\u00e9')).toBe('A.ts')
  expect(isInside(r`/code\app`, '/code')).toBe(false)
})

test('Linux tells case apart', () => {
  const { isInside, below } = pathRules('linux')
  expect(isInside('/code/App', '/code/app')).toBe(false)
  expect(isInside('/code/app-v2', '/code/app')).toBe(false)
  expect(below('/code/app/a.ts', '/')).toBe('code/app/a.ts')
  expect(below('/code/app/a.ts', '/code/app/')).toBe('a.ts')
})
