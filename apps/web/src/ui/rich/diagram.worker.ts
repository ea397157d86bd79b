import mermaid from 'mermaid'
import type { Drawing, Job } from './diagram'
import { serve } from './serve'

serve(async ({ text, isDark, colours }: Job): Promise<Drawing> => {
  const { svg, width } = await mermaid.render('diagram', text, {
    config: {
      securityLevel: 'strict',
      theme: 'base',
      themeVariables: { ...colours, darkMode: isDark, pieOpacity: '0.5' },
    },
  })
  return { url: `data:image/svg+xml,${encodeURIComponent(svg)}`, width }
})
