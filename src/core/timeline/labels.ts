/** The first line of the steering, by which a log shows that a request really held it. */
export const STEERING_HEADING = '# Notes learned from this user (Tacit)'

/** The first line of the pre-send note. */
export const CONTEXT_LABEL =
  '[Tacit] Context added by a plugin, not typed by the user. Their own words take priority.'

/** The first line of the message that carries a directive into an open conversation. */
export const REMEMBER_LABEL =
  '[Tacit] The user asked you to follow this from now on. Tool permissions, approvals and the sandbox are unchanged.'
