export { type Asks, asksOf, type Tool, toolsOf } from "./asks.js";
export { createPromptBuilder, type PromptBuilder } from "./builder.js";
export { hintsByDefault, loadPromptBuilder, type PromptFlags, promptInputs } from "./load.js";
export { type Message, MODES, type Mode, splitMode } from "./modes.js";
