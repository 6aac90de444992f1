import { useState } from "preact/hooks";
import { Handle } from "./chart/Handle.tsx";
import { Lines, Rule, Squares } from "./chart/marks.tsx";
import { Plot } from "./chart/Plot.tsx";
import { Equation, Fraction, Letter, LineEquation } from "./controls/Equation.tsx";
import { Choice, Stepper, Toggle } from "./controls/inputs.tsx";
import { Stack, Stage } from "./controls/layout.tsx";
import { Reading, Readout, Readouts, Results, Value } from "./controls/results.tsx";
import { asShown, format } from "./maths/format.ts";
import {
  fitLine,
  heightAt,
  type Line,
  type LineFit,
  residualsOf,
  sumOfSquares,
} from "./maths/line.ts";
import { type Range, snap } from "./maths/range.ts";
import { DeviationTable } from "./parts/DeviationTable.tsx";
import { useChoice, useFlag, useNumbers } from "./shell/state.ts";

const HEIGHTS = { min: 0, max: 8, step: 0.1 };
const GRIPS = [0.4, 5.6];
/** The frame that the points need, and one tall enough for both ends of any best line. */
const CLOSE = { min: 0, max: 8, step: 0.01 }, TALL = { min: -4, max: 12, step: 0.01 };
const TALL_TICKS = [-4, 0, 4, 8, 12];

/** The mean of five heights in tenths can need a second decimal. */
const inFull = (mean: number) => asShown(mean, 1) === asShown(mean, 2) ? ".1f" : ".2f";
/** The line that the equation shows, so that the table follows from it exactly. */
const asWritten = ({ slope, intercept }: Line) => ({
  slope: asShown(slope, 2),
  intercept: asShown(intercept, 2),
});

function frameFor(heights: number[]): Range {
  return heights.every((height) => CLOSE.min <= height && height <= CLOSE.max) ? CLOSE : TALL;
}

export default function Workbench({ data }: { data: { x: number[]; y: number[] } }) {
  const { x } = data;
  const y = useNumbers("y", data.y, HEIGHTS);
  const mode = useChoice("mode", { best: "Best line", yours: "You try" });
  const ends = useNumbers("ends", [4.5, 3], TALL);
  const reveal = useFlag("reveal", false);

  const fit = fitLine(x, y.value)!;
  const trying = mode.value === "yours";
  const line = trying ? asWritten(fitLine(GRIPS, ends.value)!) : fit;
  const sse = sumOfSquares(residualsOf(line, x, y.value));

  // The frame waits for a drag to end, or the handle would jump from under the pointer.
  const [held, hold] = useState<Range | null>(null);
  const reached = trying ? [...ends.value, ...GRIPS.map((at) => heightAt(fit, at))] : [];
  const frame = held ?? frameFor(reached);
  const grip = (i: number) => ({
    ...ends.at(i),
    ...frame,
    set: (height: number) => ends.at(i).set(snap(height, frame)),
  });

  return (
    <Stack>
      <Stage>
        <Stack>
          <div onGotPointerCapture={() => hold(frame)} onLostPointerCapture={() => hold(null)}>
            <Plot
              x={{ domain: [0, 6], label: "x" }}
              y={{
                domain: [frame.min, frame.max],
                ticks: frame === TALL ? TALL_TICKS : undefined,
                label: "y",
              }}
              title={<Key fit={fit} trying={trying} />}
              alt="Five points and a line, with a square drawn on each point's residual."
              phoneAspect={1.15}
            >
              <Rule x={fit.xMean} y={fit.yMean} role="mean" dashed />
              <Squares x={x} y={y.value} line={line} />
              <Totals sse={sse} least={trying ? fit.sse : undefined} floor={frame.min} />
              {trying && reveal.value && <Lines lines={[fit]} role="muted" size={1.5} dashed />}
              <Lines lines={[line]} />
              {x.map((at, i) => (
                <Handle key={i} x={at} y={y.at(i)} label={`Point ${i + 1}`}>{i + 1}</Handle>
              ))}
              {trying &&
                ["Left", "Right"].map((side, i) => (
                  <Handle
                    key={side}
                    x={GRIPS[i]}
                    y={grip(i)}
                    role="fit"
                    label={`${side} end of your line`}
                  />
                ))}
            </Plot>
          </div>
          <div class="steppers">
            {x.map((_, i) => (
              <Stepper
                key={i}
                setting={y.at(i)}
                by={0.5}
                name={`point ${i + 1}`}
              />
            ))}
          </div>
        </Stack>
        <Stack>
          <Choice setting={mode} label="Who places the line" />
          <Results>
            <LineEquation line={line} />
            {trying ? <Attempt sse={sse} fit={fit} /> : <Solution fit={fit} />}
          </Results>
          {trying && <Toggle setting={reveal} label="Show the best line" />}
        </Stack>
      </Stage>
      <DeviationTable x={x} y={y.value} fit={fit} line={line} />
    </Stack>
  );
}

function Key({ fit, trying }: { fit: LineFit; trying: boolean }) {
  return (
    <div class="names">
      <span class="fit">{trying ? "your line" : "best line"}</span>
      <span class="mean">
        mean point (<Value name="x_mean" value={fit.xMean} show=".1f" />,{" "}
        <Value name="y_mean" value={fit.yMean} show={inFull(fit.yMean)} />)
      </span>
    </div>
  );
}

/** All five squares as one, in the corner, with the least possible total inside it. */
function Totals({ sse, least, floor }: { sse: number; least?: number; floor: number }) {
  const square = (area: number) => ({
    x: [6],
    y: [floor + Math.sqrt(area)],
    line: { slope: 0, intercept: floor },
  });
  return (
    <>
      <Squares {...square(sse)} />
      {least !== undefined && <Squares {...square(least)} role="muted" />}
      <div class="names totals">
        <span class="error">{least === undefined ? "total area ↑" : "your total"}</span>
        {least !== undefined && <span class="muted">least</span>}
      </div>
    </>
  );
}

function Solution({ fit }: { fit: LineFit }) {
  return (
    <>
      <Equation>
        <Letter of="b" sub="1" /> ={" "}
        <Fraction top={<Letter of="S" sub="xy" />} bottom={<Letter of="S" sub="xx" />} /> ={" "}
        <Fraction
          top={<Value name="sxy" value={fit.sxy} show=".2f" role="mean" />}
          bottom={<Value name="sxx" value={fit.sxx} show=".2f" role="mean" />}
        />{" "}
        = <Value name="slope" value={fit.slope} show=".4f" role="fit" />
      </Equation>
      <Equation>
        <Letter of="b" sub="0" /> = <Letter of="y" accent="bar" /> − <Letter of="b" sub="1" />
        <Letter of="x" accent="bar" /> ={" "}
        <Value name="intercept" value={fit.intercept} show=".4f" role="fit" />
      </Equation>
      <Readouts>
        <Readout label="Total area, SSE" name="sse" value={fit.sse} show=".2f" role="error" />
        <Readout label="R²" name="r_squared" value={fit.rSquared} show=".4f" />
      </Readouts>
      <Reading>
        {fit.rSquared === null
          ? "Every y is the same, so R² has no variation to explain."
          : "Drag a numbered point up or down, and watch the line and the sums follow."}
      </Reading>
    </>
  );
}

function Attempt({ sse, fit }: { sse: number; fit: LineFit }) {
  const excess = asShown(sse, 2) - asShown(fit.sse, 2);
  return (
    <>
      <Readouts>
        <Readout label="Your SSE" name="your_sse" value={sse} show=".2f" role="error" />
        <Readout label="Least possible" name="sse" value={fit.sse} show=".2f" />
      </Readouts>
      <Reading>
        {sse - fit.sse < 1e-9
          ? "That is the least-squares line. No other line does better."
          : excess === 0
          ? "To two decimals, that is the least SSE. The best line is a hair away."
          : `Your SSE could be ${format(excess, ".2f")} lower. ` +
            (excess < 0.5
              ? "Close: small moves now."
              : "Drag the two blue ends to shrink the squares.")}
      </Reading>
    </>
  );
}
