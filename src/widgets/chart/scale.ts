import { max, min, ticks, tickStep } from "d3-array";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { format } from "../maths/format.ts";
import { clamp } from "../maths/range.ts";

/** A thing's colour is decided by what it is. */
export type Role = "data" | "fit" | "truth" | "error" | "mean" | "muted" | `group${number}`;

export interface Axis {
  domain: [number, number] | number[];
  label?: string;
  /** Give `ticks` too, for a logarithmic axis. */
  log?: boolean;
  ticks?: number[];
  /** Roughly how many ticks to choose, when `ticks` does not list them. */
  count?: number;
  /** Whether to part thousands with commas, as is usual. */
  grouped?: boolean;
  tickText?: (value: number) => string;
}

/** Maps data to percent of the plot, from its left or its top, and back. */
export interface Scale {
  (value: number): number;
  invert(percent: number): number;
  domain: number[];
}

export function scaleOf({ domain, log }: Axis, downwards: boolean): Scale {
  const [warp, unwarp] = log ? [Math.log, Math.exp] : [Number, Number];
  const [start, end] = (downwards ? domain.toReversed() : domain).map(warp);
  // Browsers misdraw huge coordinates, and this far out nothing of them shows.
  const scale = (value: number) => clamp(100 * (warp(value) - start) / (end - start), -1e5, 1e5);
  const invert = (percent: number) => unwarp(start + percent / 100 * (end - start));
  return Object.assign(scale, { invert, domain });
}

export function ticksOf(axis: Axis): [value: number, text: string][] {
  const [low, high] = axis.domain;
  const digits = Math.max(0, -Math.floor(Math.log10(tickStep(low, high, axis.count ?? 5))));
  const text = axis.tickText ??
    ((value: number) =>
      axis.ticks
        ? String(value).replace("-", "−")
        : format(value, `${axis.grouped === false ? "" : ","}.${digits}f`));
  return (axis.ticks ?? ticks(low, high, axis.count ?? 5)).map((value) => [value, text(value)]);
}

export const Scales = createContext<{ x: Scale; y: Scale }>(null!);
export const useScales = () => useContext(Scales);

export const rounded = (value: number) => Math.round(value * 10) / 10;
export const percent = (value: number) => `${Math.round(value * 100) / 100}%`;

/** `domain`, stretched only when some of `values` would fall outside it. */
export function covering([low, high]: number[], values: number[]): number[] {
  const margin = (high - low) / 40;
  return [Math.min(low, min(values)! - margin), Math.max(high, max(values)! + margin)];
}
