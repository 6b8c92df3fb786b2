import { casesOf } from '../case.ts'
import type { Case } from '../case.ts'
import { analysis } from '../prompts/analysis.ts'
import { checks } from '../prompts/checks.ts'
import { distillation } from '../prompts/distillation.ts'
import { improve } from '../prompts/improve.ts'
import { judging } from '../prompts/judging.ts'
import { listening } from '../prompts/listening.ts'
import { review } from '../prompts/review.ts'
import { ANALYSIS } from './analysis.ts'
import { CHECKS } from './checks.ts'
import { DISTILLATION } from './distillation.ts'
import { IMPROVE } from './improve.ts'
import { JUDGING } from './judging.ts'
import { LISTENING_IMPLIED } from './listening-implied.ts'
import { LISTENING_TO_NOTHING } from './listening-nothing.ts'
import { LISTENING } from './listening.ts'
import { REVIEW } from './review.ts'

/** All are invented and model-labelled. None repeats an example from a prompt. */
export const CASES: Case[] = [
  ...casesOf('listening', listening, LISTENING),
  ...casesOf('listening', listening, LISTENING_IMPLIED),
  ...casesOf('listening', listening, LISTENING_TO_NOTHING),
  ...casesOf('checks', checks, CHECKS),
  ...casesOf('judging', judging, JUDGING),
  ...casesOf('analysis', analysis, ANALYSIS),
  ...casesOf('distillation', distillation, DISTILLATION),
  ...casesOf('review', review, REVIEW),
  ...casesOf('improve', improve, IMPROVE),
]
