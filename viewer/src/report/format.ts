import type { Run } from "./data";

const TICK_WRAP = 2 ** 32;

export function clockText(seconds: number, decimals = 2): string {
  const rounded = Number(seconds.toFixed(decimals));
  const rest = (rounded % 60).toFixed(decimals).padStart(decimals > 0 ? decimals + 3 : 2, "0");
  return `${Math.floor(rounded / 60)}:${rest}`;
}

// Null for a run with no fixed step.
export function tickAt(run: Run, time: number): number | null {
  return run.firstTick === null
    ? null
    : (run.firstTick + Math.round(time * run.tickRate)) % TICK_WRAP;
}

export function momentText(run: Run, time: number): string {
  const tick = tickAt(run, time);
  return tick === null ? `${(run.firstClock + time).toFixed(3)} s` : `tick ${tick}`;
}

export function centimetres(cm: number): string {
  return `${cm.toFixed(cm < 1 ? 2 : cm < 100 ? 1 : 0)} cm`;
}

// With as many digits as it takes to tell it from `other`.
export function valueText(value: number, other = value): string {
  if (Number.isInteger(value)) {
    return Object.is(value, -0) && Object.is(other, 0) ? "-0" : String(value);
  }
  if (!Number.isFinite(value)) {
    return "not finite";
  }

  const decimals = 4;
  if (value === other || value.toFixed(decimals) !== other.toFixed(decimals)) {
    return value.toFixed(decimals);
  }
  let digits = decimals;
  while (digits < 17 && value.toPrecision(digits) === other.toPrecision(digits)) {
    ++digits;
  }
  return value.toPrecision(digits);
}

export function characterText(name: string): string {
  return name === "" || /^\d/.test(name) ? `character ${name}`.trim() : name;
}
