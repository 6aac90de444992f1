import { cumsum, max } from "d3-array";
import { Dots, Lines, Rule } from "./chart/marks.tsx";
import { Plot } from "./chart/Plot.tsx";
import { covering } from "./chart/scale.ts";
import { Choice, NewSample } from "./controls/inputs.tsx";
import { Stack } from "./controls/layout.tsx";
import { Reading, Readout, Readouts, Results } from "./controls/results.tsx";
import { Triptych } from "./controls/Triptych.tsx";
import { format } from "./maths/format.ts";
import { heightAt, type Line, residualsOf } from "./maths/line.ts";
import { type Setting, useChoice, useSample } from "./shell/state.ts";

const PATTERNS = {
  none: "Good",
  curved: "Curved",
  funnel: "Funnel",
  outlier: "Outlier",
  "heavy tails": "Heavy tails",
  dependent: "Drifting",
};
type Pattern = keyof typeof PATTERNS;

interface Case {
  /** Each y in tenths, as the step from the one before. */
  ySteps: number[];
  line: Line;
  /** The standardised residuals, from lowest to highest, as steps in hundredths. */
  sortedSteps: number[];
  /** The size of the second largest of them. */
  nextLargest: number;
  clues: Record<keyof typeof CLUES, number>;
  diagnosis: Pattern;
}

interface Data {
  x: number[];
  /** Where a normal sample's sorted values would fall. */
  expected: number[];
  cases: Case[];
  /** The order in which cases are dealt for guessing. */
  order: number[];
}

const CLUES = {
  bend: { label: "SSE a curve removes", show: ".0%", of: ["curved"] },
  spread_ratio: { label: "Spread, right ÷ left", show: ".1f", of: ["funnel"] },
  largest: { label: "Largest standardised residual", show: ".1f", of: ["outlier", "heavy tails"] },
  neighbour_correlation: { label: "Correlation of neighbours", show: ".2f", of: ["dependent"] },
};

export default function ResidualPatterns({ data }: { data: Data }) {
  const mode = useChoice("mode", { explore: "Explore", guess: "Guess first" });
  const pattern = useChoice("pattern", PATTERNS), sample = useSample();
  const guess = useChoice("guess", { "": "", ...PATTERNS });

  const guessing = mode.value === "guess", revealed = !guessing || guess.value !== "";
  const deck = guessing
    ? data.order.map((index) => data.cases[index])
    : data.cases.filter((one) => one.diagnosis === pattern.value);
  const shown = deck[sample.value % deck.length];
  const dealing = { ...sample, set: (next: number) => (sample.set(next), guess.set("")) };

  return (
    <Stack>
      <div class="row apart">
        <Choice setting={mode} label="Mode" />
        <NewSample setting={dealing} />
      </div>
      <Views x={data.x} expected={data.expected} shown={shown} />
      {guessing ? <Guesses guess={guess} /> : <Choice setting={pattern} label="Pattern" />}
      <Results>
        <Reading lines={3}>
          {revealed
            ? (
              <>
                <b>{heading(shown.diagnosis, guessing ? guess.value : "")}</b> {evidence(shown)}
              </>
            )
            : "Which pattern is this? Read the residual plot first, then the Q-Q plot."}
        </Reading>
        <Readouts>
          {(Object.keys(CLUES) as (keyof typeof CLUES)[]).map((name) => (
            <Readout
              key={name}
              name={name}
              label={CLUES[name].label}
              value={shown.clues[name]}
              show={CLUES[name].show}
              role={revealed && CLUES[name].of.includes(shown.diagnosis) ? "error" : undefined}
            />
          ))}
        </Readouts>
      </Results>
    </Stack>
  );
}

/** Buttons, since an arrow key would spend the one guess on a radio button that it only passes. */
function Guesses({ guess }: { guess: Setting<Pattern | ""> }) {
  const answered = guess.value !== "";
  return (
    <div class="choice guesses" role="group" aria-label="Your guess">
      {(Object.keys(PATTERNS) as Pattern[]).map((key) => (
        <button
          key={key}
          type="button"
          class="button"
          aria-pressed={key === guess.value}
          aria-disabled={answered}
          onClick={() => answered || guess.set(key)}
        >
          {PATTERNS[key]}
        </button>
      ))}
    </div>
  );
}

const totals = (steps: number[], per: number) => Array.from(cumsum(steps), (sum) => sum / per);

function Views({ x, expected, shown }: { x: number[]; expected: number[]; shown: Case }) {
  const { line } = shown, y = totals(shown.ySteps, 10), sorted = totals(shown.sortedSteps, 100);
  const fitted = x.map((value) => heightAt(line, value)), residuals = residualsOf(line, x, y);
  const around = (values: number[], least: number) => {
    const reach = Math.max(least, 1.1 * max(values, Math.abs)!);
    return [-reach, reach];
  };
  return (
    <Triptych>
      <Plot
        title="The data"
        x={{ domain: [-0.2, 10.2], label: "x", ticks: [0, 5, 10] }}
        y={{ domain: covering([-5, 35], y), label: "y", ticks: [0, 15, 30] }}
        alt="The sample, with its least-squares line."
        aspect={1}
        phoneAspect={3.6}
      >
        <Dots x={x} y={y} size={4.5} opacity={0.8} />
        <Lines lines={[line]} size={2} />
      </Plot>
      <Plot
        title="Residual plot"
        x={{ domain: covering([0, 27], fitted), label: "fitted y", ticks: [0, 10, 20] }}
        y={{ domain: around(residuals, 6), label: "residual" }}
        alt="Each residual against its fitted value."
        aspect={1}
        phoneAspect={0.9}
      >
        <Rule y={0} role="fit" />
        <Dots x={fitted} y={residuals} role="error" size={4.5} opacity={0.85} />
      </Plot>
      <Plot
        title="Q-Q plot"
        x={{ domain: [-3, 3], label: "expected if normal", ticks: [-2, 0, 2] }}
        y={{ domain: around(sorted, 3.5), label: "standardised residual" }}
        alt="The sorted residuals against where a normal sample would fall."
        aspect={1}
        phoneAspect={0.9}
      >
        <Lines lines={[{ slope: 1, intercept: 0 }]} role="truth" size={1.5} />
        <Dots x={expected} y={sorted} role="error" size={4.5} opacity={0.85} />
      </Plot>
    </Triptych>
  );
}

function heading(diagnosis: Pattern, guess: Pattern | ""): string {
  const name = PATTERNS[diagnosis].toLowerCase();
  if (!guess) return `Diagnosis: ${name}.`;
  return guess === diagnosis ? `Right: ${name}.` : `No, the answer is “${PATTERNS[diagnosis]}”.`;
}

function evidence({ diagnosis, clues, nextLargest }: Case): string {
  const clue = (name: keyof typeof CLUES) => format(clues[name], CLUES[name].show);
  const next = format(nextLargest, ".1f");
  return {
    none:
      "No test finds a bend, a funnel, a drift or long tails. Any shape you see is likely to be luck.",
    curved: `The band bends: a parabola would remove ${clue("bend")} of the SSE.`,
    funnel: `The residuals on the right are ${
      clue("spread_ratio")
    } times the size of those on the left.`,
    outlier: `One point is ${
      clue("largest")
    } standard deviations out. Without it, the rest pass every test.`,
    "heavy tails": `Residuals of ${
      clue("largest")
    } and ${next} standard deviations, among many small ones. No one point is to blame.`,
    dependent: `The residuals come in runs: each has a correlation of ${
      clue("neighbour_correlation")
    } with the one before.`,
  }[diagnosis];
}
