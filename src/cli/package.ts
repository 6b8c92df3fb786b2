import manifest from '../../package.json' with { type: 'json' }

export const VERSION = manifest.version

/** A path under the installed package. The built command is in `dist/`. */
export const packageUrl = (path: string): URL => new URL(`../${path}`, import.meta.url)

export const installCommand = (profile = ''): string => `tacit install ${profile}`.trim()
