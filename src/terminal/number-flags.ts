import { InvalidArgumentError } from "commander";

export type Parser<Value> = (text: string) => Value;

function numberParser(expected: string, accepts: (value: number) => boolean): Parser<number> {
  return (text) => {
    const value = text.trim() === "" ? Number.NaN : Number(text);
    if (!Number.isFinite(value) || !accepts(value)) throw new InvalidArgumentError(`Expected ${expected}.`);
    return value;
  };
}

export function integerBetween(least: number, most: number): Parser<number> {
  return numberParser(`a whole number from ${least} to ${most}`, (n) => Number.isInteger(n) && n >= least && n <= most);
}

export function numberBetween(least: number, most: number): Parser<number> {
  return numberParser(`a number from ${least} to ${most}`, (n) => n >= least && n <= most);
}

export const integer = numberParser("a whole number", Number.isSafeInteger);
export const positiveInteger = numberParser("a whole number above 0", (n) => Number.isSafeInteger(n) && n > 0);
export const nonNegativeInteger = numberParser("a whole number, 0 or more", (n) => Number.isSafeInteger(n) && n >= 0);
export const positiveNumber = numberParser("a number above 0", (n) => n > 0);
