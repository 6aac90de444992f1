import { greatest, group, range, sort } from "d3-array";
import { Label } from "./chart/Label.tsx";
import { Curve, Curves, Dots } from "./chart/marks.tsx";
import { Plot } from "./chart/Plot.tsx";
import { covering } from "./chart/scale.ts";
import { Choice, Slider } from "./controls/inputs.tsx";
import { Stack, Stage } from "./controls/layout.tsx";
import { Reading, Readout, Readouts, Results } from "./controls/results.tsx";
import { asShown, format } from "./maths/format.ts";
import { useChoice, useNumber } from "./shell/state.ts";

const MODELS = { dots: "Join the dots", line: "Straight line" };
const DEALS = { random: "Deal at random", grouped: "Deal by patient" };
type Model = keyof typeof MODELS;
type Deal = keyof typeof DEALS;

interface Scores {
  /** For each fold, the height at every visit of the model that was fitted without that fold. */
  heights: number[][];
  training: number[];
  held_out: number[];
  pooled: number;
}

/** The visits are in order of weight. */
interface Data {
  weight: number[];
  pressure: number[];
  patient: number[];
  fold: Record<Deal, number[]>;
  scores: Record<Model, Record<Deal, Scores>>;
  new_patients: Record<Model, number>;
}

export default function Folds({ data }: { data: Data }) {
  const model = useChoice("model", MODELS), deal = useChoice("deal", DEALS);
  const scores = data.scores[model.value][deal.value], folds = scores.heights.length;
  const fold = useNumber("fold", 1, { min: 1, max: folds, step: 1 });
  const k = fold.value - 1, heights = scores.heights[k], truth = data.new_patients[model.value];

  const { weight, pressure } = data, visits = range(weight.length);
  const isHeldOut = (i: number) => data.fold[deal.value][i] === k;
  const test = visits.filter(isHeldOut), train = visits.filter((i) => !isHeldOut(i));
  const at = (rows: number[], y = pressure) => ({
    x: rows.map((i) => weight[i]),
    y: rows.map((i) => y[i]),
  });
  const patients = [...group(visits, (i) => data.patient[i]).values()];
  // The label goes by the worst miss, on the side away from the model, where nothing is drawn.
  const worst = greatest(test, (i) => Math.abs(pressure[i] - heights[i]))!;
  const away = Math.sign(pressure[worst] - heights[worst]);
  const cluster = patients.find((rows) => rows.includes(worst))!;
  const edge = pressure[greatest(cluster, (i) => away * pressure[i])!];

  return (
    <Stage>
      <Plot
        x={{ domain: [52, 108], label: "weight, kg" }}
        y={{ domain: covering([98, 148], pressure), label: "blood pressure" }}
        alt="Each patient's visits form a tight cluster. The model is fitted without the held-out ones."
        phoneAspect={1.25}
      >
        <Curves
          paths={patients.map((rows) => at(sort(rows, (i) => pressure[i])))}
          role="muted"
          size={16}
          opacity={0.14}
        />
        <Curve {...at(visits, heights)} size={1.6} />
        <Curves
          paths={test.map((i) => ({ x: [weight[i], weight[i]], y: [pressure[i], heights[i]] }))}
          role="error"
          size={1.3}
        />
        <Dots {...at(train)} size={4.5} />
        <Dots {...at(test)} role="error" />
        <Label x={weight[worst]} y={edge} side={away > 0 ? "above" : "below"} role="error">
          held out
        </Label>
      </Plot>
      <Stack>
        <Choice setting={deal} label="How the folds are dealt" />
        <Choice setting={model} label="Model" />
        <Slider setting={fold} label="Held-out fold" show={(n) => `${n} of ${folds}`} />
        <Results>
          <Readouts>
            <Readout label="Training RMSE" name="training" value={scores.training[k]} show=".1f" />
            <Readout
              label="On this fold"
              name="held_out"
              value={scores.held_out[k]}
              show=".1f"
              role="error"
            />
            <Readout label="Over all folds" name="pooled" value={scores.pooled} show=".1f" />
            <Readout label="On new patients" name="truth" value={truth} show=".1f" role="truth" />
          </Readouts>
          <Reading lines={3}>{reading(asShown(truth, 1) / asShown(scores.pooled, 1))}</Reading>
        </Results>
      </Stack>
    </Stage>
  );
}

function reading(ratio: number): string {
  if (ratio > 1.15) {
    return `These folds flatter the model: its misses on new patients are ${
      format(ratio, ".1f")
    } times as large.`;
  }
  const gap = format(Math.abs(1 / ratio - 1), ".0%");
  return `These folds are about ${gap} away from the error on new patients.`;
}
