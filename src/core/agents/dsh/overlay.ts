/**
 * The patch that turns the `headless` profile into a host for one module of Tacit's, with the user's own
 * credentials and no task. The harness skips a row whose id it lacks, so one patch fits every version.
 */
export function runnerOverlay(moduleUrl: string, folder: string): object[] {
  return [
    { id: 'headless-runner', disabled: true },
    { id: 'headless-startup', disabled: true },
    // From 0.2.1 the policy waits for `headless-startup`, and every tool waits for the policy. No tool is run here.
    { id: 'sandbox-policy', inject: [], config: { mode: 'read-only', workspaceRoot: folder } },
    // From 0.2.1 `headless` switches off the stored key and the sign-in, which is all that most users have.
    ...['credentials', 'authorization', 'deepseek-account'].map((id) => ({ id, disabled: false })),
    { insert: [{ id: 'tacit-runner', name: moduleUrl }] },
  ]
}

export const runnerArguments = (overlayFile: string): string[] => [
  '--profile',
  'headless',
  '--patch',
  overlayFile,
]
