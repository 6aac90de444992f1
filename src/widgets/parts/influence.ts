// What one extra point does to a line, in words that follow from the numbers shown beside them.
import { asShown, format } from "../maths/format.ts";
import { cooksDistance, fitLine, heightAt, leverageAt } from "../maths/line.ts";

const LOW_LEVERAGE = 1 / 3, HIGH_LEVERAGE = 2 / 3;
/** A change of slope, and one of height, that are plain to see on the plot. */
const CLEAR_TURN = 0.1, CLEAR_LIFT = 0.4;

/** The fits without and with the point at (`atX`, `atY`), its measures, and a reading of them. */
export function influenceOf(x: number[], y: number[], atX: number, atY: number) {
  const allX = [...x, atX];
  const before = fitLine(x, y)!, after = fitLine(allX, [...y, atY])!;
  const leverage = leverageAt(after, atX), distance = cooksDistance(after, allX, x.length);
  const turn = asShown(asShown(after.slope, 4) - asShown(before.slope, 4), 4);
  const lift = heightAt(after, after.xMean) - heightAt(before, after.xMean);
  const effect = turn
    ? `The slope ${turn > 0 ? "rises" : "falls"} by ${format(Math.abs(turn), ".4f")}.`
    : "The slope does not change.";
  const reading = `${verdict(leverage, asShown(distance ?? 0, 2), turn, lift)} ${effect}`;
  return { before, after, leverage, distance, reading };
}

function verdict(leverage: number, distance: number, turn: number, lift: number): string {
  if (distance > 1) return "Influential: it has leverage, and it disagrees with the rest.";
  if (Math.abs(turn) >= CLEAR_TURN) {
    return leverage < LOW_LEVERAGE
      ? "Its leverage is low, but its residual is large enough to turn the line."
      : "It turns the line, although Cook’s distance is not above one.";
  }
  if (Math.abs(lift) >= CLEAR_LIFT) {
    const way = lift > 0 ? "up" : "down";
    return `So near the middle it can hardly turn the line, but it drags the whole line ${way}.`;
  }
  return leverage > HIGH_LEVERAGE
    ? "High leverage, but little influence: it lies near the others’ trend."
    : "It lies near enough to the others’ trend to move the line only a little.";
}
