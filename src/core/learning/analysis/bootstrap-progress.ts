import type { BootstrapProgress } from '../../context/process-state.ts'
import type { Tacit } from '../../context/tacit.ts'
import { claimsUnder } from '../../records/claims.ts'

export const BOOTSTRAP_CLAIM = 'bootstrap'

export const noProgress = (): BootstrapProgress => ({
  running: false,
  done: 0,
  total: 0,
  startedAt: 0,
  runId: '',
  billedCalls: 0,
  unpricedCalls: 0,
  usdKnown: 0,
  tokensTotal: 0,
})

export const ownProgress = ({ state }: Tacit): BootstrapProgress => (state.bootstrap ??= noProgress())

/** Of the bootstrap that any process is running, else of this process's last. */
export function bootstrapProgress(tacit: Tacit): BootstrapProgress {
  const claim = claimsUnder<BootstrapProgress | null>(tacit, BOOTSTRAP_CLAIM).find(({ live }) => live)
  return claim ? { ...noProgress(), ...claim.data, running: true } : { ...ownProgress(tacit), running: false }
}
