import { Label } from "./chart/Label.tsx";
import { Dots, Lines, Rule } from "./chart/marks.tsx";
import { Plot } from "./chart/Plot.tsx";
import { covering } from "./chart/scale.ts";
import { Button, Slider } from "./controls/inputs.tsx";
import { Columns, Row, Stack } from "./controls/layout.tsx";
import { Reading, Readout, Readouts, Results, Value } from "./controls/results.tsx";
import { format } from "./maths/format.ts";
import { useNumber, useSample } from "./shell/state.ts";

/** Identical features have no b1, b2 or prediction for row B: only the `total` of the slopes. */
type Outcomes<Each> = { a: Each } & Partial<Record<"b1" | "b2" | "b" | "total", Each>>;

interface State {
  r: number;
  x2: number[];
  vif: number | null;
  fits: Outcomes<number[]>;
  swing: Outcomes<number>;
}

interface Data {
  x1: number[];
  truth: number[];
  /** The new rows, A and B. */
  rows: { x1: number[]; x2: number[] };
  states: State[];
  opening: number;
}

const FEATURE = { domain: [-2.6, 2.6], ticks: [-2, 0, 2] };
const REACH = 5.5;

export default function Collinearity({ data }: { data: Data }) {
  const { states, truth, rows } = data;
  const step = useNumber("step", data.opening, { min: 0, max: states.length - 1, step: 1 });
  const sample = useSample();
  const state = states[step.value], { fits, swing } = state;
  const chosen = sample.value % fits.a.length;
  const around = (centre: number) => [centre - REACH, centre + REACH];

  /** Every sample as a faint dot, and the chosen one as a strong one. */
  const cloud = (x: number[], y: number[]) => (
    <>
      <Dots x={x} y={y} role="fit" size={4.5} opacity={0.55} />
      <Dots x={[x[chosen]]} y={[y[chosen]]} role="fit" size={10} />
    </>
  );
  const strip = (predictions: number[], height: number) =>
    cloud(predictions, predictions.map((_, i) => height + ((i + 3) % 7 - 3) / 12));

  return (
    <Stack>
      <Columns always>
        <Plot
          x={{ ...FEATURE, label: "x₁" }}
          y={{ ...FEATURE, label: "x₂" }}
          title="The features"
          alt="The second feature against the first. New row A lies on the diagonal, and B far off it."
          aspect={1.5}
          phoneAspect={1}
        >
          <Dots x={data.x1} y={state.x2} size={5} />
          <Dots x={rows.x1} y={rows.x2} role="mean" size={10} />
          <Label x={rows.x1[0] - 0.1} y={rows.x2[0]} role="mean" align="left">A</Label>
          <Label x={rows.x1[1] + 0.15} y={rows.x2[1]} role="mean" side="middle" align="right">
            B
          </Label>
        </Plot>
        <Plot
          x={{ domain: around(truth[0]), ticks: [-3, 0, 3, 6], label: "b₁" }}
          y={{ domain: around(truth[1]), ticks: [-3, 0, 3, 6], label: "b₂" }}
          title="The coefficients"
          alt="Each sample's two coefficients, in a cloud that stretches as the features converge."
          aspect={1.5}
          phoneAspect={1}
        >
          <Rule x={truth[0]} y={truth[1]} role="truth" dashed />
          <Label x={truth[0]} y={truth[1] + REACH} role="truth" side="below" align="right">
            truth
          </Label>
          {fits.total
            ? <Lines lines={[{ slope: -1, intercept: fits.total[chosen] }]} />
            : cloud(fits.b1!, fits.b2!)}
        </Plot>
      </Columns>
      <Plot
        x={{ domain: covering([-10, 10], states.flatMap((each) => each.fits.b ?? [])), label: "ŷ" }}
        y={{ domain: [-0.6, 1.6], ticks: [0, 1], tickText: (row) => row ? "A" : "B" }}
        title="The predictions"
        alt="Each sample's predictions. Those for row A stay together, and those for B spread out."
        aspect={11}
        phoneAspect={5}
      >
        {strip(fits.a, 1)}
        {fits.b ? strip(fits.b, 0) : <Label x={1} y={0} side="middle">could be anything</Label>}
      </Plot>
      <Columns>
        <Stack>
          <Slider
            setting={step}
            label="Correlation of x₁ and x₂"
            show={(index) => format(states[index].r, ".2f")}
          />
          <Row>
            <Button onClick={() => sample.set(sample.value + 1)}>Next sample</Button>
            <Results>
              <span aria-atomic="true">
                b₁ ={" "}
                <Value name="b1" value={fits.b1?.[chosen] ?? null} show=".2f" role="fit" />, b₂ =
                {" "}
                <Value name="b2" value={fits.b2?.[chosen] ?? null} show=".2f" role="fit" />
              </span>
            </Results>
          </Row>
        </Stack>
        <Results>
          <Readouts>
            <Unbounded label="VIF" name="vif" value={state.vif} show=".1f" />
            <Unbounded label="Swing of b₁" name="swing_b1" value={swing.b1} show=".2f" />
            <Readout label="Swing of ŷ at A" name="swing_a" value={swing.a} show=".2f" />
            <Unbounded label="Swing of ŷ at B" name="swing_b" value={swing.b} show=".2f" />
          </Readouts>
        </Results>
      </Columns>
      <Results>
        <Reading lines={2}>{reading(state, truth)}</Reading>
      </Results>
    </Stack>
  );
}

/** A readout that grows without limit as the features converge, and has no value once they meet. */
function Unbounded(
  { value, ...readout }: { label: string; name: string; value?: number | null; show: string },
) {
  if (typeof value === "number") return <Readout {...readout} value={value} />;
  return (
    <div aria-atomic="true">
      <dt>{readout.label}</dt>
      <dd>
        <span data-readout={readout.name}>infinite</span>
      </dd>
    </div>
  );
}

function reading({ fits: { b1, b2 } }: State, truth: number[]): string {
  if (!b1 || !b2) {
    return "With identical features, all pairs on the line tie, so b₁ and b₂ have no one value.";
  }
  const wrong = b1.filter((_, i) => b1[i] * truth[0] < 0 || b2[i] * truth[1] < 0).length;
  return wrong
    ? `In ${wrong} of the ${b1.length} samples, a coefficient has the wrong sign.`
    : `All ${b1.length} samples get the sign of both coefficients right.`;
}
