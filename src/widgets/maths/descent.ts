// The twin of src/explainers/descent.py for one feature. Tests hold it to the same steps.
import { heightAt, type Line, type LineFit } from "./line.ts";

const RUNAWAY = 1e12;

export interface Step extends Line {
  mse: number;
}

/** The start, and then where each step lands. It stops early once the MSE has run away. */
export function descend(x: number[], y: number[], rate: number, steps: number, start: Line) {
  const path: Step[] = [], n = x.length;
  let line = start;
  while (path.length <= steps) {
    let sumE = 0, sumXE = 0, sse = 0;
    for (let i = 0; i < n; i++) {
      const e = y[i] - heightAt(line, x[i]);
      sumE += e;
      sumXE += x[i] * e;
      sse += e * e;
    }
    if (!Number.isFinite(sse)) break;
    path.push({ intercept: line.intercept, slope: line.slope, mse: sse / n });
    if (path[0].mse > 0 && sse / n > RUNAWAY * path[0].mse) break;
    line = {
      intercept: line.intercept + rate * (2 / n * sumE),
      slope: line.slope + rate * (2 / n * sumXE),
    };
  }
  return path;
}

/** The shape of the MSE over intercept and slope. */
export interface Bowl {
  leastMse: number;
  /** The learning rate from which descent stops settling. */
  limit: number;
  /** The steepest curvature over the gentlest. */
  condition: number;
}

export function bowlOf({ xMean, sxx, sse, residuals: { length: n } }: LineFit): Bowl {
  // The curvatures are the eigenvalues of (2/n)·XᵀX, and their product is 4·Var x.
  const variance = sxx / n, meanSquare = variance + xMean ** 2;
  const steepest = 1 + meanSquare + Math.hypot(1 - meanSquare, 2 * xMean);
  return { leastMse: sse / n, limit: 2 / steepest, condition: steepest ** 2 / (4 * variance) };
}

/**
 * The first step whose MSE is within `share` of the least, or of the first if the least is 0,
 * however far off that step is. Null if the rate is too high to settle.
 */
export function stepsToWithin(fit: LineFit, rate: number, start: Line, share: number) {
  const { leastMse, limit, condition } = bowlOf(fit);
  if (rate >= limit) return null;
  // Each step scales the offset across the valley by one factor, and that along it by another.
  const meanSquare = fit.sxx / fit.residuals.length + fit.xMean ** 2;
  const angle = Math.atan2(2 * fit.xMean, 1 - meanSquare) / 2;
  const cos = Math.cos(angle), sin = Math.sin(angle);
  const d0 = start.intercept - fit.intercept, d1 = start.slope - fit.slope;
  const left = (offset: number, curvature: number, step: number) =>
    curvature / 2 * (offset * (1 - rate * curvature) ** step) ** 2;
  const excess = (step: number) =>
    left(cos * d0 + sin * d1, 2 / limit, step) +
    left(cos * d1 - sin * d0, 2 / limit / condition, step);

  const allowed = share * (leastMse || excess(0));
  let short = -1, enough = 2 ** 40;
  while (enough - short > 1) {
    const step = Math.floor((short + enough) / 2);
    if (excess(step) <= allowed) enough = step;
    else short = step;
  }
  return enough;
}

/**
 * The lines that share one SSE form an ellipse around the fit. These are two of its radii: the
 * rest are cos θ times the first plus sin θ times the second.
 */
export function contourRadii(fit: LineFit, sse: number): [lift: Line, turn: Line] {
  // Lifting the line and turning it about the mean point add to SSE independently.
  const excess = Math.max(0, sse - fit.sse), turn = Math.sqrt(excess / fit.sxx);
  return [
    { intercept: Math.sqrt(excess / fit.residuals.length), slope: 0 },
    { intercept: -turn * fit.xMean, slope: turn },
  ];
}

/** The line `position` steps along a path, where a fraction lies between two steps. */
export function lineAlong(path: Line[], position: number): Line {
  const from = path[Math.floor(position)], to = path[Math.ceil(position)], share = position % 1;
  return {
    intercept: from.intercept + share * (to.intercept - from.intercept),
    slope: from.slope + share * (to.slope - from.slope),
  };
}
