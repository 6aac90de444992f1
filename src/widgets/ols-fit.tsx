import { range } from "d3-array";
import { LineLabel } from "./chart/Label.tsx";
import { Dots, Gaps, Lines } from "./chart/marks.tsx";
import { Plot } from "./chart/Plot.tsx";
import { covering } from "./chart/scale.ts";
import { NewSample, Slider, Toggle } from "./controls/inputs.tsx";
import { Row, Stack, Stage } from "./controls/layout.tsx";
import { Reading, Readout, Readouts, Results } from "./controls/results.tsx";
import { format } from "./maths/format.ts";
import { fitLine, heightAt } from "./maths/line.ts";
import { normalDraws } from "./maths/random.ts";
import { useFlag, useNumber, useSample } from "./shell/state.ts";

interface Data {
  x: number[];
  /** The first sample's errors, before they are scaled by the noise. */
  errors: number[];
  slope: number;
  intercept: number;
  noise: number;
}

const EARLIER_FITS_KEPT = 25;

export default function OlsFit({ data }: { data: Data }) {
  const { x, intercept } = data;
  const noise = useNumber("noise", data.noise, { min: 0, max: 5, step: 0.1 });
  const slope = useNumber("slope", data.slope, { min: -1.5, max: 1.5, step: 0.05 });
  const residuals = useFlag("residuals", true);
  const sample = useSample();

  const truth = { slope: slope.value, intercept };
  function draw(number: number): number[] {
    const errors = number ? normalDraws(number, x.length) : data.errors;
    return x.map((at, i) => heightAt(truth, at) + noise.value * errors[i]);
  }
  const y = draw(sample.value), fit = fitLine(x, y)!;
  const earlier = range(Math.max(0, sample.value - EARLIER_FITS_KEPT), sample.value)
    .map((number) => fitLine(x, draw(number))!);
  const fitIsHigher = heightAt(fit, 11) > heightAt(truth, 11);

  return (
    <Stage>
      <Plot
        x={{ domain: [0, 11.5], label: "x" }}
        y={{ domain: covering([-6, 18], y), label: "y" }}
        alt="A noisy sample, the true line that it came from, and the line fitted to it."
      >
        <Lines lines={earlier} size={1} opacity={0.25} />
        {residuals.value && <Gaps x={x} y={y} line={fit} />}
        <Lines lines={[truth]} role="truth" dashed />
        <Lines lines={[fit]} />
        <LineLabel line={truth} role="truth" side={fitIsHigher ? "below" : "above"}>true</LineLabel>
        <LineLabel line={fit} side={fitIsHigher ? "above" : "below"}>fitted</LineLabel>
        <Dots x={x} y={y} />
      </Plot>
      <Stack>
        <Slider setting={noise} label="Noise σ" show=".1f" />
        <Slider setting={slope} label="True slope β₁" show=".2f" />
        <Row>
          <NewSample setting={sample} />
          <Toggle setting={residuals} label="Residuals" />
        </Row>
        <Results>
          <Readouts>
            <Readout label="Slope b₁" name="slope" value={fit.slope} show=".3f" role="fit" />
            <Readout
              label="Intercept b₀"
              name="intercept"
              value={fit.intercept}
              show=".3f"
              role="fit"
            />
            <Readout label="R²" name="r_squared" value={fit.rSquared} show=".3f" />
          </Readouts>
          <Reading lines={2}>
            {fit.rSquared === null
              ? "No slope and no noise: y never varies, so R² has nothing to explain."
              : noise.value === 0
              ? "With no noise, the fit finds the true line exactly."
              : `This sample’s slope differs from the true one by ${
                format(fit.slope - truth.slope, "+.3f")
              }.`}
          </Reading>
        </Results>
      </Stack>
    </Stage>
  );
}
