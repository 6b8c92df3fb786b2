// Reasons to skip a test, for `test.skipIf`.

const isWindows = process.platform === 'win32'

/** On Windows a signal sent to a child ends it at once, and no handler runs. */
export const NO_SIGNALS = isWindows
/** Windows has no `/bin/sh`, and runs no file that starts with `#!`. */
export const NO_POSIX_SHELL = isWindows
/** Windows keeps no permission bits. */
export const NO_FILE_MODES = isWindows
