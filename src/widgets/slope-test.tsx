import { range } from "d3-array";
import { useMemo } from "preact/hooks";
import { Label, LineLabel } from "./chart/Label.tsx";
import { Band, Bars, Curve, Dots, Lines, Rule } from "./chart/marks.tsx";
import { Plot } from "./chart/Plot.tsx";
import type { Axis } from "./chart/scale.ts";
import { Button, Choice, Slider, Toggle } from "./controls/inputs.tsx";
import { Columns, Row, Stack } from "./controls/layout.tsx";
import { Reading, Readout, Readouts, Results } from "./controls/results.tsx";
import { format } from "./maths/format.ts";
import { slopeT } from "./maths/inference.ts";
import { fitLine, heightAt } from "./maths/line.ts";
import { binOf, shuffled } from "./maths/shuffle.ts";
import { useEased } from "./shell/eased.ts";
import { useChoice, useFlag, useNumber } from "./shell/state.ts";

interface Study {
  label: string;
  x: number[];
  y: number[];
  axes: { x: Axis; y: Axis };
  t: number;
  p: number;
  significant: boolean;
  /** The right half of the t curve. One of its points is at the real t. */
  curve: { t: number[]; density: number[] };
  shuffles: number;
  /** Every ordering of the rows, where there are few enough to try them all. */
  orders?: number[][];
  /** The bins on each side that lie between the central one and the real t. */
  innerBins: number;
}

interface Data {
  studies: Record<string, Study>;
  reach: number;
  headStart: number;
}

/** The y of shuffle `index`. */
const dealt = ({ y, orders }: Study, index: number) =>
  orders ? orders[index].map((row) => y[row]) : shuffled(y, index + 1);

/** The real t falls on an edge, so that each bar is wholly as extreme as it, or wholly not. */
const binWidth = ({ t, innerBins }: Study) => Math.abs(t) / (innerBins + 0.5);

export default function SlopeTest({ data }: { data: Data }) {
  const labels = Object.entries(data.studies).map(([key, { label }]) => [key, label]);
  const choice = useChoice<string>("data", Object.fromEntries(labels));
  const study = data.studies[choice.value], { shuffles } = study;
  const count = useNumber(choice.value, data.headStart, { min: 1, max: shuffles, step: 1 });
  const real = useFlag("real", true);
  // Once the pile is whole, Shuffle leaves it alone and shows its members again, one by one.
  const replay = useNumber("replay", 0, { min: 0, max: shuffles, step: 1 });

  // Each shuffle is fitted once, when the count first reaches it.
  const bins = useMemo((): number[] => [], [study]);
  while (bins.length < count.value) {
    bins.push(binOf(slopeT(fitLine(study.x, dealt(study, bins.length))!)!, binWidth(study)));
  }
  const extreme =
    bins.slice(0, count.value).filter((bin) => Math.abs(bin) > study.innerBins).length;
  const done = count.value === shuffles;
  function deal(number: number) {
    count.set(number);
    real.set(false);
    if (replay.value) replay.set(0);
  }
  function showAnother() {
    replay.set(replay.value % shuffles + 1);
    real.set(false);
  }
  const onShow = done && replay.value ? replay.value : count.value;

  return (
    <Stack>
      <Row>
        <Choice setting={choice} label="Data" />
      </Row>
      <Columns key={choice.value}>
        <Scatter study={study} shuffle={real.value ? null : onShow} />
        <Pile {...{ study, bins }} count={count.value} reach={data.reach} />
      </Columns>
      <Columns>
        <Stack>
          <Row>
            <Button onClick={() => done ? showAnother() : deal(count.value + 1)}>Shuffle</Button>
            <Button onClick={() => deal(shuffles)}>Do the rest</Button>
            <Toggle setting={real} label="Real order" />
          </Row>
          <Slider setting={{ ...count, set: deal }} label="Shuffles" show=",d" />
        </Stack>
        <Results>
          <Readouts>
            <Readout label="As extreme" name="extreme" value={extreme} show="d" role="error" />
            <Readout
              label="Their share"
              name="share"
              value={extreme / count.value}
              show=".4f"
              role="error"
            />
            <Readout label="p from the curve" name="p_value" value={study.p} show=".4f" />
          </Readouts>
          <Reading>{reading(study, count.value, extreme)}</Reading>
        </Results>
      </Columns>
    </Stack>
  );
}

function Scatter({ study, shuffle }: { study: Study; shuffle: number | null }) {
  const { x, axes } = study, target = shuffle ? dealt(study, shuffle - 1) : study.y;
  const y = useEased(target);
  const real = fitLine(x, study.y)!, settled = fitLine(x, target)!, moving = fitLine(x, y)!;
  const end = axes.x.domain[1];
  const name = shuffle ? `Shuffle ${format(shuffle, ",d")}` : "Real order";
  return (
    <Plot
      x={axes.x}
      y={axes.y}
      title={`${name}: slope ${format(settled.slope, ".2f")}, t = ${
        format(slopeT(settled)!, ".2f")
      }`}
      alt="The points and their fitted line. A shuffle gives each x another point's y."
      phoneAspect={2.4}
    >
      <Lines lines={[real]} role="error" size={shuffle ? 1.5 : 2.5} dashed={Boolean(shuffle)} />
      {shuffle && <Lines lines={[moving]} />}
      <Dots x={x} y={y} size={study.orders ? 10 : 5} />
      <LineLabel
        line={real}
        role="error"
        side={heightAt(moving, end) > heightAt(real, end) + 1e-9 ? "below" : "above"}
      >
        real
      </LineLabel>
    </Plot>
  );
}

interface PileProps {
  study: Study;
  bins: number[];
  count: number;
  reach: number;
}

function Pile({ study, bins, count, reach }: PileProps) {
  const [poured] = useEased([count], 700);
  const width = binWidth(study), last = Math.ceil(reach / width), slots = range(-last, last + 1);
  const heights = slots.map(() => 0);
  for (const bin of bins.slice(0, Math.floor(poured))) heights[bin + last]++;
  const bars = (extreme: boolean) => ({
    edges: range(-last, last + 2).map((slot) => (slot - 0.5) * width),
    heights: heights.map((height, i) =>
      Math.abs(slots[i]) > study.innerBins === extreme ? height : 0
    ),
  });

  // The curve is scaled to the finished pile, which fills it like a mould.
  const curve = study.curve.density.map((height) => height * width * study.shuffles);
  const top = 1.45 * curve[0],
    start = study.curve.t.findIndex((t) => t > Math.abs(study.t) - 0.005);
  const halves = [study.curve.t, study.curve.t.map((t) => -t)], tail = curve.slice(start);

  const newest = bins[Math.ceil(poured) - 1], fallen = poured % 1 || 1;
  const drop = top + fallen * (heights[newest + last] - top);

  return (
    <Plot
      x={{ domain: [-reach, reach], label: "t: the slope in standard errors" }}
      y={{ domain: [0, top], label: "shuffles" }}
      title="The slopes that luck gives"
      alt="A histogram of the shuffles under the t curve. Its tails lie beyond the real slope."
      phoneAspect={2.4}
    >
      {halves.map((t, i) => (
        <Band
          key={i}
          x={t.slice(start)}
          low={tail.map(() => 0)}
          high={tail}
          role="error"
        />
      ))}
      <Bars {...bars(false)} />
      <Bars {...bars(true)} role="error" opacity={0.9} />
      {halves.map((t, i) => <Curve key={i} x={t} y={curve} role="data" size={1.5} />)}
      <Rule x={study.t} role="error" />
      <Rule x={-study.t} role="error" dashed />
      <Label x={0} y={Math.max(curve[0], ...heights)} role="data">t curve</Label>
      <Label x={study.t} y={top} role="error" side="below" align="right">real</Label>
      <Label x={-study.t} y={top} role="error" side="below" align="left">mirrored</Label>
      <Dots x={[newest * width]} y={[drop]} role="fit" size={9} />
    </Plot>
  );
}

function reading({ shuffles, orders, significant }: Study, count: number, extreme: number): string {
  if (count < shuffles) {
    return `So far, ${extreme} of ${count} gave a slope at least as steep as the real one, up or down. ` +
      `There ${shuffles - count === 1 ? "is" : "are"} ${shuffles - count} to go.`;
  }
  const verdict = significant ? "Luck rarely does that." : "Luck does that too often to rule out.";
  const tried = orders
    ? `all ${count} possible orderings`
    : `${format(count, ",d")} random shuffles`;
  return `Of ${tried}, ${extreme} are at least as steep as the real one. ${verdict}`;
}
