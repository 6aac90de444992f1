import { bisectLeft } from "d3-array";
import { Label } from "./chart/Label.tsx";
import { Band, Curve, Dots, Rule } from "./chart/marks.tsx";
import { Plot } from "./chart/Plot.tsx";
import type { Axis } from "./chart/scale.ts";
import { Choice, Slider } from "./controls/inputs.tsx";
import { Stack, Stage } from "./controls/layout.tsx";
import { Reading, Readout, Readouts, Results } from "./controls/results.tsx";
import { format } from "./maths/format.ts";
import { useChoice, useNumber } from "./shell/state.ts";

/** A power law fitted to the `count` smallest models. */
interface Law {
  count: number;
  alpha: number;
  /** The share of the loss that doubling the size removes. */
  doubling: number;
  /** Its loss for the largest model, and by what share of the measured loss that is too high. */
  forecast: number;
  miss: number;
  /** What one more billion parameters takes off the smallest model's loss, and the largest's. */
  gains: number[];
  curve: number[];
  /** Null when the line passes through every point, and so nothing measures the noise. */
  band: { low: number[]; high: number[]; atLargest: number[]; holdsTheRest: boolean } | null;
}

interface Data {
  names: string[];
  /** In billions of parameters, as is the grid on which curves and bands are given. */
  sizes: number[];
  losses: number[];
  grid: number[];
  laws: Law[];
  opening: number;
  level: number;
}

const sizeText = (billions: number) =>
  billions >= 1 ? `${billions}B` : billions ? `${billions * 1000}M` : "0";

export default function ScalingLaw({ data }: { data: Data }) {
  const { names, sizes, losses, grid, laws } = data;
  const count = useNumber("models", data.opening, {
    min: laws[0].count,
    max: sizes.length,
    step: 1,
  });
  const axes = useChoice("axes", { log: "Log axes", linear: "Linear axes" });
  const law = laws.find((each) => each.count === count.value)!, log = axes.value === "log";
  const largest = names.at(-1)!, heldBack = law.count < sizes.length;

  const x: Axis = log
    ? { domain: [grid[0], grid.at(-1)!], log, ticks: [0.1, 1, 10] }
    : { domain: [-0.4, 15], ticks: [0, 5, 10, 15] };
  const y: Axis = { domain: [1.25, 2.85], log, ticks: [1.5, 2, 2.5] };
  const divide = Math.sqrt(sizes[law.count - 1] * sizes[law.count]);
  const named = bisectLeft(grid, log ? 1.5 : 12);

  return (
    <Stage>
      <Plot
        x={{ ...x, label: "parameters", tickText: sizeText }}
        y={{ ...y, label: "loss", tickText: (loss) => format(loss, ".1f") }}
        alt={`Loss against size for ${sizes.length} models, with a power law fitted to the ` +
          `${law.count} smallest. It is ${log ? "a falling line" : "a curve that flattens"}.`}
      >
        {law.band && <Band x={grid} low={law.band.low} high={law.band.high} />}
        {heldBack && <Rule x={divide} role="truth" dashed />}
        <Curve x={grid} y={law.curve} />
        {law.band && (
          <Label x={grid[named]} y={law.band.low[named]} role="fit" side="below" align="left">
            {format(data.level, ".0%")} prediction band
          </Label>
        )}
        {heldBack && (
          <Label x={divide} y={2.75} role="truth" side="middle" align="right">held out</Label>
        )}
        <Dots x={sizes.slice(0, law.count)} y={losses.slice(0, law.count)} size={9} />
        <Dots x={sizes.slice(law.count)} y={losses.slice(law.count)} size={9} role="truth" />
      </Plot>
      <Stack>
        <Slider setting={count} label="Fit on models up to" show={(n) => names[n - 1]} />
        <Choice setting={axes} label="Axes" />
        <Results>
          <Readouts>
            <Readout label="Exponent α" name="alpha" value={law.alpha} show=".4f" role="fit" />
            <Readout
              label="Doubling cuts loss by"
              name="doubling"
              value={law.doubling}
              show=".1%"
            />
            <Readout
              label={`${largest}, by the fit`}
              name="forecast"
              value={law.forecast}
              show=".3f"
              role="fit"
            />
            <Readout
              label={`${largest}, measured`}
              name="measured"
              value={losses.at(-1)!}
              show=".3f"
              role={heldBack ? "truth" : "data"}
            />
          </Readouts>
          <Reading lines={4}>{log ? verdict(law, largest, heldBack) : returns(law, names)}</Reading>
        </Results>
      </Stack>
    </Stage>
  );
}

function verdict({ miss, band }: Law, largest: string, heldBack: boolean): string {
  if (!heldBack) return "Every model is in the fit, so none is left to test its forecast.";
  const size = format(Math.abs(miss), ".1%");
  const forecast = `The forecast for ${largest} is ${size} too ${miss > 0 ? "high" : "low"}.`;
  if (!band) return `${forecast} A line fits two points exactly, so it can give no band.`;
  const [low, high] = band.atLargest.map((loss) => format(loss, ".2f"));
  const held = band.holdsTheRest ? "Every held-out model is in" : "A held-out model is outside";
  return `${forecast} ${held} the band, which runs from ${low} to ${high} at ${largest}.`;
}

function returns({ gains }: Law, names: string[]): string {
  const [first, last] = gains.map((gain) => format(gain, ".3f"));
  return `By this fit, a billion more parameters take ${first} off the loss of the ${names[0]} ` +
    `model, and ${last} off that of the ${names.at(-1)} model.`;
}
