export { type Asks, asksOf, type Tool, toolsOf } from "./asks.js";
export { createPromptBuilder, type PromptBuilder, type PromptSettings } from "./builder.js";
export { hintsByDefault, loadPromptBuilder, type PromptFlags, promptInputs } from "./load.js";
export {
  type Message,
  MODES,
  type Mode,
  OUTPUT_POLICIES,
  type OutputPolicy,
  type PromptRow,
  splitMode,
} from "./modes.js";
