import type { Cell } from "./tables.js";
import { percent } from "./text.js";

export const count = (value: number): Cell => ({ text: value.toLocaleString("en"), value });
export const decimal = (value: number, digits = 2): Cell => ({ text: value.toFixed(digits), value });
export const share = (value: number | null): Cell => (value === null ? null : { text: percent(value), value });
