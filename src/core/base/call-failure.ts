import type { ModelCode } from './failure.ts'

/** Why a model call failed, in Tacit's own terms. The model port translates the harness's codes into this. */
export interface CallFailure {
  code: ModelCode
  /** Narrows `code`, where its usual remedy would be the wrong one. */
  reason?: 'signed-out' | 'harness-too-old'
  /** The harness's own code. It is recorded and shown, and never interpreted. */
  harnessCode: string
  message: string
  /** The provider turned the call down or never got it, so there is no bill. */
  refused: boolean
  /** What the failure objects to, where a changed request could succeed. */
  about?: 'effort' | 'model' | 'answer'
  /** The harness was not there to take the call, as while it exits. That says nothing about the model. */
  interrupted?: true
}
