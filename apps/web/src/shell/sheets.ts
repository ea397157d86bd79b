import { theme } from '../api/preferences'

/** Resolves when the sheet applies or has failed, so that what it styles does not jump. */
export async function addSheet(href: string, parent: HTMLElement = document.head): Promise<HTMLLinkElement> {
  const link = Object.assign(document.createElement('link'), { rel: 'stylesheet', href })
  await new Promise((resolve) => parent.append(Object.assign(link, { onload: resolve, onerror: resolve })))
  return link
}

let shown: { href?: string; link?: HTMLLinkElement } = {}

/** The user's theme.css. It goes in the body, and so comes after every sheet that loads later. */
export async function showTheme(href: string | undefined): Promise<void> {
  if (href === shown.href) return
  const link = href ? await addSheet(href, document.body) : undefined
  shown.link?.remove()
  shown = { href, link }
  tintWindow()
}

/** The title bar of the installed app, and a phone's status bar. */
function tintWindow(): void {
  const { backgroundColor } = getComputedStyle(document.body)
  document.querySelector('meta[name=theme-color]')?.setAttribute('content', backgroundColor)
}

theme.subscribe(tintWindow)
matchMedia('(prefers-color-scheme: dark)').addEventListener('change', tintWindow)
tintWindow()
