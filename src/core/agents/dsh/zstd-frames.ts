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
