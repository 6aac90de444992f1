import { Handle } from "./chart/Handle.tsx";
import { Label, LineLabel } from "./chart/Label.tsx";
import { Lines, Rule, Squares } from "./chart/marks.tsx";
import { Plot } from "./chart/Plot.tsx";
import { Equation, Fraction, Letter, LineEquation } from "./controls/Equation.tsx";
import { Choice, Stepper, Toggle } from "./controls/inputs.tsx";
import { Stack, Stage } from "./controls/layout.tsx";
import { Reading, Readout, Readouts, Results, Value } from "./controls/results.tsx";
import { asShown, format } from "./maths/format.ts";
import { fitLine, type Line, type LineFit, residualsOf, sumOfSquares } from "./maths/line.ts";
import { DeviationTable } from "./parts/DeviationTable.tsx";
import { useChoice, useFlag, useNumbers } from "./shell/state.ts";

const HEIGHTS = { min: 0, max: 8, step: 0.1 };
const GRIPS = [0.4, 5.6];
const FLOOR = { slope: 0, intercept: 0 };
/** The smallest area whose square can hold a word. */
const ROOM_FOR_LABEL = 1;

/** The mean of five heights in tenths can need a second decimal. */
const inFull = (mean: number) => asShown(mean, 1) === asShown(mean, 2) ? ".1f" : ".2f";
/** The line that the equation shows, so that the table follows from it exactly. */
const asWritten = ({ slope, intercept }: Line) => ({
  slope: asShown(slope, 2),
  intercept: asShown(intercept, 2),
});

export default function Workbench({ data }: { data: { x: number[]; y: number[] } }) {
  const { x } = data;
  const y = useNumbers("y", data.y, HEIGHTS);
  const mode = useChoice("mode", { best: "Best line", yours: "You try" });
  const ends = useNumbers("ends", [4.5, 3], { ...HEIGHTS, step: 0.02 });
  const reveal = useFlag("reveal", false);

  const fit = fitLine(x, y.value)!;
  const trying = mode.value === "yours";
  const line = trying ? asWritten(fitLine(GRIPS, ends.value)!) : fit;
  const sse = sumOfSquares(residualsOf(line, x, y.value));

  return (
    <Stack>
      <Stage>
        <Stack>
          <Plot
            x={{ domain: [0, 6], label: "x" }}
            y={{ domain: [0, 8], label: "y" }}
            alt="Five points and a line, with a square drawn on each point's miss."
            phoneAspect={1.15}
          >
            <Rule x={fit.xMean} y={fit.yMean} role="mean" dashed />
            <Squares x={x} y={y.value} line={line} />
            <Squares x={[6]} y={[Math.sqrt(sse)]} line={FLOOR} />
            {trying && <Squares x={[6]} y={[Math.sqrt(fit.sse)]} line={FLOOR} role="muted" />}
            <Label x={6} y={Math.sqrt(fit.sse)} role="error" align="left">
              {trying ? "your total" : "all five together"}
            </Label>
            {trying && fit.sse > ROOM_FOR_LABEL && <Label x={6} y={0} align="left">least</Label>}
            {trying && reveal.value && <Lines lines={[fit]} role="muted" size={1.5} dashed />}
            <Lines lines={[line]} />
            <Label x={fit.xMean} y={8} side="below" role="mean" align="left">
              mean (<Value name="x_mean" value={fit.xMean} show=".1f" />,{" "}
              <Value name="y_mean" value={fit.yMean} show={inFull(fit.yMean)} />)
            </Label>
            {!trying && <LineLabel line={line}>best line</LineLabel>}
            {x.map((at, i) => (
              <Handle key={i} x={at} y={y.at(i)} label={`Point ${i + 1}`}>{i + 1}</Handle>
            ))}
            {trying &&
              ["Left", "Right"].map((side, i) => (
                <Handle
                  key={side}
                  x={GRIPS[i]}
                  y={ends.at(i)}
                  role="fit"
                  label={`${side} end of your line`}
                />
              ))}
          </Plot>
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
