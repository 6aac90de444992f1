import { deviation, range } from "d3-array";
import { useMemo } from "preact/hooks";
import { Label } from "./chart/Label.tsx";
import { Bars, Curve, Dots, Lines, Rule } from "./chart/marks.tsx";
import { Plot } from "./chart/Plot.tsx";
import { covering } from "./chart/scale.ts";
import { Button, Slider } from "./controls/inputs.tsx";
import { Columns, Row, Stack, Stage } from "./controls/layout.tsx";
import { Reading, Readout, Readouts, Results } from "./controls/results.tsx";
import { format } from "./maths/format.ts";
import { heightAt, type Line, mean } from "./maths/line.ts";
import type { Draws } from "./maths/RandomState.ts";
import { drawStudies, fitStudy, type Plan, redeal } from "./maths/studies.ts";
import { useNumber, useSample } from "./shell/state.ts";

interface Data extends Plan {
  n: number;
  noise: number;
  xVariance: number;
  /** How far an SD of this many slopes typically strays, as a share of itself. */
  luck: number;
  /** Up to this n, redrawing x widens the spread by more than `luck`. */
  fewRows: number;
}

const LINES_DRAWN = 100, LINES_A_LAYER = 10;
/** In standard deviations, so that the bars keep their height while the pile narrows. */
const BAR_WIDTH = 0.5;

export default function MonteCarlo({ data }: { data: Data }) {
  const { truth, xRange } = data;
  const n = useNumber("n", data.n, { min: 10, max: data.mostRows, step: 10 });
  const noise = useNumber("noise", data.noise, { min: 1, max: 4, step: 0.1 });
  const run = useSample();

  const studies = redeal(useMemo(() => drawStudies(data), [data]), run.value);
  const fits = studies.map((study) => fitStudy(study, truth, n.value, noise.value));
  const slopes = fits.map(({ slope }) => slope);
  const measured = deviation(slopes)!, theory = noise.value / Math.sqrt(n.value * data.xVariance);
  const gap = measured / theory - 1;

  return (
    <Stack>
      <Columns always>
        <OneStudy study={studies[0]} fit={fits[0]} n={n.value} noise={noise.value} plan={data} />
        <Fan fits={fits.slice(0, LINES_DRAWN)} truth={truth} xRange={xRange} />
      </Columns>
      <Stage>
        <Pile slopes={slopes} centre={truth.slope} sd={theory} />
        <Stack>
          <Slider setting={n} label="Rows in each study, n" show=",d" />
          <Slider setting={noise} label="Noise σ" show=".1f" />
          <Row>
            <Button onClick={() => run.set(run.value + 1)}>Run again</Button>
          </Row>
          <Results>
            <Readouts>
              <Readout
                label="SD of slopes"
                name="measured"
                value={measured}
                show=".4f"
                role="fit"
              />
              <Readout label="SD in theory" name="theory" value={theory} show=".4f" role="truth" />
              <Readout label="Difference" name="gap" value={gap} show="+.1%" />
            </Readouts>
            <Reading>{reading(gap, n.value, data)}</Reading>
          </Results>
        </Stack>
      </Stage>
    </Stack>
  );
}

function OneStudy(
  { study, fit, n, noise, plan }: { study: Draws; fit: Line; n: number; noise: number; plan: Plan },
) {
  const x = Array.from(study.x.subarray(0, n));
  const y = x.map((at, i) => heightAt(plan.truth, at) + noise * study.errors[i]);
  return (
    <Plot
      x={{ domain: plan.xRange, label: "x" }}
      y={{ domain: covering([-6, 34], y), ticks: [0, 10, 20, 30], label: "y" }}
      title="One study"
      alt={`The ${n} points of one study, and the line fitted to them.`}
      aspect={2.2}
    >
      <Dots x={x} y={y} size={n > 50 ? 3 : 5} opacity={0.6} />
      <Lines lines={[fit]} size={2} />
      <Label x={plan.xRange[0]} y={28} role="fit" side="middle" align="right">
        b₁ = {format(fit.slope, ".3f")}
      </Label>
    </Plot>
  );
}

/** The lines differ too little to see beside their own climb, so the true line is laid level. */
function Fan({ fits, truth, xRange }: { fits: Line[]; truth: Line; xRange: number[] }) {
  const offsets = fits.map(({ slope, intercept }) => ({
    slope: slope - truth.slope,
    intercept: intercept - truth.intercept,
  }));
  const ends = offsets.flatMap((offset) => xRange.map((x) => heightAt(offset, x)));
  const reach = Math.max(1.6, ...ends.map(Math.abs)), tick = Math.min(5, Math.floor(reach));
  return (
    <Plot
      x={{ domain: xRange, label: "x" }}
      y={{ domain: [-reach, reach], ticks: [-tick, 0, tick], label: "fitted − true" }}
      title={`${fits.length} studies, close up`}
      alt="Many fitted lines, fanning out to either side of the true line, which is drawn level."
      aspect={2.2}
    >
      {/* Lines darken where they cross only if they are in different layers. */}
      {range(0, offsets.length, LINES_A_LAYER).map((from) => (
        <Lines
          key={from}
          lines={offsets.slice(from, from + LINES_A_LAYER)}
          size={1}
          opacity={0.3}
        />
      ))}
      <Lines lines={[{ slope: 0, intercept: 0 }]} role="truth" dashed />
      <Label x={mean(xRange)} y={-0.85 * reach} role="truth" side="middle">
        true line, dashed
      </Label>
    </Plot>
  );
}

function Pile({ slopes, centre, sd }: { slopes: number[]; centre: number; sd: number }) {
  const bars = slopes.map((slope) => Math.round((slope - centre) / sd / BAR_WIDTH));
  const reach = Math.max(...bars.map(Math.abs));
  const heights = range(-reach, reach + 1).map((bar) => bars.filter((b) => b === bar).length);
  const edges = range(-reach - 0.5, reach + 1).map((bar) => centre + bar * BAR_WIDTH * sd);
  const z = range(-4, 4.01, 0.2), peak = slopes.length * BAR_WIDTH / Math.sqrt(2 * Math.PI);
  const expected = (z: number) => peak * Math.exp(-z * z / 2);
  return (
    <Plot
      x={{ domain: covering([centre - 0.4, centre + 0.4], slopes), label: "fitted slope b₁" }}
      y={{ domain: [0, 1.45 * peak], ticks: [0, 50, 100], label: "studies" }}
      title={`The slopes of all ${slopes.length}`}
      alt="A histogram of the fitted slopes, under a bell curve centred on the true slope."
      aspect={2.5}
      phoneAspect={2.5}
    >
      <Bars edges={edges} heights={heights} />
      <Rule x={centre} role="truth" dashed />
      <Curve x={z.map((z) => centre + z * sd)} y={z.map(expected)} role="truth" size={2} />
      <Label x={centre} y={1.35 * peak} role="truth" side="middle" align="right">true slope</Label>
      <Label x={centre + 1.5 * sd} y={expected(1.1)} role="truth" align="right">theory</Label>
    </Plot>
  );
}

function reading(gap: number, n: number, { luck, fewRows, studies }: Data): string {
  const usual = `about ${format(luck, ".0%")}`;
  if (n <= fewRows && gap > luck) {
    return "The slopes vary more than theory says. With so few rows, some studies draw x values " +
      "that huddle together.";
  }
  return Math.abs(gap) <= 2 * luck
    ? `Luck can explain the difference: with ${studies} studies, the SD is typically off by ${usual}.`
    : `Luck usually moves the measured SD by ${usual}, so this is an unusual run. Try another.`;
}
