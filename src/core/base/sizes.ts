/** The most turns in a batch or a bootstrap. */
export const MAX_TURNS = 50
