import { Contours } from "./chart/Contours.tsx";
import { Handle } from "./chart/Handle.tsx";
import { Inset } from "./chart/Inset.tsx";
import { Label } from "./chart/Label.tsx";
import { Dots, Gaps, Lines } from "./chart/marks.tsx";
import { Plot } from "./chart/Plot.tsx";
import { percent, useScales } from "./chart/scale.ts";
import { Slider } from "./controls/inputs.tsx";
import { Row } from "./controls/layout.tsx";
import { NumberInput } from "./controls/NumberInput.tsx";
import { Player } from "./controls/Player.tsx";
import { Readout, Readouts, Results } from "./controls/results.tsx";
import { contourRadii, lineAlong } from "./maths/descent.ts";
import type { Line, LineFit } from "./maths/line.ts";
import { Diagnosis, inView, RateSlider, sized, Trail, useDescent } from "./parts/descent.tsx";
import { usePlayback } from "./shell/playback.ts";
import { type NumberSetting, useNumber } from "./shell/state.ts";

interface Data {
  x: number[];
  y: number[];
  start: Line;
  rate: number;
  iterations: number;
}

const INTERCEPTS = [-4.6, 5.4], SLOPES = [-1, 3.6];
/** One scale for both axes on a wide screen, where steps then cross contours at right angles. */
const ASPECT = (INTERCEPTS[1] - INTERCEPTS[0]) / (SLOPES[1] - SLOPES[0]);
/** Heights are in MSE, the loss that the steps descend. */
const LEVELS = [128, 64, 32, 16, 8, 4, 2, 1, 0.6];
const NAMED_LEVELS = [64, 32, 16, 8, 4], NAMES_AT_SLOPE = -0.55;
const KEY_STEP = 0.1;

export default function DescentPath({ data }: { data: Data }) {
  const { x, y } = data;
  const b0 = useNumber("b0", data.start.intercept, { min: -4.4, max: 5.2, step: 0.01 });
  const b1 = useNumber("b1", data.start.slope, { min: -0.8, max: 3.4, step: 0.01 });
  const rate = useNumber("rate", data.rate, { min: 0.001, max: 0.1, step: 0.001 });
  const iterations = useNumber("iterations", data.iterations, { min: 1, max: 500, step: 1 });

  const start = { intercept: b0.value, slope: b1.value };
  const run = useDescent(x, y, rate.value, iterations.value, start), { fit, path, role } = run;
  const playback = usePlayback(path.length - 1), step = playback.step.value;
  const here = lineAlong(path, playback.position), landed = path[step];
  // The inset and the names keep to the side that the path does not come from.
  const fromRight = start.intercept > fit.intercept - 1;
  const byTheGoal = Math.abs(start.intercept - fit.intercept) < 2 &&
    Math.abs(start.slope - fit.slope) < 0.7;
  const nameAbove = start.slope < 0 || byTheGoal && start.slope >= fit.slope - 0.1;

  return (
    <div class="descent-path">
      <Plot
        x={{ domain: INTERCEPTS, label: "intercept b₀" }}
        y={{ domain: SLOPES, label: "slope b₁" }}
        aspect={ASPECT}
        alt="Contours of MSE over intercept and slope form a long valley. The descent's path runs over them from its start."
      >
        <Contours fit={fit} levels={LEVELS.map((mse) => mse * x.length)} />
        <Ground across={b0} up={b1} />
        <Heights fit={fit} />
        <Inset
          x={[0, 6]}
          y={[-1, 8]}
          title="the line now"
          corner={fromRight ? "left" : "right"}
          alt="The five points and the line at this step."
        >
          <Gaps x={x} y={y} line={here} />
          <Lines lines={[here]} role={role} size={2} />
          <Dots x={x} y={y} size={6} />
        </Inset>
        <Trail run={run} upTo={playback.position} />
        <Pin at={fit} kind="goal data" />
        <Pin at={here} kind={`walker ${role}`} />
        <Label
          x={fit.intercept}
          y={fit.slope - 0.06}
          role="data"
          side="below"
          align={fromRight ? "left" : "right"}
        >
          least MSE
        </Label>
        <Label
          x={b0.value}
          y={b1.value + (nameAbove ? 0.2 : -0.2)}
          side={nameAbove ? "above" : "below"}
          role={role}
        >
          start
        </Label>
        <Handle
          x={{ ...b0, step: KEY_STEP }}
          y={{ ...b1, step: KEY_STEP }}
          label="Starting point"
          role={role}
        />
      </Plot>
      <RateSlider setting={rate} limit={run.limit} />
      <Slider setting={iterations} label="Iterations" show="d" />
      <Player playback={playback} />
      <Row>
        <NumberInput setting={b0} label="Start b₀" />
        <NumberInput setting={b1} label="Start b₁" />
      </Row>

      <Results busy={playback.playing}>
        <Readouts>
          <Readout label="Iteration" name="iteration" value={step} show="d" />
          <Readout label="Intercept b₀" name="intercept" {...sized(landed.intercept)} role={role} />
          <Readout label="Slope b₁" name="slope" {...sized(landed.slope)} role={role} />
          <Readout label="MSE" name="mse" {...sized(landed.mse)} role={role} />
          <Readout label="SSE" name="sse" {...sized(landed.mse * x.length)} />
        </Readouts>
        <Diagnosis run={run} step={step} lines={2} />
      </Results>
    </div>
  );
}

/** A click or a tap anywhere on the map moves the start there. */
function Ground({ across, up }: { across: NumberSetting; up: NumberSetting }) {
  const { x, y } = useScales();
  function move(event: MouseEvent) {
    const box = (event.currentTarget as HTMLElement).getBoundingClientRect();
    across.set(x.invert(100 * (event.clientX - box.left) / box.width));
    up.set(y.invert(100 * (event.clientY - box.top) / box.height));
  }
  return <div class="ground" onClick={move} />;
}

/** Writes a few contours' heights on them, where each crosses the same slope. */
function Heights({ fit }: { fit: LineFit }) {
  return (
    <div class="heights" aria-hidden="true">
      {NAMED_LEVELS.map((mse, i) => {
        const [lift, turn] = contourRadii(fit, mse * fit.residuals.length);
        const sin = (NAMES_AT_SLOPE - fit.slope) / turn.slope, cos = -Math.sqrt(1 - sin ** 2);
        const x = fit.intercept + cos * lift.intercept + sin * turn.intercept;
        return (
          <Label key={mse} x={x} y={NAMES_AT_SLOPE} side="middle">{i ? mse : `MSE ${mse}`}</Label>
        );
      })}
    </div>
  );
}

function Pin({ at, kind }: { at: Line; kind: string }) {
  const { x, y } = useScales(), [left, top] = [x(at.intercept), y(at.slope)];
  if (!inView(left, top)) return null;
  return <i class={`pin ${kind}`} style={{ left: percent(left), top: percent(top) }} />;
}
