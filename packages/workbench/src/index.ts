// For other packages, which import types only. The plugins are listed in package.json.
export type { Gui, GuiEntry, GuiEntryState, GuiState } from './gui/gui'
