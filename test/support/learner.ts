// Works off the queue of the home that it is given, as a process of its own.
import { setTimeout as sleep } from 'node:timers/promises'
import { instantModel } from '../../scripts/lab/instant-model.ts'
import { createTacit } from '../../src/core/operations/create.ts'
import { dispatch } from '../../src/core/operations/table.ts'

const tacit = createTacit({ home: process.argv[2], model: instantModel(() => sleep(300)) })
console.log(JSON.stringify(await dispatch(tacit, 'learn', {})))
