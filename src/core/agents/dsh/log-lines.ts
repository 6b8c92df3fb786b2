import { closeSync, openSync, readSync } from 'node:fs'
import { zstdDecompressSync } from 'node:zlib'
import { orUndefined } from '../../base/failure.ts'

// A log as lines, read a piece at a time, so that memory does not grow with the file.

const PIECE_BYTES = 64 * 1024
const NEWLINE = 10
const NOTHING = Buffer.alloc(0)

const isCompressed = (path: string): boolean => path.endsWith('.zstd')

/** Fewer bytes than `length` at the end of the file. */
export function readRange(path: string, start: number, length: number): Buffer {
  const file = openSync(path, 'r')
  try {
    const bytes = Buffer.allocUnsafe(length)
    return bytes.subarray(0, readSync(file, bytes, 0, length, start))
  } finally {
    closeSync(file)
  }
}

const decompress = (frame: Buffer): Buffer | undefined => orUndefined(() => zstdDecompressSync(frame))

/** A position in a log, from which reading can go on after the harness has appended to it. */
export class LogCursor {
  readonly #path: string
  /** In the file, after the last whole frame or piece that was read. */
  offset: number
  /** The start of a line whose end has not been read. */
  #unfinished: Buffer[] = []
  /** What can be had of a last frame that is torn, or still being written. */
  #torn: Buffer = NOTHING

  constructor(path: string, offset = 0) {
    this.#path = path
    this.offset = offset
  }

  /** The whole lines up to the end of the file or the first damaged frame, a batch at a time. */
  *lines(): Generator<string[]> {
    for (const text of isCompressed(this.#path) ? this.#frames() : this.#pieces()) {
      // One frame can hold a whole conversation, which would be too long for a string.
      for (let start = 0; start < text.length; start += PIECE_BYTES) {
        const piece = text.subarray(start, start + PIECE_BYTES)
        const end = piece.lastIndexOf(NEWLINE)
        const before = this.#unfinished
        if (end < 0) before.push(piece)
        else {
          this.#unfinished = end + 1 < piece.length ? [piece.subarray(end + 1)] : []
          const whole = piece.subarray(0, end)
          yield (before.length > 0 ? Buffer.concat([...before, whole]) : whole).toString().split('\n')
        }
      }
    }
  }

  /** The lines after the last whole one, of which the last may be incomplete. The cursor has not moved past them. */
  leftOver(): string[] {
    const text = Buffer.concat([...this.#unfinished, this.#torn]).toString()
    return text ? text.split('\n') : []
  }

  *#pieces(): Generator<Buffer> {
    for (let piece; (piece = readRange(this.#path, this.offset, PIECE_BYTES)).length > 0;) {
      this.offset += piece.length
      yield piece
    }
  }

  /** Node's decoders stop after one frame, and the harness appends a frame for each write. */
  *#frames(): Generator<Buffer> {
    this.#torn = NOTHING
    let [rest, atEnd]: [Buffer, boolean] = [NOTHING, false]
    for (;;) {
      const length = frameLength(rest)
      if (length === 'not-a-frame') return
      if (length === 'cut') {
        if (atEnd) return void (this.#torn = (rest.length > 0 && decompress(rest)) || NOTHING)
        const wanted = Math.max(PIECE_BYTES, rest.length * 2)
        rest = readRange(this.#path, this.offset, wanted)
        atEnd = rest.length < wanted
        continue
      }
      const text = decompress(rest.subarray(0, length))
      if (!text) return
      this.offset += length
      rest = rest.subarray(length)
      yield text
    }
  }
}

/** A cursor at the first place in the last `bytes` of a log where reading can begin. Its first line may be a part. */
export function cursorNearEnd(path: string, size: number, bytes: number): LogCursor {
  const start = size - bytes
  return new LogCursor(
    path,
    isCompressed(path) ? start + nextFrameStart(readRange(path, start, bytes)) : start,
  )
}

/** All of a log's lines. A torn log ends early, and its last line may be incomplete. */
export function* readLines(path: string): Generator<string> {
  const cursor = new LogCursor(path)
  for (const lines of cursor.lines()) yield* lines
  yield* cursor.leftOver()
}

// Finds the edges of zstd frames without decompressing them (RFC 8878, section 3.1.1).

const MAGIC = Buffer.from([0x28, 0xb5, 0x2f, 0xfd])
const RUN_LENGTH_BLOCK = 1

/** The length of the frame that `bytes` starts with; `cut` if they end before it does. */
export function frameLength(bytes: Buffer): number | 'cut' | 'not-a-frame' {
  const flags = bytes[MAGIC.length]
  if (flags === undefined) return 'cut'
  if (bytes.readUInt32LE() !== MAGIC.readUInt32LE()) return 'not-a-frame'
  const singleSegment = (flags & 0x20) !== 0
  const windowBytes = singleSegment ? 0 : 1
  const dictionaryBytes = [0, 1, 2, 4][flags & 3] ?? 0
  const sizeBytes = [singleSegment ? 1 : 0, 2, 4, 8][flags >> 6] ?? 0
  const checksumBytes = flags & 4 ? 4 : 0

  let end = MAGIC.length + 1 + windowBytes + dictionaryBytes + sizeBytes
  for (let isLast = false; !isLast;) {
    if (end + 3 > bytes.length) return 'cut'
    const header = bytes.readUIntLE(end, 3)
    isLast = (header & 1) === 1
    end += 3 + (((header >> 1) & 3) === RUN_LENGTH_BLOCK ? 1 : header >> 3)
  }
  return end + checksumBytes > bytes.length ? 'cut' : end + checksumBytes
}

/**
 * Where the first frame in `bytes` starts, or their length if none does. Compressed data can hold the
 * magic number by chance, so a frame counts only if another starts where it ends.
 */
export function nextFrameStart(bytes: Buffer): number {
  for (let start = bytes.indexOf(MAGIC); start >= 0; start = bytes.indexOf(MAGIC, start + 1)) {
    const length = frameLength(bytes.subarray(start))
    if (typeof length === 'number' && frameLength(bytes.subarray(start + length)) !== 'not-a-frame')
      return start
  }
  return bytes.length
}
