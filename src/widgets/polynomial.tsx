import { median, minIndex, range } from "d3-array";
import { Label } from "./chart/Label.tsx";
import { Curve, Dots, Rule } from "./chart/marks.tsx";
import { Plot } from "./chart/Plot.tsx";
import { covering } from "./chart/scale.ts";
import { NewSample, Slider, Toggle } from "./controls/inputs.tsx";
import { Columns, Row, Stack, Stage } from "./controls/layout.tsx";
import { Reading, Readout, Readouts, Results } from "./controls/results.tsx";
import { format } from "./maths/format.ts";
import { sumOfSquares } from "./maths/line.ts";
import { polynomialAt, polynomialFits } from "./maths/polynomial.ts";
import { drawRows } from "./maths/RandomState.ts";
import { clamp } from "./maths/range.ts";
import { useFlag, useNumber, useSample } from "./shell/state.ts";

interface Data {
  /** The true curve's coefficients, from the constant up. */
  truth: number[];
  xRange: number[];
  seed: number;
  /** A sample's first `mostPoints` rows are there to train on, and the rest are held out. */
  mostPoints: number;
  heldOut: number;
  highestDegree: number;
  degree: number;
  noise: number;
  points: number;
}

interface Score {
  training: number;
  heldOut: number;
}

const CURVE_STEPS = 150;
const MSE_TICKS = [0.1, 1, 10, 100, 1000];
/** An MSE below this is rounding, and a ratio below that is too close to call. */
const NO_ERROR = 1e-6, CLEARLY_WORSE = 1.25;

export default function Polynomial({ data }: { data: Data }) {
  const { mostPoints, highestDegree, xRange: [low, high] } = data;
  const degree = useNumber("degree", data.degree, { min: 1, max: highestDegree, step: 1 });
  const noise = useNumber("noise", data.noise, { min: 0, max: 5, step: 0.1 });
  const points = useNumber("points", data.points, { min: 5, max: mostPoints, step: 1 });
  const showHeldOut = useFlag("held-out", false);
  const sample = useSample();

  const draws = drawRows(data.seed + sample.value, data.xRange, mostPoints + data.heldOut);
  const allX = Array.from(draws.x);
  const allY = allX.map((at, i) => polynomialAt(data.truth, at) + noise.value * draws.errors[i]);
  const x = allX.slice(0, points.value), y = allY.slice(0, points.value);
  // With the points in it, even the steepest curve is drawn through those that it meets.
  const grid = [...range(CURVE_STEPS + 1).map((i) => low + (high - low) * i / CURVE_STEPS), ...x]
    .sort((a, b) => a - b);

  const fits = polynomialFits(x, y, highestDegree, [...allX, ...grid]).slice(1);
  const scores = fits.map((heights): Score => {
    const gaps = allY.map((value, i) => value - heights[i]);
    return {
      training: sumOfSquares(gaps.slice(0, x.length)) / x.length,
      heldOut: sumOfSquares(gaps.slice(mostPoints)) / data.heldOut,
    };
  });
  const score = scores.at(degree.value - 1);
  const curve = (fits.at(degree.value - 1) ?? fits.at(-1)!).slice(allX.length);

  return (
    <Stage>
      <Stack>
        <Plot
          x={{ domain: data.xRange, label: "x" }}
          y={{ domain: covering([-8, 38], y), ticks: [0, 10, 20, 30], label: "y" }}
          alt={score
            ? `Points around a parabola, and the curve of degree ${degree.value} fitted to them.`
            : "Several very different curves, each of which passes through every point."}
          aspect={2}
          phoneAspect={1.9}
        >
          {showHeldOut.value && (
            <Dots x={allX.slice(mostPoints)} y={allY.slice(mostPoints)} role="error" size={3} />
          )}
          {score
            ? <Curve x={grid} y={curve} />
            : rivals(curve, grid, x).map((heights, i) => (
              <Curve key={i} x={grid} y={heights} size={1.3} opacity={0.6} />
            ))}
          <Curve
            x={grid}
            y={grid.map((at) => polynomialAt(data.truth, at))}
            role="truth"
            size={1.5}
            dashed
          />
          <Dots x={x} y={y} size={x.length > 40 ? 5 : 7} />
          <Label x={(low + high) / 2} y={34} role="fit" side="middle">
            {score ? `fitted, degree ${degree.value}` : "no single best curve"}
          </Label>
          <Label x={(low + high) / 2} y={29} role="truth" side="middle">true, dashed</Label>
        </Plot>
        <Scores scores={scores} degree={degree.value} highest={highestDegree} />
      </Stack>
      <Stack>
        <Slider setting={degree} label="Degree" show="d" />
        <Columns always>
          <Slider setting={points} label="Training points" show="d" />
          <Slider setting={noise} label="Noise σ" show=".1f" />
        </Columns>
        <Row>
          <NewSample setting={sample} />
          <Toggle setting={showHeldOut} label="Held-out points" />
        </Row>
        <Results>
          <Readouts>
            <Readout label="Predictors" name="features" value={degree.value} show="d" />
            <Readout
              label="Training MSE"
              name="training"
              value={score?.training ?? null}
              show=".2f"
              role="fit"
            />
            <Readout
              label="Held-out MSE"
              name="held_out"
              value={score?.heldOut ?? null}
              show={formatFor(score?.heldOut ?? 0, ",.2f")}
              role="error"
            />
          </Readouts>
          <Reading lines={4}>
            {reading(scores, degree.value, x.length, data.truth.length - 1)}
          </Reading>
        </Results>
      </Stack>
    </Stage>
  );
}

function Scores({ scores, degree, highest }: { scores: Score[]; degree: number; highest: number }) {
  const degrees = range(1, scores.length + 1), bottom = MSE_TICKS[0], top = MSE_TICKS.at(-1)!;
  const onAxis = (mse: number) => clamp(mse, bottom, top);
  const training = scores.map((score) => onAxis(score.training));
  const heldOut = scores.map((score) => onAxis(score.heldOut));
  const tickText = (mse: number) => (mse === top ? "≥" : mse === bottom ? "≤" : "") + mse;
  const supported = degree <= scores.length, last = scores.length;
  const align = last > highest / 2 ? "left" : "right";
  return (
    <Plot
      x={{ domain: [0.5, highest + 0.5], ticks: [1, 2, 5, 10, highest], label: "degree" }}
      y={{ domain: [bottom / 25, top * 25], log: true, ticks: MSE_TICKS, tickText, label: "MSE" }}
      alt="Training MSE and held-out MSE at each degree that the points can support."
      aspect={3.3}
      phoneAspect={2.4}
    >
      <Rule x={degree} />
      <Curve x={degrees} y={training} size={2} />
      <Curve x={degrees} y={heldOut} size={2} role="error" />
      {supported && <Dots x={[degree]} y={[training[degree - 1]]} role="fit" />}
      {supported && <Dots x={[degree]} y={[heldOut[degree - 1]]} role="error" />}
      <Label x={last} y={training[last - 1]} role="fit" side="below" align={align}>training</Label>
      <Label x={last} y={heldOut[last - 1]} role="error" align={align}>held out</Label>
    </Plot>
  );
}

/** Curves that fit as perfectly as `exact`: add any multiple of one that is zero at every x. */
function rivals(exact: number[], grid: number[], x: number[]): number[][] {
  const vanishing = grid.map((at) => x.reduce((product, root) => product * (at - root), 1));
  const visible = median(exact, Math.abs)! / median(vanishing, Math.abs)!;
  return [-visible, 0, visible].map((size) =>
    exact.map((height, i) => height + size * vanishing[i])
  );
}

const formatFor = (value: number, usual: string) => value < 1e4 ? usual : ".0e";

function reading(scores: Score[], degree: number, points: number, trueDegree: number): string {
  if (degree > scores.length) {
    return `Degree ${degree} has ${degree + 1} coefficients, and ${points} points cannot settle ` +
      "them. Endless curves like these hit every point. Add points, or lower the degree.";
  }
  const { heldOut } = scores[degree - 1];
  if (heldOut < NO_ERROR) return "With no noise to chase, the fit finds the true curve.";
  const best = minIndex(scores, (score) => Math.max(score.heldOut, NO_ERROR)) + 1;
  const least = scores[best - 1].heldOut, ratio = heldOut / least;
  if (degree === best) return "No other degree predicts the held-out points better.";
  if (ratio < CLEARLY_WORSE) {
    return `On the held-out points, this is close to the best degree, which is ${best}.`;
  }
  const cost = least < NO_ERROR
    ? `Degree ${best} would leave no error at all.`
    : `Its held-out MSE is ${
      format(ratio, formatFor(ratio, ",.1f"))
    } times that of degree ${best}.`;
  if (degree < trueDegree) {
    return `Underfitting: the curve is too stiff to follow the pattern. ${cost}`;
  }
  if (degree < best) return `This curve can bend enough, but a higher degree got lucky. ${cost}`;
  return degree + 1 === points
    ? `Overfitting: with a coefficient for each point, the curve hits them all. ${cost}`
    : `Overfitting: the curve is following the noise. ${cost}`;
}
