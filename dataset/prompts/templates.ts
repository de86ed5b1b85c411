import { z } from "zod";
import { MODES, type Mode, OUTPUT_POLICIES, type OutputPolicy } from "./modes.js";
import { DEFAULT_TEMPLATES } from "./wording.js";

export interface Templates extends Record<Mode, { system: string; user: string }> {
  /** What `{{format}}` stands for under an output policy, in place of our wording. */
  formats: Partial<Record<OutputPolicy, string>>;
  /** The line that ends usage text which was cut. */
  truncated: string;
}

// Double braces leave JSON alone, which prompts that declare a function contain.
const PLACEHOLDER = /(^[ \t]+)?\{\{ ?(\w+) ?\}\}/gm;

// A mode is refused a placeholder that would give away what it tests.
const PLACEHOLDERS: Record<Mode, { needed: string[]; optional: string[] }> = {
  unrestricted: { needed: ["query"], optional: ["format"] },
  restricted: { needed: ["query", "candidates"], optional: ["format"] },
  hinted: { needed: ["query", "usage"], optional: ["tool", "format"] },
};

const messagesShape = { system: z.string().optional(), user: z.string().optional() };
const messagesSchema = z.strictObject(messagesShape).optional();

/** A user's templates file. A mode's own text comes first, then the file's shared `system`, then our wording. */
export const templatesFileSchema = z
  .strictObject({
    version: z.literal(1).optional(),
    system: messagesShape.system,
    unrestricted: messagesSchema,
    restricted: messagesSchema,
    hinted: messagesSchema,
    formats: z.partialRecord(z.enum(OUTPUT_POLICIES), z.string()).optional(),
    truncated: z.string().optional(),
  })
  .transform((file, context): Templates => {
    const templates = {
      ...DEFAULT_TEMPLATES,
      formats: { ...DEFAULT_TEMPLATES.formats, ...file.formats },
      truncated: file.truncated ?? DEFAULT_TEMPLATES.truncated,
    };
    for (const mode of MODES) {
      const system = file[mode]?.system ?? file.system ?? DEFAULT_TEMPLATES[mode].system;
      const user = file[mode]?.user ?? DEFAULT_TEMPLATES[mode].user;
      templates[mode] = { system, user };
      for (const message of placeholderFaults(`${system}\n${user}`, mode)) {
        context.addIssue({ code: "custom", path: [mode], message });
      }
    }
    return templates;
  });

function placeholderFaults(text: string, mode: Mode): string[] {
  const { needed, optional } = PLACEHOLDERS[mode];
  const allowed = [...needed, ...optional];
  const used = new Set(Array.from(text.matchAll(PLACEHOLDER), (match) => match[2] as string));
  const choices = allowed.map((name) => `{{${name}}}`).join(", ");
  return [
    ...needed.filter((name) => !used.has(name)).map((name) => `the template lacks {{${name}}}`),
    ...[...used].filter((name) => !allowed.includes(name)).map((name) => `{{${name}}} is not one of ${choices}`),
  ];
}

/**
 * Fills a template in one pass, so that braces in a query stay text.
 * The indentation in front of a placeholder goes on every line of its value.
 */
export function fillTemplate(template: string, values: Readonly<Record<string, string>>): string {
  return template.replace(PLACEHOLDER, (_match, indent: string | undefined, name: string) => {
    const value = values[name] as string;
    return indent && value ? indent + value.replaceAll("\n", `\n${indent}`) : value;
  });
}
