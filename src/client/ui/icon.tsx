import type { ReactNode } from 'react'

const PATHS = {
  chevron: 'M4 6l4 4 4-4',
  close: 'M4 4l8 8M12 4l-8 8',
  sparkle: 'M7 3.5l1.4 3.6L12 8.5 8.4 9.9 7 13.5 5.6 9.9 2 8.5l3.6-1.4zM12.5 1.5v3M11 3h3',
  up: 'M5 7v6.5H2V7zM5 7l2.5-5c1.3 0 2 .9 1.8 2L9 6.2h3.7c.9 0 1.5.8 1.3 1.6l-1 4.5c-.2.7-.8 1.2-1.5 1.2H5',
  down: 'M5 9V2.5H2V9zM5 9l2.5 5c1.3 0 2-.9 1.8-2L9 9.8h3.7c.9 0 1.5-.8 1.3-1.6l-1-4.5c-.2-.7-.8-1.2-1.5-1.2H5',
  spinner: 'M8 2a6 6 0 1 1-6 6',
}

export type IconName = keyof typeof PATHS

/** Decoration only: the control around it carries the name. */
export function Icon({ name }: { name: IconName }): ReactNode {
  return (
    <svg className={`tc-icon tc-${name}`} viewBox="0 0 16 16" aria-hidden>
      <path d={PATHS[name]} />
    </svg>
  )
}
