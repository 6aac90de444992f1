import { IntervalStack, missesOf } from "./chart/IntervalStack.tsx";
import { Label } from "./chart/Label.tsx";
import { Curve, Dots, Rule } from "./chart/marks.tsx";
import { Plot } from "./chart/Plot.tsx";
import { Choice, Slider, Toggle } from "./controls/inputs.tsx";
import { Columns, Stack } from "./controls/layout.tsx";
import { Reading, Readout, Readouts, Results } from "./controls/results.tsx";
import { Triptych } from "./controls/Triptych.tsx";
import { asShown, format } from "./maths/format.ts";
import { useChoice, useFlag, useNumber } from "./shell/state.ts";

const VIOLATIONS = {
  dependent: "Drifting",
  curved: "Curved",
  funnel: "Funnel",
  "heavy tails": "Heavy tails",
  outlier: "Outlier",
};

/** How one method fared at one severity. */
interface Outcome {
  coverage: number;
  bias: number;
  width: number;
  offCentre: boolean;
  /** The first sample's fit, as coefficients of the powers of x − middle. */
  fit: number[];
}

interface Method {
  outcomes: Outcome[];
  /** For each interval drawn, its end's distance from the truth in units, as steps by severity. */
  low: number[][];
  high: number[][];
}

interface Violation {
  target: string;
  remedy: string;
  unit: number;
  reach: number;
  yDomain: number[];
  /** For each point of the first sample, its y in tenths, as steps by severity. */
  y: number[][];
  /** The true curve at each severity, in the form of `fit`. */
  truth: number[][];
  usual: Method;
  remedied: Method;
}

interface Data {
  x: number[];
  middle: number;
  level: number;
  /** How far simulation noise alone can move a coverage. */
  noise: number;
  severities: number[];
  violations: Record<keyof typeof VIOLATIONS, Violation>;
}

const percent = (share: number) => format(share, ".0%");

export default function Violations({ data }: { data: Data }) {
  const { x, level, severities } = data, last = severities.length - 1;
  const kind = useChoice("violation", VIOLATIONS);
  const severity = useNumber("severity", 0, { min: 0, max: 1, step: 1 / last });
  const remedy = useFlag("remedy", false);

  const violation = data.violations[kind.value], step = Math.round(severity.value * last);
  const method = remedy.value ? violation.remedied : violation.usual;
  const outcome = method.outcomes[step], usual = violation.usual.outcomes[step];
  const atStep = (rows: number[][], unit: number) =>
    rows.map((steps) => unit * steps.slice(0, step + 1).reduce((a, b) => a + b));
  const heights = (powers: number[]) =>
    x.map((value) => powers.reduceRight((total, b) => total * (value - data.middle) + b));

  const { unit, reach } = violation, truth = heights(violation.truth[step]);
  const stack = { low: atStep(method.low, unit), high: atStep(method.high, unit), truth: 0 };
  const drawn = stack.low.length, failed = missesOf(stack).filter(Boolean).length;

  return (
    <Stack>
      <Choice setting={kind} label="What is wrong" />
      <Triptych>
        <Plot
          title={
            <>
              One sample: <span class="truth">truth</span> and <span class="fit">fit</span>
            </>
          }
          x={{ domain: [-0.2, 10.2], label: "x", ticks: [0, 5, 10] }}
          y={{
            domain: violation.yDomain,
            label: "y",
            ticks: [-10, 0, 10].filter((tick) => tick > violation.yDomain[0]),
          }}
          alt="One of the samples, with the true relationship and the one fitted to it."
          aspect={0.8}
          phoneAspect={3.6}
        >
          <Curve x={x} y={truth} role="truth" size={2} dashed />
          <Dots x={x} y={atStep(violation.y, 0.1)} size={4.5} opacity={0.8} />
          <Curve x={x} y={heights(outcome.fit)} size={2} />
        </Plot>
        <Plot
          title={
            <>
              <span class="error">{failed}</span> of {drawn} fail
            </>
          }
          x={{
            domain: [-reach, reach],
            label: "distance from the truth",
            ticks: [-Math.floor(reach), 0, Math.floor(reach)],
            tickText: (value) => format(value, "+.0f"),
          }}
          y={{ domain: [drawn + 1, 0], label: `intervals for the ${violation.target}`, ticks: [] }}
          alt={`Intervals from ${drawn} samples, of which ${failed} fail to cover the truth.`}
          aspect={0.8}
          phoneAspect={0.75}
        >
          <IntervalStack {...stack} />
          <Rule x={0} role="truth" size={2} />
        </Plot>
        <Plot
          title="Real coverage"
          x={{ domain: [-0.05, 1.06], label: "severity", ticks: [0, 0.5, 1], tickText: percent }}
          y={{
            domain: [-0.04, 1.13],
            label: "share that cover",
            ticks: [0, 0.5, level],
            tickText: percent,
          }}
          alt={`Coverage against severity, ending at ${percent(outcome.coverage)}.`}
          aspect={0.8}
          phoneAspect={0.75}
        >
          <Rule y={level} role="truth" dashed />
          {remedy.value
            ? <Label x={0} y={level} role="fit" align="right">with remedy</Label>
            : <Label x={1} y={level} role="truth" align="left">promised</Label>}
          <Trace severities={severities} method={violation.usual} step={step} role="error" />
          {remedy.value && <Trace severities={severities} method={method} step={step} role="fit" />}
          {remedy.value && (
            <Label
              x={severity.value}
              y={usual.coverage}
              role="error"
              side={usual.coverage < 0.2 ? "above" : "below"}
              align={severity.value > 0.5 && usual.coverage >= 0.2 || severity.value > 0.7
                ? "left"
                : "right"}
            >
              without
            </Label>
          )}
        </Plot>
      </Triptych>
      <Columns>
        <Slider setting={severity} label="Severity" show=".0%" />
        <Toggle setting={remedy} label={`Remedy: ${violation.remedy}`} />
      </Columns>
      <Results>
        <Readouts>
          <Readout
            label="Real coverage"
            name="coverage"
            value={outcome.coverage}
            show=".0%"
            role={outcome.coverage < level - data.noise ? "error" : undefined}
          />
          <Readout label="Slope bias" name="bias" value={outcome.bias} show="+.2f" />
          <Readout label="Average width" name="width" value={outcome.width} show=".2f" />
        </Readouts>
        <Reading lines={3}>
          {remedy.value ? afterRemedy(usual, outcome, data) : cost(outcome, violation.target, data)}
        </Reading>
      </Results>
    </Stack>
  );
}

/** Coverage up to the present severity, so that the reader draws the curve. */
function Trace(
  { severities, method, step, role }: {
    severities: number[];
    method: Method;
    step: number;
    role: "error" | "fit";
  },
) {
  const coverage = method.outcomes.map((outcome) => outcome.coverage);
  return (
    <>
      <Curve x={severities.slice(0, step + 1)} y={coverage} role={role} />
      <Dots x={[severities[step]]} y={[coverage[step]]} role={role} size={10} />
    </>
  );
}

function cost({ coverage, offCentre }: Outcome, target: string, { level, noise }: Data): string {
  if (coverage >= level - noise) {
    return `The promise holds: ${percent(coverage)} of the intervals catch the true ${target}.`;
  }
  const times = format((1 - asShown(coverage, 2)) / (1 - level), coverage < 0.8 ? ".0f" : ".1f");
  const why = offCentre
    ? `They are centred in the wrong place: the fitted ${target} is off, even on average.`
    : `The fitted ${target} is right on average, but it varies more than the intervals allow for.`;
  return `The intervals fail about ${times} times as often as they promise. ${why}`;
}

function afterRemedy(before: Outcome, after: Outcome, { level, noise }: Data): string {
  const change = asShown(after.width, 2) / asShown(before.width, 2) - 1;
  const width = Math.abs(change) < 0.05
    ? "The intervals are about as wide as before."
    : `The intervals are ${percent(Math.abs(change))} ${change > 0 ? "wider" : "narrower"}.`;
  if (after.coverage - before.coverage < noise) {
    return `The remedy makes little difference to coverage here. ${width}`;
  }
  const verdict = after.coverage >= level - noise ? "as promised" : "still short of the promise";
  const [from, to] = [before.coverage, after.coverage].map(percent);
  return `The remedy lifts coverage from ${from} to ${to}, ${verdict}. ${width}`;
}
