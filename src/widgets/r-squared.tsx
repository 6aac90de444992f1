import { Areas } from "./chart/Areas.tsx";
import { Dots, Lines, Squares } from "./chart/marks.tsx";
import { Plot } from "./chart/Plot.tsx";
import { covering, type Role } from "./chart/scale.ts";
import { Equation, Fraction, Letter } from "./controls/Equation.tsx";
import { Slider } from "./controls/inputs.tsx";
import { Columns, Stack } from "./controls/layout.tsx";
import { Reading, Readout, Readouts, Results, Value } from "./controls/results.tsx";
import { fitLine, type Line } from "./maths/line.ts";
import { useNumber } from "./shell/state.ts";

interface Data {
  x: number[];
  trend: number[];
  /** Each point's distance from the trend, before it is scaled by the scatter. */
  errors: number[];
  scatter: number;
}

export default function RSquared({ data }: { data: Data }) {
  const { x } = data;
  const scatter = useNumber("scatter", data.scatter, { min: 0, max: 6, step: 0.1 });
  const y = data.trend.map((height, i) => height + scatter.value * data.errors[i]);
  const fit = fitLine(x, y)!, rSquared = fit.rSquared!;

  const panel = (title: string, line: Line, lineRole: Role, squareRole: Role) => (
    <Plot
      x={{ domain: [0, 10], label: "x" }}
      y={{ domain: covering([0, 20], y) }}
      title={<span class={lineRole}>{title}</span>}
      alt={`${title}: a square is drawn on the gap between each point and its prediction.`}
      phoneAspect={0.8}
    >
      <Squares x={x} y={y} line={line} role={squareRole} />
      <Lines lines={[line]} role={lineRole} />
      <Dots x={x} y={y} />
    </Plot>
  );

  return (
    <Stack>
      <Columns always>
        {panel("Guess the mean", { slope: 0, intercept: fit.yMean }, "mean", "mean")}
        {panel("Use the line", fit, "fit", "error")}
      </Columns>
      <Slider setting={scatter} label="Scatter" show=".1f" />
      <Results>
        <Columns>
          <Areas
            areas={[{ value: fit.sst, role: "mean" }, { value: fit.sse, role: "error" }]}
            full={fit.sst}
            alt="The line's total area, SSE, drawn inside the mean's total area, SST."
          >
            <Readouts>
              <Readout label="Explained" name="explained" value={rSquared} show=".1%" role="mean" />
              <Readout
                label="Left over"
                name="left_over"
                value={1 - rSquared}
                show=".1%"
                role="error"
              />
            </Readouts>
          </Areas>
          <Stack>
            <Equation>
              <Letter of="R" />
              <sup>2</sup> = 1 −{" "}
              <Fraction
                top={<span class="error">SSE</span>}
                bottom={<span class="mean">SST</span>}
              />{" "}
              = 1 −{" "}
              <Fraction
                top={<Value name="sse" value={fit.sse} show=".2f" role="error" />}
                bottom={<Value name="sst" value={fit.sst} show=".2f" role="mean" />}
              />{" "}
              = <Value name="r_squared" value={rSquared} show=".3f" />
            </Equation>
            <Reading lines={2}>{reading(rSquared)}</Reading>
          </Stack>
        </Columns>
      </Results>
    </Stack>
  );
}

function reading(rSquared: number): string {
  if (rSquared > 1 - 1e-12) return "Every point is on the line, so no error is left.";
  if (rSquared > 0.9) return "The line removes nearly all of the mean’s squared error.";
  if (rSquared > 0.5) return "The line removes more than half of the mean’s squared error.";
  return "Most of the mean’s squared error remains, though the trend is as steep as ever.";
}
