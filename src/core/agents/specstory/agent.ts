import type { Agent } from '../agent.ts'

export const specstory: Agent = {
  // Each project keeps its own, so the user names a folder.
  logPaths: () => [],
  logFormat: async () => (await import('./messages.ts')).format,
}
