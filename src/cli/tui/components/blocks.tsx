import { Box } from 'ink'
import type { ReactNode } from 'react'
import { filledFields, hasContent, labelWidth, styleOf } from '../../render/layout.ts'
import type { Block, Field, Paragraph } from '../../render/layout.ts'
import { Styled, Wrapped } from './styled.tsx'

function Text({ text = '', style, lead, leadStyle }: Paragraph): ReactNode {
  return (
    <Box flexShrink={0}>
      {lead && (
        <Box flexShrink={0}>
          <Styled text={lead} style={leadStyle} />
        </Box>
      )}
      <Box flexGrow={1} flexBasis={0}>
        <Wrapped text={text} style={style} />
      </Box>
    </Box>
  )
}

function Fields({ fields, width }: { fields: Field[]; width: number }): ReactNode {
  const filled = filledFields(fields)
  const labels = labelWidth(filled, width)
  return filled.map(({ label, values }, row) => (
    <Box key={row} flexShrink={0} flexDirection={labels ? 'row' : 'column'}>
      <Box width={labels ?? width} flexShrink={0}>
        <Styled text={label} style="dim" />
      </Box>
      <Box flexDirection="column" width={width - (labels ?? 0)} paddingLeft={labels ? 0 : 2} flexShrink={0}>
        {values.map((value, index) => (
          <Wrapped
            key={index}
            text={typeof value === 'object' ? value.text : String(value)}
            style={styleOf(value)}
          />
        ))}
      </Box>
    </Box>
  ))
}

export function Blocks({ blocks, width }: { blocks: Block[]; width: number }): ReactNode {
  return blocks.filter(hasContent).map((block, index) => {
    if ('fields' in block) return <Fields key={index} fields={block.fields} width={width} />
    if ('text' in block) return <Text key={index} {...block} />
    return (
      <Box key={index} flexDirection="column" flexShrink={0} marginTop={index > 0 ? 1 : 0}>
        {block.title && <Styled text={block.title} style="bold" />}
        <Blocks blocks={block.blocks} width={width} />
      </Box>
    )
  })
}
