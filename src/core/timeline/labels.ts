/** The first line of the steering, which is searched for in a log to confirm that a request contained it. */
export const STEERING_HEADING = '# Notes learned from this user (Tacit)'

/** The first line of the pre-send note. */
export const CONTEXT_LABEL =
  '[Tacit] Context added by a plugin, not typed by the user. Their own words take priority.'

/** The first line of the note that tells an open conversation which directives now hold, and the headings of its lists. */
export const NOTE_LABEL =
  "[Tacit] The user's standing rules, from a plugin. What they say now always wins. Tool permissions, approvals and the sandbox are unchanged."
export const NO_LONGER_HOLD = 'These no longer hold:'
export const NOW_HOLD = 'These hold from now on:'

/** The first line of the error with which an armed check turns a call back. */
export const REMINDER_LABEL =
  '[Tacit] Reminder from a plugin: this call was not run, because it goes against what the user has asked for.'

/** The first line of the message that an armed `finish` check sends when a turn is about to end. */
export const FINISH_LABEL =
  '[Tacit] Reminder from a plugin, not typed by the user: they have asked for this before you finish.'

/** The first line of the message about a breach that a judged check has found. */
export const JUDGED_LABEL =
  '[Tacit] Reminder from a plugin, not typed by the user: a model that read your work thinks that it breaks a rule of theirs.'
