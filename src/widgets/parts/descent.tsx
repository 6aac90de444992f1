// What the three gradient descent widgets share.
import { useMemo } from "preact/hooks";
import { Curve, Dots } from "../chart/marks.tsx";
import { type Role, useScales } from "../chart/scale.ts";
import { Slider } from "../controls/inputs.tsx";
import { Limit } from "../controls/Limit.tsx";
import { Reading } from "../controls/results.tsx";
import {
  type Bowl,
  bowlOf,
  descend,
  lineAlong,
  type Step,
  stepsToWithin,
} from "../maths/descent.ts";
import { format } from "../maths/format.ts";
import { fitLine, type Line, type LineFit } from "../maths/line.ts";
import type { NumberSetting } from "../shell/state.ts";

/** A descent has converged once its loss is within this share of the least. */
const CLOSE = 0.001;
const ROUNDING = 1e-9;

export interface Run extends Bowl {
  fit: LineFit;
  path: Step[];
  /** What each step multiplies the distance by, across the valley. Below 0 it overshoots. */
  factor: number;
  /** The step at which it converges, if it ever does. That may be past the end of the path. */
  arrival: number | null;
  /** Whether it starts on the least-squares line, where the gradient is zero. */
  atRest: boolean;
  /** Whether it ran so far away that it was stopped early. */
  cutShort: boolean;
  /** "error" where the rate is too high to settle. */
  role: Role;
}

/** `x` must vary, and both lists must keep their identity from one render to the next. */
export function useDescent(
  x: number[],
  y: number[],
  rate: number,
  steps: number,
  start: Line = { intercept: 0, slope: 0 },
): Run {
  return useMemo(() => {
    const fit = fitLine(x, y)!, bowl = bowlOf(fit);
    const atRest = Math.hypot(start.intercept - fit.intercept, start.slope - fit.slope) < ROUNDING;
    // At rest the gradient is only rounding error, which a high rate would blow up.
    const path = descend(x, y, atRest ? 0 : rate, steps, start);
    const factor = 1 - 2 * rate / bowl.limit, stable = factor > ROUNDING - 1;
    const arrival = stable ? stepsToWithin(fit, rate, start, CLOSE) : null;
    return {
      ...bowl,
      fit,
      path,
      factor,
      arrival,
      atRest,
      cutShort: path.length <= steps,
      role: stable || atRest ? "fit" : "error",
    };
  }, [x, y, rate, steps, start.intercept, start.slope]);
}

/** A readout's value and format, which turns to powers of ten when a descent runs away. */
export const sized = (value: number) => ({ value, show: Math.abs(value) < 1000 ? ".3f" : ".1e" });

/** The rate that a logarithmic slider's position stands for. */
export const rateAt = (power: number) => Number((10 ** power).toPrecision(2));

export function RateSlider(
  { setting, limit, log }: { setting: NumberSetting; limit: number; log?: boolean },
) {
  const show = log ? (power: number) => String(rateAt(power)) : ".3f";
  return (
    <Slider setting={setting} label="Learning rate η" show={show}>
      <Limit range={setting} at={log ? Math.log10(limit) : limit}>
        diverges past {Number(limit.toPrecision(3))}
      </Limit>
    </Slider>
  );
}

/** The first `upTo` steps of a run over the map of intercept and slope, with a bead for each. */
export function Trail({ run: { path, role }, upTo = path.length }: { run: Run; upTo?: number }) {
  const { x, y } = useScales();
  // Once a diverging run has left for good, its crossings would only paint the map over.
  const lastSeen = path.findLastIndex((line) => inView(x(line.intercept), y(line.slope)));
  const drawn = role === "error" ? path.slice(0, lastSeen + 3) : path;
  const place = (lines: Line[]) => ({
    x: lines.map((line) => line.intercept),
    y: lines.map((line) => line.slope),
    role,
  });
  const position = Math.min(upTo, drawn.length - 1),
    walked = drawn.slice(0, Math.floor(position) + 1);
  return (
    <div class="trail">
      {position < drawn.length - 1 && <Curve {...place(drawn)} size={1} opacity={0.22} />}
      <Curve {...place([...walked, lineAlong(drawn, position)])} />
      <Dots {...place(walked)} />
    </div>
  );
}

export const inView = (...percents: number[]) => percents.every((at) => at >= 0 && at <= 100);

function diagnosis(
  { path, factor, arrival, atRest, cutShort }: Run,
  step: number,
): [state: string, why: string] {
  if (atRest) {
    const otherwise = factor < -1 ? " Almost any other start would diverge." : "";
    return ["At the bottom.", `The gradient is zero, so nothing moves.${otherwise}`];
  }
  if (Math.abs(factor + 1) <= ROUNDING) {
    return ["Stuck.", "Right on the limit, each step lands as far past the bottom as it began."];
  }
  if (factor < -1) {
    const growth = format(-factor - 1, factor > -1.1 ? ".1%" : ",.0%");
    const remedy = cutShort
      ? `It is stopped at step ${path.length - 1}.`
      : step > 0 && path[step].mse < path[0].mse
      ? "The loss fell at first, but will soar."
      : "The rate is over the limit.";
    return [
      "Diverging.",
      `Each overshoot is ${growth} larger than the last. ${remedy}`,
    ];
  }
  if (arrival !== null && arrival <= step) {
    return [
      "Converged.",
      `The loss came within ${format(CLOSE, ".1%")} of the least at step ${arrival}.`,
    ];
  }
  const outlook = arrival! < path.length
    ? `It will converge at step ${arrival}.`
    : `It needs ${format(arrival!, ",d")} steps to converge.`;
  return factor < -ROUNDING
    ? ["Zigzagging.", `Each overshoot is smaller than the last. ${outlook}`]
    : ["Descending.", `No step overshoots. ${outlook}`];
}

export function Diagnosis({ run, step, lines }: { run: Run; step: number; lines: number }) {
  const [state, why] = diagnosis(run, step);
  return (
    <Reading lines={lines}>
      <b class={run.role}>{state}</b> {why}
    </Reading>
  );
}
