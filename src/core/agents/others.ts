import { claudeCodePaths } from './claude-code/folder.ts'
import { codexPaths } from './codex/folder.ts'

/** The agents whose history has a known place. */
export const OTHER_AGENTS = { 'claude-code': claudeCodePaths, codex: codexPaths }
