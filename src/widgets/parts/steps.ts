// The steps of a fit by hand, and the marking of a learner's answers to them.
import { readTyped } from "../maths/typed.ts";

/** Each step's name, and how to do it. */
export const STEPS = {
  x_mean: ["Mean of x", "Add the x values, and divide by how many there are."],
  y_mean: ["Mean of y", "Add the y values, and divide by how many there are."],
  sxx: ["Sxx", "Take the mean from each x, square the results, and add."],
  sxy: ["Sxy", "Multiply each x’s deviation by its y’s, minding the signs, and add."],
  slope: ["Slope b₁", "Divide Sxy by Sxx."],
  intercept: ["Intercept b₀", "From the mean of y, take the slope times the mean of x."],
  sse: ["SSE", "Predict each y from the line, square each residual, and add."],
  sst: ["SST", "Take the mean from each y, square the results, and add."],
  r_squared: ["R²", "Divide SSE by SST, and take that from one. Two decimals will do."],
};

export type Step = keyof typeof STEPS;
export const ORDER = Object.keys(STEPS) as Step[];

export interface Marking {
  /** The first step that is not right, if any. */
  step?: Step;
  text: string;
}

/** Later steps build on earlier ones, so only the first fault is worth pointing at. */
export function mark(typed: Partial<Record<Step, string>>, right: Record<Step, number>): Marking {
  for (const step of ORDER) {
    const [name, method] = STEPS[step], given = readTyped(typed[step] ?? "");
    const matches = (value: number) =>
      given !== null && Math.abs(given - value) < (step === "r_squared" ? 0.00501 : 1e-5);
    if (matches(right[step])) continue;
    if (!typed[step]?.trim()) {
      return {
        step,
        text: `${step === ORDER[0] ? "Start with" : "Right so far. Next:"} ${name}. ${method}`,
      };
    }
    if (given === null) return { step, text: `${name} needs a number, such as 0.5 or 1/2.` };
    const slip = slipsIn(step, right).find(([value]) => matches(value))?.[1];
    return { step, text: `${name} is the first wrong step. ${slip ?? method}` };
  }
  return { text: "All nine are right. There is your line." };
}

function slipsIn(step: Step, right: Record<Step, number>): [number, string][] {
  const usual: Partial<Record<Step, [number, string]>> = {
    slope: [right.sxx / right.sxy, "The fraction is upside down: Sxy goes on top."],
    intercept: [right.y_mean + right.slope * right.x_mean, "You added where you should subtract."],
    r_squared: [1 - right.r_squared, "That is SSE over SST. Now take it from one."],
  };
  return [
    [-right[step], "The size is right, but not the sign."],
    ...usual[step] ? [usual[step]] : [],
  ];
}
