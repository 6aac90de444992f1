import { Contours } from "./chart/Contours.tsx";
import { Inset } from "./chart/Inset.tsx";
import { Label } from "./chart/Label.tsx";
import { Curve, Dots, Rule } from "./chart/marks.tsx";
import { Plot } from "./chart/Plot.tsx";
import { Slider, Toggle } from "./controls/inputs.tsx";
import { Stack, Stage } from "./controls/layout.tsx";
import { Player } from "./controls/Player.tsx";
import { Readout, Readouts, Results } from "./controls/results.tsx";
import { Diagnosis, rateAt, RateSlider, sized, Trail, useDescent } from "./parts/descent.tsx";
import { usePlayback } from "./shell/playback.ts";
import { useFlag, useNumber } from "./shell/state.ts";

interface Data {
  x: number[];
  standardised: number[];
  y: number[];
  /** The learning rate's power of ten. */
  power: number;
  iterations: number;
}

const LEVELS = [128, 86, 52, 28, 12, 4.5];

export default function Convergence({ data }: { data: Data }) {
  const power = useNumber("power", data.power, { min: -3, max: 0.2, step: 0.05 });
  const iterations = useNumber("iterations", data.iterations, { min: 5, max: 500, step: 5 });
  const standardise = useFlag("standardise", false);

  const x = standardise.value ? data.standardised : data.x;
  const run = useDescent(x, data.y, rateAt(power.value), iterations.value);
  const { path, role, leastMse, arrival } = run;
  const playback = usePlayback(path.length - 1), step = playback.step.value;
  const steps = path.map((_, i) => i), losses = path.map(({ mse }) => mse);

  return (
    <Stage>
      <Stack>
        <Plot
          x={{ domain: [0, iterations.value], label: "iteration" }}
          y={{
            // Tall enough that a slow descent passes under the inset.
            domain: [0.15, 3000],
            label: "MSE (log scale)",
            log: true,
            ticks: [1, 10, 100, 1000],
          }}
          alt="The MSE at each iteration, above a dashed line at the least MSE."
        >
          <Rule y={leastMse} role="data" dashed />
          <Label x={0} y={leastMse} role="data" side="below" align="right">normal equations</Label>
          {step < path.length - 1 && (
            <>
              <Curve x={steps} y={losses} role={role} size={1} opacity={0.22} />
              <Dots x={[step]} y={[losses[step]]} role={role} size={6} />
            </>
          )}
          <Curve x={steps.slice(0, step + 1)} y={losses.slice(0, step + 1)} role={role} />
          {arrival !== null && arrival <= step && (
            <Dots x={[arrival]} y={[losses[arrival]]} role={role} size={10} />
          )}
          <Inset
            x={[-0.8, 6.4]}
            y={[-1.9, 3.5]}
            title="from above"
            alt="The same descent on the contour map."
          >
            <Contours fit={run.fit} levels={LEVELS} />
            <Trail run={run} upTo={playback.position} />
          </Inset>
        </Plot>
        <Player playback={playback}>
          <Slider setting={playback.step} label="At step" show="d" />
        </Player>
      </Stack>
      <Stack>
        <Toggle setting={standardise} label="Standardise x" />
        <RateSlider setting={power} limit={run.limit} log />
        <Slider setting={iterations} label="Iterations" show="d" />
        <Results busy={playback.playing}>
          <Readouts>
            <Readout label="MSE now" name="mse" {...sized(losses[step])} role={role} />
            <Readout label="Least MSE" name="least_mse" {...sized(leastMse)} />
            <Readout label="Converges at step" name="arrival" value={arrival} show=",d" />
            <Readout label="Condition number" name="condition" value={run.condition} show=".2f" />
          </Readouts>
          <Diagnosis run={run} step={step} lines={3} />
        </Results>
      </Stack>
    </Stage>
  );
}
