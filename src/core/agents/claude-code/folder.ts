import { homedir } from 'node:os'
import { join } from 'node:path'

/** Where Claude Code keeps its transcripts, and its history of prompts. */
export function claudeCodePaths(): string[] {
  const folder = process.env['CLAUDE_CONFIG_DIR']?.trim() || join(homedir(), '.claude')
  return [join(folder, 'projects'), join(folder, 'history.jsonl')]
}
